"""The cases that a run means to run, kept beside its journal so that a kill cannot hide them."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from opconform.harness.case import Case, definition_text
from opconform.harness.operators.registry import outside_code
from opconform.harness.outcome import Status
from opconform.harness.results.manifest import Manifest
from opconform.harness.results.runfolder import PLAN, SCHEMA, TEXT, replacing

NOT_REACHED = "the run had not reached it"
_FIELDS = ("case_id", "op", "dtype", "shape", "expect", "source", "definition")
_CHUNK = 2**14


class CaseTable:
    """A run's cases, with the columns that depend on the case alone. Each is spelt only once."""

    def __init__(self, cases: Sequence[Case]) -> None:
        self.cases = cases
        ops = (step.op for case in cases for step in case.graph.steps)
        total = _hashed(outside_code(ops))
        chunks: list[list[pa.Array]] = [[] for _ in _FIELDS]
        for start in range(0, len(cases), _CHUNK):
            columns = _columns(cases[start : start + _CHUNK])
            total += _hashed(map("\n".join, zip(columns[0], columns[-1], strict=True)))
            for own, column in zip(chunks, columns, strict=True):
                own.append(pa.array(column, TEXT))
        # Equal for the same cases and operators, in whatever order they were loaded.
        self.digest = f"{total % 2**128:032x}"
        # Taking rows from a column of several chunks would join them each time.
        joined = []
        while chunks:
            joined.append(pa.chunked_array(chunks.pop(0), TEXT).combine_chunks())
            pa.default_memory_pool().release_unused()
        self.table = pa.table(joined, names=_FIELDS)


def _columns(cases: Sequence[Case]) -> list[list[str]]:
    graphs = [case.graph for case in cases]
    return [
        [case.id for case in cases],
        [graph.op for graph in graphs],
        [graph.dtype for graph in graphs],
        [str(list(graph.shape)) for graph in graphs],
        ["ok" if graph.valid else "reject" for graph in graphs],
        [case.source for case in cases],
        list(map(definition_text, cases)),
    ]


def _hashed(texts: Iterable[str]) -> int:
    digests = (hashlib.blake2b(text.encode(), digest_size=16).digest() for text in texts)
    return sum(int.from_bytes(digest, "big") for digest in digests)


def _owner(manifest: Manifest) -> dict[bytes, bytes]:
    return {b"run": f"{manifest['cases']['digest']} {manifest['shard']}".encode()}


def write(folder: Path, manifest: Manifest, cases: CaseTable, share: Sequence[int]) -> None:
    schema = cases.table.schema.with_metadata(_owner(manifest))
    brief = {"use_dictionary": False, "write_statistics": False}  # it is seldom read
    with (
        replacing(folder / PLAN) as draft,
        pq.ParquetWriter(draft, schema, write_page_checksum=True, **brief) as writer,
    ):
        for start in range(0, len(share), _CHUNK):
            writer.write_table(cases.table.take(np.array(share[start : start + _CHUNK])))


def unwritten(folder: Path, manifest: Manifest, written: pa.Table) -> Iterator[pa.Table]:
    """For each target, a `not_run` row for each planned case that has none.

    With no sound plan there are none, and the views can only count what is missing.
    """
    try:
        with pq.ParquetFile(folder / PLAN, page_checksum_verification=True) as file:
            planned = file.read()
    except (OSError, pa.ArrowException):
        return
    if planned.schema.metadata != _owner(manifest):
        return
    for entry in manifest["targets"]:
        done = written["case_id"].filter(pc.equal(written["target"], entry["target"]))
        left = planned.filter(pc.invert(pc.is_in(planned["case_id"], pc.unique(done))))
        same = {"target": entry["target"], "version": entry["version"], "seconds": 0.0}
        same |= {"status": Status.NOT_RUN.value, "detail": NOT_REACHED}
        same |= {"api": "", "executed": "", "packages": "{}"}
        columns = [
            left[field.name]
            if field.name in _FIELDS
            else pa.repeat(pa.scalar(same.get(field.name), field.type), len(left))
            for field in SCHEMA
        ]
        yield pa.table(columns, schema=SCHEMA)
