"""A whole run, from what the user asked for to a finished run folder."""

from __future__ import annotations

import contextlib
import os
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from opconform.harness.errors import InputError
from opconform.harness.execution.engine import Engine, Work
from opconform.harness.execution.pool import LocalPool, Pool, usable_cores
from opconform.harness.execution.process import StartError
from opconform.harness.execution.runner import DEFAULT_TIMEOUT
from opconform.harness.selection import in_shard, parse_shard
from opconform.installed import resolve_targets

if TYPE_CHECKING:
    import pandas as pd

    from opconform.harness.case import Case
    from opconform.harness.known.rules import Rule
    from opconform.harness.records import Record
    from opconform.harness.target import Target
    from opconform.suites import Paths

Watcher = Callable[[int, Sequence["Record"]], None]  # the rows that the run will make; new ones


class Request(NamedTuple):
    """The arguments of `opconform run`."""

    cases: Sequence[str] = ()
    targets: Sequence[str] = ()
    select: str | None = None
    out: Path | None = None
    timeout: float | None = None
    jobs: int | None = None
    known: Sequence[str] = ()
    run_all: bool = False
    resume: bool = False
    shard: str | None = None
    scheduler: str | None = None
    pack: bool = True
    command: Sequence[str] = ()


class Interrupted(KeyboardInterrupt):
    """The run was stopped, and its folder holds what had finished."""

    def __init__(self, folder: Path) -> None:
        super().__init__(f"{folder} holds what finished; --resume completes it")
        self.folder = folder


def _open_pool(request: Request, targets: Sequence[Target], timeout: float) -> Pool:
    if not 0 < timeout < float("inf"):
        raise InputError(f"the timeout must be a positive number of seconds, not {timeout}")
    if request.jobs is not None and request.jobs < 1:
        raise InputError(f"jobs must be 1 or more, not {request.jobs}")
    if request.scheduler:
        from opconform.harness.execution.cluster import ClusterPool

        return ClusterPool(request.scheduler, request.jobs, timeout, request.pack)
    pool = LocalPool(request.jobs or usable_cores(), timeout, request.pack)
    with contextlib.suppress(StartError):  # it will come again, and become the target's rows
        pool.warm_up(targets)
    return pool


def _earlier_run(request: Request) -> dict[str, Any] | None:
    """The manifest of the run to resume. With nothing in the folder yet, the run just starts."""
    if not request.resume:
        return None
    if request.out is None:
        raise InputError("--resume needs --out, the folder of the run to complete")
    if not request.out.is_dir() or not any(request.out.iterdir()):
        return None
    from opconform.harness.runfolder import read_manifest

    manifest = read_manifest(request.out)
    if "merged" in manifest:
        raise InputError(f"{request.out}: a merged run cannot be resumed; resume its parts")
    return manifest


def _as_before(request: Request, earlier: dict[str, Any]) -> Request:
    """Fill in what a resumed run leaves unsaid."""
    was, shard = earlier["cases"], earlier["shard"]
    return request._replace(
        cases=request.cases or was["sources"],
        select=request.select or (None if request.cases else was["select"]),
        targets=request.targets or [entry["target"] for entry in earlier["targets"]],
        shard=request.shard or (shard and f"{shard[0]}/{shard[1]}"),
        known=request.known or earlier["known_files"],
        run_all=request.run_all or earlier["all"],
        timeout=earlier["timeout"] if request.timeout is None else request.timeout,
    )


def _load(request: Request) -> tuple[list[Case], list[Rule]]:
    """Raises InputError with the problems of both kinds of file."""
    from opconform.suites import load_cases, load_known

    problems: list[str] = []
    try:
        cases = load_cases(request.cases, request.select)
    except InputError as error:
        problems += error.problems
    try:
        rules = load_known(request.known)
    except InputError as error:
        problems += error.problems
    if problems:
        raise InputError(*problems)
    return cases, rules


def _resumed_work(
    pool: Pool, folder: Path, earlier: dict[str, Any], manifest: dict[str, Any], work: list[Work]
) -> Any:
    """Check that nothing changed, and give the rows to keep."""
    from opconform.harness import recording

    started = {entry["target"] for entry in earlier["targets"] if entry["packages"]}
    for place, each in enumerate(work):
        if each.target.text in started:
            try:
                with pool.seat(each.target) as seat:
                    manifest["targets"][place] = recording.target_entry(
                        each.target, seat.info, None
                    )
            except StartError as error:
                cause = f"{each.target.text} no longer starts: {error}"
                raise InputError(f"{folder}: cannot resume, as {cause}") from None
    recording.check_resumable(folder, earlier, manifest)
    manifest["started"] = earlier["started"]
    return recording.settled_rows(folder)


@contextlib.contextmanager
def _resumable_on_os_error(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        advice = "it holds what was written, and --resume completes it"
        raise InputError(f"{folder}: {error.strerror or error}; {advice}") from None


def perform(request: Request, watch: Watcher | None = None) -> Path:
    """Run, and give the folder with the results and manifest. Raises InputError or Interrupted."""
    earlier = _earlier_run(request)
    request = _as_before(request, earlier) if earlier else request
    targets = resolve_targets(request.targets)
    shard = parse_shard(request.shard) if request.shard else None
    timeout = DEFAULT_TIMEOUT if request.timeout is None else request.timeout
    with contextlib.ExitStack() as stack:
        pool = stack.enter_context(contextlib.closing(_open_pool(request, targets, timeout)))
        cases, rules = _load(request)

        from opconform.harness import recording, runfolder

        folder = request.out if earlier and request.out else runfolder.claim(request.out)
        stack.enter_context(runfolder.locked(folder))
        share: Sequence[int] = range(len(cases))
        if shard:
            share = [place for place in share if in_shard(cases[place], shard)]
        work = [Work(target, share) for target in targets]
        selection = {
            "sources": list(request.cases) or ["@default"],
            "select": request.select,
            "count": len(cases),
            "digest": recording.digest(cases),
        }
        manifest = recording.new_manifest(request.command, selection, shard, targets, rules)
        manifest |= {"timeout": timeout, "all": request.run_all, "known_files": list(request.known)}
        kept = runfolder.to_table([])
        if earlier:
            kept = _resumed_work(pool, folder, earlier, manifest, work)
            done = set(zip(kept["target"].to_pylist(), kept["case_id"].to_pylist(), strict=True))
            for each in work:
                each.wanted = [i for i in share if (each.target.text, cases[i].id) not in done]
        total = sum(each.left for each in work)
        record = recording.Recording(folder, manifest, cases, work, rules, kept)
        engine = Engine(pool, cases, work, request.run_all)
        stack.callback(engine.stop)
        stack.enter_context(_resumable_on_os_error(folder))
        try:
            engine.start()
            for results in engine.results():
                records = record.add(results)
                if watch:
                    watch(total, records)
        except KeyboardInterrupt:
            engine.stop()
            record.add(engine.collect())
            record.finish(finished=False)
            raise Interrupted(folder) from None
        record.finish(finished=True)
    return folder


def write_reports(folder: Path) -> tuple[dict[str, Any], pd.DataFrame]:
    from opconform.harness import runfolder
    from opconform.reports.views import write_views

    manifest, frame = runfolder.read_manifest(folder), runfolder.read_frame(folder)
    write_views(folder, manifest, frame)
    return manifest, frame


def _words(given: Paths) -> list[str]:
    many = [given] if isinstance(given, str | os.PathLike) else given or []
    return [os.fspath(word) for word in many]


def run(
    cases: Paths = None,
    targets: str | os.PathLike[str] | Iterable[str | os.PathLike[str]] | None = None,
    *,
    select: str | None = None,
    out: str | os.PathLike[str] | None = None,
    timeout: float | None = None,
    jobs: int | None = None,
    known: Paths = None,
    run_all: bool = False,
    resume: bool = False,
    shard: str | None = None,
    scheduler: str | None = None,
    pack: bool = True,
) -> pd.DataFrame:
    """Run cases on targets and give a row for each pair. Raises InputError, a ValueError.

    The arguments are those of `opconform run`, with `select` for `-k` and `run_all` for `--all`.
    Without `out`, nothing is left on the disk.
    """
    request = Request(
        _words(cases),
        _words(targets),
        select,
        None if out is None else Path(out),
        timeout,
        jobs,
        _words(known),
        run_all,
        resume,
        shard,
        scheduler,
        pack,
        sys.argv,
    )
    # An empty list is more likely a glob that matched nothing than a wish for the defaults.
    if (cases is not None and not request.cases) or (targets is not None and not request.targets):
        raise InputError("the list of cases or of targets is empty; None gives the default")
    if out is not None or resume:
        return write_reports(perform(request))[1]
    with tempfile.TemporaryDirectory(prefix="opconform-") as scratch:
        return load_results(perform(request._replace(out=Path(scratch))))


def load_results(run_folder: str | os.PathLike[str]) -> pd.DataFrame:
    """The rows of a stored run, finished or not. Raises InputError."""
    from opconform.harness.runfolder import read_frame

    return read_frame(Path(run_folder))
