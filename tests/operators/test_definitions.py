"""Each reference kernel and validity rule agrees with a second, independent definition."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.definitions import ELEMENTWISE, OPS, broken_rules, by_element, gather
from support.definitions_strategies import QUICK, nudged_graphs, valid_graphs

from opconform import infer_shape, reference
from opconform.harness.assembly import build_graph
from opconform.harness.compare import identical
from opconform.harness.indexmap import evaluate
from opconform.harness.inputs import probes

pytestmark = pytest.mark.filterwarnings("ignore:invalid value encountered in cast")


@pytest.mark.parametrize("op", [*OPS, "transpose", "reshape", "pad", *ELEMENTWISE, "conv2d"])
@QUICK
@given(data=st.data())
def test_the_kernel_agrees_element_by_element(op, data):
    graph = data.draw(valid_graphs(op))
    (step,), inputs = graph.steps, probes(graph)
    for x in (inputs[0].make(), inputs[-1].make()):
        expected = by_element(step, x)
        assert identical(expected, evaluate(graph, x))
        assert identical(expected, gather(step, x))
        assert identical(expected, reference(op, x, quant=step.quant, **step.params))
    assert infer_shape(op, step.shape, **step.params) == step.out_shape == expected.shape
    assert step.out_dtype == expected.dtype.name


@pytest.mark.parametrize("op", OPS)
@QUICK
@given(data=st.data())
def test_the_validity_rules_agree(op, data):
    graph = data.draw(nudged_graphs(op))
    (step,) = graph.steps
    broken = broken_rules(step)
    assert graph.valid == (not broken)
    if broken:
        assert graph.violation().rule in broken
        with pytest.raises(ValueError, match=r"\w"):
            infer_shape(op, step.shape, **step.params)
        with pytest.raises(ValueError, match=r"\w"):
            reference(op, np.zeros(step.shape, np.float32), **step.params)


def test_quantize_rounds_ties_to_even_and_saturates():
    x = np.arange(-70, 70, 0.25, dtype=np.float32)
    params = {"scale": 0.5, "zero_point": 3, "dtype": "int8"}
    (step,) = build_graph(x.shape, "float32", None, [("quantize", params)]).steps
    assert identical(by_element(step, x), reference("quantize", x, **params))


def test_the_width_does_not_come_from_the_height():
    assert infer_shape("depth_to_space", [1, 4, 2, 3], block_size=2) == (1, 1, 4, 6)


def test_an_unknown_mode_is_not_taken_for_crd():
    with pytest.raises(ValueError, match="mode"):
        reference("depth_to_space", np.zeros((1, 4, 1, 1)), block_size=2, mode="RCD")


def test_values_do_not_pass_through_float():
    x = np.array([2**63 - 1, 2**53 + 1])
    y = reference("dilate", x, strides=[2], dilation_value=2**62 + 1)
    assert y.tolist() == [2**63 - 1, 2**62 + 1, 2**53 + 1]


@pytest.mark.parametrize(
    ("op", "shape", "params", "flat"),
    [
        ("depth_to_space", (1, 8, 1, 1), {"block_size": 2}, [0, 2, 4, 6, 1, 3, 5, 7]),
        ("depth_to_space", (1, 8, 1, 1), {"block_size": 2, "mode": "CRD"}, list(range(8))),
        ("space_to_depth", (1, 2, 2, 2), {"block_size": 2}, [0, 4, 1, 5, 2, 6, 3, 7]),
        ("space_to_batch", (2, 2, 2, 1), {"block_shape": [2, 2]}, [0, 4, 1, 5, 2, 6, 3, 7]),
        ("batch_to_space", (2, 2), {"block_shape": [2], "crops": [[1, 0]]}, [2, 1, 3]),
        ("pixel_shuffle", (4, 1, 2), {"upscale_factor": 2}, [0, 2, 1, 3, 4, 6, 5, 7]),
        ("pixel_unshuffle", (1, 2, 4), {"downscale_factor": 2}, [0, 2, 1, 3, 4, 6, 5, 7]),
        ("channel_shuffle", (1, 6, 1), {"groups": 2}, [0, 3, 1, 4, 2, 5]),
        ("dilate", (3,), {"strides": [2], "dilation_value": 9}, [0, 9, 1, 9, 2]),
    ],
)
def test_worked_examples(op, shape, params, flat):
    x = np.arange(np.prod(shape)).reshape(shape)
    assert reference(op, x, **params).ravel().tolist() == flat
