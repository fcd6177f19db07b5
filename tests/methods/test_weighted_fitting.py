"""The candidate rules' counts and regressions, and the learning, against plain computations."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fcarec.arrays import Csr
from fcarec.arrays.attributes import Attributes
from fcarec.errors import CancelledError
from fcarec.evaluation.folds import folds
from fcarec.evaluation.lessons import lessons
from fcarec.jobs import Job
from fcarec.methods.weighted import examples, layout, regression, systems
from fcarec.methods.weighted.catalogue import Catalogue
from fcarec.methods.weighted.descent import Learner
from fcarec.methods.weighted.fitting import Fitter, Learned
from fcarec.methods.weighted.item_statistics import ItemStatistics
from tests.evaluation.histories import WIDTH, events_of, fashions, histories, tastes

TERMS = st.lists(st.frozensets(st.integers(0, 4)), min_size=WIDTH, max_size=WIDTH)


def attributes(rows, name, width):
    return Attributes(
        [(name, str(n)) for n in range(width)], Csr.from_rows(map(sorted, rows), width)
    )


def statistics(events, terms=(), traits=()):
    catalogue = Catalogue(attributes(terms, "tag", 5), attributes(traits, "age", 3))
    return ItemStatistics(events, catalogue.sized(len(events), events.rows.width), len(events), 1.0)


def fitted(items, job=None):
    job = job or Job()
    return Fitter(items, job).fit(Learned(), np.zeros(len(items.counts), bool), job)


@given(histories(max_users=8))
def test_each_item_gets_its_ridge_solution_and_true_counts_of_near_steps(logs):
    crosses = layout.Layout(statistics(events_of(logs))).crosses
    gram, cross, follows = np.zeros((3, WIDTH, WIDTH))
    middle = len(crosses.lead) // 2
    for first, last in zip(crosses.starts, crosses.starts[1:], strict=False):
        for a in range(first, last):
            for b in range(first, last):
                pair, gap = (
                    (crosses.items[a], crosses.items[b]),
                    crosses.steps[a] - crosses.steps[b],
                )
                gram[pair] += crosses.strengths[[a, b]].prod() * crosses.overlap[middle + gap]
                cross[pair] += crosses.strengths[[a, b]].prod() * crosses.lead[middle + gap]
                follows[pair] += gap == 1
    gram += np.diag(2 + regression.OWN_RIDGE * gram.diagonal())
    solved = systems.Systems(crosses, Job())
    (weights,), near = solved.solve([2.0], Job()), solved.near(Job())
    for item in range(WIDTH):
        own, span = solved.premises.row(item), solved.premises.span(item)
        assert set(own) == set(np.flatnonzero(cross[:, item])) - {item}
        assert (near[span, 1] == follows[own, item]).all()
        due = np.linalg.solve(gram[np.ix_(own, own)], cross[own, item])
        if np.abs(due).min(initial=1) > 1e-2:  # else rounding decides which premises are dropped
            kept = own[due > 0]
            due[due > 0] = np.linalg.solve(gram[np.ix_(kept, kept)], cross[kept, item])
            np.testing.assert_allclose(weights[span].clip(0), due.clip(0), atol=3e-3)


def test_an_item_short_of_room_keeps_its_closest_premises(monkeypatch):
    monkeypatch.setattr(systems, "_room", lambda counts: np.full(len(counts), 5))
    laid = layout.Layout(statistics(events_of(tastes(), 40)))
    rows = laid.rows.matrix()
    rows.data = laid.crosses.strengths
    gram = (rows.T @ rows).toarray()
    merits = gram / gram.diagonal()[:, None] ** 0.4 * ~np.eye(40, dtype=bool)
    premises = systems.Systems(laid.crosses, Job()).premises
    for item in range(40):
        closest = np.sort(merits[:, item])[-5:]
        assert np.sort(merits[premises.row(item), item]) == pytest.approx(closest, rel=1e-4)


@given(TERMS)
def test_concepts_of_the_catalogue_are_the_distinct_extents_of_one_or_two_terms(terms):
    catalogue = statistics(events_of([[]]), terms).catalogue
    extents = catalogue.concepts.extents
    having = [{item for item in range(WIDTH) if term in terms[item]} for term in range(5)]
    due = {frozenset(a & b) for a in having for b in having if 1 < len(a & b) < WIDTH}
    found = [frozenset(extents.row(concept).tolist()) for concept in range(len(extents))]
    assert (set(found), len(found)) == (due, len(due))
    for concept, members in enumerate(found):
        intent = list(frozenset.intersection(*(terms[item] for item in members)))
        shares = (catalogue.rarities[intent] ** 2).sum() / catalogue.norms[sorted(members)]
        assert catalogue.coverage[extents.span(concept)] == pytest.approx(shares)


@given(histories(3, 12), TERMS)
def test_every_rule_has_true_counts_three_users_and_a_lift(logs, terms):
    traits = [{user % 2} for user in range(len(logs))]
    weights = fitted(statistics(events_of(logs), terms, traits))
    has = [{event.item for event in log} for log in logs]
    items, users = weights.concepts.transposed, weights.groups.transposed
    premises = {item: {u for u, own in enumerate(has) if item in own} for item in range(WIDTH)}
    for label in range(len(weights.labels)):
        holders = {u for u, own in enumerate(has) if own & set(items.row(label))}
        premises[3 * WIDTH + label] = holders | {u for u in users.row(label) if has[u]}
    for premise, holders in premises.items():
        span = weights.rules.span(premise)
        for item, count in zip(weights.rules.indices[span], weights.counts[span], strict=True):
            assert weights.premise_counts[premise] == len(holders) >= 3
            assert count == len(holders & premises[item])
            assert count * len(logs) >= len(holders) * len(premises[item])
    assert np.isfinite(weights.values).all()
    assert (weights.values > 0).all()


def test_counts_are_true_even_where_long_histories_are_cut(monkeypatch):
    monkeypatch.setattr(layout, "LONGEST", 4)
    events = events_of(tastes(), 40)
    weights = fitted(statistics(events))
    both, rules = (events.rows.matrix().T @ events.rows.matrix()).toarray(), weights.rules
    end = rules.indptr[40]
    assert end > 300
    assert (weights.counts[:end] == both[rules.owners()[:end], rules.indices[:end]]).all()


def test_threads_and_tasks_change_nothing(monkeypatch):
    items = statistics(events_of(fashions(), 60))
    one = fitted(items, Job(threads=1))
    monkeypatch.setattr(systems, "_TASK_EVENTS", 50)
    five = fitted(items, Job(threads=5))
    assert (one.values == five.values).all()
    assert (one.rules.indices == five.rules.indices).all()
    for kernel in (regression.choose_premises, regression.gather_grams, regression.solve_systems):
        assert len(kernel.signatures) == 1


def test_a_cancelled_fit_gives_no_weights():
    job = Job(lambda label, *_: job.cancel() if label == "Counting meets" else None)
    with pytest.raises(CancelledError):
        fitted(statistics(events_of(tastes(), 40)), job)


def test_the_gradient_is_that_of_the_loss():
    events, rng = events_of(fashions(), 60), np.random.default_rng(0)
    terms, traits = [{item % 5} for item in range(60)], [{user % 2} for user in range(400)]
    fold = folds(events, Catalogue.blank())[0]
    fitter = Fitter(statistics(fold.split.train, terms, traits), Job())
    learner = Learner(fitter.guessed.strengths.factors, rng)
    learner.add([examples.examples_of(lessons([fold], [fitter])[0], fitter.guessed, rng)])
    learner.train(5, Job())
    (batch,) = learner.batches
    assert len(learner.networks) == 4
    for parameter, gradient in zip(learner.parameters, learner.loss(batch)[1], strict=True):
        if parameter.size:
            place, losses = np.unravel_index(np.abs(gradient).argmax(), gradient.shape), []
            for change in (0.004, -0.008):
                parameter[place] += change
                losses.append(learner.loss(batch)[0])
            parameter[place] += 0.004
            assert math.isclose((losses[0] - losses[1]) / 0.008, gradient[place], rel_tol=0.05)
