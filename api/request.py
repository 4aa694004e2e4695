"""A whole run, from what the user asked for to a finished run folder."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from opconform.harness.errors import InputError
from opconform.harness.execution.engine import Engine, Result, Work
from opconform.harness.execution.pool import LocalPool, Pool, settle_jobs
from opconform.harness.execution.process import StartError
from opconform.harness.execution.runner import RunOptions, settle_timeout
from opconform.harness.plugins import lenders, outside_operators
from opconform.harness.results.manifest import patterns_of, stored_patterns
from opconform.harness.selection import in_shard, parse_shard
from opconform.installed import resolve_targets

if TYPE_CHECKING:
    from opconform.harness.case import Case
    from opconform.harness.known.rules import Rule
    from opconform.harness.results.manifest import Manifest, Selection
    from opconform.harness.results.recording import Recording
    from opconform.harness.target import Target
    from opconform.reports.summary import Summary

# Is given the rows that the run will make, those just made, and the new failures among these.
Watcher = Callable[[int, int, int], None]


class Request(NamedTuple):
    """The arguments of `opconform run`."""

    cases: Sequence[str] = ()
    targets: Sequence[str] = ()
    select: Sequence[str] = ()
    ids: Sequence[str] = ()
    out: Path | None = None
    timeout: float | None = None
    jobs: int | None = None
    known: Sequence[str] = ()
    run_all: bool = False
    resume: bool = False
    shard: str | None = None
    scheduler: str | None = None
    pack: bool = True
    strict: bool = False
    try_unsupported: bool = False
    command: Sequence[str] = ()


class _Job(NamedTuple):
    """A request, resolved."""

    folder: Path
    cases: list[Case]
    rules: list[Rule]
    shard: tuple[int, int] | None
    work: list[Work]
    pool: Pool
    engine: Engine


class Interrupted(KeyboardInterrupt):
    """The run was stopped, and its folder holds what had finished."""

    def __init__(self, folder: Path) -> None:
        super().__init__(f"{folder} holds what finished; --resume completes it")
        self.folder = folder


def _open_pool(request: Request, targets: Sequence[Target], timeout: float) -> Pool:
    jobs = settle_jobs(request.jobs)
    options = RunOptions(timeout, request.pack, request.try_unsupported)
    if request.scheduler:
        from opconform.harness.execution.cluster import ClusterPool

        return ClusterPool(request.scheduler, request.jobs, options)
    pool = LocalPool(jobs, options)
    with contextlib.suppress(StartError):  # it will come again, and become the target's rows
        pool.warm_up(targets)
    return pool


def _earlier_run(request: Request) -> Manifest | None:
    """The manifest of the run to resume. With nothing in the folder yet, the run just starts."""
    if not request.resume:
        return None
    if request.out is None:
        raise InputError("--resume needs --out, the folder of the run to complete")
    if not request.out.is_dir() or not any(request.out.iterdir()):
        return None
    from opconform.harness.results.runfolder import read_manifest

    manifest = read_manifest(request.out)
    if "merged" in manifest:
        raise InputError(f"{request.out}: a merged run cannot be resumed; resume its parts")
    if any("vectors" in entry for entry in manifest["targets"]):
        raise InputError(f"{request.out}: `opconform judge` made it, so judge again to complete it")
    return manifest


def _as_before(request: Request, earlier: Manifest) -> Request:
    """Fill in what a resumed run leaves unsaid."""
    was, shard = earlier["cases"], earlier["shard"]
    if not (request.cases or request.select or request.ids):
        request = request._replace(select=patterns_of(was), ids=was.get("ids", ()))
    return request._replace(
        cases=request.cases or was["sources"],
        targets=request.targets or [entry["target"] for entry in earlier["targets"]],
        shard=request.shard or (f"{shard[0]}/{shard[1]}" if shard else None),
        known=request.known or earlier["known_files"],
        run_all=request.run_all or earlier["all"],
        pack=request.pack and earlier.get("pack", True),
        strict=request.strict or earlier.get("strict", False),
        try_unsupported=request.try_unsupported or earlier.get("try_unsupported", False),
        timeout=earlier["timeout"] if request.timeout is None else request.timeout,
    )


def _load(request: Request) -> tuple[list[Case], list[Rule]]:
    """Raises InputError with the problems of both kinds of file."""
    from opconform.suites import load_cases, load_known

    problems: list[str] = []
    try:
        cases = load_cases(request.cases, request.select, request.ids or None)
    except InputError as error:
        problems += error.problems
    try:
        rules = load_known(request.known, request.strict)
    except InputError as error:
        problems += error.problems
    if problems:
        raise InputError(*problems)
    return cases, rules


def _describe(request: Request, job: _Job, digest: str) -> Manifest:
    from opconform.harness.credentials import scrub_command
    from opconform.harness.results import recording, resuming

    selection: Selection = {
        "sources": list(request.cases) or ["@default"],
        "select": stored_patterns(request.select),
        "ids": list(request.ids),
        "count": len(job.cases),
        "digest": digest,
    }
    targets = [each.target for each in job.work]
    manifest = recording.new_manifest(scrub_command(request.command), selection, job.shard, targets)
    for entry, others in zip(manifest["targets"], lenders(targets), strict=True):
        entry["named"] = bool(request.targets)
        if others:
            entry["lenders"] = [other.text for other in others]
    return manifest | {
        "timeout": settle_timeout(request.timeout),
        "all": request.run_all,
        "pack": request.pack,
        "strict": request.strict,
        "try_unsupported": request.try_unsupported,
        "known_files": list(request.known),
        "rules": resuming.rules_checksum(job.rules),
    }


def _start(request: Request, job: _Job) -> Recording:
    from opconform.harness.results import plan, recording

    job.engine.start()  # first, so that the workers need not wait for the manifest
    cases = plan.CaseTable(job.cases)
    manifest = _describe(request, job, cases.digest)
    return recording.Recording(job.folder, manifest, cases, job.work, job.rules)


def _resume(request: Request, job: _Job, earlier: Manifest) -> Recording:
    """Check that nothing changed, and leave each target only the cases that have no verdict."""
    from opconform.harness.results import plan, recording, resuming

    cases = plan.CaseTable(job.cases)
    manifest = _describe(request, job, cases.digest)
    manifest |= {"started": earlier["started"], "known": earlier["known"]}
    unnamed = {entry["target"] for entry in earlier["targets"] if not entry.get("named", True)}
    started = {entry["target"] for entry in earlier["targets"] if entry["packages"]}
    for place, target in enumerate(each.target for each in job.work):
        manifest["targets"][place]["named"] = target.text not in unnamed
        if target.text in started:
            try:
                with job.pool.runner(target) as runner:
                    manifest["targets"][place] |= recording.target_entry(target, runner.info, None)
            except StartError as error:
                cause = f"{target.text} no longer starts: {error}"
                raise InputError(f"{job.folder}: cannot resume, as {cause}") from None
    resuming.check_resumable(job.folder, earlier, manifest)
    kept = resuming.settled_rows(job.folder, earlier["timeout"], manifest["timeout"])
    record = recording.Recording(job.folder, manifest, cases, job.work, job.rules, kept)
    for each, places in zip(job.work, record.awaited(kept), strict=True):
        each.wanted = places
    job.engine.start()
    return record


def _follow(job: _Job, record: Recording, watch: Watcher | None) -> None:
    unwritten: Sequence[Result] = ()
    try:
        for unwritten in job.engine.results():
            done, new, unwritten = len(unwritten), record.add(unwritten), ()
            if watch:
                watch(job.engine.total, done, new)
    except KeyboardInterrupt:
        job.engine.stop()
        record.add([*unwritten, *job.engine.collect()])
        record.finish(finished=False)
        raise Interrupted(job.folder) from None
    record.finish(finished=True)


def perform(request: Request, watch: Watcher | None = None) -> Path:
    """Run, and give the folder with the results and manifest. Raises InputError or Interrupted."""
    earlier = _earlier_run(request)
    request = _as_before(request, earlier) if earlier else request
    targets = resolve_targets(request.targets)
    shard = parse_shard(request.shard) if request.shard else None
    timeout = settle_timeout(request.timeout)
    request = request._replace(timeout=timeout)
    with (
        outside_operators(targets),
        contextlib.closing(_open_pool(request, targets, timeout)) as pool,
    ):
        cases, rules = _load(request)
        share: Sequence[int] = range(len(cases))
        if shard:
            share = [place for place in share if in_shard(cases[place], shard)]
        work = [Work(target, share) for target in targets]
        engine = Engine(pool, cases, work, request.run_all, request.ids)

        from opconform.harness.results import runfolder

        folder = request.out if earlier and request.out else runfolder.claim(request.out)
        job = _Job(folder, cases, rules, shard, work, pool, engine)
        with runfolder.locked(folder):
            try:
                record = _resume(request, job, earlier) if earlier else _start(request, job)
                _follow(job, record, watch)
            except OSError as error:
                advice = "it holds what was written, and --resume completes it"
                raise InputError(f"{folder}: {error.strerror or error}; {advice}") from None
            finally:
                engine.stop()
    return folder


def write_reports(folder: Path) -> Summary:
    from opconform.reports.summary import Summary
    from opconform.reports.views import write_views

    summary = Summary.of_folder(folder)
    write_views(folder, summary)
    return summary
