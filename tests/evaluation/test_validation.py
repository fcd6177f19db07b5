import json

import numpy as np

from fcarec.errors import LimitError
from fcarec.evaluation.folds import folds
from fcarec.evaluation.validation import validate
from fcarec.jobs import Job
from fcarec.lattice import closed
from fcarec.methods.training import Training
from fcarec.methods.weighted.catalogue import Catalogue
from fcarec.methods.weighted.fitting import Learned
from fcarec.model.settings import BuildSettings
from tests.evaluation.histories import events_of, fashions, serials, tastes

SETTINGS = BuildSettings(max_concepts=500)


def validated(events, threads=None):
    training = Training(events, SETTINGS, Job(threads=threads))
    return training, validate(training, Job(threads=threads))


def test_too_little_data_means_cascade(example):
    training, findings = validated(example.snapshot().events)
    assert (training.chosen, findings) == ("cascade", ({}, []))


def test_the_same_is_learned_whatever_the_thread_count_and_survives_json():
    events = events_of(tastes(), 40)
    (one, found), (three, again) = (validated(events, count) for count in (1, 3))
    assert found == again
    assert found.scores["weighted"] > 3 * found.scores["popular"]
    three.learned = Learned.from_json(json.loads(json.dumps(three.learned.as_json())))
    assert (one.weights.values == three.weights.values).all()


def test_rules_get_a_direction_where_order_tells_what_comes_next():
    training, found = validated(events_of(serials(), 60))
    assert training.chosen == "weighted"
    assert found.scores["weighted"] > 0.95
    assert [trial.split for trial in found.trials] == ["latest"]


def test_with_a_calendar_the_weeks_after_are_tried_as_well_as_the_next_step():
    training, found = validated(events_of(fashions(1_200), 60))
    assert [trial.split for trial in found.trials] == ["future", "latest"]
    assert found.scores["weighted"] > found.scores["trending"] > 3 * found.scores["popular"]
    assert training.half_life <= 14


def test_no_fold_trains_on_what_came_after_its_cut():
    events = events_of(fashions(), 60)
    future = [fold.split for fold in folds(events, Catalogue.blank()) if fold.name == "future"]
    assert len(future) > 3
    for split in future:
        assert split.train.times.max() < split.cut <= split.held_out.times.min()


def test_a_rival_wins_where_only_pairs_of_items_tell():
    """The third item is the sum of the first two, modulo 6: neither alone says anything."""
    rng = np.random.default_rng(0)
    pairs = rng.integers(6, size=(900, 2)).tolist()
    logs = [[(a,), (6 + b,), (12 + (a + b) % 6,)] for a, b in pairs]
    training, found = validated(events_of(logs, 18))
    assert training.chosen != "weighted", found
    assert found.scores[training.chosen] > 0.7 > found.scores["weighted"]


def test_a_shop_where_few_order_twice_is_validated_on_baskets():
    logs = [[(e.item, None, 1.0, 1) for e in log] for log in tastes()]
    logs[0].append((39, None, 2.0, 2))
    assert validated(events_of(logs, 40))[1].scores


def test_a_lattice_that_overruns_on_the_slice_only_leaves_the_race(monkeypatch):
    def refuse(*_):
        raise LimitError("Too many concepts.")

    monkeypatch.setattr(closed, "mine", refuse)
    assert set(validated(events_of(tastes(), 40))[1].scores) == {
        "weighted",
        "neighbours",
        "popular",
    }
