"""The named statements in `sql/`, and the quoting for what SQL cannot take as a parameter."""

from functools import cache
from importlib.resources import files

_SQL = files("fcarec").joinpath("sql")


@cache
def statement(name: str) -> str:
    """The text of `sql/<name>.sql`."""
    return _SQL.joinpath(f"{name}.sql").read_text(encoding="utf-8")


@cache
def statements(folder: str) -> dict[str, str]:
    """Every statement in a folder of `sql/`, under its file's name."""
    names = sorted(entry.name for entry in _SQL.joinpath(folder).iterdir())
    return {name[:-4]: statement(f"{folder}/{name[:-4]}") for name in names if name[-4:] == ".sql"}


def identifier(*parts: str) -> str:
    return ".".join('"' + part.replace('"', '""') + '"' for part in parts)


def literal(text: object) -> str:
    return "'" + str(text).replace("'", "''") + "'"
