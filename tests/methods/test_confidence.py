from hypothesis import given
from hypothesis import strategies as st

from fcarec.methods.confidence import Confidence
from fcarec.methods.evidence import Evidence
from tests.lattice import oracle
from tests.methods.test_patterns import ITEMS, PHRASES, listed, query_of


@given(oracle.tables(most_users=14), ITEMS, ITEMS, st.booleans(), st.integers(1, 7))
def test_scores_are_confidences_given_the_history(table, history, denied, seen, n):
    rows, premise = table[0], frozenset()
    for item in sorted(history, key=lambda item: (oracle.count(rows, {item}), item)):
        if oracle.count(rows, premise | {item}) >= 2:
            premise |= {item}
    wanted = set(range(7)) - denied - (set() if seen else history)
    counts = sorted((-oracle.count(rows, premise | {item}), item) for item in wanted)
    due = [(item, -count / oracle.count(rows, premise)) for count, item in counts if count]

    method, query = Confidence(oracle.context_of(*table)), query_of([history], 7, n, denied, seen)
    assert listed(method.rank(query)) == due[:n]
    for item, score in due:
        (share,) = method.shares(query, item, PHRASES)
        assert (set(share.premise), share.contribution) == (premise, score)


def test_the_reason_gives_the_counts():
    method = Confidence(oracle.context_of(*oracle.WORKED_EXAMPLE))
    ranking = method.rank(query_of([{0: 1, 3: 5}, {}], 5))
    assert [method.reason(Evidence(*row[0]), PHRASES).text for row in ranking.evidence] == [
        "3 of the 4 people who rated A and 1 more also rated it",
        "8 of all 9 people rated it",
    ]
