"""From the files that came back for an export to a run folder."""

from __future__ import annotations

import collections
import itertools
import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from opconform.exporting import format_server
from opconform.harness.credentials import scrub_command
from opconform.harness.errors import InputError
from opconform.harness.execution.engine import Result, Work
from opconform.harness.execution.pool import settle_jobs
from opconform.harness.execution.runner import by_twins, scrubbed
from opconform.harness.outcome import Outcome, Status
from opconform.harness.plugins import outside_operators
from opconform.harness.results import plan, recording, resuming, runfolder
from opconform.harness.results.manifest import Manifest, Selection
from opconform.harness.target import (
    Target,
    TargetInfo,
    builtin_adapter,
    is_builtin,
    parse_target,
    registered_adapters,
)
from opconform.harness.vectors.index import Header, Vector, read_header, read_vectors
from opconform.harness.vectors.layout import RETURNED, Layout, answered
from opconform.harness.vectors.replaying import Replaying, judge_batch
from opconform.harness.vectors.spreading import spread
from opconform.request import Watcher
from opconform.suites import load_known

_DEFAULT_TARGET = "vectors"
_NO_TWIN = Outcome(Status.NOT_RUN, "it was not exported")
_ROWS = 512  # written at once


class Judging(NamedTuple):
    """The arguments of `opconform judge`."""

    folder: Path
    out: Path | None = None
    target: str | None = None
    returned: Path | None = None
    known: Sequence[str] = ()
    strict: bool = False
    jobs: int | None = None
    command: Sequence[str] = ()


class Judged(NamedTuple):
    folder: Path  # of the run
    ignored: list[str]  # a sentence for each kind of returned file that answers no data set


def _described(text: str, header: Header) -> tuple[Target, TargetInfo]:
    """What the user says ran the vectors. A built-in name gets that adapter's default options."""
    target = parse_target(text)
    options = {} if header["opset"] is None else {"opset": str(header["opset"])}
    package, point = target.name, registered_adapters().get(target.name)
    if point and is_builtin(point.value):
        adapter = builtin_adapter(target)
        if (source := adapter.offered_options.get("from")) and header["format"] in source.values:
            adapter = type(adapter)(**{**target.options, "from": header["format"]})
        package, options = adapter.packages()[0].name, adapter.default_options() | options
    version = target.version or "unknown"
    info = TargetInfo(target.name, version, {package: version, **target.pins}, options)
    return target, target.redact(info)


def _take_returned(returned: Path, export: str, vectors: list[Vector]) -> list[str]:
    """Give each vector its files, from one listing. Gives what there is to say of the others."""
    places = {vector.name: place for place, vector in enumerate(vectors)}
    counts, examples = collections.Counter[str](), {}
    with os.scandir(returned) as entries:
        for entry in entries:
            found = answered(entry.name) if entry.is_file() else None
            place = places.get(found[1]) if found else None
            if found and found[0] != export:
                cause = "for another export"
            elif not found or place is None or found[2] >= vectors[place].sets:
                cause = "that answers no data set"
            else:
                vector = vectors[place]
                vectors[place] = vector._replace(returned=(*vector.returned, found[2:]))
                continue
            counts[cause] += 1
            examples[cause] = entry.name
    return [
        f"{returned}: ignored each file {cause}: {count:,}, such as {examples[cause]}"
        for cause, count in counts.items()
    ]


def _manifest(request: Judging, header: Header, work: Work, cases: Selection) -> Manifest:
    manifest = recording.new_manifest(scrub_command(request.command), cases, None, [work.target])
    manifest["targets"][0]["vectors"] = {
        "export": header["export"],
        "format": header["format"],
        "opset": header["opset"],
    }
    # This machine only read the files.
    elsewhere: Manifest = manifest | {"platform": "unknown", "cpu": "unknown"}
    return elsewhere | {"all": True, "strict": request.strict, "known_files": list(request.known)}


def _results(work: Work, judged: Iterable[tuple[Vector, Outcome]]) -> Iterator[Result]:
    twins: dict[str, Outcome] = collections.defaultdict(lambda: _NO_TWIN)
    places = itertools.count()
    for vector, outcome in judged:
        if vector.is_twin:
            twins[vector.case.id] = outcome
            continue
        if vector.sets and not vector.case.graph.valid and outcome.status is not Status.NOT_RUN:
            outcome = by_twins(vector.case, outcome, twins)._replace(api=vector.api)
        yield Result(work, next(places), scrubbed(outcome))


def perform(request: Judging, watch: Watcher | None = None) -> Judged:
    """Raises InputError."""
    header, jobs = read_header(request.folder), settle_jobs(request.jobs)
    target, info = _described(request.target or _DEFAULT_TARGET, header)
    rules = load_known(request.known, request.strict)
    returned = request.returned or request.folder / RETURNED
    if not returned.is_dir():
        raise InputError(f"{returned}: no such folder; it must hold the files that came back")
    layout = Layout(request.folder.absolute(), header["format"], header["export"])
    # Only ONNX's tensors need their format's package.
    reader = "onnx" if layout.format == "onnx" else "raw"
    with outside_operators(), format_server(reader) as server:
        vectors = list(read_vectors(request.folder))
        ignored = _take_returned(returned, layout.export, vectors)
        cases = plan.CaseTable([vector.case for vector in vectors if not vector.is_twin])
        work = Work(target, range(len(cases.cases)))
        work.info = info
        selection: Selection = {
            "sources": header["sources"],
            "select": header["select"],
            "ids": header["ids"],
            "count": len(work.share),
            "digest": cases.digest,
        }
        manifest = _manifest(request, header, work, selection)
        manifest["rules"] = resuming.rules_checksum(rules)
        job = Replaying(layout, returned.absolute())
        with spread(server, jobs, judge_batch, job, vectors) as judged:
            folder, results, finished = runfolder.claim(request.out), _results(work, judged), False
            with runfolder.locked(folder):
                record = recording.Recording(folder, manifest, cases, [work], rules)
                try:
                    while some := list(itertools.islice(results, _ROWS)):
                        new = record.add(some)
                        if watch:
                            watch(len(work.share), len(some), new)
                    finished = True
                finally:
                    record.finish(finished)
    return Judged(folder, ignored)
