import json
from dataclasses import asdict

import numpy as np

from fcarec.errors import LimitError
from fcarec.evaluation.validation import Choice, choose
from fcarec.jobs import Job
from fcarec.lattice import closed
from fcarec.methods.weighted import WeightedSettings
from fcarec.model.settings import BuildSettings
from tests.evaluation.histories import events_of, serials, tastes

SETTINGS = BuildSettings(max_concepts=500)


def test_too_little_data_means_cascade(example):
    choice = choose(example.snapshot().events, SETTINGS, Job())
    assert choice == Choice("cascade", WeightedSettings(), {})


def test_the_best_method_is_kept_whatever_the_thread_count():
    events = events_of(tastes(), 40)
    choice, again = (choose(events, SETTINGS, Job(threads=count)) for count in (1, 3))
    assert choice == again
    assert choice.scores[choice.method] == max(choice.scores.values())
    assert choice.scores["weighted"] > 3 * choice.scores["popular"]
    assert WeightedSettings(**json.loads(json.dumps(asdict(choice.weighted)))) == choice.weighted


def test_rules_get_a_direction_where_order_tells_what_comes_next():
    choice = choose(events_of(serials(), 60), SETTINGS, Job())
    assert choice.method == "weighted"
    assert choice.weighted.horizon is not None
    assert choice.scores["weighted"] > 0.95


def test_a_rival_wins_where_only_pairs_of_items_tell():
    """The third item is the sum of the first two, modulo 6: neither alone says anything."""
    rng = np.random.default_rng(0)
    pairs = rng.integers(6, size=(900, 2)).tolist()
    logs = [[(a, None, 1.0), (6 + b, None, 1.0), (12 + (a + b) % 6, None, 2.0)] for a, b in pairs]
    choice = choose(events_of(logs, 18), SETTINGS, Job())
    assert choice.method != "weighted"
    assert choice.scores[choice.method] > 0.95 > choice.scores["weighted"]


def test_a_shop_where_few_order_twice_is_validated_on_baskets():
    logs = [[(e.item, None, 1.0, 1) for e in log] for log in tastes()]
    logs[0].append((39, None, 2.0, 2))
    assert choose(events_of(logs, 40), SETTINGS, Job()).scores


def test_a_lattice_that_overruns_on_the_slice_only_leaves_the_race(monkeypatch):
    def refuse(*_):
        raise LimitError("Too many concepts.")

    monkeypatch.setattr(closed, "mine", refuse)
    choice = choose(events_of(tastes(), 40), SETTINGS, Job())
    assert set(choice.scores) == {"weighted", "neighbours", "popular"}
