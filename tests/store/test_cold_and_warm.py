"""A command, which loads a slice of the file, answers as a server that has loaded all of it."""

import shutil
from contextlib import closing

import pytest

import fcarec
from fcarec.api.database import Database
from fcarec.methods.registry import METHODS
from tests.store.support import day, feed, take

USERS = ["u1", "untimed", "unrated", "looker"]

QUESTIONS = {
    "recommend": [((user,), {"items": items}) for user in USERS for items in ([], ["i20"])]
    + [(("untimed",), {"method": method}) for method in METHODS],
    "explain": [((user, "i5"), {}) for user in USERS],
    "predict": [((user, "i5"), {}) for user in USERS],
    "history": [((user,), {}) for user in USERS],
    "similar": [((item,), {}) for item in ("i1", "unsold")],
    "concept": [((), {"items": ["i1"]}), ((), {"users": ["untimed"]})],
    "related": [((["i1"],), {})],
    "hasse": [((["i1"],), {})],
    "segment_members": [((1,), {})],
    "title": [(("i1",), {})],
    "audience": [((item,), {}) for item in ("i1", "unsold")],
    "due": [((user,), {}) for user in USERS],
    "similar_all": [((2,), {})],
    "recommend_all": [((2,), {})],
}
WITHOUT_ARGUMENTS = ["concepts", "segments", "rules", "lattices", "theme_paths", "theme_pairs"]
WITHOUT_ARGUMENTS += ["users", "items", "attributes", "info", "due_all"]
QUESTIONS |= {verb: [((), {})] for verb in WITHOUT_ARGUMENTS}


@pytest.fixture(scope="module")
def warm(shelves, tmp_path_factory):
    """Some users lack what the others have: times, ratings, orders or any purchase at all."""
    db = fcarec.open(shutil.copy(shelves.path, tmp_path_factory.mktemp("warm")))
    rows = [("untimed", f"i{item}", 1 + item % 5, None, None, None) for item in (1, 4, 18, 33)]
    rows += [("unrated", f"i{item}", None, day(-1100), "order", None) for item in (1, 2, 3)]
    rows += [(user, "i7", None, day(-1100), None, "cart") for user in ("looker", "u2")]
    take(db, "user item rating time order kind", rows)
    feed(db, ["title", "genre"], ("unsold", "Film 99, The (1951)", "Comedy"))
    db.update()
    db.warm()
    return db


def answer(db, verb, args, options):
    result = getattr(db, verb)(*args, **options)
    return repr(list(result) if hasattr(result, "__next__") else result)


@pytest.mark.parametrize("verb", QUESTIONS)
def test_the_first_answer_is_that_of_a_warm_process(warm, verb):
    for args, options in QUESTIONS[verb]:
        with closing(Database(warm.path)) as cold:
            assert answer(cold, verb, args, options) == answer(warm, verb, args, options)
