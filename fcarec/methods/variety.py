"""Lists that pass over some of a method's best items: excluded ones, or too many of a kind."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Self

import numpy as np

from fcarec.arrays import Codes, Csr, Mask, Offsets
from fcarec.arrays.terms import words_of
from fcarec.jit import tiered
from fcarec.methods.base import Query, Ranker, Ranking

# A row is a repeat if its title shares two words with an earlier row's. Every five rows allow
# one repeat.
_STRETCH = 5
_TITLE_WORDS = 8  # the rest of a long title is not compared
_ALIKE = 0  # in place of a cap: a group of titles


@dataclass(frozen=True, eq=False)
class Groups:
    """Sets of items, each with a cap on how many of them a list may hold."""

    of_item: Csr
    caps: Codes

    @classmethod
    def capped(cls, of_item: Csr, most: int) -> Self:
        return cls(of_item, np.full(of_item.width, most, np.int32))

    @classmethod
    def of_titles(cls, titles: Sequence[str]) -> Self:
        """A group for each pair of words that several titles share."""
        pairs = [list(combinations(sorted(words_of(t)[:_TITLE_WORDS]), 2)) for t in titles]
        counts = Counter(pair for row in pairs for pair in row)
        shared = (pair for pair, count in counts.items() if count > 1)
        code = {pair: place for place, pair in enumerate(shared)}
        rows = ([code[pair] for pair in row if pair in code] for row in pairs)
        return cls.capped(Csr.from_rows(rows, len(code)), _ALIKE)

    @classmethod
    def joined(cls, parts: Sequence["Groups"], items: int) -> Self:
        owners, groups, caps = (np.empty(0, np.int32) for _ in range(3))
        for part in parts:
            owners = np.append(owners, part.of_item.owners())
            groups = np.append(groups, part.of_item.indices + len(caps))
            caps = np.append(caps, part.caps)
        order, sizes = np.argsort(owners, kind="stable"), np.bincount(owners, minlength=items)
        return cls(Csr.from_sizes(sizes, groups[order], len(caps)), caps)

    def barred(self, listed: Codes, with_alike: bool) -> Codes:
        """The items that cannot come next in a list."""
        groups, counts = np.unique(self.of_item.take(listed).indices, return_counts=True)
        caps = self.caps[groups]
        is_full = np.where(caps == _ALIKE, with_alike, counts >= caps)
        return self.of_item.transposed.take(groups[is_full]).indices


class Varied:
    """Each place in a list goes to the best item that is not excluded and fits every cap.

    Alike titles only wait their turn: they still fill a list that would otherwise end.
    """

    def __init__(self, ranker: Ranker, groups: Groups, excluded: Csr | None) -> None:
        self._ranker = ranker
        self._groups = groups
        self._excluded = excluded  # each user's items, ascending

    def rank(self, query: Query) -> Ranking:
        deep = replace(query, n=min(2 * query.n + _STRETCH, len(query.allowed)))
        pool = self._ranker.rank(deep)
        is_whole = pool.items[:, -1] < 0
        if self._excluded is not None:
            pool.items[is_excluded(self._excluded, query.users, pool.items)] = -1
        lists = self._picked(pool, query.n, is_whole)
        if -1 in lists.items[:, -1].tolist():
            for row in np.flatnonzero((lists.items[:, -1] < 0) & ~is_whole)[:, None]:
                lists.put(row, self._completed(deep.take(row), pool.take(row), lists.take(row)))
        return lists

    def _completed(self, query: Query, pool: Ranking, short: Ranking) -> Ranking:
        """One list, for which the method is asked again about only the items that would fit."""
        unasked, n = query.allowed.copy(), short.items.shape[1]
        if self._excluded is not None and query.users[0] >= 0:
            unasked[self._excluded.row(query.users[0])] = False
        for with_alike in (True, False):
            may_repeat = np.array([not with_alike])
            short = short if with_alike else self._picked(pool, n, may_repeat)
            while short.items[0, -1] < 0:
                unasked[pool.items[pool.items >= 0]] = False
                allowed = unasked.copy()
                allowed[self._groups.barred(short.items[short.items >= 0], with_alike)] = False
                if not allowed.any():
                    break
                more = self._ranker.rank(replace(query, allowed=allowed))
                if more.items[0, 0] < 0:
                    break
                pool = pool.beside(more)
                short = self._picked(pool, n, may_repeat)
            else:
                break
        return short

    def _picked(self, pool: Ranking, n: int, may_repeat: Mask) -> Ranking:
        groups, caps = self._groups.of_item, self._groups.caps
        places, taken = np.full((len(pool.items), n), -1), np.zeros(len(caps), np.int32)
        pick = _pick.sized(20 * pool.items.size)
        pick(pool.items, may_repeat, groups.indptr, groups.indices, caps, taken, places)
        lists = pool.take((np.arange(len(places))[:, None], places))
        lists.items[places < 0] = -1
        return lists


def is_excluded(excluded: Csr, users: Codes, items: Codes) -> Mask:
    """Marks the excluded among `items`, which has a row for each of `users`."""
    theirs = excluded.take(np.maximum(users, 0))
    keys = (np.arange(len(users))[:, None] << 32) + items
    marks = np.isin(keys, (theirs.owners().astype(np.int64) << 32) + theirs.indices)
    marks[users < 0] = False
    return marks


@tiered
def _pick(
    pool: Codes,
    may_repeat: Mask,
    starts: Offsets,
    groups: Codes,
    caps: Codes,
    taken: Codes,
    places: Offsets,
) -> None:
    """Fill each row of `places` with positions in its pool. `taken` is all zeros, and stays so."""
    for row in range(len(pool)):
        items, first, repeats = pool[row].copy(), 0, 0
        for rank in range(places.shape[1]):
            choice = -1
            for place in range(first, len(items)):
                item, is_alike = items[place], False
                if item < 0:
                    first += place == first
                    continue
                for group in groups[starts[item] : starts[item + 1]]:
                    if caps[group] == _ALIKE:
                        is_alike = is_alike or taken[group] > 0
                    elif taken[group] >= caps[group]:
                        items[place] = -1
                if items[place] >= 0 and (not is_alike or repeats <= rank // _STRETCH):
                    choice, repeats = place, repeats + is_alike
                    break
                if items[place] >= 0 and choice < 0 and may_repeat[row]:
                    choice = place
            if choice < 0:
                break
            for group in groups[starts[items[choice]] : starts[items[choice] + 1]]:
                taken[group] += 1
            places[row, rank], items[choice] = choice, -1
        for place in places[row]:
            if place >= 0:
                for group in groups[starts[pool[row, place]] : starts[pool[row, place] + 1]]:
                    taken[group] = 0
