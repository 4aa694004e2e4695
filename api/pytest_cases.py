"""Case files as pytest tests, one for each case and target."""

from __future__ import annotations

import contextlib
import re
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import pytest

from opconform.cases import SUITES
from opconform.harness.case import Case, definition_text
from opconform.harness.casefiles.finding import SUFFIXES
from opconform.harness.errors import InputError
from opconform.harness.execution.process import StartError
from opconform.harness.execution.runner import Runner, settle_timeout
from opconform.harness.known.match import Matcher
from opconform.harness.known.rules import Rule
from opconform.harness.outcome import Outcome, Status
from opconform.harness.selection import DESELECTED, deselected
from opconform.harness.target import Target
from opconform.installed import resolve_targets
from opconform.suites import load_cases, load_known

_HAS_CASES = re.compile(rb"""(^(\xef\xbb\xbf)?|[{,]\s*)["']?cases["']?\s*:""", re.M | re.I)
_FIRST_BATCH, _MAX_BATCH = 16, 512


class _TargetTests:
    """One target's tests. Each batch runs ahead of pytest, so that its cases can share models."""

    def __init__(self, target: Target, rules: Sequence[Rule], config: pytest.Config) -> None:
        self.target, self._rules, self._config = target, rules, config
        self._timeout = settle_timeout(config.getoption("opconform_timeout"))
        self.cases: list[Case] = []  # in the order in which pytest will ask
        self.matcher: Matcher | None = None
        self.resources = contextlib.ExitStack()
        self._runner: Runner | None = None
        self._failure: str | None = None
        self._spare: set[str] = set()
        self._ready: dict[int, Outcome] = {}
        self._next, self._size = 0, _FIRST_BATCH

    def _start(self) -> None:
        runner = self.resources.enter_context(Runner(self.target, self._timeout))
        allowed = runner.info.max_workers
        if allowed and allowed < getattr(self._config, "workerinput", {}).get("workercount", 1):
            self.resources.close()
            raise StartError(f"it allows {allowed} worker at a time; run pytest with a lower -n")
        if runner.info.is_slow and not self._config.getoption("opconform_all"):
            self._spare = deselected(self.cases, runner.supported)
        self._runner, self.matcher = runner, Matcher(self._rules, self.target, runner.info)

    def outcome(self, place: int) -> Outcome:
        if not self._runner and not self._failure:
            try:
                self._start()
            except StartError as error:
                self._failure = f"the target could not start: {error}"
        if not self._runner:
            return Outcome(Status.NOT_RUN, self._failure or "")
        if self.cases[place].id in self._spare:
            return DESELECTED
        if place not in self._ready:
            # Under xdist the tests ahead may be another process's, so look far only while the
            # tests keep coming in order.
            self._size = min(2 * self._size, _MAX_BATCH) if place <= self._next else _FIRST_BATCH
            self._next = min(place + self._size, len(self.cases))
            places = [i for i in range(place, self._next) if self.cases[i].id not in self._spare]
            # Ctrl-C or another plugin's timeout leaves the worker in the middle of the batch, and
            # its late answers would be taken for the next one's. So any exception ends it.
            runner, self._runner = self._runner, None
            with self.resources as held:
                outcomes = runner.outcomes([self.cases[i] for i in places])
                self._runner, self.resources = runner, held.pop_all()
            self._ready = dict(zip(places, outcomes, strict=True))
        return self._ready.pop(place)


class CaseItem(pytest.Item):
    def __init__(self, *, case: Case, tests: _TargetTests, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.case, self.tests, self.place = case, tests, -1

    def runtest(self) -> None:
        outcome = self.tests.outcome(self.place)
        matcher = self.tests.matcher
        known, fixed = matcher.match(self.case, outcome) if matcher else ((), ())
        if outcome.status is Status.PASS:
            for rule in fixed:
                warnings.warn(f"the known issue {rule} expects a failure here", stacklevel=1)
        elif outcome.status in (Status.UNSUPPORTED, Status.DESELECTED):
            pytest.skip(f"{outcome.status}: {outcome.detail}")
        elif known and all(known):
            pytest.xfail(f"{outcome.status}, known as {known[0]}")
        else:
            lines = [
                f"{f.status} in {f.check}{f' ({f.diagnosis})' if f.diagnosis else ''}: {f.detail}"
                for f in outcome.findings
            ] or [f"{outcome.status}: {outcome.detail}"]
            pytest.fail("\n".join([*lines, f"case: {definition_text(self.case)}"]), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name


class CaseFile(pytest.File):
    def __init__(self, *, collection: CaseCollection, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._collection = collection

    def collect(self) -> Iterator[CaseItem]:
        try:
            cases = load_cases(self.path)
        except InputError as error:
            raise self.CollectError(str(error)) from None
        suite = next((name for name, home in SUITES.items() if home == self.path.parent), None)
        for case in cases:
            for tests in self._collection.targets:
                yield CaseItem.from_parent(
                    self,
                    name=f"{case.id}@{tests.target.text}",
                    case=case._replace(source=suite) if suite else case,
                    tests=tests,
                )


class CaseCollection:
    """The hooks that are registered once a target is asked for. Raises InputError."""

    def __init__(self, config: pytest.Config) -> None:
        rules = load_known(config.getoption("opconform_known"))
        targets = resolve_targets(config.getoption("opconform_target"))
        self.targets = [_TargetTests(target, rules, config) for target in targets]
        suites = [str(SUITES[f"@{name}"]) for name in config.getoption("opconform_suite")]
        if suites:
            asked = config.args_source is pytest.Config.ArgsSource.ARGS
            config.args = [*config.args, *suites] if asked else suites

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> CaseFile | None:
        if file_path.suffix.lower() not in SUFFIXES:
            return None
        # A folder's other YAML files, such as workflows and known issues, are none of ours.
        if parent.session.isinitpath(file_path) or _HAS_CASES.search(file_path.read_bytes()):
            return CaseFile.from_parent(parent, path=file_path, collection=self)
        return None

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        for item in session.items:
            if isinstance(item, CaseItem):
                item.place = len(item.tests.cases)
                item.tests.cases.append(item.case)

    def pytest_sessionfinish(self) -> None:
        for tests in self.targets:
            tests.resources.close()
