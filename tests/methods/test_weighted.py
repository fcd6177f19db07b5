"""Ranking and explaining by weights, against sums written out by hand."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fcarec.arrays import Csr, Events
from fcarec.arrays.weights import Weights
from fcarec.jobs import Job
from fcarec.methods.base import Query
from fcarec.methods.phrases import UNNAMED, Phrases
from fcarec.methods.weighted import Weighted, WeightedSettings, history, method
from fcarec.methods.weighted.fitting import fit
from fcarec.methods.weighted.scoring import rank_histories
from fcarec.model.words import WORDS
from fcarec.store import weights as stored
from tests.evaluation.histories import WIDTH, events_of, histories, strengths_by_hand

PHRASES = Phrases([f"Film {item}" for item in range(WIDTH)], WORDS["ratings"])
FADING = WeightedSettings(rating=0.3, fade=2.0)


def query(events, n=WIDTH, allowed=None, include_seen=False):
    allowed = np.ones(events.rows.width, bool) if allowed is None else allowed
    return Query(events, np.full(len(events), -1, np.int32), allowed, n, include_seen)


def weighted(weights, settings=FADING):
    return Weighted.of(weights, settings)


def random_weights(seed, density):
    """Few distinct values, so ties abound; and two items fewer than a query may hold."""
    rng, width = np.random.default_rng(seed), WIDTH - 2
    item_counts = rng.integers(0, 6, width).astype(np.int32)
    present = (rng.random((width, width)) < density) & ~np.eye(width, dtype=bool)
    present &= np.outer(item_counts, item_counts) > 0
    rules = Csr.from_rows([np.flatnonzero(row) for row in present], width)
    values = rng.choice([-1, -0.25, 0.25, 0.5], present.sum()).astype(np.float32)
    counts = np.arange(present.sum(), dtype=np.int32)
    return Weights(rules, values, counts, item_counts / 8, item_counts, item_counts // 2, 9, 1.5)


def parts_by_hand(weights, log, item):
    """{premise: contribution}, with -1 for the empty premise."""
    rules = weights.consequents
    length = max(len({event.item for event in log}), 1) / 6
    prior = 3 * length / (2 + length**3)
    return {-1: prior * weights.base[item]} | {
        premise: strength * float(weight)
        for premise, (strength, _, _) in strengths_by_hand(log, 0.3, 1.5, 2.0).items()
        if premise < weights.width
        for target, weight in zip(
            rules.row(premise), weights.values[rules.span(premise)], strict=True
        )
        if target == item
    }


cases = (
    histories(),
    st.builds(random_weights, st.integers(0, 999), st.sampled_from([0.1, 0.3, 0.9])),
)


@given(*cases, st.integers(1, WIDTH), st.sets(st.integers(0, WIDTH - 1), max_size=4))
def test_lists_are_the_best_sums_among_allowed_unseen_items(logs, weights, n, denied):
    allowed = ~np.isin(np.arange(WIDTH), list(denied))
    ranking = weighted(weights).rank(query(events_of(logs), n, allowed))
    for log, items, scores in zip(logs, ranking.items, ranking.scores, strict=True):
        barred = denied | {event.item for event in log}
        sums = {
            item: sum(parts_by_hand(weights, log, item).values())
            for item in np.flatnonzero(weights.item_counts).tolist()
            if item not in barred
        }
        best = sorted(sums, key=lambda item: (-sums[item], item))[:n]
        assert scores[: len(best)] == pytest.approx([sums[item] for item in best])
        assert scores[: len(best)] == pytest.approx([sums[item] for item in items[: len(best)]])
        assert len(set(items) - {-1}) == len(best)


@given(*cases, st.integers(1, WIDTH))
def test_a_short_list_starts_the_full_one_and_ties_go_by_code(logs, weights, n):
    full = weighted(weights).rank(query(events_of(logs)))
    assert (weighted(weights).rank(query(events_of(logs), n)).items == full.items[:, :n]).all()
    for items, scores in zip(full.items, full.scores, strict=True):
        keys = list(zip(-scores[items >= 0], items[items >= 0], strict=True))
        assert keys == sorted(keys)


@given(*cases, st.booleans())
def test_shares_add_up_to_the_score_alone_as_in_a_block(logs, weights, include_seen):
    events, ranker = events_of(logs), weighted(weights)
    block = ranker.rank(query(events, include_seen=include_seen))
    for user in range(len(logs)):
        alone = query(events.block(user, user + 1), include_seen=include_seen)
        ranking = ranker.rank(alone)
        assert (ranking.scores[0] == block.scores[user]).all()
        assert (ranking.evidence[0] == block.evidence[user]).all()
        for item, score in zip(ranking.items[0], ranking.scores[0], strict=True):
            if item >= 0:
                shares = ranker.shares(alone, item, PHRASES)
                assert sum(share.contribution for share in shares) == pytest.approx(score)


@given(*cases)
def test_the_reason_is_the_largest_part_and_names_no_disliked_item(logs, weights):
    ranking = weighted(weights).rank(query(events_of(logs)))
    for log, items, evidence in zip(logs, ranking.items, ranking.evidence, strict=True):
        liked = {item for item, (_, likes, _) in strengths_by_hand(log).items() if likes} | {-1}
        for item, (premise, *_) in zip(items[items >= 0], evidence, strict=False):
            every = parts_by_hand(weights, log, item)
            parts = {p: v for p, v in every.items() if p in liked}
            parts[UNNAMED] = max((v / 10 for p, v in every.items() if p not in liked), default=-9)
            parts[-1] /= 4
            assert parts[premise] == pytest.approx(max(parts.values()))


@given(*cases, st.booleans())
def test_interpreted_and_compiled_kernels_agree(logs, weights, include_seen):
    asked, rankings = query(events_of(logs), 4, include_seen=include_seen), []
    for form in ("interpreted", "compiled"):
        with pytest.MonkeyPatch.context() as patch:
            for kernel in (method.rank_histories, history._weigh):
                chosen = getattr(kernel, form)
                patch.setattr(kernel, "sized", lambda _, chosen=chosen: chosen)
            rankings.append(weighted(weights).rank(asked))
    assert (rankings[0].scores == rankings[1].scores).all()
    assert (rankings[0].evidence == rankings[1].evidence).all()


def test_a_reason_gives_true_counts_and_a_share_says_what_scaled_it():
    crowd = [[(0,), (1,)]] * 30 + [[(0,)], [(2,), (1,)]] * 10
    ranker = weighted(fit(events_of(crowd), FADING, Job()))
    asked = query(events_of([[(0, 5.0, 10.0), (2, 1.0, 20.0)]]))
    reason = ranker.reason(ranker.rank(asked).evidence[0, 0].tolist(), PHRASES)
    assert reason == "30 of the 40 people who rated Film 0 also rated it"
    assert {tuple(share.premise): share.note for share in ranker.shares(asked, 1, PHRASES)} == {
        (0,): "×1.30, rated above own average; ×0.67, 1 step ago",
        (2,): "×0.40, rated below own average",
        (): "popularity",
    }


def test_reorders_rank_by_how_often_and_how_lately_and_by_who_else_came_back():
    milk, tea, kettle = 0, 1, 2
    weekly = [(item, None, float(week)) for week in range(4) for item in (milk, tea)]
    weights = fit(events_of([[*weekly, (kettle, None, 0.0)]] * 20), FADING, Job())
    regular = [(tea, None, 1.0), (tea, None, 2.0), (tea, None, 3.0)]
    asked = query(
        events_of([[*regular, (milk, None, 3.0), (kettle, None, 3.0)]]), include_seen=True
    )
    ranking = weighted(weights).rank(asked)
    assert ranking.items[0, :3].tolist() == [tea, milk, kettle]
    shop = replace(PHRASES, words=WORDS["purchases"])
    assert weighted(weights).reason(ranking.evidence[0, 0].tolist(), shop) == (
        "Bought before; 20 of the 20 customers who bought it bought it again"
    )


def test_two_lines_of_one_order_are_no_reorder():
    twice_at_once, came_back = [(0, None, 1.0, 7)] * 2, [(0, None, 1.0, 8), (0, None, 2.0, 9)]
    weights = fit(events_of([twice_at_once] * 3 + [came_back]), FADING, Job())
    assert weights.repeat_counts[0] == 1
    shares = weighted(weights).shares(
        query(events_of([twice_at_once]), include_seen=True), 0, PHRASES
    )
    assert "rated once before" in [share.note for share in shares]


def test_stored_weights_serve_the_same_whole_or_in_part(shelves):
    snapshot = shelves.snapshot()
    settings = WeightedSettings(**snapshot.record.weighted)
    asked = query(snapshot.events.block(3, 5), 10)
    fresh = weighted(fit(snapshot.events, settings, Job()), settings).rank(asked)
    whole, part = (
        stored.load(snapshot.store),
        stored.load(snapshot.store, asked.events.rows.indices),
    )
    assert 0 < len(part) < len(whole)
    for weights in (whole, part):
        ranking = weighted(weights, settings).rank(asked)
        assert (ranking.scores == fresh.scores).all()
        assert (ranking.evidence == fresh.evidence).all()
    assert len(rank_histories.compiled.signatures) == len(history._weigh.compiled.signatures) == 1


def test_a_stranger_without_items_gets_the_popular_ones(shelves):
    snapshot = shelves.snapshot()
    nobody = Events(Csr.from_rows([[]], snapshot.events.rows.width))
    weights = stored.load(snapshot.store, nobody.rows.indices)
    assert weighted(weights).rank(query(nobody, 1)).items[0, 0] == weights.base.argmax()


def test_the_view_shows_rules_whose_counts_the_ratings_bear_out(shelves):
    sql = shelves.snapshot().store.duck.sql
    holders = dict(sql('SELECT item, list("user") FROM ratings GROUP BY item').fetchall())
    everyone = set().union(*holders.values())
    rules = sql("SELECT premise, item, count, premise_count FROM weights").fetchall()
    assert {len(premise) for premise, *_ in rules} == {0, 1}
    for premise, item, count, premise_count in rules:
        extent = everyone.intersection(*(holders[member] for member in premise))
        assert (count, premise_count) == (len(extent & set(holders[item])), len(extent))
