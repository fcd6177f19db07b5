from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fcarec import jit
from fcarec.arrays import Csr
from fcarec.jobs import Job
from fcarec.lattice import closed, pairwise
from fcarec.methods.base import Query
from fcarec.methods.evidence import Evidence
from fcarec.methods.patterns import Patterns
from fcarec.methods.phrases import Phrases
from fcarec.model.options import RecommendOptions
from fcarec.model.words import WORDS
from tests.lattice import oracle
from tests.support import events_from

PHRASES = Phrases("ABCDEFGH", WORDS["ratings"])
ITEMS = st.frozensets(st.integers(0, 6))


def query_of(histories, width, n=None, denied=(), include_seen=False, thresholds=(1, 1)):
    rated = [h if isinstance(h, dict) else dict.fromkeys(h) for h in histories]
    allowed, users = ~np.isin(np.arange(width), list(denied)), np.full(len(rated), -1, np.int32)
    options = RecommendOptions(
        "patterns", include_seen=include_seen, min_match=thresholds[0], min_new=thresholds[1]
    )
    return Query(events_from(rated, width), users, allowed, n or width, options)


def listed(ranking, row=0):
    pairs = zip(ranking.items[row].tolist(), ranking.scores[row].tolist(), strict=True)
    return [(item, score) for item, score in pairs if item >= 0]


def worked_example():
    lattice = closed.mine(oracle.context_of(*oracle.WORKED_EXAMPLE), 3, 100, Job())
    return Patterns(lattice)


@given(
    oracle.tables(),
    st.sampled_from([closed, pairwise]),
    st.lists(ITEMS, min_size=1, max_size=3),
    st.tuples(st.integers(0, 2), st.integers(0, 2)),
    st.frozensets(st.integers(0, 6), max_size=2),
    st.booleans(),
    st.integers(1, 7),
)
def test_rankings_agree_with_the_oracle(table, miner, histories, thresholds, denied, seen, n):
    lattice = miner.mine(oracle.context_of(*table), 0, 1000, Job())
    method, (concepts, _) = Patterns(lattice), oracle.read_lattice(lattice)
    ranking = method.rank(query_of(histories, 7, n, denied, seen, thresholds))
    for row, history in enumerate(histories):
        offers = oracle.offers(concepts, history, *thresholds)
        due = [(i, m) for i, m in offers if i not in denied and (seen or i not in history)]
        assert listed(ranking, row) == due[:n]
        for (item, score), evidence in zip(due[:n], ranking.evidence[row], strict=False):
            (share,) = method.shares(query_of([history], 7, thresholds=thresholds), item, PHRASES)
            intent = set(lattice.intents.row(evidence["key"]).tolist())
            assert item in intent
            assert set(share.premise) == intent & history
            assert share.contribution == len(share.premise) == score


def test_interpreted_and_compiled_agree(monkeypatch):
    query = query_of([{0, 3}], 5)
    compiled = listed(worked_example().rank(query))
    monkeypatch.setattr(jit.tiered, "sized", lambda self, steps: self.interpreted)
    assert listed(worked_example().rank(query)) == compiled == [(1, 2), (2, 1), (4, 1)]


def test_a_concept_that_fails_is_not_climbed_past():
    """With a false edge, the broader concept would qualify if it were ever looked at."""
    lattice = oracle.lattice_of("ab", "cde")
    assert listed(Patterns(lattice).rank(query_of([{0}], 5))) == [(1, 1)]
    lattice = replace(lattice, narrower=Csr.from_rows([[1], []], 2))
    assert listed(Patterns(lattice).rank(query_of([{0}], 5))) == []


@pytest.mark.parametrize(
    ("history", "reason"),
    [
        ({0: None}, "Matches A in a set of 2 items that 5 people all rated"),
        ({0: 1, 4: 5}, "Matches A and 1 more in a set of 3 items that 4 people all rated"),
        ({}, "In a set of 1 item that 8 people all rated"),
    ],
)
def test_the_reason_names_the_concept(history, reason):
    method = worked_example()
    ranking = method.rank(query_of([history], 5, thresholds=(0, 1)))
    assert ranking.items[0, 0] == 1
    assert method.reason(Evidence(*ranking.evidence[0, 0]), PHRASES).text == reason


def test_an_item_that_no_concept_offers_has_no_shares():
    assert worked_example().shares(query_of([{0}], 5, thresholds=(3, 1)), 1, PHRASES) == []
