"""The parser of delimited text, against the csv module on the whole text."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fcarec.readers import split
from fcarec.readers.cells import FLAW, cells_of

CELLS = st.text('ab ,"\r\n\x1fé', max_size=4).filter(lambda cell: not cell.startswith(" "))


def rows_of(text, monkeypatch, block):
    monkeypatch.setattr(split, "_BLOCK", block)
    return "".join(split.split(split.blocks_in(text), ",")).split("\n")[:-1]


@given(
    st.lists(st.lists(CELLS, min_size=2, max_size=3), min_size=1, max_size=6), st.integers(1, 40)
)
def test_rows_and_their_lines_do_not_depend_on_where_blocks_end(rows, block):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    with pytest.MonkeyPatch.context() as monkeypatch:
        lines = rows_of(text.getvalue(), monkeypatch, block)
    assert [cells_of(line) for line in lines if line] == rows
    assert len(lines) == len(io.StringIO(text.getvalue(), newline="").readlines())


def test_a_stray_quote_spoils_one_row_and_spaces_around_quotes_none(monkeypatch):
    lines = rows_of('a,"b\nc,  "d,e" \nf,g\n', monkeypatch, 1)
    assert [line.startswith(FLAW) for line in lines] == [True, False, False]
    assert cells_of(lines[1]) == ["c", "d,e"]


def test_a_row_reads_the_same_after_the_first_megabyte(place):
    place.take("user,item\n" + f"u,{'x' * 1000}\n" * 1100 + 'last,  "tea"\n')
    assert place.baskets()["last"] == ["tea"]


@given(st.text('a ,"\r\n', max_size=20))
def test_the_short_cut_for_one_row_a_line_changes_nothing(text):
    block = text + "\n"
    if quick := split._a_row_a_line(block, ","):
        slow = split._with_quotes(split._lines(block), iter(()), ",")
        assert [line.replace(" ", "") for line in quick.split("\n")] == [
            line.replace(" ", "") for line in slow.split("\n")
        ]
