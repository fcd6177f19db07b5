from hypothesis import given
from hypothesis import strategies as st

from fcarec.jobs import Job
from fcarec.lattice import closed, pairwise, partition
from tests.lattice import oracle


def listed(lattice):
    heads = partition.heads(lattice)
    intents = oracle.sets_of(lattice.intents.take(heads))
    return dict(zip(intents, partition.sizes(lattice, heads).tolist(), strict=True))


def test_the_example_of_the_paper():
    found = listed(oracle.lattice_of("e", "ab", "de", "cde", "abc"))
    assert {oracle.letters(head): size for head, size in found.items()} == {"abc": 2, "cde": 3}


@given(oracle.tables(), st.sampled_from([closed, pairwise]), st.integers(0, 1), st.integers(3, 12))
def test_heads_and_sizes_agree_with_the_oracle(table, miner, support, most):
    most = most if miner is pairwise else 1000
    lattice = miner.mine(oracle.context_of(*table), support, most, Job())
    expected = oracle.partition(oracle.read_lattice(lattice)[0])
    assert listed(lattice) == {head: len(members) for head, members in expected.items()}


def test_sizes_are_given_for_any_page_of_heads():
    lattice = closed.mine(oracle.context_of(*oracle.generated(1, 400, 90, 0.4)), 2, 10**5, Job())
    heads = partition.heads(lattice)
    assert len(heads) > 256
    assert (partition.sizes(lattice, heads[::-7]) == partition.sizes(lattice, heads)[::-7]).all()
    assert len(partition.sizes(lattice, heads[:0])) == 0
