"""Jobs for run.py: the methods that measure distances, in scikit-learn. polars reads the files."""
import polars
from sklearn.cluster import KMeans
from sklearn.metrics import pairwise_distances_argmin, silhouette_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, minmax_scale
from sklearn.svm import SVC


def numbers(table):
    return table.drop("class").to_numpy(order="c", writable=True)


def labelled(path):
    table = polars.read_csv(path)
    return numbers(table), table["class"].str.slice(1).cast(polars.Int32).to_numpy()


def scaled(path):
    return minmax_scale(numbers(polars.read_csv(path)), copy=False)


def accuracy(model, path, test_path):
    return make_pipeline(MinMaxScaler(copy=False), model).fit(*labelled(path)).score(*labelled(test_path))


def kmeans(path, k, iterations):
    def fit():
        x = scaled(path)
        return KMeans(int(k), init=x[:int(k)].copy(), n_init=1, max_iter=int(iterations), tol=0, copy_x=False).fit(x).inertia_
    return "sklearn", fit


def silhouette(path, k):
    def score():
        x = scaled(path)
        return silhouette_score(x, pairwise_distances_argmin(x, x[:int(k)]))
    return "sklearn", score


def knn(path, test_path, metric):
    return "sklearn", lambda: accuracy(KNeighborsClassifier(5, metric=metric, n_jobs=-1), path, test_path)


def svm(path, test_path, kernel):
    options = {"kernel": "poly", "degree": 2, "gamma": 1, "coef0": 1} if kernel == "polynomial" else {"kernel": kernel}
    return "sklearn", lambda: accuracy(SVC(cache_size=1000, **options), path, test_path)
