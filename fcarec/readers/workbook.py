"""A sheet of a workbook as a table."""

from collections.abc import Iterator
from datetime import date
from io import BytesIO
from typing import Any

from fcarec.errors import InputError, option
from fcarec.model.importing import ImportOptions
from fcarec.readers.cells import CellTable
from fcarec.readers.header import named_row
from fcarec.readers.number_formats import padded_cells
from fcarec.readers.sources import Input
from fcarec.readers.table import Row, Table, usual_width
from fcarec.store.draft import Draft


def workbook_table(draft: Draft, source: Input, options: ImportOptions) -> Table:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        book = CalamineWorkbook.from_filelike(BytesIO(source.data))
        sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        shown = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
        if options.sheet in book.sheet_names:
            return _sheet(draft, source, book, options.sheet)
    except CalamineError as error:
        hint = "If it is a zip of other files, give its path, or unpack it."
        raise InputError(f"Cannot read {source.name} as a workbook: {error}.", hint) from None
    tables, failures = [], []
    for title in [] if options.sheet else shown:
        try:
            tables.append(_sheet(draft, source, book, title))
        except CalamineError as error:
            failures.append(f" Sheet {title!r} cannot be read: {error}.")
    if len(likely := _likeliest(tables, source.role, options)) != 1:
        listed = ", ".join(map(repr, book.sheet_names))
        cause = f"{source.name} has the sheets {listed}.{''.join(failures)}"
        raise InputError(cause, f"Choose one with {option('sheet')}.")
    return likely[0]


def _likeliest(tables: list[Table], role: str, options: ImportOptions) -> list[Table]:
    """Those with the header that is looked for, else those that hold a table, else any."""
    used = [table for table in tables if table.head]
    events = [table for table in used if named_row(table, options, "ratings")]
    named = events
    if role != "events":
        described = [table for table in used if named_row(table, options, role)]
        named = [table for table in described if table not in events] or described
    grids = [table for table in used if min(len(table.head), usual_width(table.head)) > 1]
    return named or grids or used or tables[:1]


def _sheet(draft: Draft, source: Input, book: Any, title: str) -> Table:
    sheet = book.get_sheet_by_name(title, load_merged_cells=False)
    padded = padded_cells(source.data, title)

    def rows() -> Iterator[Row]:
        values = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        for number, row in enumerate(values, 1):
            cells = list(map(_text, row))
            for at, pad in padded.get(number, ()):
                if at < len(row) and type(row[at]) in (int, float) and cells[at].isdecimal():
                    cells[at] = pad(cells[at])
            yield Row(number, cells)

    return CellTable(draft, source.name, f"workbook, sheet {title!r}", rows)


def _text(value: Any) -> str:
    if isinstance(value, float):  # a workbook has no other numbers, so id 12 comes as 12.0
        return repr(value).removesuffix(".0")
    if isinstance(value, date):
        return value.isoformat()
    return str(getattr(value, "value", value))  # an error cell has a value such as #REF!
