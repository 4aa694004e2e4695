"""Running a reproducer without opconform, to see that it fails as the case did."""

from __future__ import annotations

import contextlib
import os
import re
import signal
import subprocess
import tempfile
import textwrap
import threading
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from opconform.harness.credentials import scrub
from opconform.harness.execution.interpreter import Interpreter
from opconform.harness.execution.process import START_TIMEOUT
from opconform.harness.memory import faults
from opconform.harness.outcome import Check, Status
from opconform.harness.reproducer import checks, fixed, guarding, replaying
from opconform.harness.reproducer.assembling import ScriptDraft
from opconform.harness.reproducer.failed import FailedCheck
from opconform.harness.results.messages import message_words
from opconform.harness.results.signature import failing_part, way_of_dying

_WITHOUT_OPCONFORM = fixed.call_of(fixed.run_without_opconform)
# In Python 3.11, ast.parse raises SystemError if another thread enters it during a collection.
_PARSING = threading.Lock()
_QUOTED = 0.8  # the share of an error's words that a script must print to fail alike
_KEPT_BYTES = 2**16
_FLAKY_TRIES, _FLAKY_CALLS = 5, 200
_TRYING = "\nreproducer: input "


class Reproducer(NamedTuple):
    text: str | None  # None if none can be written
    problem: str | None = None  # why it is not confirmed
    output: str = ""
    name: str = "repro.py"
    beside: Mapping[str, str] = {}  # other files that it needs, by name
    backtrace: str = ""  # of a crash

    @property
    def confirmed(self) -> bool:
        return self.problem is None


class _Ran(NamedTuple):
    code: int | None  # None if it had to be stopped
    stdout: str
    stderr: str


def _tail(path: Path) -> str:
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - _KEPT_BYTES))
        return scrub(file.read().decode(errors="replace"))


def run_captured(
    words: Sequence[str | Path], environment: Mapping[str, str], timeout: float, folder: Path
) -> _Ran:
    """Its output passes through files in the folder."""
    out, err = folder / "stdout", folder / "stderr"
    with out.open("wb") as stdout, err.open("wb") as stderr:
        process = subprocess.Popen(
            words,
            stdin=subprocess.DEVNULL,
            stdout=stdout,
            stderr=stderr,
            env=environment,
            start_new_session=True,
        )
    try:
        code: int | None = process.wait(START_TIMEOUT + timeout)
    except subprocess.TimeoutExpired:
        code = None
    finally:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
    return _Ran(code, _tail(out), _tail(err))


def _execute(text: str, interpreter: Interpreter, timeout: float) -> _Ran:
    with tempfile.TemporaryDirectory() as name:
        script = Path(name, "repro.py")
        script.write_text(text, encoding="utf-8")
        words: list[str | Path] = [interpreter.path, "-u", "-c", _WITHOUT_OPCONFORM, script]
        environment = {**interpreter.environment, "PYTHONSAFEPATH": "1"}
        ran = run_captured(words, environment, timeout, Path(name))
        # The frames of our launcher say nothing about the bug.
        frames = r'(?m)^  File "(<string>|<frozen runpy>)".*\n'
        return ran._replace(stderr=re.sub(frames, "", ran.stderr).replace(f"{name}/", ""))


def _verdict(failure: FailedCheck) -> str:
    """The line with which a reproducer of a wrong result ends."""
    finding = failure.finding
    if not failure.case.graph.valid:
        return checks.FAIL_ACCEPTED
    if finding.check is Check.INPUT:
        return checks.FAIL_INPUT
    if finding.diagnosis == faults.WRITE:
        return guarding.FAIL_WROTE
    if failing_part(finding) == "inference":
        return checks.FAIL_INFERRED
    if finding.diagnosis == faults.ALIGNMENT:
        return checks.FAIL_WRONG
    is_kind = finding.diagnosis in ("wrong_shape", "wrong_dtype")
    return checks.FAIL_KIND if is_kind else checks.FAIL_VALUES


def _fails_alike(ran: _Ran, failure: FailedCheck) -> bool:
    finding = faults.as_it_shows(failure.finding)
    if not ran.code or fixed.UNRECORDED in ran.stderr:
        return False
    if finding.status is Status.TIMEOUT:
        return "Timeout (" in ran.stderr
    if finding.status is Status.ERROR:
        wanted = message_words(finding.message)
        printed = set(re.findall(r"\w+", ran.stderr.lower()))
        raised = "Traceback" in ran.stderr and finding.cause in ran.stderr
        return raised and len(wanted & printed) >= _QUOTED * len(wanted)
    if finding.status is not Status.CRASH:
        return _verdict(failure) in ran.stderr
    if ran.code < 0:
        names = {number.value: number.name for number in signal.Signals}
        death = finding._replace(
            cause=names.get(-ran.code, f"signal {-ran.code}"), detail=ran.stderr
        )
        return way_of_dying(death) == way_of_dying(finding)
    ours = (
        "FAIL: " in ran.stderr or 'Traceback (most recent call last):\n  File "repro' in ran.stderr
    )
    return fixed.FAIL_EARLY in ran.stderr or (finding.cause == f"exit {ran.code}" and not ours)


def why_unconfirmed(ran: _Ran) -> str:
    if ran.code is None:
        return "it did not end"
    last = ran.stderr.strip().rpartition("\n")[2][:200]
    return f"it fails in another way (exit status {ran.code}): {last}" if ran.code else "it passes"


def confirm(
    draft: ScriptDraft, failure: FailedCheck, flaky: bool, interpreter: Interpreter, timeout: float
) -> Reproducer:
    """The shortest script that fails as the case did or, if none does, the likeliest."""
    plain = _confirm(draft, failure, flaky, interpreter, timeout)
    if plain.confirmed or failure.finding.status not in (Status.MISMATCH, Status.CRASH):
        return plain
    filled = _confirm(draft._replace(fills_heap=True), failure, flaky, interpreter, timeout)
    return filled if filled.confirmed else plain


def _confirm(
    draft: ScriptDraft, failure: FailedCheck, flaky: bool, interpreter: Interpreter, timeout: float
) -> Reproducer:
    interpreter = interpreter._replace(environment={**interpreter.environment, **draft.variables})

    def execute(check: str) -> tuple[str, _Ran]:
        while True:
            with _PARSING:
                text = draft.text(check)
            ran = _execute(text, interpreter, timeout)
            missing = replaying.record_missing(ran.stderr)
            known = draft.recorded.keys()
            if missing.keys() <= known or len(known) >= replaying.MAX_CALLS:
                return text, ran
            draft.recorded.update(missing)

    def attempt(check: str) -> Reproducer:
        for _ in range(_FLAKY_TRIES if flaky else 1):
            text, ran = execute(check)
            if _fails_alike(ran, failure):
                return Reproducer(text, None, ran.stdout + ran.stderr)
        return Reproducer(text, why_unconfirmed(ran), ran.stdout + ran.stderr)

    choices = draft.checks
    if flaky and failure.case.graph.valid and failure.finding.status is not Status.TIMEOUT:
        loop = f"for _ in range({_FLAKY_CALLS}):  # it fails only now and then\n"
        choices = [loop + textwrap.indent(check, "    ") for check in choices]
    first = attempt(choices[0])
    if first.confirmed or len(choices) == 1:
        return first
    # One process tries all the inputs, since importing a framework takes seconds.
    marked = (f"print({_TRYING + str(index)!r})\n{check}" for index, check in enumerate(choices))
    _, ran = execute("\n".join(marked))
    tried = re.findall(rf"{_TRYING}(\d+)", ran.stdout)
    if not tried or not _fails_alike(ran, failure):
        return first
    last = int(tried[-1])
    # A bug that needs an earlier call, such as a stale output, needs the inputs before it too.
    for check in (choices[last], "\n\n".join(choices[: last + 1])):
        if (found := attempt(check)).confirmed:
            return found
    return first
