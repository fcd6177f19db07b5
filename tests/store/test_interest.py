"""Views, carts and wishes are kept beside purchases, and count for nothing in the context."""

import pytest

from fcarec.errors import UsageError
from fcarec.store import events
from fcarec.store.interest import only_interest
from fcarec.store.replace import replacing
from fcarec.store.write import write
from tests.store.support import day, feed, merge_rows, query, take

COLUMNS = "user item kind time"
LOOKS = [("ana", "sofa", "view", day(0)), ("bo", "sofa", "cart", day(1))]
LOOKS += [("cy", "lamp", "wish", day(2)), ("ana", "lamp", "view", day(3))]
SALES = [("ana", "lamp", None, day(4)), ("bo", "lamp", None, day(5)), ("bo", "rug", None, day(5))]
ALL = 'SELECT "user", item, kind, time FROM events ORDER BY ALL'


def test_interest_is_stored_and_loaded_beside_the_purchases(new):
    merged = take(new, COLUMNS, LOOKS + SALES)
    assert (merged.added, merged.interest) == (3, 4)
    assert query(new, ALL) == sorted((u, i, k or "purchase", t) for u, i, k, t in LOOKS + SALES)
    assert take(new, COLUMNS, SALES + LOOKS).already_present == 7
    new.build(min_support=1)
    snapshot = new.snapshot()
    assert (snapshot.users.ids, snapshot.items.ids) == (
        ["ana", "bo", "cy"],
        ["lamp", "rug", "sofa"],
    )
    interest = snapshot.events.interest
    assert interest.rows.indices.tolist() == [0, 2, 2, 0]
    assert interest.kinds.tolist() == [0, 0, 1, 2]
    assert query(new, "SELECT items, count FROM concepts ORDER BY id") == [
        (["lamp"], 2),
        (["lamp", "rug"], 1),
    ]
    assert (new.info().users, new.info().items, new.info().ratings) == (2, 2, 3)


def test_a_log_of_views_comes_right_when_purchases_come_and_go(new):
    assert take(new, COLUMNS, LOOKS).added == 4
    assert only_interest(new.snapshot().store)
    assert new.build().ratings == 4
    take(new, COLUMNS, SALES)
    assert not new.info().built
    assert query(new, 'SELECT "user", item FROM ratings ORDER BY ALL') == [s[:2] for s in SALES]
    assert len(query(new, ALL)) == 7
    new.forget(users=["ana", "bo"])
    assert (new.info().kind, new.info().ratings) == ("views", 1)


def test_steps_order_a_history_and_are_no_calendar(new):
    take(new, "user item step rating", [("u", "a", 10, 1), ("u", "a", 2, 5), ("v", "a", None, 3)])
    assert query(new, "SELECT rating, time FROM ratings ORDER BY ALL") == [(1, None), (3, None)]
    loaded = new.snapshot().events
    assert (loaded.calendar, loaded.times[:2].tolist()) == (False, [2, 10])
    with pytest.raises(UsageError, match="needs times"):
        new.build(since="30d")


def test_a_slice_has_the_arrays_that_the_whole_has(new):
    take(new, "user item rating time order kind", [("a", "x", 4, day(0), "1", None)])
    take(new, "user item kind", [("b", "x", None), ("a", "y", "view")])
    one = events.load(new.snapshot().store, range(1, 2), 2)
    assert all(array is not None for array in (one.ratings, one.times, one.orders, one.interest))


def test_replacing_counts_what_is_lost_and_keeps_the_catalogue(new):
    take(new, COLUMNS, LOOKS + SALES)
    feed(new, ["price"], ("vase", "4"))
    with write(new.path) as draft, replacing(draft) as removal:
        merge_rows(draft, COLUMNS, [SALES[0], ("di", "rug", None, day(9))])
    assert vars(removal) == {"before": 6, "events": 5, "users": 2, "items": 1}
    assert sorted(new.snapshot().items.ids) == ["lamp", "rug", "vase"]
