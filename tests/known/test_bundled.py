"""A bundled rule excuses only what it describes: other bugs on its cases are new."""

import collections
import functools
import re

import numpy as np
import pytest
from packaging.specifiers import SpecifierSet

from opconform.harness.adapter import Adapter, Program
from opconform.harness.dtypes import DTYPES
from opconform.harness.execution.runner import Runner
from opconform.harness.indexmap import all_outputs, evaluate, joined
from opconform.harness.known.match import Matcher, allows
from opconform.harness.outcome import Check, Finding, Stage, Status, failure
from opconform.harness.target import TargetInfo, parse_target
from opconform.harness.worker.judge import judge
from opconform.suites import load_cases, load_known

RULES = {rule.id: rule for rule in load_known()}
every_rule = pytest.mark.parametrize("rule", RULES.values(), ids=RULES)


def through(y, kinds, dtype):
    return y.astype(dtype).astype(y.dtype) if DTYPES[y.dtype.name].kind in kinds else y


def filled(graph, y):
    """7 wherever the output does not depend on the input."""
    if not graph.is_chain:
        return np.full_like(y, 7)
    zeros, ones = (evaluate(graph, np.full(graph.shape, v).astype(graph.dtype)) for v in (0, 1))
    return np.where(zeros == ones, np.array(7).astype(y.dtype), y)


def raises(graph, y):
    raise RuntimeError("the device was lost")


BUGS = {
    "one element": lambda graph, y: np.zeros(1, y.dtype),
    "an extra axis": lambda graph, y: y[None],
    "a longer axis": lambda graph, y: np.zeros((*y.shape[:-1], y.shape[-1] + 3), y.dtype),
    "another dtype": lambda graph, y: np.zeros(y.shape, np.int16),
    "float32 zeros": lambda graph, y: np.zeros(y.shape, np.float32),
    "through int16": lambda graph, y: through(y, "iu", np.int16),
    "through float16": lambda graph, y: through(y, "f", np.float16),
    "through uint8": lambda graph, y: through(y, "f", np.uint8),
    "another fill": filled,
    "reversed": lambda graph, y: y.ravel()[::-1].reshape(y.shape),
    "rotated": lambda graph, y: np.roll(y, 1),
    "zeros": lambda graph, y: np.zeros_like(y),
    "another exception": raises,
}
THE_DEFECT_ITSELF = {
    ("mnn-pad-empty-input", "zeros"),
    ("mnn-pad-empty-input", "float32 zeros"),
    ("mnn-slice-not-empty", "one element"),
    ("tract-slice-extreme-end", "one element"),
    ("tract-slice-extreme-end", "a longer axis"),
    ("tract-slice-cut-to-32-bits", "a longer axis"),
    # Every element is leftover memory, so no wrong values can be told from the defect.
    *(("mnn-pad-and-crop-leftovers", bug) for bug in ("reversed", "rotated", "another fill")),
    ("torchscript-scalar-index-keeps-axis", "an extra axis"),
    ("torchscript-scalar-index-keeps-axis", "one element"),
    ("opencv-empty-float16-widened", "float32 zeros"),
    ("opencv-resize-through-float32", "through float16"),  # its few values round alike in both
    # It reads stray memory, so where every index is negative any values may come back.
    *(
        ("opencv-gather-nd-negative-indices", bug)
        for bug in BUGS
        if bug.startswith("through") or bug.endswith(("zeros", "reversed", "rotated"))
    ),
    ("openvino-onnx-expand-scalar", "an extra axis"),
    ("openvino-default-precision", "through float16"),
    ("armnn-neon-split-concat-skipped", "zeros"),
    ("armnn-neon-split-concat-skipped", "float32 zeros"),
    ("armnn-neon-gather-nd-reshapes-inputs", "zeros"),
    ("armnn-neon-gather-nd-reshapes-inputs", "float32 zeros"),
    ("litert-webgpu-pad-shader-invalid", "zeros"),
    ("litert-webgpu-pad-shader-invalid", "float32 zeros"),
    ("litert-webgpu-too-many-workgroups", "zeros"),
    ("litert-webgpu-too-many-workgroups", "float32 zeros"),
}


class Planted(Adapter):
    name = "planted"
    guarded = "none"  # these faults are in the values, and the sweep is long

    def __init__(self, bug):
        self.bug = bug

    def build_program(self, graphs):
        (graph,) = graphs

        def run(inputs):
            with np.errstate(all="ignore"):
                return [self.bug(graph, y) for y in all_outputs(graph, joined(inputs))]

        return Program(run)


@functools.cache
def planted(bug, case_id):
    """Many rules are about the same cases."""
    return judge(Planted(BUGS[bug]), Check.PLACEMENT, [bundled_cases()[case_id]])[0]


@functools.cache
def suite(name):
    return load_cases(name)


@functools.cache
def bundled_cases():
    return {case.id: case for name in ("@nightly", "@default") for case in suite(name)}


def applying(rule):
    anywhere = rule._replace(target="planted", versions={}, cpu=frozenset())
    return Matcher([anywhere], parse_target("planted"), TargetInfo("planted", "1", {}, {}))


def applied(rule, count):
    """A matcher in which the rule applies, and a spread of the bundled cases that it is about."""
    matcher = applying(rule)
    for name in ("@default", "@nightly"):
        if cases := [case for case in suite(name) if matcher.expecting(case)]:
            return matcher, cases[:: -(-len(cases) // count)]
    pytest.fail("no bundled case can show it")


def is_like_float32(outcome):
    """Few values may round alike in a narrower type, and then the two bugs give one output."""
    found = [(finding.returned or {}).get("through", ()) for finding in outcome.findings]
    return bool(found) and all("float32" in types for types in found)


def is_excused(matcher, case, outcome):
    return bool(outcome.findings) and all(matcher.match(case, outcome).known)


@every_rule
@pytest.mark.parametrize("count", [2, pytest.param(4, marks=pytest.mark.nightly)])
def test_other_bugs_on_its_cases_are_new(rule, count):
    matcher, cases = applied(rule, count)
    outcomes = {
        (case.id, name): (case, planted(name, case.id))
        for case in cases
        if case.graph.valid
        for name in BUGS
        if (rule.id, name) not in THE_DEFECT_ITSELF
    }
    assert Status.NOT_RUN not in {outcome.status for _, outcome in outcomes.values()}
    outcomes = {key: found for key, found in outcomes.items() if not is_like_float32(found[1])}
    for case in cases:
        for check in Check:
            for stage in Stage:
                detail = "the process was killed by SIGILL"
                others = [Finding(check, Status.CRASH, detail, stage, cause="SIGILL")]
                others += [Finding(check, Status.ERROR, "OSError: lost", stage, cause="OSError")]
                if rule.status == {Status.MISMATCH}:
                    returned = {"shape": [7, 7]}
                    others += [
                        Finding(check, Status.MISMATCH, "", stage, "wrong_shape", None, returned)
                    ]
                outcomes |= {(case.id, other[:4]): (case, failure(other)) for other in others}
    assert [key for key, found in outcomes.items() if is_excused(matcher, *found)] == []


@every_rule
def test_it_says_what_came_back(rule):
    assert rule.returned or Status.MISMATCH not in rule.status
    assert rule.cause or rule.message or Status.CRASH not in rule.status
    if Status.ACCEPTED_INVALID in rule.status:
        assert all(any(c.trait == "violation" for c in choice) for choice in rule.when)


def test_witnesses_are_bundled_cases_that_their_rule_is_about():
    cases = bundled_cases()
    for rule in RULES.values():
        for name in set().union(*rule.witnesses.values()):
            assert applying(rule).expecting(cases[name]), (rule.id, name)


def test_a_shared_cause_is_named_by_a_rule_that_has_none_itself():
    roots = {rule.id for rule in RULES.values() if not rule.same_cause}
    assert {rule.same_cause for rule in RULES.values()} <= {None, *roots}


def witnesses_by_target():
    found = collections.defaultdict(list)
    for rule in RULES.values():
        for target, ids in rule.witnesses.items():
            found[target] += [(rule.id, name) for name in sorted(ids)]
    return found


@pytest.mark.nightly
@pytest.mark.parametrize(("seen", "witnesses"), witnesses_by_target().items())
def test_witnesses_fail_as_their_rule_says(need, seen, witnesses):
    """On the releases that are installed."""
    target = parse_target(re.sub("==[^:]*", "", seen))
    need(target.name)
    cases = bundled_cases()
    with Runner(target) as runner:
        matcher = Matcher(RULES.values(), target, runner.info)
        applies = {rule.id for rule in matcher.rules}
        if not allows(SpecifierSet(f"=={parse_target(seen).version}"), runner.info.version):
            pytest.skip("they were seen on another release")
        asked = [(rule, cases[name]) for rule, name in witnesses if rule in applies]
        for rule, case in asked:
            assert rule in matcher.match(case, *runner.outcomes([case])).known, case.id
