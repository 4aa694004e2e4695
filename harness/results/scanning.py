"""Reading a run's rows a piece at a time, since their findings can outgrow the memory."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from opconform.harness.dtypes import Array
from opconform.harness.results import plan, runfolder
from opconform.harness.results.journal import PIECE

# Gives those columns of every row, in pieces. Each call gives the same rows in the same order.
Scan = Callable[[Sequence[str]], Iterator[pa.Table]]


def _schema(columns: Sequence[str]) -> pa.Schema:
    return pa.schema([runfolder.SCHEMA.field(name) for name in columns])


def scan_table(table: pa.Table) -> Scan:
    def scan(columns: Sequence[str]) -> Iterator[pa.Table]:
        for start in range(0, len(table), PIECE):
            yield table.slice(start, PIECE).select(list(columns)).cast(_schema(columns))

    return scan


def _scan_file(file: pq.ParquetFile) -> Scan:
    def scan(columns: Sequence[str]) -> Iterator[pa.Table]:
        # Given several groups, the reader keeps the buffers of all that it has passed.
        for group in range(file.num_row_groups):
            for batch in file.iter_batches(PIECE, [group], list(columns), use_threads=False):
                yield pa.table(batch).select(list(columns)).cast(_schema(columns))

    return scan


def scan_written(folder: Path) -> Scan:
    """The rows that are in the folder now, whatever replaces them later. Raises InputError."""
    if (file := runfolder.open_results(folder)) is not None:
        return _scan_file(file)
    if (reader := runfolder.open_journal(folder)) is not None:
        return functools.partial(reader.pieces, rows=reader.latest())
    return scan_table(runfolder.read_table(folder))  # it needs an upgrade, or is damaged


def scan_folder(folder: Path) -> Scan:
    """A run that has not ended gets a `not_run` row for each one it lacks. Raises InputError."""
    manifest, written = runfolder.read_manifest(folder), scan_written(folder)
    if manifest["finished"] or manifest["ended"]:
        return written
    keys = whole(written, ("target", "case_id"))
    rest = [scan_table(table) for table in plan.unwritten(folder, manifest, keys)]
    return lambda columns: (piece for scan in (written, *rest) for piece in scan(columns))


def whole(scan: Scan, columns: Sequence[str]) -> pa.Table:
    return pa.concat_tables([_schema(columns).empty_table(), *scan(columns)])


class Keeping:
    """A scan that keeps some rows of each column that `chosen` reads, to give them again."""

    def __init__(self, scan: Scan, rows: Array) -> None:
        self._scan, self.rows = scan, np.unique(rows)
        self._columns: dict[str, pa.ChunkedArray] = {}

    def __call__(self, columns: Sequence[str]) -> Iterator[pa.Table]:
        return self._scan(columns)

    def kept(self, columns: Sequence[str]) -> Iterator[pa.Table]:
        """A scan of those rows alone."""
        if wanted := [name for name in columns if name not in self._columns]:
            table = pa.concat_tables(piece for _, piece in chosen(self._scan, self.rows, wanted))
            self._columns |= zip(wanted, table.columns, strict=True)
        return map(pa.table, pa.table({name: self._columns[name] for name in columns}).to_batches())


def chosen(scan: Scan, rows: Array, columns: Sequence[str]) -> Iterator[tuple[Array, pa.Table]]:
    """Some rows in ascending order, in pieces, each with its rows' numbers."""
    rows, start = np.unique(rows), 0
    if isinstance(scan, Keeping) and np.isin(rows, scan.rows).all():
        for places, piece in chosen(scan.kept, np.searchsorted(scan.rows, rows), columns):
            yield scan.rows[places], piece
        return
    for piece in scan(columns) if len(rows) else ():
        first, last = np.searchsorted(rows, [start, start + len(piece)])
        if last > first:
            here = rows[first:last]
            yield here, piece if len(here) == len(piece) else pc.take(piece, here - start)
        if last == len(rows):
            return
        start += len(piece)
