"""The run folder: results reach it as they come, and whatever reached it can be read.

While a run lasts, records are appended to a journal. Its end turns that into `results.parquet`.
A run that was killed leaves the journal, which readers take in its place.

Nothing is read unverified: the manifest has a checksum of itself and of the results, and the
journal has its own. Files are replaced in an order that leaves these true wherever a kill falls.
"""

from __future__ import annotations

import contextlib
import datetime
import fcntl
import hashlib
import json
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, cast

import pyarrow as pa
import pyarrow.parquet as pq

from opconform.harness.errors import InputError
from opconform.harness.results import journal, migration
from opconform.harness.results.manifest import Manifest
from opconform.harness.results.records import COLUMNS, Record

if TYPE_CHECKING:
    import pandas as pd

FORMAT_VERSION = 2
MANIFEST, RESULTS, JOURNAL = "run.json", "results.parquet", "journal.arrows"
PLAN = "plan.parquet"  # it comes and goes with the journal
_MANIFEST_KEYS: dict[str, type] = {
    "finished": bool,
    "targets": list,
    "cases": dict,
    "started": object,
    "ended": object,
    "command": object,
}
_GROUP_ROWS, _GROUP_BYTES = 2**16, 2**24
DEFAULT_PARENT = Path("opconform-runs")
TEXT = pa.large_string()  # a column of `string` ends at 2 GiB, which the findings of a run can pass
SCHEMA = pa.schema([(name, pa.float64() if name == "seconds" else TEXT) for name in COLUMNS])


def claim(out: Path | None) -> Path:
    """An empty folder for a new run: `out`, or a fresh one named by the time."""
    if out is not None:
        if out.exists() and (not out.is_dir() or any(out.iterdir())):
            ours = (out / MANIFEST).is_file()
            what = "already holds a run, which --resume would complete" if ours else "is not empty"
            raise InputError(f"{out}: {what}; choose a new or empty folder")
        out.mkdir(parents=True, exist_ok=True)
        return out
    stamp = datetime.datetime.now().strftime("%Y%m%d-%H%M%S")
    folder, attempt = DEFAULT_PARENT / stamp, 1
    while True:
        try:
            folder.mkdir(parents=True)
            return folder
        except FileExistsError:
            attempt += 1
            folder = DEFAULT_PARENT / f"{stamp}-{attempt}"


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other runs out of a folder. The lock ends with the process, however that ends."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InputError(f"{folder}: another run is writing to it") from None
        yield
    finally:
        os.close(descriptor)


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a path to write; it takes the place of `path` only if the writing succeeds."""
    draft = path.with_name(f".{path.name}.part")
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _damaged(path: Path, cause: object) -> InputError:
    return InputError(f"{path}: damaged: {cause}")


def _file_checksum(file: BinaryIO) -> str:
    total = hashlib.sha256()
    while block := file.read(2**20):
        total.update(block)
    return total.hexdigest()


def _checksum(manifest: Mapping[str, Any]) -> str:
    """Of the content, so that a change of layout or of line ends is no damage."""
    content = {key: value for key, value in manifest.items() if key != "checksum"}
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def _identity(manifest: Manifest) -> bytes:
    """What tells a run from every other, and stays the same when it is resumed."""
    targets = sorted(entry["target"] for entry in manifest["targets"])
    facts = [manifest["started"], manifest["cases"]["digest"], manifest.get("shard"), targets]
    return json.dumps(facts).encode()


def _store_manifest(folder: Path, manifest: Manifest, *, with_results: bool) -> None:
    stored = {"format_version": None, **manifest, "results_checksum": None}
    stored["format_version"] = FORMAT_VERSION
    if with_results:
        with (folder / RESULTS).open("rb") as file:
            stored["results_checksum"] = _file_checksum(file)
    stored["checksum"] = _checksum(stored)
    with replacing(folder / MANIFEST) as draft:
        draft.write_text(json.dumps(stored, indent=2) + "\n", encoding="utf-8")


def write_manifest(folder: Path, manifest: Manifest) -> None:
    """It vouches for the results that are in the folder, unless a journal takes their place."""
    with_results = (folder / RESULTS).exists() and not (folder / JOURNAL).exists()
    _store_manifest(folder, manifest, with_results=with_results)


def _stored_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST
    try:
        manifest = json.loads(path.read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        if (folder / RESULTS).exists() or (folder / JOURNAL).exists():
            raise _damaged(folder, f"it has results, but no {MANIFEST}") from None
        raise InputError(f"{folder}: not a run folder, as it has no {MANIFEST}") from None
    except ValueError as error:
        raise _damaged(path, error) from None
    if not isinstance(manifest, dict) or not isinstance(manifest.get("format_version"), int):
        raise InputError(f"{path}: damaged, or not written by opconform: it has no format_version")
    if (version := manifest["format_version"]) > FORMAT_VERSION:
        raise InputError(
            f"{path}: format {version} is newer than this release reads ({FORMAT_VERSION}); "
            "upgrade opconform, unless the file is damaged"
        )
    for key, kind in _MANIFEST_KEYS.items():
        if key not in manifest or not isinstance(manifest[key], kind):
            raise _damaged(path, f"{key!r} is missing or of the wrong type")
    if manifest.get("checksum") != _checksum(manifest) and (version != 1 or "checksum" in manifest):
        raise _damaged(path, "it was changed after it was written")
    return cast("Manifest", manifest)


def read_manifest(folder: Path) -> Manifest:
    """The contents of `run.json`. Raises InputError."""
    manifest = _stored_manifest(folder)
    try:
        return migration.upgrade_manifest(manifest) if manifest["format_version"] == 1 else manifest
    except (KeyError, TypeError, AttributeError) as error:
        raise _damaged(folder / MANIFEST, f"a field is missing or wrong: {error}") from None


def to_table(records: Sequence[Record]) -> pa.Table:
    columns = list(zip(*records, strict=True)) or [()] * len(COLUMNS)
    arrays = [pa.array(column, field.type) for column, field in zip(columns, SCHEMA, strict=True)]
    return pa.Table.from_arrays(arrays, schema=SCHEMA)


def write_results(folder: Path, table: pa.Table) -> None:
    """Write the table in place of the journal."""
    size = max(1, min(_GROUP_ROWS, _GROUP_BYTES * len(table) // max(1, table.nbytes)))
    write_pieces(folder, (table[at : at + size] for at in range(0, len(table), size)), table.schema)


def write_pieces(folder: Path, pieces: Iterable[pa.Table], schema: pa.Schema = SCHEMA) -> None:
    with (
        replacing(folder / RESULTS) as draft,
        pq.ParquetWriter(draft, schema, compression="zstd", store_schema=False) as writer,
    ):
        for piece in pieces:
            writer.write_table(piece)
    if (folder / MANIFEST).exists():
        _store_manifest(folder, _stored_manifest(folder), with_results=True)
    (folder / JOURNAL).unlink(missing_ok=True)
    (folder / PLAN).unlink(missing_ok=True)


def _widened(table: pa.Table) -> pa.Table:
    return table.cast(pa.schema([SCHEMA.field(name) for name in table.column_names]))


def _journal_file(folder: Path, manifest: Manifest) -> pa.NativeFile:
    if manifest["finished"] or manifest["ended"] or "merged" in manifest:
        raise ValueError(f"the run has ended, so this is not its own; {RESULTS} has its rows")
    return pa.OSFile(str(folder / JOURNAL))


def _read_journal(folder: Path, manifest: Manifest, wanted: Sequence[str]) -> pa.Table:
    with _journal_file(folder, manifest) as file:
        if manifest["format_version"] == 1:
            tables = migration.read_journal(file.read_buffer())
        else:
            reader = journal.Reader(file, _identity(manifest))
            tables = list(reader.pieces(wanted, reader.latest()))
    return _widened(pa.concat_tables(tables or [to_table([])]))


def open_journal(folder: Path) -> journal.Reader | None:
    """The journal, if there is a sound one that needs no upgrade."""
    manifest = _stored_manifest(folder)
    with contextlib.suppress(ValueError, OSError, pa.ArrowException):
        if manifest["format_version"] != 1:
            return journal.Reader(_journal_file(folder, manifest), _identity(manifest))
    return None


def _read_results(path: Path, manifest: Manifest, wanted: Sequence[str]) -> pa.Table:
    is_old = manifest["format_version"] == 1
    if not path.exists():
        if manifest["finished"] or manifest["ended"] or manifest.get("results_checksum"):
            raise ValueError("it is missing")
        return to_table([])  # the run was killed before it had a journal
    with path.open("rb") as file:
        if not is_old and _file_checksum(file) != manifest["results_checksum"]:
            raise ValueError(f"it was cut or changed, or does not belong with this {MANIFEST}")
        table = _widened(pq.ParquetFile(file).read(None if is_old else list(wanted)))
    if is_old:
        migration.check_rows(table, manifest)
    return table


def read_table(folder: Path, columns: Sequence[str] | None = None) -> pa.Table:
    """The records of a run, finished or not. Raises InputError."""
    manifest, wanted = _stored_manifest(folder), columns or COLUMNS
    path = folder / (JOURNAL if (folder / JOURNAL).exists() else RESULTS)
    try:
        if path.name == JOURNAL:
            table = _read_journal(folder, manifest, wanted)
        else:
            table = _read_results(path, manifest, wanted)
        if manifest["format_version"] == 1:
            table = _widened(migration.upgrade_rows(table, manifest))
    except (PermissionError, MemoryError):
        raise
    except (ValueError, KeyError, TypeError, OSError, pa.ArrowException) as error:
        if _stored_manifest(folder) != manifest:  # a run is writing to the folder
            return read_table(folder, columns)
        raise _damaged(path, error) from None
    stored, nulls = set(table.column_names), pa.nulls(len(table), TEXT)
    return pa.table({name: table[name] if name in stored else nulls for name in wanted})


def open_results(folder: Path) -> pq.ParquetFile | None:
    """The results, if they are sound and need no upgrade. Otherwise `read_table` knows best."""
    manifest = _stored_manifest(folder)
    if manifest["format_version"] == 1 or (folder / JOURNAL).exists():
        return None
    with contextlib.suppress(OSError, pa.ArrowException), (folder / RESULTS).open("rb") as file:
        results = pq.ParquetFile(folder / RESULTS, buffer_size=2**20)
        is_whole = set(COLUMNS) <= set(results.schema_arrow.names)
        if is_whole and _file_checksum(file) == manifest["results_checksum"]:
            return results
    return None


def read_frame(folder: Path, columns: Sequence[str] | None = None) -> pd.DataFrame:
    frame: pd.DataFrame = read_table(folder, columns).to_pandas()
    return frame


class Journal(journal.Writer):
    """Appends records to a folder that has its manifest, after those that a resumed run keeps."""

    def __init__(self, folder: Path, kept: Iterable[pa.Table] = ()) -> None:
        with replacing(folder / JOURNAL) as draft:
            super().__init__(pa.OSFile(str(draft), "wb"), _identity(_stored_manifest(folder)))
            for piece in kept:
                self.append(piece)
