"""Files about items or users: an id, for items a title, and attributes such as genre or age."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from fcarec.model.importing import BadRow, FileReport, ImportOptions
from fcarec.readers import names
from fcarec.readers.keys import find_key
from fcarec.readers.layout import MAX_TITLE_ROWS, left_out_note, title_note, usual_width
from fcarec.readers.parse import MAX_NAMED, Loaded, refuse_bad_rows, scratch_name
from fcarec.readers.table import Row, Table, column, filled, scan_rows
from fcarec.readers.values import has_point_zero, is_number, mostly
from fcarec.store.draft import Draft

# MovieLens 100K flags these in the last 19 columns of u.item.
_GENRES = (
    *("unknown", "Action", "Adventure", "Animation", "Children's", "Comedy", "Crime"),
    *("Documentary", "Drama", "Fantasy", "Film-Noir", "Horror", "Musical", "Mystery"),
    *("Romance", "Sci-Fi", "Thriller", "War", "Western"),
)
_LISTS = {"genres": "genre", "authors": "author", "tags": "tag", "categories": "category"}
_NO_GENRES = "(no genres listed)"
_TITLES = [*names.ROLES["title"][:2], {"name", "label"}, names.ROLES["title"][2]]
# Columns that single an item out, or count its ratings, describe no group of them.
_NO_ATTRIBUTE = re.compile(
    r"(^|[_ ])(id|url|link|count|title|description|e-?mail|phone|zip|isbn\d*|ratings_\d)$|^name$",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class _Columns:
    headings: Sequence[str]
    key: int
    title: int | None
    attributes: dict[int, re.Pattern[str]]  # each with what parts its values
    left_out: list[int]


def read_descriptions(
    draft: Draft, table: Table, kind: str, options: ImportOptions, events: Sequence[Loaded]
) -> Loaded:
    """`kind` is "item" or "user". `events` are the files that come with this one."""
    header = _header(table, kind, options)
    table = _with_genres(table) if header is None and _has_flags(table) else table
    headings = header.cells if header else _unnamed(table, kind)
    if (given := getattr(options, f"{kind}s_key")) is None:
        key = find_key(draft, table, header, kind, events)
    else:
        key = names.locate(table.name, headings, given)
    title = _title(headings, key, options) if kind == "item" else None
    columns = _columns(table.sample(header), headings, key, title)
    bad_rows: list[BadRow] = []
    facts = _facts(table.below(header), columns, bad_rows)
    fill = {"table": scratch_name(), "source": scan_rows(draft, facts, 4)}
    refuse_bad_rows(table, bad_rows, len(bad_rows), options)
    whole = has_point_zero(column(table.sample(header), columns.key))
    draft.rows("read/descriptions", fill, kind=kind, whole=whole)
    ((count,),) = draft.rows("read/count_described", fill)
    headings = header.cells if header else [""] * len(columns.headings)
    roles = {kind: columns.key, "title": columns.title}
    report = FileReport(
        table.name,
        f"{kind}s",
        table.format,
        count,
        {role: names.label(headings, at) for role, at in roles.items() if at is not None},
        (*title_note(table, header), *_notes(columns)),
        len(bad_rows),
        tuple(bad_rows[:MAX_NAMED]),
    )
    return Loaded(report, descriptions=[fill["table"]])


def _columns(
    sample: Sequence[Row], headings: Sequence[str], key: int, title: int | None
) -> _Columns:
    others = {at: column(sample, at) for at in range(len(headings)) if at not in (key, title)}
    attributes = {
        at: _parting(headings[at], values)
        for at, values in others.items()
        if _describes(headings[at], values)
    }
    left_out = [at for at in others if at not in attributes and (headings[at] or others[at])]
    return _Columns(headings, key, title, attributes, left_out)


def _facts(
    rows: Iterable[Row], columns: _Columns, bad_rows: list[BadRow]
) -> Iterator[Sequence[str]]:
    """Line, id, name and value. A title has no name, and an empty value removes earlier ones."""
    width = len(columns.headings)
    named = {at: _attribute(columns.headings, at) for at in columns.attributes}
    for row in rows:
        if not filled(row.cells) and not row.flaw:
            continue
        cells = [*row.cells, *[""] * width]
        owner = str(row.line), cells[columns.key]
        if problem := _problem(row, cells[columns.key], width):
            bad_rows.append(BadRow(row.line, problem))
            continue
        if columns.title is not None and cells[columns.title].strip():
            yield *owner, "", cells[columns.title]
        for at, parting in columns.attributes.items():
            for value in parting.split(cells[at].replace(_NO_GENRES, "")):
                yield *owner, named[at], value


def _notes(columns: _Columns) -> list[str]:
    kept = ", ".join(_attribute(columns.headings, at) for at in columns.attributes)
    left_out = left_out_note(names.label(columns.headings, at) for at in columns.left_out)
    return [f"Attributes: {kept}.", *left_out] if kept else left_out


def _problem(row: Row, key: str, width: int) -> str:
    if not row.flaw and filled(row.cells) > width:
        return f"it has {len(row.cells)} fields where {width} are expected"
    return row.flaw or ("" if key.strip() else "the id is empty")


def _header(table: Table, kind: str, options: ImportOptions) -> Row | None:
    """The first row that names an id column, or the first of all if it has names of any sort."""
    if table.named or options.header is not None:
        return table.head[0] if table.named or options.header else None
    given = names.plain(str(getattr(options, f"{kind}s_key") or "id"))
    keys = {"id", "code", given if not given.isdecimal() else "id"}.union(*names.ROLES[kind][:2])
    for row in table.head[:MAX_TITLE_ROWS]:
        is_words = not any(map(is_number, row.cells))
        if is_words and filled(row.cells) > 1 and names.matches(row.cells, [keys]):
            return row
    first, *below = table.head
    if any(map(is_number, first.cells)):
        return None
    known = names.KNOWN | _LISTS.keys() | {*_LISTS.values(), "name", "age", "gender"}
    is_named = names.matches(first.cells, [known]) or mostly(is_number, column(below, 0))
    return first if is_named else None


def _has_flags(table: Table) -> bool:
    flags = table.head[0].cells[5:]
    return len(flags) == len(_GENRES) and set(flags) <= {"0", "1"}


def _with_genres(table: Table) -> Table:
    """u.item as id, title and genres, like every later MovieLens."""

    def rows() -> Iterator[Row]:
        for row in table.rows():
            flags = zip(_GENRES, row.cells[5:], strict=False)
            genres = "|".join(genre for genre, flag in flags if flag.strip() == "1")
            yield row._replace(cells=[*row.cells[:2], genres])

    return Table(table.name, table.format, rows, separator="::", unit=table.unit)


def _unnamed(table: Table, kind: str) -> list[str]:
    """Names for a file without a header: MovieLens's where it has that shape."""
    rows, width = table.head, max(usual_width(table.head), len(table.head[0].cells))
    known = ["id"]
    if kind == "item":
        is_movies = table.separator == "::" or any("|" in value for value in column(rows, 2))
        known += ["title", "genre"] if is_movies else ["title"]
    elif width == 5 and set(column(rows, 2)) <= {"M", "F"}:
        known += ["age", "gender", "occupation", "zip"]
    elif width == 5 and set(column(rows, 1)) <= {"M", "F"}:
        known += ["gender", "age", "occupation", "zip"]
    return (known + [""] * width)[:width]


def _title(headings: Sequence[str], key: int, options: ImportOptions) -> int | None:
    if names.is_none(options.title_column):
        return None
    others = ["" if index == key else name for index, name in enumerate(headings)]
    given = names.position(others, options.title_column) if options.title_column else None
    return next(iter(names.matches(others, _TITLES)), None) if given is None else given


def _attribute(headings: Sequence[str], index: int) -> str:
    name = names.label(headings, index).lower()
    return _LISTS.get(name, name)


def _describes(heading: str, values: Sequence[str]) -> bool:
    if _NO_ATTRIBUTE.search(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading)):
        return False
    if not values:
        return bool(heading)
    is_unique = len(set(values)) == len(values) > 100 and not (heading and is_number(values[0]))
    return not is_unique and not values[0].startswith(("http://", "https://"))


def _parting(heading: str, values: Sequence[str]) -> re.Pattern[str]:
    """Bars always part values. Commas and semicolons do so in a column of genres or the like."""
    is_list = heading.lower() in {*_LISTS, "genre"} and not any("|" in value for value in values)
    return re.compile("[|,;]" if is_list else r"\|")
