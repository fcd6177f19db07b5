"""The named statements in `sql/`, and the quoting for what SQL cannot take as a parameter."""

from functools import cache
from importlib.resources import files


@cache
def statement(name: str) -> str:
    """The text of `sql/<name>.sql`."""
    return files("fcarec").joinpath("sql", f"{name}.sql").read_text(encoding="utf-8")


def statements(folder: str) -> list[str]:
    """Every statement in a folder of `sql/`, by name."""
    names = sorted(entry.name for entry in files("fcarec").joinpath("sql", folder).iterdir())
    return [statement(f"{folder}/{name[:-4]}") for name in names if name.endswith(".sql")]


def identifier(*parts: str) -> str:
    return ".".join('"' + part.replace('"', '""') + '"' for part in parts)


def literal(text: object) -> str:
    return "'" + str(text).replace("'", "''") + "'"
