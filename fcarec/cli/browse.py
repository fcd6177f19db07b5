"""`concept`, `concepts`, `rules`, `lattices` and `themes`."""

from collections.abc import Sequence
from typing import Annotated

import typer

from fcarec.cli.options import DEFAULT_DB, Db, Format, Items, Limit, Output, Search, Users, database
from fcarec.cli.output import Columns, say, show_one, show_rows, table, titled
from fcarec.model import concepts as model

MinSize = Annotated[int, typer.Option(min=0, help="At least this many items.")]
MinCount = Annotated[int, typer.Option(min=0, help="At least this many users.")]
Extents = Annotated[bool, typer.Option("--extents", help="Give each one's users too.")]

_SHOWN_USERS = 20
_SHOWN_STEPS = 10


def concept(
    item: Items = None,
    user: Users = None,
    limit: Annotated[
        int | None,
        typer.Option("--limit", "-n", min=0, help="Rows in each list: 10 in a table, else all."),
    ] = None,
    db: Db = DEFAULT_DB,
    output: Output = Format.table,
) -> None:
    """Show the concept that some items or users generate, with its themes and the ways onward.

    Example: `fcarec concept --item Alien --item Aliens`
    """
    source = database(db)

    def steps(heading: str, covers: Sequence[model.Step], total: int) -> None:
        if covers:
            say()
            heading = f"{heading} ({len(covers):,} of {total:,})"
            table(
                covers, {heading: lambda s: titled(source, s.change, 4), "Users": lambda s: s.count}
            )

    def describe(found: model.Concept) -> None:
        say(f"Items ({len(found.items):,}): {titled(source, found.items, 20)}")
        more = ", ..." if found.count > _SHOWN_USERS else ""
        say(f"Users ({found.count:,}): {', '.join(found.users[:_SHOWN_USERS])}{more}")
        for heading, gathered in (("Theme", found.themes), ("Who", found.user_themes)):
            for t in gathered[:4]:
                say(f"{heading}: {t.attribute} {t.value}, {t.count:,} of {t.of:,}, {t.lift:.1f}x")
        if found.related:
            say()
            heading = f"They also have ({len(found.related):,} of {found.related_total:,})"
            columns: Columns[model.Related] = {
                heading: lambda row: source.title(row.item),
                "Users": lambda row: row.count,
                "Lift": lambda row: row.lift,
            }
            table(found.related, columns)
        steps("Broader: drop", found.broader, found.broader_total)
        steps("Narrower: add", found.narrower, found.narrower_total)

    if limit is None:
        limit = _SHOWN_STEPS if output is Format.table else 0
    show_one(source.concept(item or (), user or (), limit), output, describe)


def concepts(
    item: Items = None,
    user: Users = None,
    search: Search = "",
    lattice: Annotated[
        int | None, typer.Option(min=1, help="Only this lattice of the partition, by its number.")
    ] = None,
    min_size: MinSize = 0,
    max_size: Annotated[int | None, typer.Option(min=0, help="At most this many items.")] = None,
    min_count: MinCount = 0,
    sort: Annotated[model.ConceptOrder, typer.Option(help="The highest first.")] = "telling",
    extents: Extents = False,
    limit: Limit = 20,
    db: Db = DEFAULT_DB,
    output: Output = Format.table,
) -> None:
    """List concepts, the most telling first. Those of a rare `--item` are mined on the spot.

    Example: `fcarec concepts --sort cohesion --min-size 3`
    """
    source = database(db)
    rows = source.concepts(
        limit,
        items=item or (),
        users=user or (),
        search=search,
        lattice=lattice,
        min_size=min_size,
        max_size=max_size,
        min_count=min_count,
        sort=sort,
        extents=extents,
    )
    stability = "Stability" if all(row.stability_exact for row in rows) else "Stability at least"
    columns: Columns[model.StoredConcept] = {
        "Users": lambda row: row.count,
        "Lift": lambda row: row.lift,
        "Cohesion": lambda row: row.cohesion,
        stability: lambda row: row.stability,
        "Items": lambda row: titled(source, row.items),
        "Extent": lambda row: ", ".join(row.users or ()),
    }
    show_rows(rows, model.StoredConcept, output, columns, "No concept matches.")


def rules(
    premise: Annotated[
        list[str] | None, typer.Option(metavar="ITEM", help="An item that the premise must hold.")
    ] = None,
    item: Annotated[
        list[str] | None, typer.Option("--item", metavar="ITEM", help="An item that rules give.")
    ] = None,
    search: Search = "",
    min_confidence: Annotated[float, typer.Option(min=0, max=1, help="At least this.")] = 0,
    min_lift: Annotated[float, typer.Option(min=0, help="At least this.")] = 0,
    min_count: MinCount = 0,
    sort: Annotated[model.RuleOrder, typer.Option(help="The highest first.")] = "telling",
    limit: Limit = 20,
    db: Db = DEFAULT_DB,
    output: Output = Format.table,
) -> None:
    """List rules, the most telling first. Those of a rare item are mined on the spot.

    Example: `fcarec rules --premise Alien --sort lift`
    """
    source = database(db)
    rows = source.rules(
        limit,
        premise=premise or (),
        item=item or (),
        search=search,
        min_confidence=min_confidence,
        min_lift=min_lift,
        min_count=min_count,
        sort=sort,
    )
    columns: Columns[model.Rule] = {
        "If": lambda row: titled(source, row.premise) if row.premise else "(anyone)",
        "Then": lambda row: source.title(row.item),
        "Count": lambda row: row.count,
        "Support": lambda row: row.support,
        "Confidence": lambda row: row.confidence,
        "Lift": lambda row: row.lift,
    }
    show_rows(rows, model.Rule, output, columns, "No rule matches.")


def lattices(
    item: Items = None,
    user: Users = None,
    search: Search = "",
    min_size: MinSize = 0,
    min_count: MinCount = 0,
    sort: Annotated[model.LatticeOrder, typer.Option(help="The highest first.")] = "size",
    extents: Extents = False,
    limit: Limit = 20,
    db: Db = DEFAULT_DB,
    output: Output = Format.table,
) -> None:
    """List the partition: each maximal concept heads a lattice of the concepts inside it.

    `fcarec concepts --lattice N` lists one, and `fcarec export diagram --lattice N` draws it.

    Example: `fcarec lattices --item Alien --sort concepts`
    """
    source = database(db)
    rows = source.lattices(
        limit,
        items=item or (),
        users=user or (),
        search=search,
        min_size=min_size,
        min_count=min_count,
        sort=sort,
        extents=extents,
    )
    columns: Columns[model.LatticeHead] = {
        "#": lambda row: row.lattice,
        "Concepts": lambda row: row.concepts,
        "Users": lambda row: row.count,
        "Head": lambda row: titled(source, row.items),
        "Extent": lambda row: ", ".join(row.users or ()),
    }
    show_rows(rows, model.LatticeHead, output, columns, "No lattice matches.")


def themes(
    pairs: Annotated[
        bool, typer.Option("--pairs", help="Show which attributes go together instead.")
    ] = False,
    attribute: Annotated[str | None, typer.Option(help="Only this item attribute.")] = None,
    limit: Limit = 20,
    db: Db = DEFAULT_DB,
    output: Output = Format.table,
) -> None:
    """Show which attributes gather along which paths of the lattice, or go together.

    Example: `fcarec themes --pairs --attribute genre`
    """
    source = database(db)
    empty = "No theme stands out. (Themes need item attributes: `fcarec import --items FILE`.)"
    if pairs:
        paired: Columns[model.ThemePair] = {
            "Who goes for": lambda row: f"{row.attribute} {row.value}",
            "Often also": lambda row: f"{row.other_attribute} {row.other_value}",
            "Users": lambda row: row.count,
            "Lift": lambda row: row.lift,
        }
        rows = source.theme_pairs(limit, attribute=attribute)
        show_rows(rows, model.ThemePair, output, paired, empty)
        return

    def walked(row: model.ThemePath) -> str:
        added = zip(row.path, ((), *row.path), strict=False)
        return " > ".join(titled(source, [i for i in new if i not in old]) for new, old in added)

    columns: Columns[model.ThemePath] = {
        "Theme": lambda row: f"{row.attribute} {row.value}",
        "Concepts": lambda row: row.concepts,
        "Lift": lambda row: row.lift,
        "Its longest path": walked,
    }
    show_rows(
        source.theme_paths(limit, attribute=attribute), model.ThemePath, output, columns, empty
    )
