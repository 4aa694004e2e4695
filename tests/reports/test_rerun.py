"""A rerun command gives its case with its verdict, in a real shell."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.runs import row, unpacked, write_run

import opconform
from opconform.cli import main
from opconform.reports.defects import FailingCase
from opconform.reports.merge import merge_runs
from opconform.reports.page import report_html
from opconform.reports.summary import Summary
from opconform.reports.text import option, options

ADAPTER = """
import os, time
from opconform import Adapter, Program

def run(inputs):
    sizes = [x.size for x in inputs]
    if 4 in sizes:
        raise RuntimeError("no kernel")
    if 5 in sizes:
        os.abort()
    if 6 in sizes:
        time.sleep(30)  # right, within the default timeout
    wrong = {2, 3, 7} | ({8} if 9 in sizes else set())
    return [x.copy() if x.size in wrong else x[::-1].copy() for x in inputs]

class Board(Adapter):
    name, pack_size = "board", 8

    @classmethod
    def from_options(cls, options):
        assert options["token"].endswith("4711")
        return cls()

    def build_program(self, graphs):
        return Program(run)
"""
WITH_OPERATOR = """
import numpy as np
from opconform import Adapter, Operator, reference

class Twice(Operator):
    name, params = "twice", {}

    def out_shape(self, shape, p):
        return (2, *shape)

    def kernel(self, x, step):
        return np.stack([x, x])

class Own(Adapter):
    name = "own"

    def apply(self, step, x):
        return reference(step.op, x, **step.params)
"""
SIZES = {"case1": 2, "case10": 10, "-it's $HOME": 3, "error": 4, "crash": 5, "hang": 6, "old": 7}
CASES = {"mine.yaml": SIZES, "pair.yaml": {"victim": 8, "neighbour": 9}}
KNOWN = """
- {id: seven, target: board, when: {elements: 7}, status: mismatch, reason: Ours.}
"""


def shell_words(command, **variables):
    script = f"printf '%s\\0' {command}"
    found = subprocess.check_output(["bash", "-c", script], env=os.environ | variables)
    return os.fsdecode(found).split("\0")[:-1]


@pytest.fixture
def project(tmp_path, monkeypatch):
    folder = tmp_path / "my project"
    folder.mkdir()
    (folder / "board.py").write_text(ADAPTER)
    (folder / "our known.yaml").write_text(KNOWN)
    for name, sizes in CASES.items():
        cases = [{"name": name, "shape": [size]} for name, size in sizes.items()]
        (folder / name).write_text(json.dumps({"op": "flip", "axes": [0], "cases": cases}))
    monkeypatch.chdir(folder)
    return folder


def test_each_command_of_a_mixed_report_gives_its_row_again(project, tmp_path, monkeypatch):
    target, known = "./board.py:token=FAKE-4711", ["--known", "our known.yaml"]
    for words in (
        ["mine.yaml", *known, "--timeout", "1", "--no-pack", "--out", "plain"],
        ["mine.yaml", *known, "-k", "old", "--strict", "--out", "strict"],
        ["pair.yaml", "--out", "packed"],
    ):
        assert main(["run", "-t", target, "--jobs", "1", *words]) == 1
    assert main(["report", "plain", "strict", "packed", "--out", "all"]) == 1
    summary, frame = Summary.of_folder(Path("all")), opconform.load_results("all")
    failed = frame[frame.status != "pass"].fillna("")
    assert sorted(failed.status) == ["crash", "error", *["mismatch"] * 5, "timeout"]
    assert (list(failed.known).count("seven"), sum(failed.pack != "")) == (1, 1)

    for number, before in failed.iterrows():
        monkeypatch.chdir(tmp_path)
        rerun, out = summary.rerun(FailingCase.of(before)), tmp_path / f"again{number}"
        assert "4711" not in rerun.command
        assert rerun.conditions == f"Run it in '{project}', with ADAPTER_TOKEN set."
        monkeypatch.chdir(rerun.folder)
        monkeypatch.setenv("ADAPTER_TOKEN", "FAKE-4711")
        assert main([*shell_words(rerun.command)[1:], "--out", str(out)]) == int(not before.known)
        again = opconform.load_results(out).fillna("")
        assert len(again) == (2 if before.pack else 1)
        (after,) = again[again.case_id == before.case_id].itertuples()
        assert (after.status, after.known) == (before.status, before.known)


@settings(derandomize=True, deadline=None, max_examples=10)
@given(st.lists(st.text("-'\"\\$`!*~ \n\t\x1b\u202eé/a", min_size=1), min_size=8, max_size=8))
def test_any_id_reaches_the_program_as_it_is(ids):
    ids.append(f"{Path.home()}/case")
    command = " ".join(option("--id", case_id) for case_id in ids)
    for case_id in ids:
        assert options("--id", ["c/a[b=1]", case_id]) == [
            "--id 'c/a[b=1]'",
            option("--id", case_id),
        ]
    assert command.isprintable()
    wanted = [[f"--id={i}"] if i.startswith("-") else ["--id", i] for i in ids]
    assert shell_words(command) == [word for words in wanted for word in words]


def test_the_parts_of_a_merged_target_keep_their_own_options(tmp_path):
    def part(name, **options):
        case, *rest = row(name, "crash")
        cases = {"sources": [name], "select": None, "count": 1, "digest": name}
        rows = [(case._replace(source=f"{name}/c.yaml"), *rest)]
        return write_run(tmp_path / name, {"t": rows}, cases=cases, **options)

    summary = Summary.of_scan(*merge_runs([part("a", timeout=2.5), part("b", strict=True)]))
    rows = summary.rows(summary.failures.rows, FailingCase._fields)
    assert [summary.rerun(FailingCase.of(each)).command for _, each in rows] == [
        "opconform run a/c.yaml -t t --timeout 2.5 --id a",
        "opconform run b/c.yaml -t t --strict --id b",
    ]


def test_parts_that_chose_from_one_file_keep_their_own_options(tmp_path):
    def part(name, select=None, ids=(), **options):
        cases = {"sources": ["my cases.yaml"], "select": select, "ids": list(ids), "count": 1}
        rows = {"t": [row(name, "timeout")]}
        return write_run(tmp_path / name, rows, cases=cases | {"digest": name}, **options)

    parts = [part("ab", "a*", timeout=1), part("cd", "c*d", timeout=2), part("e", ids="e")]
    _, evidence = unpacked(report_html(Summary.of_scan(*merge_runs(parts))))
    assert [case["command"].partition("-t t ")[2] for case in evidence.values()] == [
        "--timeout 1 --id ab",
        "--timeout 2 --id cd",
        "--id e",
    ]


def test_a_file_that_needs_the_operator_of_another_target_loads_again(project):
    (project / "own.py").write_text(WITH_OPERATOR)
    cases = [{"name": "bad", "op": "flip", "axes": [0]}, {"name": "own", "op": "twice"}]
    (project / "both.yaml").write_text(json.dumps({"shape": [2], "cases": cases}))
    targets = ["-t", "./own.py", "-t", "./board.py:token=4711", "--jobs", "1"]
    assert main(["run", "both.yaml", *targets, "-k", "bad", "--out", "first"]) == 1
    summary = Summary.of_folder(Path("first"))
    (case,) = summary.examples.values()
    words = shell_words(summary.rerun(case).command.replace("env:ADAPTER_TOKEN", "4711"))
    assert main([*words[1:], "--jobs", "1", "--out", "again"]) == 1
    assert list(opconform.load_results("again").status) == ["mismatch", "pass"]
    assert summary.rerun(case._replace(target="./own.py")).command.count("-t ") == 1
    assert summary.rerun(case._replace(source="@default")).command.count("-t ") == 1
