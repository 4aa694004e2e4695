"""What a run amounts to, and that every view leads with the worst of it."""

import json
import xml.etree.ElementTree as ET

import pytest
from support.runs import finding, load, row, write_run

from opconform.harness.outcome import Support, failure
from opconform.harness.results import runfolder
from opconform.harness.results.records import Recorder, severity_of
from opconform.reports.merge import merge_runs
from opconform.reports.summary import Summary
from opconform.reports.terminal import summary_lines
from opconform.reports.verdict import exit_code
from opconform.reports.views import VIEWS, write_views


def views(folder):
    """The exit code, which JUnit must agree with, and the text of each view for people."""
    manifest, frame = load(folder)
    write_views(folder, Summary.of_folder(folder))
    markdown, junit, page = ((folder / name).read_text() for name in VIEWS)
    root, code = ET.fromstring(junit), exit_code(manifest, frame)
    assert code == (2 if int(root.get("errors")) else min(1, int(root.get("failures"))))
    terminal = "\n".join(text for _, text in summary_lines(Summary(manifest, frame)))
    return code, (terminal, markdown.replace("\\", ""), page)


def merged(*folders):
    return Summary.of_scan(*merge_runs(folders)).verdict.exit_code


@pytest.mark.parametrize(("named", "code"), [(True, 2), (False, 0)])
def test_a_target_that_was_asked_for_must_check_something(tmp_path, named, code):
    folder = write_run(tmp_path / "run", {"good": [row("a")], "board": [row("a", "unsupported")]})
    manifest = runfolder.read_manifest(folder)
    manifest["targets"][1]["named"] = named
    runfolder.write_manifest(folder, manifest)
    found, texts = views(folder)
    assert found == merged(folder) == code
    assert all(("board checked nothing" in text) == named for text in texts)


@pytest.mark.parametrize(("second", "code"), [("pass", 0), ("unsupported", 2)])
def test_only_the_whole_of_a_sharded_run_must_check_each_target(tmp_path, second, code):
    shards = [
        write_run(tmp_path / name, {"good": [row(name)], "board": [row(name, s)]}, shard=[i, 2])
        for i, name, s in ((1, "a", "unsupported"), (2, "b", second))
    ]
    assert [exit_code(*load(shard)) for shard in shards] == [0, 0]
    assert merged(*shards) == code


@pytest.mark.parametrize(
    ("other", "code"),
    [
        (row("b"), 0),
        (row("b", "unsupported"), 1),
        (row("b", "deselected"), 1),
        (row("b", "crash", known="rule"), 1),
    ],
)
def test_in_a_strict_run_every_row_must_pass(tmp_path, other, code):
    folder = write_run(tmp_path / "run", {"torch": [row("a"), other]}, strict=True)
    found, texts = views(folder)
    assert found == merged(folder) == code
    assert all(("every row must pass" in text) == bool(code) for text in texts)


@pytest.mark.parametrize(("status", "code"), [("pass", 1), ("mismatch", 1), ("unsupported", 0)])
def test_a_case_that_runs_although_declared_unsupported_fails_the_run(tmp_path, status, code):
    case, outcome, known = row("tried", status, known="rule")
    tried = case, outcome._replace(support=Support.NOT_OFFERED), known
    found, texts = views(write_run(tmp_path / "run", {"torch": [row("a"), tried]}))
    assert found == code
    assert all(("support of torch is wrong" in text) == bool(code) for text in texts)
    assert all(("tried" in text) == bool(code) for text in texts[:2])


def test_the_worst_comes_first_however_rare(tmp_path):
    rows = [row(f"r{i}", "error", "no kernel") for i in range(9)]
    rows += [row("c1", "crash"), row("c2", "timeout"), row("w", "mismatch")]
    rows += [row(f"k{i}", "accepted_invalid", known="lax") for i in range(3)]
    folder = write_run(tmp_path / "run", {"torch": [*rows, row("k", "mismatch", known="rule")]})
    counts = "4 new defects: 1 wrong result, 2 crashes, 1 refused"
    assert all(counts in text for text in views(folder)[1][:2])
    wanted = ["wrong_result", "crash", "crash", "refused", "invalid_input"]
    assert [defect.severity for defect in Summary(*load(folder)).defects] == wanted


@pytest.mark.parametrize(
    ("expect", "findings", "severity"),
    [
        ("ok", [("error", "placement"), ("mismatch", "gradient")], "wrong_result"),
        ("reject", [("timeout", "reject")], "invalid_input"),
        ("reject", [("mismatch", "inference")], "invalid_input"),
        ("reject", [("accepted_invalid", "inference"), ("crash", "placement")], "crash"),
        ("ok", [], None),
    ],
)
def test_the_severity_of_a_row_of_format_1(expect, findings, severity):
    stored = json.dumps([{"status": status, "check": check} for status, check in findings])
    assert severity_of(expect, stored if findings else None) == severity


def test_a_failure_of_the_target_itself_is_no_case(tmp_path):
    cases = {"sources": ["a.yaml", "@default"], "select": None, "count": 3, "digest": "d"}
    folder = write_run(tmp_path / "run", {"board": [row("a")]}, cases=cases, finished=False)
    recorder = Recorder("board", None)
    died = recorder.of_target(failure(finding("crash", "SIGABRT at exit")))
    runfolder.write_results(folder, runfolder.to_table([recorder.record(*row("a")), died]))
    terminal, markdown, _ = views(folder)[1]
    assert (
        "itself crashes, and no case is to blame.\n    On board, 1 time (target-crash-" in terminal
    )
    assert "among 1 checked case" in terminal
    assert "1 passed, 1 new, 2 not run" in markdown
    command = "opconform run a.yaml @default -t board"
    assert f"{command}\n" in markdown
    assert f"{command}</failure>" in (folder / "junit.xml").read_text()
