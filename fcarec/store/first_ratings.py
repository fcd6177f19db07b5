"""A first import that holds only numbers, which NumPy sorts in a fraction of DuckDB's time."""

from collections.abc import Collection
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fcarec.jobs import Job
from fcarec.machine import memory_limit
from fcarec.store.draft import Draft
from fcarec.store.histories import Added, ages_of, define_first

# How each column becomes a number without gaps, and how it comes back.
_NUMBERS = {
    "rating": ("coalesce(rating, 'nan')", "nullif(rating, 'nan')"),
    "quantity": ("coalesce(quantity, 'nan')", "nullif(quantity, 'nan')"),
    "time": (f"coalesce(epoch_us(time), {-(2**62)})", f"make_timestamp(nullif(time, {-(2**62)}))"),
}
_BYTES_A_ROW = 300  # NumPy cannot spill to disk, so this leaves most of the memory to DuckDB


def add(draft: Draft, staged: Collection[str], batch: int, job: Job) -> Added | None:
    """Make the incoming rows the events, or return None if this is not such an import."""
    if {"order", "kind", "step"}.intersection(staged) or draft.count("coded_events"):
        return None
    ((count, is_in_order),) = draft.rows("merge/is_in_order", {"rows": "incoming"})
    bits = [size.bit_length() for size in (draft.count("users"), draft.count("items"), count)]
    if not is_in_order or sum(bits) > 63 or count * _BYTES_A_ROW > (memory_limit() or 0):
        return None
    names = [name for name in _NUMBERS if name in staged]
    fill = {"columns": "".join(f", {_NUMBERS[name][0]} AS {name}" for name in names)}
    found = draft.arrays("merge/numbers", fill | {"width": str(2 ** bits[1])})
    order = job.run("Merging", lambda: _sort(found["pair"], bits[2]))
    ages = ages_of(pairs := found["pair"])
    _order_repeats(order, pairs, ages, [found[key] for key in ("position", "time") if key in found])
    columns = job.map("Merging", lambda name: found.pop(name).take(order), names)
    draft.scratch("first_ratings", pair=pairs, age=ages, **dict(zip(names, columns, strict=True)))
    codes = f"(pair >> {bits[1]})::INTEGER AS user_code"
    codes += f", (pair & {2 ** bits[1] - 1})::INTEGER AS item_code"
    cells = {name: _NUMBERS[name][1] for name in names} | {"age": "age"}
    define_first(draft, "coded_events", f"(SELECT *, {codes} FROM first_ratings)", cells, batch)
    return Added(count, count - int(np.count_nonzero(ages)))


def _sort(pairs: NDArray[Any], bits: int) -> NDArray[Any]:
    """In place, and return where each stood. That rides in the low bits, as `argsort` is slow."""
    order = np.arange(len(pairs))
    pairs <<= bits
    pairs |= order
    pairs.sort()
    np.bitwise_and(pairs, 2**bits - 1, out=order)
    pairs >>= bits
    return order


def _order_repeats(
    order: NDArray[Any], pairs: NDArray[Any], ages: NDArray[Any], keys: list[NDArray[Any]]
) -> None:
    """Put each pair's events in the order of `keys`, of which the last counts most."""
    older = np.flatnonzero(ages)
    is_wrong = np.zeros(len(older), np.bool_)
    for key in keys:
        first, second = key[order[older]], key[order[older + 1]]
        is_wrong = (first > second) | (is_wrong & (first == second))
    if is_wrong.any():  # in a file that is in time order, none is
        newest = np.arange(len(ages)) + ages
        is_mixed = np.zeros(len(ages), np.bool_)
        is_mixed[newest[older[is_wrong]]] = True
        rows = order[places := np.flatnonzero(is_mixed[newest])]
        order[places] = rows[np.lexsort([*(key[rows] for key in keys), pairs[places]])]
