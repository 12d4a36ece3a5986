"""Named arrays of any lengths in one Arrow file, read back without copying."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from lexpair.native.arrays import Array

PACKAGE_DATA = Path(__file__).parent.parent / "data"


class _Parts:
    """A file-like sink that collects the buffers written to it, without copying them."""

    closed = False

    def __init__(self) -> None:
        self.parts: list[Any] = []
        self.write = self.parts.append


def parts_of(arrays: Mapping[str, Any], compression: str | None = None) -> list[Any]:
    """An Arrow file of one row, in which each array (NumPy, or a list of strings) is a list column.

    The file is these buffers, one after another. The arrays are among them, and are not copied.
    """
    columns = {name: _as_row(_as_arrow(values)) for name, values in arrays.items()}
    return _table_parts(pa.table(columns), compression)


def pack(arrays: Mapping[str, Any], compression: str | None = None) -> pa.Buffer:
    return pa.py_buffer(b"".join(parts_of(arrays, compression)))


def pack_table(table: pa.Table, compression: str | None = None) -> pa.Buffer:
    return pa.py_buffer(b"".join(_table_parts(table, compression)))


def _table_parts(table: pa.Table, compression: str | None) -> list[Any]:
    sink = _Parts()
    with pa.ipc.new_file(sink, table.schema, options=pa.ipc.IpcWriteOptions(compression=compression)) as writer:
        writer.write_table(table)
    return sink.parts


def unpack(data: pa.Buffer, *only: str) -> dict[str, Any]:
    """The arrays that `pack` was given, or `only` those named: read-only NumPy views, and Arrow arrays of strings."""
    file = pa.ipc.open_file(data)
    if only:
        options = pa.ipc.IpcReadOptions(included_fields=[file.schema.get_field_index(name) for name in only])
        file = pa.ipc.open_file(data, options=options)
    row = file.get_batch(0)
    return {name: _as_numpy(column.values) for name, column in zip(row.schema.names, row.columns)}


def bytes_of(strings: pa.Array) -> tuple[Array, Array]:
    """The bytes of some unpacked strings, and where each string starts and the last ends."""
    _, offsets, data = strings.buffers()
    return np.frombuffer(data, np.uint8), np.frombuffer(offsets, np.int32, len(strings) + 1)


def unpack_table(data: pa.Buffer) -> pa.Table:
    return pa.ipc.open_file(data).read_all()


def mapped(path: Path) -> pa.Buffer:
    """A file's bytes, memory-mapped. The mapping holds no file descriptor."""
    with pa.memory_map(str(path)) as file:
        return file.read_buffer()


# These go through buffers because pa.array and to_numpy import pandas, which would double a lookup's start-up.
def _as_arrow(values: Any) -> pa.Array:
    if not isinstance(values, np.ndarray):
        return pa.array(values, pa.string())
    data = pa.py_buffer(np.ascontiguousarray(values))
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), values.size, [None, data])


def _as_row(values: pa.Array) -> pa.Array:
    return pa.LargeListArray.from_arrays(_as_arrow(np.array([0, len(values)], np.int64)), values)


def _as_numpy(values: pa.Array) -> Any:
    if pa.types.is_string(values.type):
        return values
    array = np.frombuffer(values.buffers()[1] or b"", _DTYPES[values.type], len(values))
    array.flags.writeable = False
    return array


_DTYPES = {
    pa.from_numpy_dtype(np.dtype(code)): np.dtype(code)
    for code in ["i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "f8"]
}
