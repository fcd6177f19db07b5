"""Whole lattices by brute force, to draw."""

from hypothesis import strategies as st

from fcarec.model.hasse import Hasse

WORKED_EXAMPLE = ["abce", "ad", "abcd", "bcde", "be", "bcd", "abde", "abcde", "abe"]

tables = st.lists(st.sets(st.sampled_from("abcdef"), min_size=1), min_size=1, max_size=8)


def lattice_of(table):
    """Users are numbered from 1."""
    rows = [frozenset(row) for row in table]
    closed = {frozenset().union(*rows)}
    for row in rows:
        closed |= {intent & row for intent in closed}
    intents = sorted(closed, key=lambda intent: (len(intent), sorted(intent)))
    return Hasse(
        intents=tuple(tuple(sorted(intent)) for intent in intents),
        counts=tuple(sum(intent <= row for row in rows) for intent in intents),
        own_users=tuple(
            tuple(str(user) for user, row in enumerate(rows, 1) if row == intent)
            for intent in intents
        ),
        edges=tuple(
            (upper, lower)
            for upper, broad in enumerate(intents)
            for lower, narrow in enumerate(intents)
            if broad < narrow and not any(broad < between < narrow for between in intents)
        ),
        focus=None,
        left_out=0,
        whole=True,
        extents=tuple(
            tuple(str(user) for user, row in enumerate(rows, 1) if intent <= row)
            for intent in intents
        ),
    )
