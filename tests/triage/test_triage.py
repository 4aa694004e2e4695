"""`opconform triage` on an adapter whose bugs are known, from the run to the reproducer."""

import math
import re

import pytest
import yaml
from support.buggy import CASES, defects_in, run_script, write_adapter

from opconform.cli import main
from opconform.harness.results.runfolder import read_frame


@pytest.fixture
def triaged(tmp_path, monkeypatch):
    def run(bugs, *options, cases=CASES, run_options=()):
        monkeypatch.setenv("BUGS", bugs)
        (tmp_path / "cases.yaml").write_text(cases)
        words = [str(tmp_path / "cases.yaml"), "-t", write_adapter(tmp_path), "--jobs", "1"]
        assert main(["run", *words, "--out", str(tmp_path / "run"), *run_options]) == 1
        words = [str(tmp_path / "run"), "--out", str(tmp_path / "out"), "--shrink-seconds", "600"]
        assert main(["triage", *words, *options]) == 1
        return defects_in(tmp_path / "out")

    return run


def rerun(tmp_path, cases, *options):
    out = tmp_path / f"rerun-{len(list(tmp_path.glob('rerun-*')))}"
    words = ["run", str(cases), "-t", str(tmp_path / "buggy.py"), "--jobs", "1", "--out", str(out)]
    return main([*words, *map(str, options)]), read_frame(out)


@pytest.mark.parametrize(
    ("bug", "status", "elements", "conditions"),
    [
        ("mode", "mismatch", 8, {"mode": "CRD"}),
        ("narrow", "mismatch", 1, {"dtype": "int64"}),
        ("denormal", "mismatch", 1, {"kind": "float"}),
        ("modify", "mismatch", 1, {}),
        ("wide", "mismatch", 2, {}),
        ("floor", "accepted_invalid", 5, {"violation": "indivisible"}),
        ("raise", "error", 1, {"layout": "NHWC"}),
        ("segv", "crash", 9, {"odd_block": True}),
        pytest.param("exit", "crash", 9, {"odd_block": True}, marks=pytest.mark.nightly),
    ],
)
def test_one_bug_is_one_defect(triaged, tmp_path, bug, status, elements, conditions):
    (defect,) = triaged(bug)
    assert (defect["status"], defect["confirmed"], defect["flaky"]) == (status, True, False)
    assert math.prod(defect["case"]["shape"]) <= elements
    assert conditions.items() <= defect["conditions"].items()
    frame = read_frame(tmp_path / "run")
    assert set(frame.defect.dropna()) == {defect["name"]}
    assert sorted(frame.case_id[frame.status != "pass"]) == next(iter(defect["rows"].values()))

    folder = tmp_path / "out" / defect["name"]
    assert run_script(folder / "repro.py", bug).returncode != 0
    assert run_script(folder / "repro.py", "").returncode == 0
    assert list(rerun(tmp_path, folder / "case.yaml")[1].status) == [status]
    assert rerun(tmp_path, tmp_path / "cases.yaml", "--known", folder / "known.yaml")[0] == 0


@pytest.mark.parametrize(
    "bugs",
    [
        "mode odd",
        "mode narrow",
        "mode modify",
        pytest.param("segv raise", marks=pytest.mark.nightly),
    ],
)
def test_two_bugs_in_one_operator_are_two_defects(triaged, tmp_path, bugs):
    defects = triaged(bugs)
    cured_by = [
        [bug for bug in bugs.split() if run_script(script, bug).returncode]
        for script in (tmp_path / "out" / defect["name"] / "repro.py" for defect in defects)
    ]
    assert sorted(cured_by) == sorted([bug] for bug in bugs.split())


def test_a_crash_behind_a_missing_check_is_no_third_defect(triaged):
    cases = CASES.replace("    block_size: 2\n", "").replace(
        "matrix: {", "matrix: {block_size: [2, 3], "
    )
    assert sorted(d["status"] for d in triaged("floor segv", cases=cases)) == [
        "accepted_invalid",
        "crash",
    ]


def test_a_proposed_rule_is_narrow_even_if_the_run_had_no_pass(triaged, tmp_path):
    (defect,) = triaged("raise", run_options=("-k", "block_size=2,dtype=int8,layout=NHWC"))
    (rule,) = yaml.safe_load((tmp_path / "out" / defect["name"] / "known.yaml").read_text())
    assert rule["when"]["layout"] == "NHWC"


@pytest.mark.nightly
def test_a_hang_is_shrunk_and_its_reproducer_ends(triaged, tmp_path):
    options = ("-k", "block_size=3,dtype=int8,layout=NHWC,mode=CRD", "--timeout", "0.5")
    (defect,) = triaged("hang", "--timeout", "0.5", run_options=options)
    assert (defect["status"], defect["confirmed"]) == ("timeout", True)
    assert defect["case"]["shape"] == [1, 9, 1, 1]
    assert run_script(tmp_path / "out" / defect["name"] / "repro.py", "").returncode == 0


def test_a_large_minimal_case_still_has_a_short_reproducer(triaged, tmp_path):
    (defect,) = triaged("large")
    script = tmp_path / "out" / defect["name"] / "repro.py"
    assert defect["confirmed"]
    assert 3000 < math.prod(defect["case"]["shape"]) < 3456
    assert len(script.read_text()) < 3500
    assert run_script(script, "").returncode == 0


def test_a_failure_that_does_not_repeat_is_flaky_with_its_count(triaged, tmp_path, capsys):
    (defect,) = triaged("flaky")
    assert defect["flaky"]
    assert defect["repeats"]["failed"] < defect["repeats"]["tried"]
    assert (defect["conditions"], defect["confirmed"]) == ({"op": "depth_to_space"}, True)
    assert run_script(tmp_path / "out" / defect["name"] / "repro.py", "").returncode == 0
    assert re.search(r"flaky: failed \d of 10 repeats", capsys.readouterr().out)


def test_a_known_finding_hides_no_new_one_and_is_written_on_request(triaged, tmp_path):
    rule = "- {id: old, target: buggy, status: mismatch, diagnosis: input_modified, reason: Old.}"
    (tmp_path / "known.yaml").write_text(rule)
    known = ("--known", str(tmp_path / "known.yaml"))
    (new,) = triaged("modify narrow", *known, run_options=known)
    assert (new["known"], new["check"]) == (None, "values")
    main(["triage", str(tmp_path / "run"), "--out", str(tmp_path / "all"), "--include-known"])
    assert [defect["known"] for defect in defects_in(tmp_path / "all")] == [None, "old"]


def test_the_issue_keeps_a_message_as_text_and_names_who_agrees(triaged, tmp_path, need):
    need("litert")
    (defect,) = triaged("raise", run_options=("-k", "int8,layout=NHWC", "-t", "litert"))
    text = (tmp_path / "out" / defect["name"] / "issue.md").read_text()
    assert "buggy 1.2" in text
    assert re.search(r"\n````text\n(.*\n)+RuntimeError: no <b>kernel</b> ``` for.*\n````\n", text)
    assert re.search(r"\| litert \| \S+ \| agrees with the reference \|", text)


def test_a_folder_that_is_not_empty_is_left_alone(triaged, tmp_path, capsys):
    triaged("narrow")
    before = {path: path.stat().st_mtime_ns for path in (tmp_path / "out").rglob("*")}
    assert main(["triage", str(tmp_path / "run"), "--out", str(tmp_path / "out")]) == 2
    assert "is not empty" in capsys.readouterr().err
    assert before == {path: path.stat().st_mtime_ns for path in (tmp_path / "out").rglob("*")}


def test_a_target_that_is_gone_is_named(triaged, tmp_path, capsys):
    triaged("narrow")
    (tmp_path / "buggy.py").unlink()
    assert main(["triage", str(tmp_path / "run"), "--out", str(tmp_path / "again")]) == 2
    assert "failing rows are not triaged" in capsys.readouterr().err
