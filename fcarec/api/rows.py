"""From a ranking's codes to the columns of rows that a person reads."""

import struct
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fcarec.api.boosts import boost_note
from fcarec.api.columns import Columns
from fcarec.api.snapshot import Snapshot
from fcarec.methods.base import Ranking
from fcarec.methods.chain import Chain
from fcarec.methods.evidence import EVIDENCE, Evidence, Reason
from fcarec.model.options import RecommendOptions
from fcarec.model.recommendations import Details
from fcarec.model.rows import Block

_REMEMBERED = 200_000  # reasons, of about 500 bytes each
_FACTS = ("reason", "because_item", "because_attribute", "count", "premise_count")

_PACKED = np.dtype((np.void, EVIDENCE.itemsize))
_unpacked = struct.Struct("".join(EVIDENCE[name].char for name in Evidence._fields)).unpack

Wording = Callable[[int, bytes], tuple[Any, ...]]
"""From a row's source and evidence to its `_FACTS`. Bytes are quicker to look up than tuples."""


def wording(snapshot: Snapshot, name: str, reason: Callable[[int, Evidence], Reason]) -> Wording:
    """The same rule is the reason for many rows, so each is worded once and kept under `name`."""

    def worded(source: int, evidence: bytes) -> tuple[Any, ...]:
        text, item, *facts = reason(source, Evidence._make(_unpacked(evidence)))
        return text, snapshot.items.ids[item] if item >= 0 else None, *facts

    return snapshot.once(f"wording {name}", lambda: lru_cache(_REMEMBERED)(worded))


def chain_wording(snapshot: Snapshot, chain: Chain) -> Wording:
    whole, phrases = snapshot.suite.method(chain.name), snapshot.phrases
    return wording(snapshot, chain.name, lambda source, why: whole.reason(source, why, phrases))


def columns_of(
    snapshot: Snapshot, options: RecommendOptions, ranking: Ranking, worded: Wording
) -> Block:
    """A value for each ranked item. `list` is the list that it is in, and `source` its method."""
    lists, places = np.nonzero(ranking.items >= 0)
    is_full = len(lists) == ranking.items.size

    def listed(column: NDArray[Any]) -> Any:
        return (column.ravel() if is_full else column[lists, places]).tolist()

    items, sources = listed(ranking.items), listed(ranking.sources)
    facts = zip(*map(worded, sources, listed(ranking.evidence.view(_PACKED))), strict=True)
    columns: Block = {name: list(next(facts, ())) for name in _FACTS}
    if options.boost:
        notes = {item: boost_note(snapshot, options.boost, item) for item in set(items)}
        columns["reason"] = [
            text + notes[item] for text, item in zip(columns["reason"], items, strict=True)
        ]
    columns["list"], columns["source"] = lists.tolist(), sources
    columns["rank"] = (places + 1).tolist()
    columns["item"] = at(snapshot.items.ids, items)
    columns["title"] = at(snapshot.items.titles, items)
    columns["score"] = listed(ranking.scores)
    columns["details"] = details_of(snapshot, options, items)
    return columns


def details_of(snapshot: Snapshot, options: RecommendOptions, items: list[int]) -> list[Details]:
    return Columns.of(snapshot).details(options.show, items)


def at(values: Any, places: list[int]) -> list[Any]:
    return [values[place] for place in places]
