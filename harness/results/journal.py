"""The file that takes a run's rows as they come: Arrow streams, each with its checksum.

The header of each has a checksum of its own, so that a wrong length is not taken for the cut that
a kill or a full disk leaves at the end.
"""

from __future__ import annotations

import struct
import zlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from opconform.harness.dtypes import Array

PIECE = 2**13  # rows that are read at once,
_PIECE_BYTES = 2**24  # or fewer if they take more than this
_HEAVY_ROW = 2**10  # bytes; such rows hold evidence, and are worth compressing
_BLOCK = 2**20
_HEADER = struct.Struct("<QII")  # the stream's length and checksum, and the checksum of those two


def _header(length: int, checksum: int) -> bytes:
    return _HEADER.pack(length, checksum, zlib.crc32(_HEADER.pack(length, checksum, 0)))


class Writer:
    """Each checksum continues from the last, the first from `run`, which ties it to one run."""

    def __init__(self, file: pa.NativeFile, run: bytes) -> None:
        self._file, self._checksum = file, zlib.crc32(run)

    def append(self, table: pa.Table) -> None:
        for batch in table.to_batches():
            sink = pa.BufferOutputStream()
            codec = "zstd" if batch.nbytes > _HEAVY_ROW * len(batch) else None
            options = pa.ipc.IpcWriteOptions(compression=codec, use_threads=False)
            with pa.ipc.new_stream(sink, batch.schema, options=options) as stream:
                stream.write_batch(batch)
            payload = sink.getvalue()
            self._checksum = zlib.crc32(payload, self._checksum)
            self._file.write(_header(len(payload), self._checksum))
            self._file.write(payload)

    def close(self) -> None:
        self._file.close()


class _Extent(NamedTuple):
    start: int
    length: int
    rows: int
    nbytes: int  # once read


def _decoded(payload: bytes, columns: Sequence[str] | None = None) -> pa.Table:
    fields = columns and list(map(pa.ipc.open_stream(payload).schema.names.index, columns))
    options = pa.ipc.IpcReadOptions(use_threads=False, included_fields=fields)
    return pa.ipc.open_stream(payload, options=options).read_all()


def _streams(file: pa.NativeFile, run: bytes) -> Iterator[_Extent]:
    """Each that is whole."""
    place, checksum, size = 0, zlib.crc32(run), file.size()
    while place + _HEADER.size <= size:
        start = place + _HEADER.size
        header = file.read_at(_HEADER.size, place)
        length, expected, _ = _HEADER.unpack(header)
        if header != _header(length, expected):
            rest = (file.read_at(_BLOCK, at) for at in range(place, size, _BLOCK))
            if not any(block.strip(b"\0") for block in rest):  # what a power cut leaves
                break
            raise ValueError(f"the checksum at byte {place:,} is wrong")
        if start + length > size:
            break
        payload = file.read_at(length, start)
        if (checksum := zlib.crc32(payload, checksum)) != expected:
            raise ValueError(f"the rows at byte {place:,} were changed, or are another run's")
        table = _decoded(payload)
        yield _Extent(start, length, len(table), table.get_total_buffer_size())
        place = start + length


class Reader:
    """What was appended before the cut, if there is one. Raises ValueError for any other damage.

    It leaves the rows in the file, as their findings can outgrow the memory.
    """

    def __init__(self, file: pa.NativeFile, run: bytes) -> None:
        self._file, self._streams = file, list(_streams(file, run))
        self._firsts = np.cumsum([0, *(stream.rows for stream in self._streams)])
        self._row_bytes = [stream.nbytes // max(1, stream.rows) for stream in self._streams]
        self._more: list[pa.Table] = []

    def extend(self, table: pa.Table) -> None:
        """Give these rows too, after the file's. The file, whose end may be cut, is left alone."""
        self._more.append(table)
        self._row_bytes.append(0)  # they are in memory already
        self._firsts = np.append(self._firsts, len(self) + len(table))

    def _table(self, number: int, columns: Sequence[str]) -> pa.Table:
        if number >= len(self._streams):
            return self._more[number - len(self._streams)]
        stream = self._streams[number]
        return _decoded(self._file.read_at(stream.length, stream.start), columns)

    def _owners(self, rows: Array) -> Array:
        return np.searchsorted(self._firsts, rows, "right") - 1

    def __len__(self) -> int:
        return int(self._firsts[-1])

    def take(self, rows: Array, columns: Sequence[str]) -> pa.Table:
        """A copy of some rows, at least one, in the order given."""
        order = np.argsort(rows, kind="stable")
        numbers, starts = np.unique(self._owners(rows[order]), return_index=True)
        tables = []
        for number, own in zip(numbers, np.split(rows[order], starts[1:]), strict=True):
            table = self._table(number, columns).select(list(columns))
            tables.append(table.take(own - self._firsts[number]))
        table = pa.concat_tables(tables)
        return table if (np.diff(order) == 1).all() else table.take(np.argsort(order))

    def pieces(self, columns: Sequence[str], rows: Array | None = None) -> Iterator[pa.Table]:
        """Of those rows, or of all."""
        rows = np.arange(len(self)) if rows is None else rows
        sizes = np.maximum(np.array(self._row_bytes, int), _PIECE_BYTES // PIECE)
        sizes = sizes[self._owners(rows)]
        numbers = (np.cumsum(sizes) - sizes) // _PIECE_BYTES
        pieces = np.split(rows, np.flatnonzero(np.diff(numbers)) + 1)
        return (self.take(piece, columns) for piece in pieces if len(piece))

    def latest(self) -> Array:
        """The rows that count. A case gets a second when a later crash is traced back to it."""
        if not len(self):
            return np.arange(0)
        keys = pa.concat_tables(self.pieces(["target", "case_id"]))
        numbered = keys.append_column("row", [np.arange(len(keys))])
        last = numbered.group_by(keys.column_names).aggregate([("row", "max")])["row_max"]
        return np.sort(last.to_numpy())
