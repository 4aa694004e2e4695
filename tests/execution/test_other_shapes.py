"""A model with unknown sizes is run at other shapes, and then at the first again."""

import subprocess
import sys
from pathlib import Path

import pytest
from support.wrong_kernels_base import default_cases

import opconform
from opconform.adapters.onnxruntime import OnnxRuntime
from opconform.cli import main
from opconform.harness.assembly import build_graph
from opconform.harness.worker.other_shapes import turns

BACKEND = """
import os, onnxruntime, opconform

class Backend(opconform.ModelAdapter):
    name = "backend"
    formats = ["onnx"]

    def compile(self, model_bytes):
        session = onnxruntime.InferenceSession(model_bytes)
        seen, bug = [], os.environ["BUG"]

        def run(xs):
            ys = session.run(None, {i.name: x for i, x in zip(session.get_inputs(), xs)})
            seen.append(ys)
            for k, (first, y) in enumerate(zip(seen[0], ys)):
                sizes = [earlier[k].size for earlier in seen]
                if bug == "refuses" and y.shape != first.shape:
                    raise RuntimeError("second shape")
                if bug == "dies" and y.size > first.size:
                    os.abort()
                if bug == "frozen":
                    ys[k] = y if y.shape == first.shape else first
                if bug == "never-shrinks" and y.size < first.size:
                    ys[k] = y * 0
                if bug == "stale-plan" and y.size == first.size and len(set(sizes)) > 1:
                    ys[k] = y[..., ::-1]
            return ys

        return run
"""
CASES = """
cases:
  - {name: blocks, op: depth_to_space, shape: [2, 8, 3, 3], block_size: 2}
  - {name: join, op: concat, shapes: [[3, 4], [3, 2]], axis: 1}
  - {name: fixed, shape: [2, 3], steps: [{op: reshape, shape: [3, 2]}]}
"""


@pytest.fixture
def folder(need, tmp_path, monkeypatch):
    need("onnxruntime")
    monkeypatch.chdir(tmp_path)
    Path("backend.py").write_text(BACKEND)
    Path("c.yaml").write_text(CASES)


@pytest.mark.parametrize(
    ("bug", "status", "said"),
    [
        ("refuses", "error", "at input [3, 12, 4, 4], after [2, 8, 3, 3]: RuntimeError"),
        ("frozen", "mismatch", "at input [3, 12, 4, 4], after [2, 8, 3, 3]: returned"),
        ("never-shrinks", "mismatch", "at input [1, 4, 2, 2], after"),
        ("stale-plan", "mismatch", "back at input [2, 8, 3, 3]"),
        ("dies", "crash", "SIGABRT"),
    ],
)
def test_a_backend_that_holds_on_to_a_shape_fails(folder, monkeypatch, bug, status, said):
    monkeypatch.setenv("BUG", bug)
    targets = ["./backend.py:shapes=dynamic", "./backend.py"]
    frame = opconform.run("c.yaml", targets=targets).set_index(["target", "case_id"])
    dynamic, static = (frame.loc[target] for target in targets)
    assert set(static.status) == {"pass"}
    assert dict(dynamic.status) == {"c/blocks": status, "c/join": status, "c/fixed": "pass"}
    assert dynamic.check["c/blocks"] == "other_shapes"
    assert said in dynamic.detail["c/blocks"]


@pytest.mark.parametrize("bug", ["refuses", "stale-plan"])
def test_its_reproducer_runs_the_shapes_in_turn(folder, monkeypatch, capsys, bug):
    monkeypatch.setenv("BUG", bug)
    assert main(
        ["run", "c.yaml", "-k", "blocks", "-t", "./backend.py:shapes=dynamic", "--out", "r"]
    )
    assert main(["triage", "r", "--out", "bugs"]) == 1
    said = capsys.readouterr().out
    assert "repro.py confirmed" in said
    assert "when the input's shape changes" in said
    (script,) = Path("bugs").glob("*/repro.py")
    assert subprocess.run([sys.executable, script], capture_output=True, check=False).returncode
    monkeypatch.setenv("BUG", "none")
    subprocess.run([sys.executable, script], capture_output=True, check=True)


def test_nearly_every_bundled_case_has_another_shape_with_the_same_parameters(need):
    need("onnxruntime")
    adapter, counts = OnnxRuntime(shapes="dynamic"), []
    for case in default_cases()[::17]:
        graph = case.graph
        try:
            adapter.check_expressible(graph)
            adapter.check_support(graph)
        except opconform.Unsupported:
            continue
        if graph.valid and "reshape" not in graph.op:
            counts.append(len(found := turns(adapter, [graph])))
            for (other,) in found:
                assert other.valid
                assert [s.params for s in other.steps] == [s.params for s in graph.steps]
    assert len(counts) > 150
    assert sum(map(bool, counts)) > 0.85 * len(counts)


def test_the_channels_that_weights_fix_stay_wherever_they_come_from():
    steps = [("gather", {"indices": 0}), ("conv2d", {"kernel_shape": [1, 1]})]
    graph = build_graph((2, 2, 3, 4, 4), "float32", None, steps)
    found = turns(OnnxRuntime(shapes="dynamic"), [graph])
    assert len(found) == 3
    assert {other.shape[2] for (other,) in found} == {3}
