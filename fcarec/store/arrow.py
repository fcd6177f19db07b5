"""NumPy arrays as a table that DuckDB scans in place: ten times quicker than grouping lists."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fcarec.jobs import blocks

_ROW_GROUP = 122_880  # DuckDB's own; it gives each batch to one thread


@dataclass(frozen=True)
class Lists:
    """A list column: row `r` is `values[indptr[r]:indptr[r + 1]]`."""

    indptr: NDArray[np.int64]
    values: NDArray[Any]


Column = NDArray[Any] | Lists


class ArrowTable:
    """Columns are numbers or lists of numbers, all of one length."""

    def __init__(self, columns: Mapping[str, Column]) -> None:
        self._columns = {name: _array(column) for name, column in columns.items()}

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        import nanoarrow as na  # only writers need it

        schema = na.struct({name: column.schema for name, column in self._columns.items()})
        columns = list(self._columns.values())
        batches = [
            na.c_array_from_buffers(
                schema, stop - start, [None], children=[column[start:stop] for column in columns]
            )
            for start, stop in blocks(len(columns[0]), _ROW_GROUP) or [(0, 0)]
        ]
        return na.Array.from_chunks(batches).__arrow_c_stream__()


def _array(column: Column) -> Any:
    import nanoarrow as na

    if isinstance(column, Lists):
        values = _array(column.values)
        return na.c_array_from_buffers(
            na.large_list(values.schema),
            len(column.indptr) - 1,
            [None, np.ascontiguousarray(column.indptr, np.int64)],
            children=[values],
        )
    return na.c_array(np.ascontiguousarray(column), getattr(na, column.dtype.name)())
