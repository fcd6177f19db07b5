"""The segments in the file."""

import numpy as np

from fcarec.arrays import Csr
from fcarec.arrays.mined import Segments
from fcarec.store.arrow import Lists
from fcarec.store.draft import Draft
from fcarec.store.file import Store
from fcarec.store.model import ModelRecord, load_lists
from fcarec.store.settings import Setting

_FOUND_IN = Setting[int | None]("segments_batch", None)
"""The batch that the segments were found in. A file of format 1 has none."""


def save(draft: Draft, record: ModelRecord, segments: Segments) -> None:
    _FOUND_IN.set(draft, record.batch)
    draft.lay(
        "coded_segments",
        id=np.arange(len(segments), dtype=np.int32),
        items=Lists(segments.intents.indptr, segments.intents.indices),
        users=Lists(segments.users.indptr, segments.users.indices),
        has=Lists(segments.users.indptr, segments.has),
    )


def load(store: Store, record: ModelRecord) -> Segments | None:
    """None where the model was built without looking for segments."""
    if _FOUND_IN.get(store) != record.batch:
        return None

    def lists(column: str, width: int) -> Csr:
        return load_lists(store, "coded_segments", column, width)

    has = lists("has", record.items + 1).indices
    return Segments(lists("items", record.items), lists("users", record.users), has)
