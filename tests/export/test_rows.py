"""Rows as CSV and JSON text."""

import csv
import io
import json
from dataclasses import dataclass, field

from hypothesis import given
from hypothesis import strategies as st

from fcarec.model.rows import Rows, blocks_of
from fcarec.writers.rows import write_csv, write_json


@dataclass(frozen=True)
class Row:
    name: str
    score: float
    details: dict[str, str | None] = field(default_factory=dict)


class Terminal(io.StringIO):
    def isatty(self):
        return True


@given(st.lists(st.builds(Row, st.text('a%,"\r\n\x1b\x9b千').map("x{}".format), st.floats(-9, 9))))
def test_any_text_reads_back(rows):
    text, array = io.StringIO(), io.StringIO()
    assert write_csv(rows, Row, text) == len(rows)
    read = csv.DictReader(io.StringIO(text.getvalue(), newline=""))
    assert [Row(row["name"], float(row["score"])) for row in read] == rows
    write_json(Rows(Row, blocks_of(Row, rows)), array)
    assert json.loads(array.getvalue()) == [vars(row) for row in rows]


def test_no_control_character_reaches_a_terminal():
    rows, screen = [Row("a\x1b[2J\x9b\x7f\rb", 1.0)], Terminal()
    write_json(rows, screen)
    assert json.loads(screen.getvalue())[0]["name"] == rows[0].name
    write_csv(rows, Row, screen)
    assert screen.getvalue().replace("\n", "").isprintable()


def test_a_detail_does_not_take_the_name_of_a_field():
    write_csv([Row("a", 1.0, {"Score": "9", "price": None})], Row, text := io.StringIO())
    assert text.getvalue() == "name,score,details_Score,price\na,1.0,9,\n"


def test_a_begun_stream_is_written_from_where_it_stands():
    rows = Rows(Row, blocks_of(Row, [Row("a", 1.0), Row("b", 2.0)]))
    assert next(rows).name == "a"
    write_csv(rows, Row, text := io.StringIO())
    assert text.getvalue() == "name,score\nb,2.0\n"
