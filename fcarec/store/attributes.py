"""Attributes out of the file, with numbers such as age put into bands."""

from collections import defaultdict
from typing import Literal

from fcarec.arrays import Csr
from fcarec.arrays.attributes import Attributes
from fcarec.arrays.bands import bands_of
from fcarec.store.catalogue import is_offer
from fcarec.store.file import Store
from fcarec.store.withheld import withheld


def load(store: Store, kind: Literal["user", "item"], members: int) -> Attributes:
    # A format 1 file kept prices, phone numbers and the like as attributes.
    if kind == "item":
        unused = [name for name, _ in store.rows("catalogue/names") if is_offer(name)]
    else:
        unused = withheld(store)
    table = store.arrays("load/attributes", {"members": f"{kind}s"}, kind=kind, unused=unused)
    raw = list(zip(table["name"].tolist(), table["value"].tolist(), strict=True))
    holders = Csr.from_rows(table["codes"], members)
    values: dict[str, list[str]] = defaultdict(list)
    for (name, value), size in zip(raw, holders.sizes.tolist(), strict=True):
        values[name] += [value] * size
    bands = {name: bands_of(name, texts) for name, texts in values.items()}
    banded = [(name, bands[name].get(value, value)) for name, value in raw]
    return Attributes.of_holders(banded, holders)
