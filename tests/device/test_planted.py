"""Planted C faults, from the run to a confirmed repro.c, wherever the runner is."""

import json
import math
import subprocess

import pytest
from support.bench import column, not_passed
from support.devices import ARM, PLAIN, SANITISED, setting

from opconform.cli import main
from opconform.harness.triage import shrinking

BOTH = ("guilty", "guilty_padded")
# For each fault: the cases to blame, the diagnosis, and what the row and repro.c say.
PLANTED = {
    "one_over": (BOTH, "out_of_bounds_write", "wrote 1 byte past the end", "wrote past the end"),
    "one_under": (BOTH, "out_of_bounds_write", "wrote 1 byte before", "wrote before the start"),
    "overread": (BOTH, "out_of_bounds_read", "read past the end of the input", "read past the end"),
    "assumes_alignment": (
        BOTH,
        "alignment",
        "right with buffers aligned to a page",
        "wrong values",
    ),
    "broken_fast_path": (BOTH, "alignment", "but with buffers aligned to a page", "wrong values"),
    "unwritten_padding": (BOTH[1:], "output_unwritten", "poison", "wrong values"),
}
FURTHER = {
    "traps_unaligned": (BOTH, "alignment", "killed by SIGBUS", "calling"),
    "underread": (BOTH, "out_of_bounds_read", "read before the start", "read before the start"),
    "input_over": (BOTH, "out_of_bounds_write", "past the end of the input", "end of the input"),
    "reads_ahead": (BOTH[:1], "out_of_bounds_read", "read past the end", "read past the end"),
    "broken_peeling": (BOTH, "alignment", "but with buffers at the least", "wrong values"),
}


@pytest.fixture
def place(request, need):
    """The compiler for a place, and the words that start a program there."""
    if request.param == "qemu":
        need(ARM, "qemu-aarch64")
        return ARM, ["qemu-aarch64"]
    return "gcc", request.getfixturevalue("sshd").ssh if request.param == "ssh" else []


def starter(place, fault):
    cc, before = place
    return [*setting(fault), *before] if cc == ARM else [*before, *setting(fault)]


def triaged(run, *options):
    out = run.with_name("bugs")
    assert main(["triage", str(run), "--out", str(out), *options]) == 1
    defects = json.loads((out / "defects.json").read_text())
    return [defect | {"folder": out / defect["name"]} for defect in defects]


@pytest.mark.parametrize(
    ("place", "fault"),
    [("host", fault) for fault in PLANTED]
    + [pytest.param("host", fault, marks=pytest.mark.nightly) for fault in FURTHER]
    + [  # every commit tries each fault in one of these two places
        pytest.param(where, fault, marks=pytest.mark.nightly if (row + col) % 2 else ())
        for row, where in enumerate(("qemu", "ssh"))
        for col, fault in enumerate(PLANTED)
    ],
    indirect=["place"],
)
def test_a_fault_is_named_blamed_and_repeated(shop, place, fault, tmp_path, monkeypatch):
    guilty, diagnosis, said, printed = (PLANTED | FURTHER)[fault]
    words = starter(place, fault)
    frame = shop.run(*words, shop.runner(cc=place[0]), out=tmp_path / "run")
    assert not_passed(frame) == dict.fromkeys(guilty, "mismatch")
    for name in guilty:
        assert column(frame, "diagnosis")[name] == diagnosis
        assert said in column(frame, "detail")[name]

    monkeypatch.setattr(shrinking, "_SLOW_SECONDS", math.inf)  # a busy machine would repeat less
    build = shop.confirmation(tmp_path / "repro", *words, cc=place[0])
    defects = triaged(tmp_path / "run", "--shrink-seconds", "600", "--confirm-with", build)
    assert len(defects) == len(guilty)  # they have different operators
    for defect in defects:
        assert defect["diagnosis"] == diagnosis
        assert defect["repeats"] == {"failed": 10, "tried": 10}
        assert defect["minimal"]
        assert math.prod(defect["case"]["shape"]) <= (144 if fault == "reads_ahead" else 18)
        assert defect["confirmed"]
        assert printed in (defect["folder"] / "issue.md").read_text().partition("prints:")[2]


@pytest.mark.parametrize("place", ["host", "qemu", "ssh"], indirect=True)
def test_the_right_kernel_gets_no_alarm(shop, place):
    words = [*starter(place, "none"), shop.runner(cc=place[0])]
    assert set(shop.run(*words).status) == {"pass"}
    frame = shop.run(*words, cases="@default", select="batch_to_space/*int8")
    assert set(frame.status) <= {"pass", "unsupported"}
    assert (frame.status == "pass").sum() >= 20


@pytest.mark.parametrize("flags", [(PLAIN,), SANITISED], ids=["plain", "sanitised"])
@pytest.mark.parametrize("fault", ["none", "one_over", "one_under", "broken_fast_path"])
def test_other_builds_agree(shop, flags, fault):
    guilty, diagnosis, *_ = PLANTED.get(fault, ((), None))
    frame = shop.run(*setting(fault), shop.runner(*flags))
    assert not_passed(frame) == dict.fromkeys(guilty, "mismatch")
    assert {column(frame, "diagnosis")[name] for name in guilty} <= {diagnosis}


@pytest.mark.parametrize(
    ("fields", "fault"), [(".overread = 1", "overread"), (".alignment = 16", "assumes_alignment")]
)
def test_a_declared_contract_is_respected(shop, fields, fault):
    assert not_passed(shop.run(*setting(fault), shop.runner(fields=fields))) == {}


@pytest.mark.parametrize(
    ("act", "printed"),
    [
        ("abort", "assertion failed"),
        ("exit", "FAIL: the call ended the process"),
        ("hang", "FAIL: the call hangs"),
        ("refuse", "FAIL: the valid call was refused"),
        ("reshape", "FAIL: wrong shape of the output"),
        ("scribble", "FAIL: modified the input"),
        ("accept", "FAIL: the invalid call was accepted"),
    ],
)
def test_repro_c_fails_until_the_bug_is_gone(shop, act, printed, tmp_path):
    timeout = 1 if act == "hang" else None
    only = "c/invalid" if act == "accept" else "c/guilty_padded"
    shop.run(*setting(act=act), shop.runner(), select=only, timeout=timeout, out=tmp_path / "run")
    build = shop.confirmation(tmp_path / "repro", *setting(act=act))
    (defect,) = triaged(tmp_path / "run", "--shrink-seconds", "0.01", "--confirm-with", build)
    assert defect["confirmed"]
    assert printed in (defect["folder"] / "issue.md").read_text()
    fixed = subprocess.run([tmp_path / "repro"], capture_output=True, text=True, check=True)
    assert fixed.stdout.endswith("OK\n")


@pytest.mark.parametrize("build", [[], ["--confirm-with", "echo no compiler; exit 1"]])
def test_repro_c_is_not_called_confirmed_unless_it_ran(shop, build, tmp_path):
    shop.run(*setting("one_over"), shop.runner(), select="padded", out=tmp_path / "run")
    (defect,) = triaged(tmp_path / "run", "--shrink-seconds", "0.01", *build)
    assert not defect["confirmed"]
    assert {"repro.c", "opconform.h"} < {path.name for path in defect["folder"].iterdir()}
