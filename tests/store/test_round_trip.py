"""Awkward ids through an export: back into a database, and onto a terminal."""

import os

import pytest

import fcarec
from tests.store.support import day, query, take

IDS = ["=1+1", "'=1+1", "''@x", "'plain", "-2", "-2+3", "+", "007", "NA", 'a "b", c', "x\x1b[2Jy"]
EVENTS = "FROM events ORDER BY ALL"


@pytest.fixture
def awkward(new):
    rows = [(name, IDS[at - 1], day(at), name, None) for at, name in enumerate(IDS)]
    take(new, "user item time order kind", [*rows, ("007", "=1+1", day(0), None, "wish")])
    return new


def test_our_csv_imports_back_to_the_same_events(awkward, tmp_path):
    awkward.export("events", tmp_path / "out.csv")
    again = fcarec.open(tmp_path / "again.duckdb")
    again.import_(tmp_path / "out.csv")
    assert query(again, EVENTS) == query(awkward, EVENTS)


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a terminal")
def test_an_export_sends_no_escape_to_a_terminal(awkward):
    screen, terminal = os.openpty()
    try:
        awkward.export("ratings", os.ttyname(terminal), format="csv")
        shown = b""
        while b"[2J" not in shown:
            shown += os.read(screen, 4096)
    finally:
        os.close(screen)
        os.close(terminal)
    assert b"\x1b" not in shown
