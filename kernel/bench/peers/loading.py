"""Jobs for run.py: reading a file with calamine and with polars."""


def workbook(path):
    from importlib.metadata import version

    import python_calamine
    python_calamine.__version__ = version("python-calamine")

    def step():
        rows = python_calamine.CalamineWorkbook.from_path(path).get_sheet_by_index(0).to_python()
        return sum(row[0] for row in rows[1:])
    return "python_calamine", step


def text(path, dates=""):
    import polars
    types = dict.fromkeys(dates.split(), polars.Datetime)
    return "polars", lambda: polars.read_csv(path, schema_overrides=types)["x0"].sum()
