"""Jobs for run.py: the table verbs in polars."""
import polars


def sort(path, by):
    return "polars", lambda: polars.read_csv(path).sort(by, maintain_order=True)["x1"].head(100).sum()
