"""Options that several commands share, and how a command opens its database."""

import functools
import inspect
from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import fcarec

if TYPE_CHECKING:
    from fcarec.api.database import Database

Command = Callable[..., Any]


class Format(StrEnum):
    table = "table"
    json = "json"
    csv = "csv"


DEFAULT_DB = Path("fcarec.duckdb")

Db = Annotated[Path, typer.Option("--db", envvar="FCAREC_DB", help="The database file.")]
Output = Annotated[Format, typer.Option("--format", case_sensitive=False, help="How to print.")]
Limit = Annotated[int, typer.Option("--limit", "-n", min=0, help="How many rows; 0 is all.")]
Items = Annotated[
    list[str] | None,
    typer.Option("--item", metavar="ITEM", help="An item's id or title; repeat it for more."),
]
Users = Annotated[
    list[str] | None, typer.Option("--user", metavar="USER", help="A user; repeat it for more.")
]
Search = Annotated[str, typer.Option(help="Words that a title or an id must hold.")]


def database(path: Path) -> "Database":
    return fcarec.open(path)


def option_group(name: str, group: Callable[..., dict[str, Any]]) -> Callable[[Command], Command]:
    """Give a command, or another group, the options of `group`, gathered as parameter `name`."""
    return with_parameters(name, list(inspect.signature(group).parameters.values()), group)


def with_parameters(
    name: str, added: list[inspect.Parameter], gather: Callable[..., dict[str, Any]]
) -> Callable[[Command], Command]:
    """Show Typer the `added` parameters in place of a command's parameter `name`.

    When the command runs, their values go to `gather`, and its result is passed as `name`.
    """

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def expanded(**values: Any) -> Any:
            gathered = gather(**{option.name: values.pop(option.name) for option in added})
            return command(**values, **{name: gathered})

        parameters = [
            parameter.replace(kind=inspect.Parameter.KEYWORD_ONLY)
            for own in inspect.signature(command).parameters.values()
            for parameter in (added if own.name == name else [own])
        ]
        expanded.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        expanded.__annotations__ = {p.name: p.annotation for p in parameters}
        return expanded

    return decorate
