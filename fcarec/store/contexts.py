"""A context made in memory, as the data of a new file."""

import numpy as np

from fcarec.arrays import Csr
from fcarec.arrays.attributes import Attributes
from fcarec.store import codes
from fcarec.store.arrow import ArrowTable
from fcarec.store.draft import Draft
from fcarec.store.settings import BATCH


def save(draft: Draft, users: list[str], items: list[str], crosses: Csr, about: Attributes) -> None:
    """`about` describes the users. Empty rows stay, and unused columns go."""
    given = {
        "crosses": ArrowTable({"user_code": crosses.owners(), "item_code": crosses.indices}),
        "counts": ArrowTable({"code": np.arange(len(items)), "count": crosses.column_counts()}),
        "labels": ArrowTable({"member": about.rows.owners(), "label": about.rows.indices}),
    }
    for name, table in given.items():
        draft.duck.register(f"given_{name}", table)
    draft.rows("contexts/users", ids=users)
    draft.rows("contexts/items", ids=items)
    draft.rows("contexts/events")
    names, values = [name for name, _ in about.labels], [value for _, value in about.labels]
    draft.rows("contexts/attributes", names=names, values=values)
    BATCH.set(draft, 1)
    codes.renumber(draft)
