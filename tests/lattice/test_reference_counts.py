"""The counts that independent miners give for the public data sets."""

import csv
from collections import defaultdict
from functools import cache

import concepts
import pytest

from fcarec.errors import LimitError
from fcarec.jobs import Job
from fcarec.lattice import closed
from tests.lattice import oracle
from tests.support import DATA

pytestmark = pytest.mark.shared


@cache
def context(name):
    if name == "ml-latest-small":
        rated = defaultdict(list)
        with (DATA / name / "ratings.csv").open() as file:
            for row in csv.DictReader(file):
                rated[row["userId"]].append(row["movieId"])
        rows = rated.values()
    else:
        separator = "," if name.endswith(".csv") else None
        rows = [line.split(separator) for line in (DATA / name).read_text().splitlines()]
    codes = {}
    coded = [{codes.setdefault(item.strip(), len(codes)) for item in row} for row in rows]
    return oracle.context_of(coded, len(codes))


@pytest.mark.parametrize(
    ("name", "support", "count", "edges"),
    [
        ("ml-latest-small", 100, 1_614, 4_142),
        ("ml-latest-small", 70, 29_146, 108_206),
        ("ml-latest-small", 55, 283_863, 1_301_745),
        ("groceries.csv", 10, 13_465, 40_974),
        ("groceries.csv", 2, 145_462, 591_573),
        ("fimi/mushroom.dat", 1, 238_709, 1_362_867),
        ("fimi/chess.dat", 1_598, 369_451, 2_652_385),
        ("fimi/chess.dat", 1_400, 826_843, 6_265_176),
        ("fimi/retail.dat", 10, 159_397, None),
        ("fimi/retail.dat", 5, 504_143, None),
    ],
)
def test_icebergs(name, support, count, edges):
    lattice = closed.mine(context(name), support, count, Job())
    assert len(lattice) == count
    assert edges in (None, len(lattice.narrower.indices))


@pytest.mark.parametrize(
    ("name", "count", "edges"),
    [
        ("livingbeings_en", 19, 32),
        ("planets_en", 12, 18),
        ("tealady", 65, 148),
        ("music_en", 163, 507),
    ],
)
def test_whole_lattices(name, count, edges):
    table = concepts.load_cxt(DATA / "cxt" / f"{name}.cxt", encoding="utf-8").bools
    rows = [[item for item, cross in enumerate(row) if cross] for row in table]
    lattice = closed.mine(oracle.context_of(rows, len(table[0])), 0, count, Job())
    assert (len(lattice), len(lattice.narrower.indices)) == (count, edges)


def test_the_budget_is_met_to_the_concept():
    films = context("ml-latest-small")
    assert closed.mine(films, None, 29_146, Job()).min_support == 70
    assert closed.mine(films, None, 29_145, Job()).min_support == 71


def test_a_support_far_too_low_is_refused_with_one_that_fits():
    with pytest.raises(LimitError, match="min_support 55,"):
        closed.mine(context("ml-latest-small"), 2, 320_000, Job())
