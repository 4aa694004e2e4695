"""Loading known issues, and matching them."""

import pytest
from support.yaml_files import problems, write

from opconform.cases import KNOWN
from opconform.harness.assembly import build_graph
from opconform.harness.case import Case
from opconform.harness.casefiles.finding import Source
from opconform.harness.cpu import Machine
from opconform.harness.known.match import Matcher
from opconform.harness.known.rules import dump_rules, read_rules
from opconform.harness.outcome import Check, Finding, Outcome, Stage, Status, failure
from opconform.harness.target import TargetInfo, parse_target
from opconform.suites import load_known

RULE = {"id": "r", "target": "tvm", "status": "mismatch", "reason": "Wrong."}
INFO = TargetInfo(
    "tvm",
    "0.27.0+cpu",
    {"apache-tvm": "0.27.0", "odd": "n/a"},
    {"api": "topi"},
    machine=Machine("x86_64", ("avx2",)),
)
RETURNED = {"through": ["int32", "uint32"], "fill": ["-0.0"], "digest": "x0123456789"}
WRONG = Finding(
    Check.VALUES, Status.MISMATCH, "1 of 4 (int64)", diagnosis="precision_loss", returned=RETURNED
)


def case(shape=(1, 4, 2, 1), **params):
    call = ("space_to_batch", {"block_shape": [2, 2], **params})
    return Case("f/a", build_graph(shape, "int64", None, [call]))


def matcher(folder, *changes, typed="tvm", info=INFO):
    path = write(folder, dump_rules([{**RULE, **change} for change in changes]))
    return Matcher(read_rules([Source(path)]), parse_target(typed), info)


@pytest.mark.parametrize(
    ("change", "known"),
    [
        ({}, True),
        ({"target": "torch"}, False),
        ({"target": "TVM"}, True),
        ({"target": "tvm:api=topi"}, True),
        ({"target": "tvm:api=relax"}, False),
        ({"versions": {"tvm": "<=0.27.0"}}, True),
        ({"versions": {"Apache_TVM": ">=0.26, <0.28"}}, True),
        ({"versions": {"tvm": "0.27"}}, True),
        ({"versions": {"tvm": "<0.27"}}, False),
        ({"versions": {"tvm": ">0", "onnx": ">0"}}, False),
        ({"versions": {"odd": "!=1"}}, False),
        ({"status": "crash"}, False),
        ({"status": [Status.CRASH, Status.MISMATCH]}, True),
        ({"diagnosis": "precision_loss"}, True),
        ({"diagnosis": ["wrong_mode", "unexplained"]}, False),
        ({"check": Check.VALUES}, True),
        ({"check": "placement"}, False),
        ({"stage": Stage.RUN}, True),
        ({"stage": "compile"}, False),
        ({"message": r"\d \(int"}, True),
        ({"message": "float"}, False),
        ({"returned": {"through": "uint32"}}, True),
        ({"returned": {"through": ["int16", "int32 (saturating)"]}}, False),
        ({"returned": {"through": "int32", "where": "padding"}}, False),
        ({"returned": [{"where": "padding"}, {"digest": "x0123456789"}]}, True),
        ({"returned": {"digest": "x0123456780"}}, False),
        ({"returned": {"fill": -0.0}}, True),
        ({"returned": {"fill": [0, "poison"]}}, False),
        ({"returned": {"through": "int32"}, "message": "float"}, False),
        ({"returned": {"through": "int32"}, "message": "x", "status": ["mismatch", "error"]}, True),
        ({"cpu": "AVX2"}, True),
        ({"cpu": ["avx2", "avx512f"]}, False),
        ({"cpu": "-avx512f"}, True),
        ({"cpu": "-avx2"}, False),
        ({"cpu": ["x86_64", "-emulated", "-qemu"]}, True),
        ({"cpu": "aarch64"}, False),
        ({"cpu": "emulated"}, False),
        ({"when": {"op": "SpaceToBatchND", "dtype": ["i64", "uint64"], "empty": False}}, True),
        ({"when": {"op": "space_to_batch", "empty": True}}, False),
        ({"when": {"op": "dequantize+space_to_batch"}}, False),
        ({"when": [{"op": "dilate"}, {"rank": 4}]}, True),
        ({"when": [{"op": "dilate"}, {"rank": 5}]}, False),
        ({"when": {"rank": {"min": 4, "max": 4}}}, True),
        ({"when": {"rank": {"max": 3}}}, False),
        ({"when": {"block_size": {"min": 0}}}, False),
        ({"when": {"mode": None}}, True),
        ({"when": {"block_shape": [2, 2], "paddings": [[0, 0], [0, 0]]}}, True),
        ({"when": {"block_shape": [[3, 3], [2, 2]], "shape": [1, 4, 2, 1]}}, True),
        ({"when": {"block_shape": [2]}}, False),
    ],
)
def test_every_part_of_a_rule_must_match(tmp_path, change, known):
    found = matcher(tmp_path, change).match(case(), failure(WRONG))
    assert found.known == ("r" if known else None,)


@pytest.mark.parametrize(
    ("pinned", "shape", "exactly", "loosely"),
    [
        ("input", [1, 4, 2, 1], True, True),
        ("input", [1, 4, 2], False, False),
        (["input", "negative"], [None, -1], True, True),
        ([4, None], [4, None], True, True),
        ([[1], [2, 2]], [2, 2], True, True),
        ([], [], True, True),
        ([2, 2], [1], False, True),
    ],
)
def test_a_wrong_shape_is_pinned(tmp_path, pinned, shape, exactly, loosely):
    rules = matcher(tmp_path, {"returned": {"shape": pinned}})
    outcome = failure(WRONG._replace(returned={"shape": shape}))
    assert all(rules.match(case(), outcome).known) == exactly
    assert all(rules.recognise(case(), outcome, loosely=True)) == loosely


@pytest.mark.parametrize(
    ("status", "cause", "known"),
    [("crash", "SIGFPE", True), ("crash", "SIGSEGV", False), ("timeout", "", True)],
)
def test_a_cause_is_asked_of_the_failures_that_have_one(tmp_path, status, cause, known):
    rules = matcher(tmp_path, {"status": ["crash", "timeout"], "cause": "SIGFPE"})
    outcome = failure(Finding(Check.PLACEMENT, Status(status), "", cause=cause))
    assert all(rules.match(case(), outcome).known) == known


def test_a_known_finding_does_not_hide_another(tmp_path):
    new = Finding(Check.PLACEMENT, Status.MISMATCH, "moved", diagnosis="block_transposed")
    rules = matcher(tmp_path, {"diagnosis": "precision_loss"})
    assert rules.match(case(), failure(WRONG, new)).known == ("r", None)


def test_a_rule_expects_only_the_cases_that_can_fail_in_its_way(tmp_path):
    rules = matcher(
        tmp_path,
        {"id": "wrong"},
        {"id": "accepted", "status": "accepted_invalid"},
        {"id": "crash", "status": "crash"},
        {"id": "other", "when": {"op": "dilate"}},
    )
    assert [rule.id for rule in rules.expecting(case())] == ["wrong", "crash"]
    assert [rule.id for rule in rules.expecting(case((1, 3, 2, 1)))] == ["accepted", "crash"]


@pytest.mark.parametrize("status", [Status.UNSUPPORTED, Status.DESELECTED, Status.NOT_RUN])
def test_what_did_not_run_is_not_known(tmp_path, status):
    assert matcher(tmp_path, {}).match(case(), Outcome(status)) == ((), ())


@pytest.mark.parametrize(
    ("target", "applies"),
    [("mine", True), ("mine.py", True), ("./mine.py:board=a53", True), ("other.py", False)],
)
def test_an_adapter_file_goes_by_its_name_or_its_path(tmp_path, target, applies):
    info = TargetInfo("mine", "1", {}, {})
    rules = matcher(tmp_path, {"target": target}, typed="./mine.py:board=a53", info=info)
    assert bool(rules.rules) == applies


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"status": "error"}, "needs a `message`"),
        ({"status": ["crash", "error"]}, "needs a `message`"),
        ({"status": "not_run"}, "not_run is never a known issue"),
        ({"status": "unsupported"}, "unsupported is never a known issue"),
        ({"status": "missmatch"}, "did you mean 'mismatch'"),
        ({"diagnosis": "wrong_shap"}, "did you mean 'wrong_shape'"),
        ({"reason": None}, "needs `reason`"),
        ({"target": "tvm==0.27"}, "under `versions`"),
        ({"versions": {"tvm": "=<1"}}, "no PEP 440 specifier"),
        ({"versions": {"tvm": ","}}, "no PEP 440 specifier"),
        ({"versions": "<1"}, "expected a mapping"),
        ({"returned": {"thru": "int32"}}, "did you mean 'through'"),
        ({"returned": {"through": "int23"}}, "through: unknown type"),
        ({"returned": {"digest": 12}}, "is no digest"),
        ({"returned": {"fill": []}}, "matches no failure"),
        ({"returned": {"shape": [1, "two"]}}, "shape: expected a number"),
        ({"returned": "int32"}, "expected a mapping"),
        ({"returned": {"fill": 0}, "status": "crash"}, "describes a `mismatch` only"),
        ({"cause": "SIGSEGV"}, "an `error` or a `crash` only"),
        ({"limit": True}, "needs a `url`"),
        ({"cpu": "avx 512"}, "expected a feature"),
        ({"witnesses": ["f/a"]}, "from a target to case ids"),
        ({"witnesses": {"tvm==1.x.": "f/a"}}, "Invalid version"),
        ({"witnesses": {"tvm:oops": "f/a"}}, "expected option=value"),
        ({"message": "("}, "not a regular expression"),
        ({"url": "javascript:alert(1)"}, "starts with https://"),
        ({"when": {"emtpy": True}}, "did you mean 'empty'"),
        ({"when": {"op": "depth_to_spce"}}, "did you mean 'depth_to_space'"),
        ({"when": {"empty": "maybe"}}, "expected true or false"),
        ({"when": {"dtype": {"min": 1}}}, "is no number"),
        ({"when": {"rank": {"min": 5, "max": 4}}}, "nothing lies between"),
        ({"when": {"rank": []}}, "matches no case"),
        ({"when": "dilate"}, "expected a mapping"),
    ],
)
def test_a_wrong_rule_gets_its_cause(tmp_path, change, cause):
    [problem] = problems(tmp_path, dump_rules([{**RULE, **change}]), load_known)
    assert cause in problem


def test_a_copy_of_a_bundled_file_loads_without_the_rules_that_share_its_causes():
    copies = [rule for rule in load_known([KNOWN / "tensorflow_xla.yaml"]) if not rule.bundled]
    assert {rule.same_cause for rule in copies} - {None, *(rule.id for rule in copies)}


def test_every_problem_comes_with_its_line(tmp_path):
    text = dump_rules([RULE, RULE]) + "  wehn: {}\n  reason: again\n"
    found = problems(tmp_path, text, load_known)
    assert [problem.split(":")[0] for problem in found] == ["5", "9", "10"]
    assert "the id r is repeated" in found[0]
    assert "did you mean 'when'" in found[1]


@pytest.mark.parametrize("text", ["", "# none yet\n", "[]", "---\n"])
def test_an_empty_file_adds_nothing_to_the_bundled_rules(tmp_path, text):
    assert load_known([write(tmp_path, text)]) == load_known()


def test_a_users_rules_follow_the_bundled_ones(tmp_path):
    path = write(tmp_path, "- {id: 010, target: x, status: crash, reason: no, versions: {x: 1.20}}")
    *bundled, rule = load_known([path, path])
    assert bundled == load_known()
    assert (rule.id, rule.reason, str(rule.versions["x"])) == ("010", "no", "==1.20")
