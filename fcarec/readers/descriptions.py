"""Files about items or users: an id, for items a title, and attributes such as genre or age."""

import re
from collections.abc import Callable, Iterator, Sequence

from fcarec.errors import InputError
from fcarec.model.importing import BadRow, FileReport, ImportOptions
from fcarec.readers import names
from fcarec.readers.layout import MAX_TITLE_ROWS, title_note, usual_width
from fcarec.readers.loading import MAX_NAMED, Loaded, refuse_bad_rows, scratch_name
from fcarec.readers.table import Row, Table, column, filled, scan_rows
from fcarec.readers.values import is_number, mostly
from fcarec.store.draft import Draft

# MovieLens 100K flags these in the last 19 columns of u.item.
_GENRES = ["unknown", "Action", "Adventure", "Animation", "Children's", "Comedy", "Crime", "Documentary", "Drama", "Fantasy", "Film-Noir", "Horror", "Musical", "Mystery", "Romance", "Sci-Fi", "Thriller", "War", "Western"]
_LISTS = {"genres": "genre", "authors": "author", "tags": "tag", "categories": "category"}
_NO_VALUE = {"", "(no genres listed)"}
_TITLES = [*names.ROLES["title"][:2], {"name", "label"}, names.ROLES["title"][2]]
# Columns that single an item out, or count its ratings, describe no group of them.
_NO_ATTRIBUTE = re.compile(
    r"(^|[_ ])(id|url|link|count|title|description|email|phone|zip|isbn\d*|ratings_\d)$", re.I
)


def read_descriptions(draft: Draft, table: Table, kind: str, options: ImportOptions) -> Loaded:
    """`kind` is "item" or "user"."""
    header = _header(table, kind, options)
    table = _with_genres(table) if header is None and _has_flags(table) else table
    sample = table.sample(header)
    headings = header.cells if header else _unnamed(table, kind)
    key = _key(table, headings, kind, options)
    title = _title(headings, key, options) if kind == "item" else None
    others = [at for at in range(len(headings)) if at not in (key, title) and column(sample, at)]
    attributes = {
        at: _attribute(headings, at)
        for at in others
        if _describes(headings[at], column(sample, at))
    }
    splitters = {at: _splitter(headings[at], column(sample, at)) for at in attributes}
    bad_rows: list[BadRow] = []

    def facts() -> Iterator[tuple[str, str, str, str]]:
        for row in table.below(header):
            if not filled(row.cells) and not row.flaw:
                continue
            cells = [*row.cells, *[""] * len(headings)]
            if problem := _problem(row, cells[key], len(headings)):
                bad_rows.append(BadRow(row.line, problem))
                continue
            if title is not None and cells[title].strip():
                yield str(row.line), cells[key], "", cells[title]
            for at, name in attributes.items():
                for value in splitters[at](cells[at]):
                    yield (
                        str(row.line),
                        cells[key],
                        name,
                        "" if value.strip() in _NO_VALUE else value,
                    )

    fill = {"table": scratch_name(), "source": scan_rows(draft, facts(), 4)}
    refuse_bad_rows(table, bad_rows[:MAX_NAMED], len(bad_rows), options)
    whole = all(re.fullmatch(r"\d+\.0", value) for value in column(sample, key))
    draft.rows("read/descriptions", fill, kind=kind, whole=whole)
    ((count,),) = draft.rows("read/count_described", fill)
    columns = {kind: key} | ({} if title is None else {"title": title})
    notes = title_note(table, header)
    notes += [f"Attributes: {', '.join(attributes.values())}."] * bool(attributes)
    if left_out := [names.label(headings, at) for at in others if at not in attributes]:
        notes.append(f"Columns left out: {', '.join(left_out)}.")
    labels = {
        role: names.label(header.cells, at) if header else f"column {at + 1}"
        for role, at in columns.items()
    }
    named = tuple(bad_rows[:MAX_NAMED])
    report = FileReport(
        table.name, f"{kind}s", table.format, count, labels, tuple(notes), len(bad_rows), named
    )
    return Loaded(report, descriptions=[fill["table"]])


def _problem(row: Row, key: str, width: int) -> str:
    if not row.flaw and filled(row.cells) > width:
        return f"it has {len(row.cells)} fields where {width} are expected"
    return row.flaw or ("" if key.strip() else "the id is empty")


def _header(table: Table, kind: str, options: ImportOptions) -> Row | None:
    """The first row that names an id column, or the first of all if it has names of any sort."""
    if table.named:
        return table.head[0]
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


def _key(table: Table, headings: Sequence[str], kind: str, options: ImportOptions) -> int:
    if (given := getattr(options, f"{kind}s_key")) is not None:
        return names.locate(table.name, headings, given)
    surest, *others = names.ROLES[kind]
    fits = names.matches(
        headings,
        [{name for name in surest if name.endswith("id")} | {"id"}, surest, {"code"}, others[0]],
    )
    if len(fits) > 1:
        listed = " or ".join(repr(headings[index]) for index in fits)
        hint = f"Choose with --{kind}s-key."
        raise InputError(f"In {table.name}, the {kind}'s id could be {listed}.", hint)
    return fits[0] if fits else 0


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
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading)
    is_unique = len(set(values)) == len(values) > 100 and (not heading or not is_number(values[0]))
    return not (_NO_ATTRIBUTE.search(spaced) or is_unique or values[0].startswith("http"))


def _splitter(heading: str, values: Sequence[str]) -> Callable[[str], list[str]]:
    """Bars always part values. Commas and semicolons do so in a column of genres or the like."""
    is_list = heading.lower() in {*_LISTS, "genre"} and not any("|" in value for value in values)
    return re.compile("[|,;]" if is_list else r"\|").split
