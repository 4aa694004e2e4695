import pytest
from support.trials import case, outcomes, verdicts

from opconform.adapters.jax import Jax
from opconform.harness.execution.process import StartError

DILATE = {"op": "dilate", "strides": [1, 2, 3, 1]}
CONV = {"op": "conv2d", "kernel_shape": [2, 1], "pads": [1, 0, 0, 2], "layout": "NHWC"}
CASES = [
    case("dilate", [2, 3], strides=[2, 3], dilation_value="nan"),
    case("dilate", [3, 0], strides=[2, 3], dtype="bfloat16"),
    case("dilate", [5], strides=[3], dilation_value=2**63 - 1, dtype="int64"),
    case([DILATE, CONV, {"op": "relu"}], [1, 2, 3, 2]),
    case([DILATE, {"op": "transpose"}, {"op": "reshape", "shape": [-1]}], [1, 2, 3, 2]),
    case("dilate", [2, 3], strides=[0, 1]),
]


@pytest.fixture(autouse=True)
def _installed(need):
    need("jax")


@pytest.mark.parametrize(("mode", "pack"), [("eager", True), ("jit", True), ("jit", False)])
def test_kernels_inference_and_gradients_pass(mode, pack):
    assert verdicts(f"jax:mode={mode}", CASES, pack) == ["pass"] * len(CASES)


def test_symbolic_sizes_stay_unknown_and_the_others_are_inferred():
    graph = CASES[0].graph
    assert Jax().infer_shapes([graph, graph], [(None, 3), (2, None)]) == [(None, 7), (3, None)]


def test_it_does_not_cast_for_the_framework():
    widening = case("dilate", [2], strides=[2], out_dtype="float64")
    assert verdicts("jax", [widening]) == ["unsupported"]


def test_an_absent_device_is_an_error():
    with pytest.raises(StartError, match="cannot use device 'board'"):
        outcomes("jax:device=board", CASES[:1])
