"""The options that choose a method and filter its items."""

from pathlib import Path
from typing import Annotated, Any

import typer

from fcarec.cli.options import option_group
from fcarec.methods.registry import MethodName

_FILTERS = "Filters"


def _filters(
    where: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=VALUE",
            help="Only items with this attribute. Repeated: any value of a name, and every name.",
            rich_help_panel=_FILTERS,
        ),
    ] = None,
    genre: Annotated[
        list[str] | None,
        typer.Option(help="Short for --where genre=VALUE.", rich_help_panel=_FILTERS),
    ] = None,
    allow: Annotated[
        list[str] | None,
        typer.Option(metavar="ITEM", help="Only these items.", rich_help_panel=_FILTERS),
    ] = None,
    deny: Annotated[
        list[str] | None,
        typer.Option(metavar="ITEM", help="Never these items.", rich_help_panel=_FILTERS),
    ] = None,
    allow_file: Annotated[
        Path | None,
        typer.Option(help="Items to allow, one on each line.", rich_help_panel=_FILTERS),
    ] = None,
    deny_file: Annotated[
        Path | None,
        typer.Option(help="Items to deny, one on each line.", rich_help_panel=_FILTERS),
    ] = None,
) -> dict[str, Any]:
    return {
        "where": [*(where or []), *(f"genre={value}" for value in genre or [])],
        "allow": _with_lines(allow, allow_file),
        "deny": _with_lines(deny, deny_file),
    }


def _with_lines(items: list[str] | None, path: Path | None) -> list[str] | None:
    if path is None:
        return items
    from fcarec.api.import_ import read_lines

    return [*(items or []), *read_lines(path)]


def _method(
    method: Annotated[MethodName, typer.Option(help="How to rank.")] = "auto",
    include_seen: Annotated[
        bool, typer.Option("--include-seen", help="Also rank what they already have: reorders.")
    ] = False,
    min_match: Annotated[
        int | None, typer.Option(min=0, help="For patterns: the items a concept must share.")
    ] = None,
    min_new: Annotated[
        int | None, typer.Option(min=1, help="For patterns: the new items it must offer.")
    ] = None,
) -> dict[str, Any]:
    tuning = {"min_match": min_match, "min_new": min_new}
    return {"method": method, "include_seen": include_seen, **tuning}


filter_options = option_group("filters", _filters)
method_options = option_group("ranking", _method)
