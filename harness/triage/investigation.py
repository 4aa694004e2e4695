"""Triage from end to end: defects, their reproducers, and what other targets make of them."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow.compute as pc

from opconform.harness import threads
from opconform.harness.errors import InputError
from opconform.harness.execution.interpreter import Interpreter, choose
from opconform.harness.execution.process import StartError
from opconform.harness.known.rules import Rule
from opconform.harness.memory.faults import as_it_shows
from opconform.harness.outcome import Status
from opconform.harness.reproducer.assembling import ScriptDraft, draft_script
from opconform.harness.reproducer.backtrace import native_backtrace
from opconform.harness.reproducer.c_program import C_FILE, c_program, confirm_c
from opconform.harness.reproducer.confirming import Reproducer, confirm
from opconform.harness.reproducer.embedding import CannotEmbed
from opconform.harness.results import runfolder
from opconform.harness.results.records import TARGET_OP
from opconform.harness.results.scanning import scan_folder
from opconform.harness.results.signature import failing_part
from opconform.harness.target import Target, parse_target, stands_for
from opconform.harness.triage.defects import Defect, find_defects, headline
from opconform.harness.triage.live import LiveTarget, start_target
from opconform.harness.triage.options import THREADS, needs_threads, vary_options
from opconform.harness.triage.reading import read_evidence
from opconform.harness.triage.shrinking import shrink
from opconform.harness.triage.trigger import find_trigger
from opconform.harness.triage.unreachable import LIMITS, recorded_defects
from opconform.harness.worker.judge import TURNS


class Settings(NamedTuple):
    rules: Sequence[Rule]
    include_known: bool
    timeout: float  # for one case
    shrink_seconds: float  # for one defect
    jobs: int  # reproducers run at once
    targets: Sequence[Target] = ()  # the run's own, given again with their credentials
    confirm_with: str | None = None  # a shell command that builds and runs a repro.c


class TargetFailure(NamedTuple):
    """A crash or a hang that no case could be blamed for, so that there is nothing to shrink."""

    defect: str
    target: str
    status: str
    detail: str


class Triage(NamedTuple):
    defects: list[Defect]
    problems: list[str]  # the targets whose failures could not be looked into, and why
    target_failures: Sequence[TargetFailure] = ()

    @property
    def caseless_defects(self) -> int:
        return len({failed.defect for failed in self.target_failures})


def _attach(live: LiveTarget, defect: Defect) -> None:
    """The links and the model file. An adapter that cannot give one costs only that."""
    failure = defect.shown
    graphs = [case.graph for case in failure.beside or [failure.case]]
    try:
        defect.links = dict(live.runner().ask("definition_links", failure.case.graph))
        if not failing_part(failure.finding) or failure.finding.check in TURNS:
            files = dict(live.runner().ask("model_files", graphs))
            defect.files = {Path(name).name: bytes(data) for name, data in files.items()}
    except StartError:
        live.rest()


def _draft(live: LiveTarget, defect: Defect) -> ScriptDraft | str | None:
    """A Python script to be, the text of a C program, or None if neither can be written."""
    _attach(live, defect)
    versions = ", ".join(f"{name} {version}" for name, version in live.info.packages.items())
    versions += f" on {label}" if (label := live.info.machine.label) else ""
    title, failed = f"{versions}: {headline(defect)}.", defect.shown.failed_check
    run = live.runner().device_run(failed.case, failed.finding)
    try:
        if run:
            return c_program(failed, run, title, live.timeout, defect.shrunk.flaky)
        title += " This script fails while the bug exists."
        title += f" {note}" if (note := live.info.machine.emulation_note) else ""
        return draft_script(live.runner(), live.timeout, failed, title)
    except CannotEmbed as error:
        defect.reproducer = Reproducer(None, str(error), name=C_FILE if run else "repro.py")
        return None


def _vary(live: LiveTarget, defect: Defect, seconds: float) -> None:
    shrunk, home = defect.threaded or defect.shrunk, defect.home
    # The run gave threads only to large cases, so its passes say nothing of a bug that needs them.
    passes = [] if defect.threaded else home.evidence.passes_like([shrunk.failure.facts])
    trigger = find_trigger(live, shrunk, home.failures, passes, seconds)
    needed, idle = vary_options(live, shrunk)
    defect.trigger = trigger._replace(
        conditions=[*([THREADS] if defect.threaded else []), *needed, *trigger.conditions],
        also_fails=[*idle, *trigger.also_fails],
    )


def _examine(live: LiveTarget, defect: Defect, seconds: float) -> ScriptDraft | str | None:
    """Find the defect's trigger, and draft its reproducer."""
    if defect.shrunk.flaky or defect.failure.beside:  # that a variation passes would prove nothing
        return _draft(live, defect)
    if not needs_threads(live, defect.shrunk):
        _vary(live, defect, seconds / 2)
        return _draft(live, defect)
    with live.varied({}, threads.SEVERAL) as threaded:
        seed, slowest = defect.failure._replace(known=None), defect.home.evidence.slowest_pass
        smaller = shrink(threaded, [seed], seconds, slowest)
        defect.threaded = defect.shrunk if smaller.flaky else smaller
        _vary(threaded, defect, seconds / 2)
        return _draft(threaded, defect)


def _confirmed(
    draft: ScriptDraft, defect: Defect, interpreter: Interpreter, timeout: float
) -> Reproducer:
    found = confirm(draft, defect.shown.failed_check, defect.shrunk.flaky, interpreter, timeout)
    death = as_it_shows(defect.finding)
    if (
        found.text
        and found.confirmed
        and death.status is Status.CRASH
        and "exit" not in death.cause
    ):
        private = interpreter._replace(environment={**interpreter.environment, **draft.variables})
        return found._replace(backtrace=native_backtrace(found.text, private, timeout))
    return found


def _reproduce(live: LiveTarget, defects: Sequence[Defect], settings: Settings) -> None:
    drafts = [(defect, _examine(live, defect, settings.shrink_seconds)) for defect in defects]
    live.rest()
    for defect, text in drafts:
        if isinstance(text, str):
            defect.reproducer = confirm_c(text, defect.finding, settings.confirm_with, live.timeout)
    interpreter = choose(live.target)
    pool = ThreadPoolExecutor(min(settings.jobs, live.info.max_workers or settings.jobs))
    try:
        runs = [
            (defect, pool.submit(_confirmed, draft, defect, interpreter, live.timeout))
            for defect, draft in drafts
            if isinstance(draft, ScriptDraft)
        ]
        for defect, future in runs:
            defect.reproducer = future.result()
    finally:
        pool.shutdown(cancel_futures=True)


def _ask_others(label: str, target: Target, defects: Sequence[Defect], settings: Settings) -> None:
    """Run the minimal cases on a target that they were not found on."""
    asked = [d for d in defects if all(s.target.text != target.text for s in d.sightings)]
    if asked:
        with start_target(target, settings.timeout, ()) as live:
            outcomes = live.outcomes([d.shown.case._replace(id=d.name) for d in asked])
        for defect, outcome in zip(asked, outcomes, strict=True):
            defect.elsewhere.append((label, live.info.version, outcome.status))


def _targets(entries: Mapping[str, Any], given: Sequence[Target]) -> dict[str, Target]:
    """By its label in the run, the target to start. Raises InputError."""
    texts = {label: e.get("typed", label) for label, e in entries.items() if not e.get("missing")}
    targets = {text: parse_target(text) for text in texts.values()}
    free = dict(targets)
    for target in given:
        if (text := next((t for t in free if stands_for(target, free[t])), None)) is None:
            raise InputError(f"-t {target.text}: the run has only {', '.join(targets)}")
        targets[text] = target
        del free[text]
    return {label: targets[text] for label, text in texts.items()}


def _target_failures(folder: Path) -> list[TargetFailure]:
    return [
        TargetFailure(**row)
        for batch in scan_folder(folder)(("op", *TargetFailure._fields))
        for row in batch.filter(pc.field("op") == TARGET_OP).drop_columns("op").to_pylist()
    ]


def triage(folder: Path, settings: Settings, say: Callable[[str], None]) -> Triage:
    """`say` is given a line for each step that takes time. Raises InputError."""
    defects: list[Defect] = []
    problems: dict[str, str] = {}
    entries = {entry["target"]: entry for entry in runfolder.read_manifest(folder)["targets"]}
    targets = _targets(entries, settings.targets)
    every = read_evidence(folder, settings.include_known)
    # Live targets first, so that a defect which one of them shares is shrunk.
    for evidence in sorted(every, key=lambda each: "vectors" in entries[each.target]):
        rows = len({name for names in evidence.ids.values() for name in names})
        say(f"{evidence.target}: looking into its failing rows ({rows:,})")
        if "vectors" in (entry := entries[evidence.target]):
            say(f"{evidence.target}: {LIMITS}")
            defects += recorded_defects(targets[evidence.target], entry, evidence, defects[:])
            continue
        before = len(defects)
        try:
            with start_target(targets[evidence.target], settings.timeout, settings.rules) as live:
                then = entries[evidence.target]["packages"]
                if then and then != dict(live.info.packages):
                    say(f"{evidence.target}: the run had {then}, but now {live.info.packages}")
                for defect in find_defects(live, evidence, defects[:], settings.shrink_seconds):
                    defects.append(defect)
                _reproduce(live, defects[before:], settings)
        except StartError as error:
            problems[evidence.target] = f"its {rows:,} failing rows are not triaged: {error}"
    for text, entry in entries.items():
        if entry["error"]:
            say(f"{text}: did not start in the run: {entry['error']}")
        elif text not in problems and "vectors" not in entry:
            try:
                _ask_others(text, targets[text], defects, settings)
            except StartError as error:
                say(f"{text}: left out of the comparison: {error}")
    lost = [f"{target}: {problem}" for target, problem in problems.items()]
    return Triage(defects, lost, _target_failures(folder))
