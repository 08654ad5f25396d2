"""Jobs for run.py: trees, forests and text in scikit-learn, on files that polars reads."""
import polars


def numbers(path):
    """Labels become their codes, which is quicker for a tree than a column for each value."""
    table = polars.read_csv(path).with_columns(polars.col(polars.String).cast(polars.Categorical).to_physical())
    return table.drop("class").cast(polars.Float32).to_numpy(), table["class"].to_numpy()


def forest(path):
    from sklearn.ensemble import RandomForestClassifier
    model = RandomForestClassifier(n_jobs=-1, random_state=0)
    return "sklearn", lambda: sum(tree.get_n_leaves() for tree in model.fit(*numbers(path)))


def cart(path, criterion):
    from sklearn.tree import DecisionTreeClassifier
    model = DecisionTreeClassifier(criterion=criterion, random_state=0)
    return "sklearn", lambda: model.fit(*numbers(path)).get_n_leaves()


# Runs of letters, as in tokenize. Links and mentions are left in, which spares the peer that work.
WORD = r"[a-z]+"


def text_bayes(path):
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.naive_bayes import MultinomialNB

    def fit():
        table = polars.read_csv(path)
        counts = CountVectorizer(token_pattern=WORD).fit_transform(table["text"].to_list())
        classes = table["class"].cast(polars.Categorical).to_physical().to_numpy()
        return MultinomialNB().fit(counts, classes).feature_count_.sum()
    return "sklearn", fit


def tfidf(path):
    from sklearn.feature_extraction.text import TfidfVectorizer
    return "sklearn", lambda: TfidfVectorizer(token_pattern=WORD).fit_transform(polars.read_csv(path)["text"].to_list()).data.sum()
