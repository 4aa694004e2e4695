import collections
import math
import random
from pathlib import Path

import numpy as np
import pytest
from support import bench
from support.buggy import write_adapter

from opconform.cli import main
from opconform.harness.assembly import build_graph
from opconform.harness.case import Case, definition_text
from opconform.harness.casefiles.write import dump_cases
from opconform.harness.explore.breeding import respelt
from opconform.harness.explore.generating import random_graph, random_kind
from opconform.harness.explore.judging import judge
from opconform.harness.explore.searching import Search
from opconform.harness.explore.steering import Steering
from opconform.harness.graph import example
from opconform.harness.indexmap import source_map
from opconform.harness.operators import OPERATORS
from opconform.harness.target import parse_target
from opconform.harness.traits import TRAITS
from opconform.harness.triage.live import start_target
from opconform.harness.triage.simpler import MOVES, complexity, simpler_cases
from opconform.suites import load_cases, load_known


def generated(count, seed=0):
    rng = random.Random(seed)
    graphs = filter(None, (random_graph(rng, random_kind(rng)) for _ in range(count)))
    return [Case(f"g/{index}", graph) for index, graph in enumerate(graphs)]


def test_generated_cases_cover_the_operators_and_load_back_from_a_file(tmp_path):
    cases = generated(2500)
    steps = {step.op for case in cases for step in case.graph.steps}
    broken = collections.Counter(TRAITS["violation"].read(case.graph) for case in cases)
    assert steps == OPERATORS.keys()
    assert {"indivisible", "block_below_1", "negative"} <= broken.keys()
    assert broken[None] > len(cases) / 2
    (tmp_path / "g.yaml").write_text(dump_cases(cases[:200]))
    loaded = load_cases(tmp_path / "g.yaml")
    assert list(map(definition_text, loaded)) == list(map(definition_text, cases[:200]))


def test_any_case_that_always_fails_shrinks_to_a_tiny_one_that_breaks_the_same_rule():
    for start in generated(250, seed=1):
        case = start
        while simpler := next((c for move in MOVES for c in simpler_cases(case, move)), None):
            assert complexity(simpler) < complexity(case)
            case = simpler
        assert len(case.graph.steps) == 1
        assert math.prod(case.graph.shape) <= 16, definition_text(start)
        assert TRAITS["violation"].read(case.graph) == TRAITS["violation"].read(start.graph)


@pytest.fixture
def explore(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    adapter = write_adapter(tmp_path)

    def run(bugs, *options):
        monkeypatch.setenv("BUGS", bugs)
        return main(["explore", "-t", adapter, "--seconds", "300", "--max-cases", "150", *options])

    return run


def test_finds_are_shrunk_and_the_same_for_a_seed_on_any_number_of_workers(explore, tmp_path):
    assert (explore("odd", "--jobs", "1"), explore("odd", "--jobs", "3")) == (1, 1)
    assert (tmp_path / "explore-0.yaml").read_text() == (tmp_path / "explore-0-2.yaml").read_text()
    (found,) = load_cases(tmp_path / "explore-0.yaml")
    assert (found.graph.shape, found.graph.steps[0].params["block_size"]) == ((1, 9, 1, 1), 3)


def bred(count, seed):
    """As for a target that passes everything."""
    steering, graphs = Steering(seed), []
    while len(graphs) < count:
        if graph := steering.draw():
            steering.passed(graph, "")
            graphs.append(graph)
    return graphs


def test_bred_graphs_branch_mix_the_operators_and_load_back(tmp_path):
    graphs = bred(700, seed=2)
    long = [graph for graph in graphs if len(graph.steps) >= 5]
    assert len(long) > len(graphs) / 4
    assert sum(not graph.is_chain for graph in long) > len(long) / 2
    assert len({step.op for graph in long for step in graph.steps}) >= 24
    cases = [Case(f"g/{n}", graph) for n, graph in enumerate(long[:80])]
    (tmp_path / "g.yaml").write_text(dump_cases(cases))
    assert [case.graph for case in load_cases(tmp_path / "g.yaml")] == long[:80]


def test_another_spelling_is_the_same_index_map():
    rng = random.Random(3)
    graphs = [graph for graph in bred(400, seed=3) if graph.valid and graph.moves_data]
    pairs = [(graph, other) for graph in graphs if (other := respelt(rng, graph))]
    assert len(pairs) > 50
    for graph, other in pairs:
        assert other.out_shapes == graph.out_shapes
        assert np.array_equal(source_map(other), source_map(graph))


def test_a_block_operator_is_spelt_as_exporters_and_models_spell_it():
    graph = build_graph((1, 3, 4, 6), "float32", None, [("space_to_depth", {"block_size": 2})])
    spelt = {other.op: other for seed in range(9) if (other := respelt(random.Random(seed), graph))}
    assert spelt.keys() == {"reshape+transpose+reshape", "slice+slice+slice+slice+concat"}
    reshape, transpose, _ = spelt["reshape+transpose+reshape"].steps
    assert (reshape.out_shape, transpose.params["axes"]) == ((1, 3, 2, 2, 3, 2), [0, 3, 5, 1, 2, 4])


FUSES = """
takes_graphs = True

def build_program(self, graphs):
    (graph,) = graphs
    if not graph.valid or not {step.op for step in graph.steps} <= {"flip", "tile", "roll"}:
        raise Unsupported("not ours")
    ops = [step.op for step in graph.steps]
    wrong = ("tile", "flip") in [(ops[n - 1], op) for op, ((n, _),) in zip(ops, graph.taken) if n]
    ys = lambda xs: [y.copy() for y in indexmap.all_outputs(graph, indexmap.joined(xs))]
    return Program(lambda xs: [np.zeros_like(y) if wrong else y for y in ys(xs)])
"""


def test_of_two_targets_one_has_a_bug_in_a_pair_of_operators(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    fused = Path(bench.write_adapter(tmp_path, members=FUSES))
    fused.write_text(f"from opconform.harness import indexmap{fused.read_text()}")
    targets = ["-t", str(fused), "-t", write_adapter(tmp_path)]
    assert main(["explore", *targets, "--seconds", "300", "--max-cases", "120"]) == 1
    assert capsys.readouterr().out.count(": 120 cases run") == 2
    assert {case.graph.op for case in load_cases("explore-0.yaml")} == {"tile+flip"}


WEDGES = """
import os
from pathlib import Path
from opconform import Adapter, Unsupported, reference


class Board(Adapter):
    name = "board"

    def __init__(self):
        if Path("wedged").exists():
            raise ConnectionError("no answer")

    def apply(self, step, x):
        if step.op != "flip":
            raise Unsupported("only flip")
        if x.ndim > 2:
            Path("wedged").touch()
            os._exit(1)
        return reference(step.op, x, **step.params)
"""


def test_a_find_that_costs_the_target_is_still_written(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("board.py").write_text(WEDGES)
    assert main(["explore", "-t", "./board.py", "--seconds", "300", "--max-cases", "100"]) == 2
    (found,) = load_cases("explore-0.yaml")
    assert {step.op for step in found.graph.steps} == {"flip"}
    assert len(found.graph.shape) > 2


def test_a_step_with_a_known_defect_hides_no_step_with_a_new_one(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("board.py").write_text(
        WEDGES.replace('step.op != "flip"', "False").replace(
            "return reference(step.op, x, **step.params)", "return x.copy()"
        )
    )
    Path("known.yaml").write_text(
        "- {id: a, target: board, when: {op: flip}, status: mismatch,"
        " diagnosis: not_moved, reason: Old.}"
    )
    steps = [("flip", {"axes": [0]}), ("roll", {"shifts": [1], "axes": [0]})]
    case = Case("g/0", build_graph((5,), "float32", None, steps))
    with start_target(parse_target("./board.py"), 300, load_known(["known.yaml"])) as live:
        search = Search(live, 0)
        monkeypatch.setattr(search, "_round", lambda: [case])
        search.advance(None)
    assert {failure.case.graph.op for failure in search.evidence.failures} == {"roll"}


def test_a_known_issue_is_no_find(explore, tmp_path, capsys):
    rule = "- {id: a, target: buggy, status: mismatch, diagnosis: input_modified, reason: Old.}"
    (tmp_path / "known.yaml").write_text(rule)
    assert explore("modify", "--known", "known.yaml") == 0
    assert " known" in capsys.readouterr().out
    assert not list(tmp_path.glob("explore*"))


def test_an_existing_file_is_not_overwritten(explore, tmp_path):
    (tmp_path / "mine.yaml").write_text("kept")
    assert explore("odd", "--out", "mine.yaml") == 2
    assert (tmp_path / "mine.yaml").read_text() == "kept"


REFUSES = """
takes_graphs = True

def build_program(self, graphs):
    (graph,) = graphs
    status = {"flip": 3, "roll": 3, "tile+flip": 3, "tile+tile": 3, "flip+tile": 17}.get(graph.op)
    if status and (graph.op, graph.shape) != ("flip", (5,)):
        raise RuntimeError(f"the driver returned status {status}")
    return Program(lambda xs: [y.copy() for y in indexmap.all_outputs(graph, xs[0])])
"""


def test_only_a_graph_with_a_rules_operator_and_message_is_its_error(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    board = Path(bench.write_adapter(tmp_path, members=REFUSES))
    board.write_text(f"from opconform.harness import indexmap{board.read_text()}")
    calls = {"flip": {"axes": [0]}, "roll": {"shifts": [1], "axes": [0]}, "tile": {"reps": [1]}}
    cases = [Case("known", example("flip"))] + [
        Case(ops, build_graph((5,), "float32", None, [(op, calls[op]) for op in ops.split("+")]))
        for ops in ("roll", "tile+flip", "tile+tile", "flip+tile")
    ]
    Path("known.yaml").write_text(
        "- {id: a, target: mine, when: {op: flip}, status: error, message: status 3, reason: Old.}"
    )
    with start_target(parse_target(str(board)), 300, load_known(["known.yaml"])) as live:
        new = [f for judged in judge(live, cases) for f in judged.failures if not f.known]
    assert [failure.case.graph.op for failure in new] == ["roll", "tile+tile", "flip+tile"]


def test_workers_that_share_a_device_look_into_failures_one_at_a_time(tmp_path):
    with start_target(parse_target(bench.write_adapter(tmp_path)), 300, []) as live:
        other = live.another()
        assert other._health.inquiry is live._health.inquiry
        other.rest()
