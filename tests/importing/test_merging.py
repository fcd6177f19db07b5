"""The rules for repeats, against a plain oracle, and what stays fixed in the file."""

import random
from collections import Counter, defaultdict

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from fcarec.store import first_ratings
from fcarec.store.codes import renumber
from fcarec.store.write import write
from tests.importing.support import Place

EVENTS = st.tuples(
    st.sampled_from("uv"),
    st.sampled_from("ab"),
    st.sampled_from([2, 5]),
    st.sampled_from([None, 100, 300]),
)
IMPORTS = st.lists(
    st.lists(st.lists(EVENTS, min_size=1, max_size=5), min_size=1, max_size=2),
    min_size=1,
    max_size=3,
)


def text(events):
    lines = (f"{user},{item},{rating},{time or ''}\n" for user, item, rating, time in events)
    return "user,item,rating,timestamp\n" + "".join(lines)


def oracle(histories, files):
    """Add one import to each pair's history, a list of (rating, time) with the newest last."""
    known = {pair: Counter(history) for pair, history in histories.items()}
    entries = defaultdict(
        list, {pair: [(event, True) for event in history] for pair, history in histories.items()}
    )
    for file in files:
        copies = Counter()
        for row in file:
            pair, event = row[:2], row[2:]
            copies[row] += 1
            is_new = copies[row] > known.setdefault(pair, Counter())[event]
            known[pair][event] += is_new
            entries[pair].append((event, is_new))
    for pair, listed in entries.items():
        times = [event[1] or 0 for event, _ in listed]
        order = sorted(range(len(listed)), key=lambda at: times[at] or max(times[: at + 1]))
        history = [listed[at][0] for at in order if listed[at][1]]
        newest = listed[order[-1]][0]
        histories[pair] = history + [newest] * (newest[0] != history[-1][0])


def stored(place):
    histories = defaultdict(list)
    rows = place.sql(
        "SELECT users.id, items.id, rating, epoch(time), user_code, item_code, -age "
        "FROM coded_events JOIN users ON users.code = user_code "
        "JOIN items ON items.code = item_code ORDER BY coded_events.rowid"
    )
    for row in rows:
        histories[row[:2]].append(row[2:4])
    assert [row[4:] for row in rows] == sorted({row[4:] for row in rows})
    assert sum(row[6] == 0 for row in rows) == len(histories)
    return histories


@settings(max_examples=6)
@given(IMPORTS)
@example([[[("u", "a", rating, None)]] for rating in (5, 2, 5)])
@example([[[("u", "a", 5, 300)]], [[("u", "a", 2, None)]], [[("u", "a", 5, 100)]]])
def test_imports_agree_with_the_oracle(tmp_path_factory, imports):
    place, histories = Place(tmp_path_factory.mktemp("merge")), {}
    for files in imports:
        paths = [place.file(text(file), f"{number}.csv") for number, file in enumerate(files)]
        pairs, events = len(histories), sum(map(len, histories.values()))
        report = place.db.import_(*paths)
        oracle(histories, files)
        assert stored(place) == histories
        assert report.added == len(histories) - pairs
        assert report.added + report.replaced == sum(map(len, histories.values())) - events
        assert report.added + report.replaced + report.already_present == sum(map(len, files))
    assert dict(place.sql("SELECT id, count FROM items")) == Counter(item for _, item in histories)
    version = place.db.version()
    place.db.import_(*paths)
    assert place.db.version() == version


@pytest.mark.parametrize("times", [range(100, 106), [None]])
def test_both_ways_to_sort_a_first_import_agree_with_the_oracle(tmp_path, monkeypatch, times):
    chance, histories = random.Random(0), {}
    values = (list(map(str, range(1, 10))), "abcdefgh", [1, 2.5, 4, 5], times)
    file = [tuple(map(chance.choice, values)) for _ in range(200)]
    oracle(histories, [file])
    for name, room in (("numpy", 2**40), ("duckdb", 0)):
        monkeypatch.setattr(first_ratings, "memory_limit", lambda room=room: room)
        place = Place(tmp_path / name)
        assert place.take(text(file)).added == len(histories)
        assert stored(place) == histories


def test_a_rating_can_be_taken_back(place):
    for rating in (5, 2, 5):
        place.take(f"user,item,rating\nu,a,{rating}\n")
        assert place.ratings() == [("u", "a", rating)]
    assert place.sql("SELECT batch FROM coded_events") == [(1,), (2,), (3,)]


def test_repeats_are_found_across_duckdbs_row_groups(place):
    rows = "".join(f"{number},a,{rating}\n" for rating in (1, 2) for number in range(70_001))
    report = place.take("user,item,rating\n!,a,2\n" + rows)
    assert (report.added, report.replaced) == (70_002, 70_001)
    assert place.sql("SELECT DISTINCT rating FROM ratings") == [(2,)]


def test_codes_stay_until_renumber_puts_them_in_text_order(place):
    place.take("user,item\nm,y\nb,y\nq,w\n")
    place.take("user,item\né,z\nZ,x\nm,x\n")
    assert place.sql("SELECT code, id FROM users") == list(enumerate("bmqZé"))
    with write(place.db.path) as draft:
        draft.execute("CREATE TEMP TABLE coded_events AS FROM coded_events WHERE user_code > 0")
        draft.execute("CREATE TEMP TABLE users AS FROM users WHERE id != 'q'")
        draft.execute("DELETE FROM coded_events WHERE user_code = 2")
        renumber(draft)
    assert place.sql("SELECT code, id FROM users") == list(enumerate("Zmé"))
    assert place.sql("SELECT code, id, count FROM items") == [(0, "x", 2), (1, "y", 1), (2, "z", 1)]
    assert list(stored(place)) == [("Z", "x"), ("m", "x"), ("m", "y"), ("é", "z")]


def test_renumber_keeps_declared_members_and_writes_nothing_needlessly(place):
    place.take("B\n\n2\n2\n\notter\nstone\nswims\nflies\nX.\n..\n", "a.cxt")
    version = place.db.version()
    with write(place.db.path) as draft:
        renumber(draft)
    assert place.db.version() == version


def test_replace_keeps_titles_and_drops_the_model(place):
    place.take("user,item\nu,a\nv,a\n", items=place.file("id,title\na,Up\n", "items.csv"))
    place.db.build()
    assert "no row" in place.refusal("user,item\n", replace=True)
    place.take("user,item\nw,b\n", replace=True)
    assert place.baskets() == {"w": ["b"]}
    assert place.titles() == {"a": "Up"}
    assert not place.db.info().built


def test_a_day_without_rows_is_no_error(place):
    place.take("user,item\nu,a\n")
    assert place.take("user,item\n").added == 0
