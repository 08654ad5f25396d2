"""Jobs for run.py that read their file first, so that one step is timed alone."""
NUMBERS = [f"x{j}" for j in range(10)]
LABELS = [f"c{j}" for j in range(10)]


def mixed(path):
    import pandas
    table = pandas.read_csv(path, dtype=dict.fromkeys([*LABELS, "class"], "category"))
    codes = table[LABELS].apply(lambda column: column.cat.codes)
    return table[NUMBERS].to_numpy(), codes.to_numpy(), table["class"].cat.codes.to_numpy()


def tree_of(path, least):
    import numpy
    from sklearn.tree import DecisionTreeClassifier
    numbers, codes, y = mixed(path)
    indicators = [column == code for column in codes.T for code in range(column.max() + 1)]
    x = numpy.array([*numbers.T, *indicators], dtype="float32").T
    return DecisionTreeClassifier(criterion="entropy", min_samples_leaf=int(least), random_state=0), x, y


def tree(path, least):
    model, x, y = tree_of(path, least)
    return "sklearn", lambda: model.fit(x, y)


def crossval(path):
    from sklearn.model_selection import cross_val_score
    model, x, y = tree_of(path, 2)
    return "sklearn", lambda: cross_val_score(model, x, y, cv=10, n_jobs=-1)


def bayes(path):
    from sklearn.naive_bayes import CategoricalNB, GaussianNB
    numbers, codes, y = mixed(path)
    return "sklearn", lambda: [GaussianNB().fit(numbers, y), CategoricalNB().fit(codes, y)]


def knn(path, test_path):
    from sklearn.neighbors import KNeighborsClassifier
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import MinMaxScaler
    (x, _, y), (test, _, actual) = mixed(path), mixed(test_path)
    model = make_pipeline(MinMaxScaler(), KNeighborsClassifier(5, algorithm="brute", n_jobs=-1))
    return "sklearn", lambda: model.fit(x, y).score(test, actual)


def kmeans(path, iterations):
    from sklearn.cluster import KMeans
    from sklearn.preprocessing import minmax_scale
    numbers, _, _ = mixed(path)

    def fit():
        x = minmax_scale(numbers)
        return KMeans(8, init=x[:8], n_init=1, max_iter=int(iterations), tol=0).fit(x).inertia_
    return "sklearn", fit


def pandas_load(path):
    import pandas
    return "pandas", lambda: pandas.read_csv(path)


def polars_load(path):
    import polars
    return "polars", lambda: polars.read_csv(path)


def row_means(path):
    import polars
    table = polars.read_csv(path)
    means = {group: polars.mean_horizontal(f"^{group}\\d+$") for group in "ABCD"}
    return "polars", lambda: table.with_columns(**means)
