"""Ray Data's three kinds of batch: Arrow tables, dicts of NumPy arrays and data frames."""

from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ._layouts import Array

Column: TypeAlias = Array | pa.Array

_LISTS = (pa.ListArray, pa.LargeListArray, pa.FixedSizeListArray)
_NULL = "it is null or holds a null"
_RAGGED = "its parts differ in length"


def names(batch: Any) -> list[str]:
    if not isinstance(batch, pa.Table | Mapping | pd.DataFrame):
        raise TypeError(
            f"a batch is an Arrow table, a dict of arrays or a data frame, not {type(batch)}"
        )
    return list(batch.column_names if isinstance(batch, pa.Table) else batch)


def column(batch: Any, name: str) -> Column:
    values = batch[name]
    if isinstance(values, pa.ChunkedArray):
        return values.combine_chunks()
    return np.fromiter(values, object) if isinstance(values, list) else np.asarray(values)


def value(batch: Any, name: str, row: int) -> object:
    """One value, as plain Python."""
    values = batch[name]
    found = values.iloc[row] if isinstance(values, pd.Series) else values[row]
    found = found.as_py() if isinstance(found, pa.Scalar) else found
    return found.tolist() if isinstance(found, np.ndarray | np.generic) else found


def extended(batch: Any, columns: dict[str, Array]) -> Any:
    """A batch of the same kind with these columns too."""
    if isinstance(batch, Mapping):
        return {**batch, **columns}
    if isinstance(batch, pd.DataFrame):
        return batch.assign(
            **{name: list(array) if array.ndim > 1 else array for name, array in columns.items()}
        )
    for name, array in columns.items():
        values = pa.array(array.ravel())
        if array.ndim > 1:
            # Unlike Ray's tensors, lists can be read from Parquet without Ray.
            values = pa.FixedSizeListArray.from_arrays(values, array.shape[1])
        batch = batch.append_column(name, values)
    return batch


def stacked(rows: Column) -> Array:
    """The rows as one array. A null or rows of several shapes raise ValueError."""
    return _from_arrow(rows) if isinstance(rows, pa.Array) else _from_objects(rows)


def _from_arrow(rows: pa.Array) -> Array:
    if rows.null_count:
        raise ValueError(_NULL)
    if isinstance(rows, pa.ExtensionArray):
        return _from_tensors(rows)
    if not isinstance(rows, _LISTS):
        return _from_objects(rows.to_numpy(zero_copy_only=False))
    lengths = pc.unique(pc.list_value_length(rows)).to_pylist()
    if len(lengths) > 1:
        raise ValueError(_RAGGED)
    parts = _from_arrow(rows.flatten())
    return parts.reshape(len(rows), *lengths, *parts.shape[1:])


def _from_tensors(rows: pa.ExtensionArray) -> Array:
    # Their own conversions to NumPy take no notice of nulls, so this reads what is stored.
    if isinstance(rows.storage, pa.StructArray):
        # Tensors of several shapes, which each row gives beside its data.
        shapes = _from_arrow(rows.storage.field("shape"))
        if (shapes != shapes[0]).any():
            raise ValueError(_RAGGED)
        cells, shape = _from_arrow(rows.storage.field("data")), shapes[0]
    elif hasattr(rows.type, "shape"):
        cells, shape = _from_arrow(rows.storage), rows.type.shape
    else:
        return _from_objects(np.fromiter(rows.to_pylist(), object))
    axes = getattr(rows.type, "permutation", None) or range(len(shape))
    return cells.reshape(len(rows), *shape).transpose(0, *(axis + 1 for axis in axes))


def _from_objects(rows: Array) -> Array:
    """Undoes NumPy's form of nested lists: arrays of objects, which are arrays in turn."""
    while rows.dtype == object:
        parts = rows.ravel().tolist()
        if any(part is None or part is pd.NA for part in parts):
            raise ValueError(_NULL)
        try:
            inner = np.array(parts)
        except ValueError:
            raise ValueError(_RAGGED) from None
        if inner.dtype == object and inner.ndim == 1:
            break
        rows = inner.reshape(rows.shape + inner.shape[1:])
    return rows
