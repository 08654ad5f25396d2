"""Jobs for run.py: the table verbs in polars. Each reads whole files, and keeps rows and groups in the order that hitung does."""
import polars
from polars import col


def summarize(path, *by):
    def step():
        groups = polars.read_csv(path).group_by(by, maintain_order=True)
        result = groups.agg(n=polars.len(), mean=col("amount").mean(), total=col("items").sum())
        return result["mean"].head(100).sum() + result.height
    return "polars", step


def join(path, other, by, dropped):
    def step():
        result = polars.read_csv(path).join(polars.read_csv(other).drop(dropped), on=by, how="left", maintain_order="left")
        return result["credit"].tail(100).sum()
    return "polars", step


def join_summary(path):
    def step():
        table = polars.read_csv(path)
        means = table.group_by("customer").agg(mean=col("amount").mean())
        return table.join(means, on="customer", how="left", maintain_order="left")["mean"].tail(100).sum()
    return "polars", step


def sort(path, summed, *by):
    return "polars", lambda: polars.read_csv(path).sort(by, maintain_order=True)[summed].head(100).sum()


def wider(path):
    return "polars", lambda: polars.read_csv(path).pivot("course", index="student", values="grade")["K07"].head(100).sum()


def longer(path):
    """The rows stay in polars' own order, column after column, which is less work than keeping a row's copies together."""
    return "polars", lambda: polars.read_csv(path).unpivot(index=[f"A{j}" for j in range(1, 11)])["value"].sum()


def dates(path):
    arrived, left = col("arrived"), col("left")

    def step():
        return polars.read_csv(path, schema_overrides={"arrived": polars.Date, "left": polars.Date}).with_columns(
            y=arrived.dt.year(), m=arrived.dt.month(), w=left.dt.weekday(), days=(left - arrived).dt.total_days(),
            due=left + polars.duration(days=30),
        ).select((col("days") + col("y") + col("m") + col("w") + col("due").dt.day()).sum()).item()
    return "polars", step


def labels(path):
    def step():
        return polars.read_csv(path).with_columns(
            a=col("region").str.to_uppercase(), b=col("product").str.split(" ").list.get(1), c=col("customer").str.slice(1, 3),
            label=col("region") + "/" + col("product"),
        ).select(polars.sum_horizontal(col("a", "b", "c", "label").str.len_bytes().sum())).item()
    return "polars", step


def texts(path):
    name = col("name")

    def step():
        return polars.read_csv(path).with_columns(
            a=name.str.to_uppercase(), b=name.str.split(" ").list.get(1), c=col("code").str.slice(4, 4), n=name.str.len_chars(),
            label=col("city") + "/" + name,
        ).select(polars.sum_horizontal(col("a", "b", "c", "label").str.len_bytes().sum(), col("n").sum())).item()
    return "polars", step


def statistics(path, *by):
    x = col([f"x{j}" for j in range(10)])
    measures = {
        "n": x.count(), "mean": x.mean(), "sd": x.std(), "min": x.min(), "q1": x.quantile(0.25, "linear"), "median": x.median(),
        "q3": x.quantile(0.75, "linear"), "max": x.max(),
    }
    wanted = [measure.name.suffix("_" + name) for name, measure in measures.items()]

    def step():
        table = polars.read_csv(path)
        result = table.group_by(by).agg(wanted) if by else table.select(wanted)
        return result.select(polars.sum_horizontal(col("^.*_(q3|sd)$")).sum()).item()
    return "polars", step
