"""Case files as pytest tests, one for each case and target."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import Any, TypedDict

import pytest

from opconform.cases import SUITES
from opconform.harness.case import Case
from opconform.harness.casefiles.fields import spelling
from opconform.harness.casefiles.finding import SUFFIXES
from opconform.harness.casefiles.problems import Problems
from opconform.harness.casefiles.reader import Map, read_yaml
from opconform.harness.errors import InputError
from opconform.harness.outcome import Status
from opconform.harness.plugins import outside_operators
from opconform.installed import resolve_targets
from opconform.pytest_target import TargetTests
from opconform.suites import load_cases, load_known

_CASES_KEY = re.compile(rb"""\bcases["']?\s*:""", re.I)
_NOT_CHECKED = (Status.UNSUPPORTED, Status.DESELECTED)


def _is_case_file(path: Path) -> bool:
    """A folder's other YAML files, such as workflows and known issues, are none of ours.

    One that is ours but wrong must be collected, so that it fails as `opconform run` would.
    """
    documents = read_yaml(path, Problems(str(path)), spelling)
    if documents is None:
        return bool(_CASES_KEY.search(path.read_bytes().replace(b"\0", b"")))
    return any(map(_holds_cases, documents))


def _holds_cases(document: Any) -> bool:
    """Even under a mistyped key, or in a bare list."""
    lists = [document]
    if type(document) is Map:
        if "cases" in document or "op" in document:
            return True
        lists = list(document.values())
    items = (item for each in lists if isinstance(each, list) for item in each)
    return any(
        type(item) is Map and "shape" in item and ("op" in item or "steps" in item)
        for item in items
    )


class CaseItem(pytest.Item):
    def __init__(self, *, case: Case, tests: TargetTests, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.case, self.tests, self.place = case, tests, -1

    def runtest(self) -> None:
        outcome = self.tests.outcome(self.place)
        known = self.tests.excuse(self.case, outcome)
        self.tests.checked = self.tests.checked or outcome.status not in _NOT_CHECKED
        if outcome.status is Status.PASS:
            return
        if outcome.status in _NOT_CHECKED and not self.config.getoption("opconform_strict"):
            pytest.skip(f"{outcome.status}: {outcome.detail}")
        if known and not self.config.getoption("runxfail", False):
            pytest.xfail(f"{outcome.status}, known as {known}")
        pytest.fail(self.tests.account(self.case, outcome), pytrace=False)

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
            if not (self.session.isinitpath(self.path) or _is_case_file(self.path)):
                return
            raise self.CollectError(str(error)) from None
        suite = next((name for name, home in SUITES.items() if home == self.path.parent), None)
        self._collection.has_cases = True
        for case in cases:
            for tests in self._collection.targets:
                yield CaseItem.from_parent(
                    self,
                    name=f"{case.id}@{tests.target.text}",
                    case=case._replace(source=suite) if suite else case,
                    tests=tests,
                )


class _Remarks(TypedDict):
    """What one process has to add to its tests. xdist carries only plain data."""

    of_cases: dict[str, str]  # failures by node id
    of_targets: list[tuple[str, str]]  # each a target and a failure of its own
    content: list[str]  # the targets that checked something, or whose tests were all deselected


class CaseCollection:
    """The hooks that are registered once a target is asked for. Raises InputError."""

    def __init__(self, config: pytest.Config) -> None:
        option = config.getoption
        targets, operators = resolve_targets(option("opconform_target")), contextlib.ExitStack()
        config.add_cleanup(operators.close)
        operators.enter_context(outside_operators(targets))
        rules = load_known(option("opconform_known"), option("opconform_strict"))
        self.targets = [TargetTests(target, rules, config) for target in targets]
        self.has_cases = False
        self._remarks: list[_Remarks] = []
        self._failed: set[str] = set()
        self._unchecked: list[str] = []
        suites = [str(SUITES[f"@{name}"]) for name in option("opconform_suite")]
        if suites:
            asked = config.args_source is pytest.Config.ArgsSource.ARGS
            config.args = [*config.args, *suites] if asked else suites

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> CaseFile | None:
        """It reads nothing, as pytest also asks about every file beside the one that is named."""
        if file_path.suffix.lower() not in SUFFIXES:
            return None
        if parent.session.isinitpath(file_path) or not file_path.name.startswith("."):
            return CaseFile.from_parent(parent, path=file_path, collection=self)
        return None

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        for item in session.items:
            if isinstance(item, CaseItem):
                item.place = len(item.tests.cases)
                item.tests.cases.append(item.case)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.failed:
            self._failed.add(report.nodeid)

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any) -> None:
        self._remarks += getattr(node, "workeroutput", {}).get("opconform", [])

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtestloop(self, session: pytest.Session) -> Generator[None, Any, None]:
        """A failure that showed after its test had ended gets a report of its own."""
        ended = yield
        self._remarks.append(self._own_remarks(session))
        if (output := getattr(session.config, "workeroutput", None)) is not None:
            output["opconform"] = self._remarks
            return
        failures = {key: text for each in self._remarks for key, text in each["of_cases"].items()}
        own = (pair for each in self._remarks for pair in each["of_targets"])
        for number, (target, text) in enumerate(own, 1):
            failures[f"(target)::{number}@{target}"] = text
        option = session.config.option
        if not (ended.excinfo or option.collectonly or getattr(option, "setuponly", False)):
            content = {text for each in self._remarks for text in each["content"]}
            self._unchecked = [t.target.text for t in self.targets if t.target.text not in content]
        for target in self._unchecked:
            text = f"{target} checked nothing: no case is both collected and supported"
            failures[f"(target)::unchecked@{target}"] = text
        for nodeid, text in failures.items():
            if nodeid not in self._failed:
                path, _, name = nodeid.partition("::")
                report = pytest.TestReport(nodeid, (path, 0, name), {}, "failed", text, "call")
                session.config.hook.pytest_runtest_logreport(report=report)

    def _own_remarks(self, session: pytest.Session) -> _Remarks:
        remarks = _Remarks(of_cases={}, of_targets=[], content=[])
        stopped = session.shouldfail or session.shouldstop
        excusing = not session.config.getoption("runxfail", False)
        for tests in self.targets:
            afterwords = list(tests.afterwords(with_unasked=not stopped))
            items = getattr(session, "items", ()) if afterwords else ()
            own = (item for item in items if isinstance(item, CaseItem) and item.tests is tests)
            nodeids = {id(item.case): item.nodeid for item in own}
            for case, outcome in afterwords:
                if case is None:
                    remarks["of_targets"].append((tests.target.text, tests.account(None, outcome)))
                elif not (excusing and tests.excuse(case, outcome)):
                    remarks["of_cases"][nodeids[id(case)]] = tests.account(case, outcome)
            if tests.checked or (self.has_cases and not tests.cases):
                remarks["content"].append(tests.target.text)
        return remarks

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if self._unchecked:
            session.exitstatus = 2
