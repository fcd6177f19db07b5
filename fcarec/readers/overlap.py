"""Finding the rows of a rolling export that were imported before, when rows have no ids.

Equal baskets are common, so only a run of them that chance would not explain counts as known. A
run may pass over a few lines that were removed, added or edited. Rows are compared by digest.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise, product

import numpy as np
from numpy.typing import NDArray

GONE = -1
"""The digest of a stored row that was forgotten. It matches whatever stands in its place."""

Digests = NDArray[np.int64]
Pair = tuple[int, int]  # a new row and an old one

_RUN = 8  # equal rows by which an overlap is found anywhere
_EDGE = 64  # a shorter overlap is found among so many last rows, or at the start of a file
_SKIPS = sorted(product(range(6), repeat=2), key=sum)[1:]
_SURE = 7.0  # -ln of the chance that is accepted, about one in a thousand
_SKIP_COST = math.log(len(_SKIPS)) + 0.5  # since any of them might have fitted


def align(old: Digests, new: Digests, starts: Sequence[int]) -> NDArray[np.int64]:
    """Each new row's place among the old, or -1. `starts` are where earlier files begin."""
    places, surprise = np.full(len(new), -1), _surprise(old, new)
    olds, news = old.tolist(), new.tolist()
    reversed_olds, reversed_news = olds[::-1], news[::-1]

    def take(row: int, place: int, needed: float) -> bool:
        back = _walk(reversed_olds, reversed_news, len(news) - 1 - row, len(olds) - 1 - place)
        pairs = [(len(news) - 1 - i, len(olds) - 1 - j) for i, j in reversed(back[1:])]
        pairs = [pair for pair in pairs + _walk(olds, news, row, place) if places[pair[0]] < 0]
        if len(pairs) < 2 or _evidence(pairs, olds, news, surprise) < needed:
            return False
        rows, found = zip(*pairs, strict=True)
        places[list(rows)] = found
        return True

    anywhere, tried = math.log(max(len(olds) * len(news), 1)) + _SURE, -_RUN
    for row, place in _equal_runs(old, new):
        if row >= tried + _RUN and places[row] < 0 and not take(row, place, anywhere):
            tried = row
    edges = {start + skipped for start in starts for skipped in range(3)}
    edges = edges.union(range(max(len(olds) - _EDGE, 0), len(olds)))
    for row, place in product(range(min(3, len(news))), sorted(edges)):
        if place < len(olds) and places[row] < 0 and news[row] == olds[place]:
            is_edge = place in starts or _reaches_end(olds, news, row, place)
            take(row, place, _SURE if is_edge else anywhere)
    _match_newest_first(old, new, starts, places)
    return places


def _match_newest_first(
    old: Digests, new: Digests, starts: Sequence[int], places: NDArray[np.int64]
) -> None:
    """Where an export has the newest first, each file's few new rows stand above the last's."""
    rows = np.full(len(old), len(new))
    rows[places[places >= 0]] = np.flatnonzero(places >= 0)
    top = 0
    for start, stop in pairwise([*starts, len(old)]):
        above = slice(max(top - (stop - start), 0), top)
        if (first := int(rows[start:stop].min(initial=len(new)))) < len(new):
            top = first
        elif np.array_equal(new[above], old[start:stop]) and (places[above] < 0).all():
            places[above], top = np.arange(start, stop), above.start


def _surprise(old: Digests, new: Digests) -> list[float]:
    """-ln of each new row's share of all rows, leaving out itself and one match."""
    _, kinds, counts = np.unique(np.r_[new, old], return_inverse=True, return_counts=True)
    others = np.maximum(counts[kinds[: len(new)]] - 2, 0)
    return list(np.log(len(kinds) / (others + 0.5)).tolist())


def _equal_runs(old: Digests, new: Digests) -> Iterator[Pair]:
    """Each new row that starts `_RUN` rows which the old have too, with their last place."""
    if min(len(old), len(new)) < _RUN:
        return iter(())
    ours, theirs = _run_digests(new), _run_digests(old)
    order = np.argsort(theirs, kind="stable")
    found = order[np.searchsorted(theirs[order], ours, "right") - 1]
    rows = np.flatnonzero(theirs[found] == ours)
    return zip(rows.tolist(), found[rows].tolist(), strict=True)


def _run_digests(digests: Digests) -> Digests:
    mixed = np.zeros(len(digests) - _RUN + 1, np.int64)
    for start in range(_RUN):
        mixed = mixed * 1_000_003 + digests[start : start + len(mixed)]
    return mixed


def _walk(old: list[int], new: list[int], row: int, place: int) -> list[Pair]:
    """Pair rows from here on, for as long as they agree."""
    pairs: list[Pair] = []
    while row < len(new) and place < len(old):
        if new[row] != old[place] and (skip := _skip(old, new, row, place)):
            if skip[0] == skip[1]:  # rows that were edited
                pairs += [(row + step, place + step) for step in range(skip[0])]
            row, place = row + skip[0], place + skip[1]
        elif old[place] not in (new[row], GONE):
            break
        pairs.append((row, place))
        row, place = row + 1, place + 1
    return pairs


def _skip(old: list[int], new: list[int], row: int, place: int) -> Pair | None:
    """The fewest rows to pass over, after which two agree, or the very last one does."""
    for added, removed in _SKIPS:
        ours, theirs = (
            new[row + added : row + added + 2],
            old[place + removed : place + removed + 2],
        )
        if ours and theirs and ours[0] == theirs[0]:
            is_last = min(len(ours), len(theirs)) == 1 and max(added, removed) == 1
            if is_last or (len(ours) == 2 and ours == theirs):
                return added, removed
    return None


def _reaches_end(old: list[int], new: list[int], row: int, place: int) -> bool:
    last_row, last_place = _walk(old, new, row, place)[-1]
    return last_row == len(new) - 1 or last_place >= len(old) - 2


def _evidence(pairs: list[Pair], old: list[int], new: list[int], surprise: list[float]) -> float:
    """A row that only repeats the one before it shows nothing more."""
    total = surprise[pairs[0][0]]
    for (before, above), (row, place) in pairwise(pairs):
        if new[row] != old[place] or (row - before, place - above) != (1, 1):
            total -= _SKIP_COST
        if new[row] == old[place] and new[row] != new[before]:
            total += surprise[row]
    return total
