"""Jobs for run.py: association rules in mlxtend.

The table of truths is filled by NumPy, column by column, which is faster than TransactionEncoder or a crosstab and suits mlxtend best.
"""
import numpy
import pandas
from mlxtend import frequent_patterns


def truths(baskets, items):
    rows, _ = pandas.factorize(baskets)
    columns, names = pandas.factorize(items)
    table = numpy.zeros((rows.max() + 1, len(names)), dtype=bool, order="F")
    table[rows, columns] = True
    return pandas.DataFrame(table, copy=False)


def read(path, layout):
    if layout == "ticks":
        return pandas.read_csv(path, dtype="int8").astype(bool)
    rows = pandas.read_csv(path)
    if layout == "long":
        return truths(rows["basket"], rows["item"])
    items = rows["items"].str.split(", ").explode()
    return truths(items.index, items)


def job(mine, path, layout, support, **options):
    def step():
        table = read(path, layout)
        sets = mine(table, min_support=float(support), **options)
        # It divides two supports, which can leave a confidence just under a minimum that it equals.
        rules = frequent_patterns.association_rules(sets, len(table), min_threshold=0.5 - 1e-12, return_metrics=["confidence", "lift"])
        return rules["lift"].sum()

    return "mlxtend", step


def apriori(path, layout, support):
    # On tables of this size low_memory is much the faster, and without it the lists run out of memory.
    return job(frequent_patterns.apriori, path, layout, support, low_memory=True)


def fp_growth(path, layout, support):
    return job(frequent_patterns.fpgrowth, path, layout, support)
