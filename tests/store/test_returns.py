"""A full return cancels its purchase, however the lines are spread over files."""

import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fcarec.store.return_matching import Line, covered_purchases
from tests.store.support import day, query, take

COLUMNS = "user item order time quantity row_status"
LEFT = 'SELECT "user", item, "order" FROM events ORDER BY ALL'


def bought(time, quantity, order=None):
    return Line("purchase", time, order, quantity)


def back(time, quantity, order=None, status="return"):
    return Line(status, time, order, quantity)


@pytest.mark.parametrize(
    ("lines", "covered"),
    [
        ([bought(1, 3), back(2, 3)], [0]),
        ([bought(1, 3), back(2, 2)], []),
        ([bought(1, 3), back(2, 2), back(3, 1)], [0]),
        ([bought(1, 0.3), back(2, 0.1), back(3, 0.2)], [0]),
        ([bought(2, 1), back(1, 1)], []),
        ([bought(1, 1), bought(2, 1), back(3, 1)], [1]),
        ([bought(1, 2), bought(2, 5), back(3, 2)], [0]),
        ([bought(1, 2), bought(2, 5), back(3, 7)], [0, 1]),
        ([bought(1, 1, "a"), bought(2, 1, "b"), back(3, 1, "a")], [0]),
        ([bought(1, 4), bought(2, 4), back(3, None)], [1]),
        ([bought(None, None), back(None, 1)], [0]),
        ([bought(1, 1, "a"), back(2, 1, "b", "cancelled")], []),
        ([bought(1, 2, "a"), back(2, 0, "a", "cancelled")], [0]),
        ([bought(1, 2, "a"), back(2, 1, "a", "cancelled")], []),
        ([bought(1, 1), back(2, 1, None, "cancelled")], []),
    ],
)
def test_which_purchases_are_covered(lines, covered):
    assert covered_purchases(lines) == Counter(lines[at] for at in covered)


@given(st.lists(st.tuples(st.booleans(), st.integers(1, 4)), max_size=14))
def test_returns_agree_with_a_plain_ledger(moves):
    kept = {}
    for time, (is_return, owed) in enumerate(moves):
        if not is_return:
            kept[time] = owed
            continue
        for at in sorted(kept, key=lambda at: (kept[at] == owed, at), reverse=True):
            taken = min(kept[at], owed)
            kept[at], owed = kept[at] - taken, owed - taken
    lines = [(back if is_return else bought)(at, n) for at, (is_return, n) in enumerate(moves)]
    assert covered_purchases(lines[::-1]) == Counter(lines[at] for at in kept if not kept[at])


def generated_log(seed):
    pick, statuses = random.Random(seed).choice, ["kept", "kept", "return"]
    return [
        (f"u{pick(range(12))}", pick("ab"), f"o{at}", day(at), pick([1, 2]), pick(statuses))
        for at in range(120)
    ]


def test_any_split_of_a_log_gives_what_its_lines_do(new):
    log = generated_log(0)
    due = []
    for pair in {row[:2] for row in log}:
        lines = [
            Line(status.replace("kept", "purchase"), time.timestamp(), order, quantity)
            for *own, order, time, quantity, status in log
            if tuple(own) == pair
        ]
        gone = covered_purchases(lines)
        due += [(*pair, x.order) for x in lines if x.status == "purchase" and x not in gone]
    for part in (log[90:], log[:30], log[20:60], log[55:95]):  # out of order, and overlapping
        take(new, COLUMNS, part)
    assert query(new, LEFT) == sorted(due)
    ages = query(
        new, "SELECT list(age ORDER BY age) FROM coded_events GROUP BY user_code, item_code"
    )
    assert all(each == list(range(len(each))) for (each,) in ages)
    version = new.version()
    for files in ([log], [log[:50]], [log[40:], log[:70]]):
        assert not take(new, COLUMNS, *files).changed
    assert new.version() == version


def test_a_return_in_a_later_file_takes_one_of_two_equal_lines(new):
    sale = ("ana", "tea", "1", day(0), 1, "kept")
    take(new, COLUMNS, [sale, sale])
    assert take(new, COLUMNS, [("ana", "tea", "C2", day(1), -1, "return")]).removed == 1
    again = take(new, COLUMNS, [sale, sale])
    assert (again.overruled, again.already_present, again.changed) == (1, 1, False)
    assert query(new, LEFT) == [("ana", "tea", "1")]


def test_a_cancelled_order_stays_cancelled_but_a_failed_payment_can_go_through(new):
    paid, void = (("ana", "tea", "1", day(0), 1, status) for status in ("kept", "cancelled"))
    for _ in range(2):
        take(new, COLUMNS, [void], [paid])
        assert query(new, LEFT) == [("ana", "tea", "1")]
    assert take(new, COLUMNS, [void]).removed == 1
    take(new, COLUMNS, [paid])
    assert query(new, LEFT) == []


def test_a_customer_who_returned_everything_is_known_but_not_counted(new):
    sales = [(user, "tea", user, day(0), 1, "kept") for user in ("ana", "bo")]
    take(new, COLUMNS, [*sales, ("ana", "tea", "C", day(1), -1, "return")])
    assert new.build().users == 1
    assert (len(new.history("ana")), new.recommend("ana")[0].item) == (0, "tea")
