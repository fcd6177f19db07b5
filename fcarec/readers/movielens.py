"""MovieLens's files of titles and users, which have no header."""

from collections.abc import Iterator

from fcarec.readers.cells import derived
from fcarec.readers.table import Row, Table, column, usual_width

# MovieLens 100K flags these in the last 19 columns of u.item.
_GENRES = (
    *("unknown", "Action", "Adventure", "Animation", "Children's", "Comedy", "Crime"),
    *("Documentary", "Drama", "Fantasy", "Film-Noir", "Horror", "Musical", "Mystery"),
    *("Romance", "Sci-Fi", "Thriller", "War", "Western"),
)


def with_genres(table: Table) -> Table:
    """u.item as id, title and genres, like every later MovieLens. Any other table as it is."""
    flags = table.head[0].cells[5:]
    if len(flags) != len(_GENRES) or not set(flags) <= {"0", "1"}:
        return table

    def rows() -> Iterator[Row]:
        for row in table.rows():
            flags = zip(_GENRES, row.cells[5:], strict=False)
            genres = "|".join(genre for genre, flag in flags if flag.strip() == "1")
            yield row._replace(cells=[*row.cells[:2], genres])

    films = derived(table, rows, named=False)
    films.separator = "::"
    return films


def usual_headings(table: Table, kind: str) -> list[str]:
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
