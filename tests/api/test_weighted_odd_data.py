"""What `weighted` and `auto` promise on small or flawed generated data."""

import math

import numpy as np
import pytest

import fcarec
from fcarec.errors import UsageError
from fcarec.jobs import Job
from fcarec.methods.weighted.factors import disliked_among
from fcarec.model.settings import BuildSettings
from fcarec.store import model
from fcarec.store.write import write
from tests.api.test_weighted_promises import RANGES, THINGS, day
from tests.fixtures import write_csv

HEADER = ("customer", "item", "date")


def orders(users):
    rng = np.random.default_rng(0)
    return [
        (f"c{user}", f"{RANGES[user % 4]}-{thing}", day(when))
        for user in range(users)
        for when in rng.integers(120, size=3)
        for thing in rng.choice(THINGS, 2, False)
    ]


def built(folder, lines, header=HEADER, **options):
    db = fcarec.open(folder / "shop.duckdb")
    db.import_(write_csv(folder / "log.csv", lines, header), **options)
    db.build()
    return db


@pytest.mark.parametrize("include_seen", [False, True])
def test_the_cart_leads_with_too_little_data_to_learn_from(tmp_path, include_seen):
    db = built(tmp_path, orders(16))
    assert db.info().method == "cascade"
    rows = db.recommend("c0", 3, items=["Retro-jug"], include_seen=include_seen)
    assert [row.because_item for row in rows] == ["Retro-jug"] * 3
    why = db.explain("c0", rows[0].item, items=["Retro-jug"], include_seen=include_seen)
    assert why.reason == rows[0].reason
    assert db.recommend(items=["Retro-jug"])[0].method == "rules"


def test_a_basket_is_answered_where_bestsellers_were_chosen(tmp_path, monkeypatch):
    def choose_popular(training, job):
        training.chosen = "popular"
        return {}, []

    monkeypatch.setattr("fcarec.api.build_stages.validate", choose_popular)
    db = built(tmp_path, orders(16))
    assert db.recommend("c0")[0].method == "popular"
    assert db.recommend(items=["Retro-jug"])[0].because_item == "Retro-jug"


def test_a_mistyped_year_does_not_move_the_present(tmp_path):
    db = built(tmp_path, orders(40))
    before = [row.reason for row in db.recommend()]
    assert "in the last 7 days" in before[0]
    db.update(write_csv(tmp_path / "typo.csv", [("c1", "lantern", day(365 + 119))], HEADER))
    assert [row.reason for row in db.recommend()] == before

    reopened = [(f"c{user}", "lantern", day(365 + 119)) for user in range(9)]
    db.update(write_csv(tmp_path / "reopened.csv", reopened, HEADER))
    assert db.recommend()[0].item == "lantern"


def test_a_dislike_adds_nothing_before_a_purchase_or_a_better_rating(tmp_path):
    lines = [(*line, 5) for line in orders(16)]
    lines += [(user, "Retro-jug", day(1), 1) for user in ("rebought", "won over")]
    lines += [("rebought", "Retro-jug", day(2), "")]
    lines += [(user, "Retro-jug", day(2), 5) for user in ("won over", "fan")]
    db = built(tmp_path, lines, (*HEADER, "rating"), keep_unrated=True)
    rebought, won_over, fan, nobody = (
        [row.score for row in db.recommend(user, method="weighted", deny="Retro-jug")]
        for user in ("rebought", "won over", "fan", None)
    )
    assert rebought == nobody != fan == won_over


@pytest.mark.parametrize(
    ("ratings", "limit"),
    [
        ([1, 2, 3, 4, 5] * 50, 7 / 3),
        ([1, 2, 3, 4, 5] * 50 + [55], 7 / 3),
        ([0] * 90 + [1] * 10, 1 / 3),
        (range(101), 100 / 3),
        ([1000 // rank for rank in range(1, 1000)], -math.inf),
        ([math.nan], -math.inf),
    ],
)
def test_slips_and_counts_do_not_turn_most_ratings_into_dislikes(ratings, limit):
    assert disliked_among(np.array(ratings, float)) == pytest.approx(limit)


@pytest.mark.parametrize(("cut", "side"), [(-1, "before"), (200, "after")])
def test_a_cut_outside_the_data_is_named_as_the_cause(tmp_path, cut, side):
    with pytest.raises(UsageError, match=f"no events {side} it.\nThey run from 2024-01-"):
        built(tmp_path, orders(16)).evaluate(cut=day(cut))


def test_check_accepts_a_small_lattice_without_its_empty_bottom_as_format_1_stored_it(tmp_path):
    db = built(tmp_path, orders(16))
    whole = db.check().concepts
    db.build(min_support=1)
    with write(db.path, Job()) as draft:
        model.save_record(draft, model.record_of(draft), BuildSettings())
    report = db.check()
    assert (report.problems, report.concepts) == ((), whole - 1)
