"""The operators that are no block operators agree with a second definition, and with NumPy."""

import functools
import math
import random

import numpy as np
import pytest
from support.definitions import Independent, broken_rules, by_element
from support.definitions_moves import MOVES, SCATTERS
from support.wrong_kernels_base import default_cases

import opconform
from opconform import infer_shape, reference
from opconform.harness.assembly import build_graph
from opconform.harness.case import Case
from opconform.harness.compare import identical
from opconform.harness.diagnosis.placement import suspects
from opconform.harness.explore.generating import Kind, random_graph
from opconform.harness.graph import twins
from opconform.harness.indexmap import all_gradients, all_outputs, evaluate, joined, parts
from opconform.harness.inputs import probes
from opconform.harness.operators import OPERATORS
from opconform.harness.operators.resize import can_tip
from opconform.harness.outcome import Check
from opconform.harness.triage import simpler
from opconform.harness.worker.judge import judge

NAMES = [*MOVES, *SCATTERS]


@functools.cache
def drawn(op):
    rng = random.Random(0)
    kinds = (Kind(op, rng.randint(1, 4), "int32", False, ()) for _ in range(150))
    graphs = filter(None, (random_graph(rng, kind) for kind in kinds))
    return [graph for graph in graphs if graph.op == op and graph.nbytes < 2**12]


def bundled(op):
    return [case.graph for case in default_cases() if case.graph.op == op]


@pytest.mark.parametrize("op", NAMES)
def test_the_kernel_agrees_an_element_at_a_time(op):
    graphs = [graph for graph in drawn(op) if graph.valid]
    assert len(graphs) > 25
    for graph in graphs:
        (step,), xs = graph.steps, parts(probes(graph)[0].make(), graph.shapes)
        x = xs if op in SCATTERS else xs[0]
        made = reference(op, x, **step.params)
        assert identical(by_element(step, x), made)
        assert infer_shape(op, step.shape, **step.params) == made.shape
        assert not any(np.may_share_memory(made, each) for each in xs)


@pytest.mark.parametrize("op", NAMES)
def test_the_rules_agree_and_the_suite_breaks_each_alone(op):
    alone = set()
    for graph in (*drawn(op), *bundled(op)):
        if graph.valid:
            assert not broken_rules(graph.steps[0])
        elif (rule := graph.violation().rule) != "overflow":
            assert rule in broken_rules(graph.steps[0])
            alone |= {rule} if graph in bundled(op) else set()
            (twin,) = twins(graph)
            assert twin.valid
            assert not twin.left_open()
    assert alone == set(OPERATORS[op].rules)


@pytest.mark.parametrize("op", NAMES)
def test_the_gradient_is_the_adjoint(op):
    rng = np.random.default_rng(0)
    for graph in [graph for graph in drawn(op) if graph.valid][:15]:
        (step,) = graph.steps
        params = {key: value for key, value in step.params.items() if key != "constant_values"}
        graph = build_graph(step.shape, "float64", None, [(op, params)])
        x = joined([rng.integers(-9, 9, shape).astype(float) for shape in graph.shapes])
        up = rng.integers(-9, 9, graph.out_shape).astype(float)
        assert (evaluate(graph, x) * up).sum() == (joined(all_gradients(graph, up)) * x).sum()


@pytest.mark.parametrize("border", ["reflect", "symmetric", "edge", "wrap"])
@pytest.mark.parametrize("size", [1, 2, 5])
def test_a_border_of_any_width_is_numpys(border, size):
    x = np.arange(size)
    for width in range(13):
        due = np.pad(x, (width, 0), border), np.pad(x, (0, width), border)
        made = [
            reference("border_pad", x, pad_width=[w], border=border)
            for w in ([width, 0], [0, width])
        ]
        assert all(map(identical, due, made))


LEFT_OPEN = {
    "named twice": "{op: slice, shape: [2, 2], starts: [0, 0], ends: [1, 1], axes: [1, -1]}",
    "wider than": "{op: border_pad, shape: [3], pad_width: [[3, 0]]}",
    "one place": "{op: scatter_elements, shape: [3], indices: [2, -1]}",
    "go to one": "{op: scatter_nd, shape: [3, 2], indices: [[1], [0], [1]]}",
    "a tie": "{op: resize_nearest, shape: [1, 1, 2], sizes: [82]}",
    "size 0": "{op: resize_nearest, shape: [1, 1, 2], sizes: [0]}",
    "other end": "{op: pad, shape: [2], pad_width: [[-3, 4]]}",
    "lone shift": "{op: roll, shape: [2, 3], shifts: [1], axes: [0, 1], expect: reject}",
}


def test_what_specifications_leave_open_blames_no_target(tmp_path):
    lines = [f"  - {{name: c{n}, {text[1:]}" for n, text in enumerate(LEFT_OPEN.values())]
    (tmp_path / "c.yaml").write_text("\n".join(["cases:", *lines]))
    (tmp_path / "wrong.py").write_text(
        "import opconform\nclass Wrong(opconform.Adapter):\n"
        "    name = 'wrong'\n    def apply(self, step, x): return x\n"
    )
    frame = opconform.run(tmp_path / "c.yaml", targets=[str(tmp_path / "wrong.py")])
    assert set(frame.status) == {"unsupported"}
    details = frame.sort_values("case_id").detail
    assert all(said in detail for said, detail in zip(LEFT_OPEN, details, strict=True))
    assert frame.attrs["exit_code"] == 2


def test_no_bundled_case_is_left_open():
    assert [case.id for case in default_cases() if case.graph.left_open()] == []


def test_the_usual_resizes_have_one_answer():
    sizes = [(size, size * factor) for size in (1, 7, 20, 1080) for factor in (1, 2, 3, 4, 8)]
    assert not any(can_tip(*pair, "asymmetric", "floor") for pair in [*sizes, (64, 32)])
    assert not any(can_tip(*pair, "half_pixel", "round_prefer_ceil") for pair in sizes)


class Making(Independent):
    def __init__(self, faulty):
        self.faulty = faulty

    def apply(self, step, x):
        return all_outputs(self.faulty, joined(x if step.op in SCATTERS else [x]))[0]


@pytest.mark.parametrize("op", NAMES)
def test_each_of_its_own_mistakes_is_named_on_some_case(op):
    named = set()
    for graph in bundled(op):
        wanted = set(OPERATORS[op].causes) - named
        if wanted and graph.valid and graph.dtype == "float32" and graph.size < 2**17:
            for suspect, faulty in suspects(graph):
                if suspect.mistake.code in wanted:
                    (outcome,) = judge(Making(faulty), Check.PLACEMENT, [Case("", graph)])
                    named |= {finding.diagnosis for finding in outcome.findings[:1]}
    assert named >= set(OPERATORS[op].causes)


@pytest.mark.parametrize("op", NAMES)
def test_a_fault_on_any_moved_output_shrinks_to_a_few_elements(op):
    def fails(graph):
        return math.prod(graph.out_shape) > 1 and not graph.left_open()

    for graph in [g for g in drawn(op) if g.valid and g.size > 30 and fails(g)][:4]:
        case = Case("", graph)
        while smaller := next(
            (c for m in simpler.MOVES for c in simpler.simpler_cases(case, m) if fails(c.graph)),
            None,
        ):
            case = smaller
        assert case.graph.size <= 8, graph
