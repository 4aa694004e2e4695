"""What the generated inputs promise."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from opconform.harness.assembly import build_graph
from opconform.harness.case import from_definition
from opconform.harness.dtypes import DTYPES, numpy_dtype
from opconform.harness.errors import FieldError
from opconform.harness.indexmap import evaluate, source_map
from opconform.harness.inputs import probes
from opconform.harness.inputs.hard_values import essentials
from opconform.harness.inputs.tracers import decode
from opconform.harness.outcome import Check

D2S = {"op": "depth_to_space", "block_size": 2}
CONV = {"op": "conv2d", "kernel_shape": [2, 2]}


def graph_of(**spelt):
    return from_definition("", spelt).graph


def made(graph, check):
    return [probe.make() for probe in probes(graph) if probe.check is check]


def bit_patterns(arrays):
    return {element.tobytes() for array in arrays for element in array.ravel()}


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    dtype=st.sampled_from(list(DTYPES)),
    size=st.integers(1, 700) | st.sampled_from([255, 256, 65535, 65536, 70001]),
    fill=st.sampled_from([0, 1]),
)
def test_tracers_name_every_position_and_never_only_the_fill(dtype, size, fill):
    graph = graph_of(op="dilate", shape=[size], strides=[2], dilation_value=fill, dtype=dtype)
    planes = made(graph, Check.PLACEMENT)
    assert all(plane.dtype == numpy_dtype(dtype) for plane in planes)
    assert np.array_equal(decode(graph, [evaluate(graph, x) for x in planes]), source_map(graph))
    assert not np.all([plane.astype(complex) == fill for plane in planes], axis=0).any()


def test_float32_tracers_stay_distinct_past_its_whole_numbers():
    (plane,) = made(graph_of(op="dilate", shape=[2**24 + 9], strides=[1]), Check.PLACEMENT)
    assert (plane[1:] > plane[:-1]).all()


@pytest.mark.parametrize("dtype", list(DTYPES))
@pytest.mark.parametrize("crops", [[[0, 0]], [[5, 2]]])
def test_every_hard_value_reaches_even_an_output_of_one_element(dtype, crops):
    graph = graph_of(op="batch_to_space", shape=[2, 4], block_shape=[2], crops=crops, dtype=dtype)
    outputs = [evaluate(graph, x) for x in made(graph, Check.VALUES)]
    assert bit_patterns([essentials(dtype)]) <= bit_patterns(outputs)


def test_hard_floats_are_the_awkward_ones():
    values = essentials("float32")
    info = np.finfo("float32")
    wanted = [-0.0, np.inf, -np.inf, info.max, info.min, info.smallest_subnormal, 2 - info.eps]
    assert bit_patterns([np.array(wanted, "float32")]) <= bit_patterns([values])
    assert np.isnan(values).any()


@pytest.mark.parametrize("scale", [0.5, 0.1, 3])
def test_no_input_of_a_quantize_is_near_a_tie(scale):
    steps = [{"op": "quantize", "scale": scale, "zero_point": -3, "dtype": "int8"}, D2S]
    graph = graph_of(shape=[1, 4, 9, 11], steps=steps)
    for probe in probes(graph):
        assert (np.abs(probe.make().astype(float) / scale % 1 - 0.5) > 0.1).all()
    outputs = np.stack([evaluate(graph, x).ravel() for x in made(graph, Check.PLACEMENT)])
    assert np.unique(outputs, axis=1).shape[1] == 4 * 9 * 11


def test_tracers_survive_a_relu_and_the_values_exercise_it():
    steps = [{"op": "dequantize", "scale": 0.25, "zero_point": 100}, {"op": "relu"}, D2S]
    graph = graph_of(shape=[1, 4, 5, 7], dtype="int8", steps=steps)
    outputs = np.stack([evaluate(graph, x).ravel() for x in made(graph, Check.PLACEMENT)])
    assert np.unique(outputs, axis=1).shape[1] == 4 * 5 * 7
    assert (made(graph, Check.VALUES)[0] < 100).any()


@pytest.mark.parametrize(
    ("dtype", "steps", "words"),
    [
        ("int8", [{"op": "dequantize", "scale": 0.1}, D2S], "power of two"),
        ("float32", [CONV, {"op": "quantize", "scale": 2}], "rounding ties"),
        ("float32", [CONV | {"out_channels": 2**14}, CONV], "too large"),
        (
            "float32",
            [
                {"op": "dilate", "strides": [1, 1, 2, 2], "dilation_value": 0.5},
                {"op": "quantize", "scale": 1},
            ],
            "rounding tie",
        ),
    ],
)
def test_chain_with_no_exact_answer_is_refused(dtype, steps, words):
    with pytest.raises(FieldError, match=words):
        graph_of(shape=[1, 4, 3, 3], dtype=dtype, steps=steps)


@pytest.mark.parametrize(("fill", "is_open"), [(-0.0, True), (float("nan"), True), (0.0, False)])
def test_a_relu_of_an_odd_fill_has_no_one_answer(fill, is_open):
    pad, relu = ("pad", {"pad_width": [[1, 0]], "constant_values": fill}), ("relu", {})
    assert bool(build_graph((3,), "float32", None, [pad, relu]).left_open()) == is_open
    assert not build_graph((3,), "float32", None, [relu, pad]).left_open()
