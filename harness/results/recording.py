"""Keeping a run folder true to the run, from its first result to its end or its resumption."""

from __future__ import annotations

import datetime
import json
import platform
from collections.abc import Hashable, Iterator, Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from opconform.harness import __version__, cpu
from opconform.harness.credentials import scrub
from opconform.harness.dtypes import Array
from opconform.harness.errors import InputError
from opconform.harness.execution.engine import Result, Work
from opconform.harness.execution.interpreter import machine_for
from opconform.harness.known.fixed import fixed_issues
from opconform.harness.known.match import NO_MATCH, Matcher
from opconform.harness.known.rules import Rule
from opconform.harness.outcome import FAILURES, Outcome, Status
from opconform.harness.results import journal, plan, runfolder
from opconform.harness.results.findings import encodable, without_samples
from opconform.harness.results.manifest import (
    Manifest,
    RuleEntry,
    Selection,
    TargetEntry,
    is_narrowed,
    machine_of,
)
from opconform.harness.results.records import COLUMNS, TARGET_OP, Record, Recorder
from opconform.harness.results.scanning import Scan, whole
from opconform.harness.target import Target, TargetInfo

_CUT_SHORT = Outcome(Status.NOT_RUN, "the run was cut short")
_CHUNK = 2**12  # records held as Python objects at once


def _now() -> str:
    return datetime.datetime.now(datetime.timezone.utc).isoformat(timespec="milliseconds")


def _working_folder() -> str:
    try:
        return scrub(encodable(str(Path.cwd())))
    except OSError:  # it was removed
        return ""


def target_entry(target: Target, info: TargetInfo | None, error: str | None) -> TargetEntry:
    # A target that cannot start must still count against the machine that it was meant for.
    machine = info.machine if info else machine_for(target) if error else cpu.Machine()
    return {
        "target": target.text,
        "family": f"{target.family} on {machine.label}" if machine.label else target.family,
        "name": info.name if info else target.name,
        "version": encodable(info.version) if info else "",
        "packages": dict(info.packages) if info else {},
        "options": dict(info.options if info else target.shown),
        "architecture": machine.architecture,
        "cpu_features": list(machine.features),
        "emulator": machine.emulator,
        "error": error and encodable(error),
        "code": dict(info.code) if info else {},
    }


def new_manifest(
    command: Sequence[str],
    cases: Selection,
    shard: tuple[int, int] | None,
    targets: Sequence[Target],
) -> Manifest:
    return {
        "format_version": runfolder.FORMAT_VERSION,
        "opconform": __version__,
        "started": _now(),
        "ended": None,
        "finished": False,
        "command": list(command),
        "folder": _working_folder(),
        "python": platform.python_version(),
        "platform": f"{platform.system()}-{platform.release()}-{platform.machine()}",
        "cpu": cpu.model(),
        "cases": cases,
        "shard": list(shard) if shard else None,
        "targets": [target_entry(target, None, None) for target in targets],
        "known": [],  # the rules for the targets that have started
    }


def _last_of_each(keys: Array) -> Array:
    """The rows in the order of their keys, without those that a later verdict replaced."""
    order = np.argsort(keys, kind="stable")
    ordered = keys[order]
    kept = np.ones(len(keys), bool)
    kept[:-1] = (ordered[:-1] != ordered[1:]) | (ordered[:-1] < 0)
    return order[kept]


def _with_fixed(reader: journal.Reader, rows: Array, fixed: dict[int, str]) -> Iterator[pa.Table]:
    done = 0
    for piece in reader.pieces(COLUMNS, rows):
        own = rows[done : done + len(piece)].tolist()
        column = pa.array(map(fixed.get, own), runfolder.TEXT)
        yield piece.set_column(COLUMNS.index("fixed"), "fixed", column)
        done += len(piece)


class Recording:
    """Turns results into records, and writes them as they come."""

    def __init__(
        self,
        folder: Path,
        manifest: Manifest,
        cases: plan.CaseTable,
        work: Sequence[Work],
        rules: Sequence[Rule],
        kept: Scan | None = None,
    ) -> None:
        self._folder, self.manifest, self._rules = folder, manifest, rules
        self._cases, self._case_columns, self._work = cases.cases, cases.table, list(work)
        self._writers: dict[Work, tuple[Recorder, Matcher | None]] = {}
        runfolder.write_manifest(folder, manifest)
        self._journal = runfolder.Journal(folder, kept(COLUMNS) if kept else ())
        plan.write(folder, manifest, cases, work[0].share)

    def add(self, results: Sequence[Result]) -> int:
        """Gives the number of new failures among them."""
        new = 0
        for start in range(0, len(results), _CHUNK):
            table = self._table(results[start : start + _CHUNK])
            self._journal.append(table)
            new += table["known"].null_count - table["findings"].null_count
        return new

    def _table(self, results: Sequence[Result]) -> pa.Table:
        """Rows that have no finding, and differ only in their case and time, share a record."""
        records: list[Record] = []
        shared: dict[Hashable, int] = {}
        numbers = []  # of each row's record
        for work, place, outcome in results:
            status, detail, findings, api, executed, _, pack, support = outcome
            number = len(records)
            if not findings:
                key = work, status, detail, api, executed, pack, support
                number = shared.setdefault(key, number)
            if number == len(records):
                records.append(self._record(work, place, outcome))
            numbers.append(number)
        table = runfolder.to_table(records)
        if len(records) == len(results):
            return table
        columns = dict(zip(COLUMNS, table.take(np.array(numbers)).columns, strict=True))
        columns["seconds"] = pa.array([each.outcome.seconds for each in results], pa.float64())
        own = self._case_columns.take(pa.array([each.place for each in results], pa.int64()))
        for name, column in zip(own.column_names, own.columns, strict=True):
            # A row of the target itself has no case.
            columns[name] = pc.coalesce(column, columns[name]) if column.null_count else column
        return pa.table(columns, schema=runfolder.SCHEMA)

    def _record(self, work: Work, place: int | None, outcome: Outcome) -> Record:
        if work not in self._writers:
            self._introduce(work)
        recorder, matcher = self._writers[work]
        if place is None:
            return recorder.of_target(outcome)
        case = self._cases[place]
        return recorder.record(
            case, outcome, *(matcher.match(case, outcome) if matcher else NO_MATCH)
        )

    def _introduce(self, work: Work) -> None:
        """A target's versions reach the manifest before any of its rows reach the journal."""
        matcher = Matcher(self._rules, work.target, work.info) if work.info else None
        self._writers[work] = Recorder(work.target.text, work.info), matcher
        for rule in (
            reversed(matcher.rules) if matcher else ()
        ):  # of two with one id, the last counts
            entry = RuleEntry(id=rule.id, target=rule.target, reason=rule.reason, url=rule.url)
            if entry not in self.manifest["known"]:
                self.manifest["known"].append(entry)
        self._describe(work)
        runfolder.write_manifest(self._folder, self.manifest)

    def _describe(self, work: Work) -> None:
        if work.info or work.error:
            place = self._work.index(work)
            self.manifest["targets"][place] |= target_entry(work.target, work.info, work.error)

    def awaited(self, kept: Scan) -> list[list[int]]:
        """For each target, the places of the cases that have no row among those."""
        keys = self._keys(whole(kept, ("target", "case_id")))
        return [np.flatnonzero(row).tolist() for row in self._missing(keys)]

    def finish(self, finished: bool) -> None:
        """Give every case that has no row a `not_run` one, and write the rows in their order."""
        self._journal.close()
        if (reader := runfolder.open_journal(self._folder)) is None:
            raise InputError(f"{self._folder / runfolder.JOURNAL}: damaged while the run wrote it")
        table = whole(reader.pieces, ("target", "case_id", "op", "status"))
        keys = self._keys(table)
        absent = np.flatnonzero(self._missing(keys))
        for start in range(0, len(absent), _CHUNK):
            spots = [divmod(key, len(self._cases)) for key in absent[start:][:_CHUNK].tolist()]
            results = [Result(self._work[row], place, _CUT_SHORT) for row, place in spots]
            reader.extend(self._table(results))
        order = _last_of_each(np.concatenate([keys, absent]))
        finished = finished and not len(absent)
        for work in self._work:
            self._describe(work)
        fixed: dict[int, str] = {}
        if finished and not self.manifest["shard"] and not is_narrowed(self.manifest["cases"]):
            fixed = self._fixed(reader, table, order[keys[order] >= 0])
        runfolder.write_pieces(self._folder, _with_fixed(reader, order, fixed))
        self.manifest.update({"ended": _now(), "finished": finished})
        runfolder.write_manifest(self._folder, self.manifest)

    def _fixed(self, reader: journal.Reader, table: pa.Table, rows: Array) -> dict[int, str]:
        """By row, the column `fixed`. `rows` are those of the whole grid, in its order."""
        fixed: dict[int, str] = {}
        passed = np.asarray(pc.equal(table["status"], Status.PASS.value))
        failed = np.asarray(pc.is_in(table["status"], pa.array([each.value for each in FAILURES])))
        troubled = table["target"].filter(pc.equal(table["op"], TARGET_OP)).to_pylist()
        grid = rows.reshape(len(self._work), len(self._cases))
        for work, entry, own in zip(self._work, self.manifest["targets"], grid, strict=True):
            # A resumed run does not start a target that had finished.
            info = TargetInfo(entry["name"], entry["version"], entry["packages"], entry["options"])
            matcher = Matcher(self._rules, work.target, info._replace(machine=machine_of(entry)))
            # A failure that no case could be blamed for may be that of any rule.
            # And vectors leave out some of the checks that a rule may be about.
            if not matcher.rules or work.target.text in troubled or "vectors" in entry:
                continue
            described = {
                finding.get("rule") or finding["known"]
                for piece in reader.pieces(["findings"], own[failed[own]])
                for findings in piece["findings"].drop_null().to_pylist()
                for finding in json.loads(without_samples(findings))
            }
            found = fixed_issues(matcher, self._cases, passed[own].tolist(), described)
            fixed |= {int(own[place]): ",".join(ids) for place, ids in found.items()}
        return fixed

    def _keys(self, table: pa.Table) -> Array:
        """Each row's flat place in a grid of targets by cases. A target's own rows get -1."""
        targets = pa.array([work.target.text for work in self._work], pa.string())
        ids = self._case_columns["case_id"].chunk(0)
        rows = np.asarray(pc.index_in(table["target"], targets), np.int64)
        places = np.asarray(pc.index_in(table["case_id"], ids).fill_null(-1), np.int64)
        return np.where(places < 0, -1, rows * len(ids) + places)

    def _missing(self, keys: Array) -> Array:
        """That grid, true where a row is due and not among the keys."""
        grid = np.zeros((len(self._work), len(self._cases)), bool)
        for row, work in zip(grid, self._work, strict=True):
            row[np.asarray(work.share, np.intp)] = True
        grid.flat[keys[keys >= 0]] = False
        return grid
