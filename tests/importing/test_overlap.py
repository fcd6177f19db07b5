"""Rolling exports of baskets, which have no ids to tell the old from the new."""

import random

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from fcarec.readers.overlap import align

GOODS = [f"good {number}" for number in range(12)]


def baskets(count, seed=0):
    rng = random.Random(seed)
    return [",".join(rng.sample(GOODS, rng.randint(1, 4))) + "\n" for _ in range(count)]


def test_a_rolling_export_adds_only_what_is_new(place):
    lines = baskets(320)
    for day, start in enumerate((0, 10, 20)):
        place.take("".join(lines[start : start + 300]), f"day{day}.csv")
    assert place.baskets() == {
        str(n): sorted(line[:-1].split(",")) for n, line in enumerate(lines, 1)
    }
    version = place.db.version()
    place.take("".join(lines[15:310]), "again.csv")
    assert place.db.version() == version
    assert place.take("".join(baskets(100, seed=1)), "day2.csv").users == 420


def test_lines_removed_edited_and_forgotten(place):
    lines = baskets(60)
    place.take("".join(lines[:50]))
    place.db.forget(users="31")
    lines[20] = lines[20][:-1] + ",salt\n"
    report = place.take("".join(lines[5:9] + lines[10:]))
    assert report.users == 59
    assert "salt" in place.baskets()["21"]
    assert "31" not in place.baskets()


def test_an_export_with_the_newest_first():
    days = [np.arange(100, 200), np.arange(50, 52), np.arange(40, 41)]
    new = np.concatenate([[7], *reversed(days)])
    assert align(np.concatenate(days), new, [0, 100, 102]).tolist() == [
        -1,
        102,
        100,
        101,
        *range(100),
    ]


def test_a_short_file_with_a_line_removed(place):
    lines = baskets(7)
    place.take("".join(lines[:6]))
    assert place.take("".join(lines[:2] + lines[3:])).users == 7


@given(
    st.integers(0, 10**6),
    st.integers(0, 150),
    st.integers(0, 40),
    st.sets(st.integers(1, 20), max_size=4),
)
def test_alignment_finds_the_rows_that_a_window_was_cut_from(seed, start, added, removed):
    rows = np.random.default_rng(seed).integers(1, 10**5, 200 + added)
    kept = [
        at for at in range(start, len(rows)) if at not in {start + 3 * each for each in removed}
    ]
    expected = [at if at < 200 else -1 for at in kept]
    assert align(rows[:200], rows[kept], [0]).tolist() == expected


@given(st.integers(0, 10**6), st.integers(2, 6))
def test_days_of_a_few_kinds_of_basket_do_not_overlap_by_chance(seed, kinds):
    old, new = np.random.default_rng(seed).integers(1, kinds + 1, (2, 300))
    assert (align(old, new, [0]) < 0).all()
