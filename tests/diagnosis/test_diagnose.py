import json
import pickle
import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.definitions import OPS
from support.definitions_strategies import QUICK, valid_graphs

from opconform.harness.assembly import build_graph
from opconform.harness.compare import identical
from opconform.harness.diagnosis import POISON, Observation, diagnose, diagnosis_code
from opconform.harness.diagnosis.evidence import text
from opconform.harness.dtypes import numpy_dtype
from opconform.harness.indexmap import adjoint, evaluate
from opconform.harness.inputs import gradient_probes, probes
from opconform.harness.inputs.hard_values import noise
from opconform.harness.operators import Quant
from opconform.harness.outcome import Check

D2S = ("depth_to_space", {"block_size": 2})
CRD = ("depth_to_space", {"block_size": 2, "mode": "CRD"})
S2B = ("space_to_batch", {"block_shape": [2, 2], "paddings": [[1, 0], [0, 2]]})
QUANTIZE = ("quantize", {"scale": 1, "zero_point": 10})
DEQUANTIZE = ("dequantize", {"scale": 1, "zero_point": 10})


def chain(shape, *calls, dtype="float32", quant=None):
    return build_graph(shape, dtype, quant, calls)


def explain(graph, kernel, check=Check.PLACEMENT):
    """The diagnosis of a kernel, which gets the input and a copy of the right output."""
    backward = check is Check.GRADIENT
    seen = []
    for probe in gradient_probes(graph) if backward else probes(graph):
        if probe.check is check:
            x = probe.make()
            y = adjoint(graph, x) if backward else evaluate(graph, x)
            seen.append(Observation(x, y, kernel(x, y.copy())))
    return diagnose(graph, check, seen)


def running(graph):
    return lambda x, y: evaluate(graph, x)


def swapping(first, second):
    def kernel(x, y):
        y.flat[[first, second]] = y.flat[[second, first]]
        return y

    return kernel


def test_the_other_mode_is_said_in_one_sentence():
    found = explain(chain((1, 8, 2, 3), CRD), running(chain((1, 8, 2, 3), D2S)))
    assert found[:2] == ("wrong_mode", "computed DCR, asked for CRD")


def test_a_cause_that_fits_all_but_two_elements_is_not_claimed():
    other = running(chain((1, 8, 2, 3), D2S))
    found = explain(chain((1, 8, 2, 3), CRD), lambda x, y: swapping(7, 9)(x, other(x, y)))
    assert found.code == "unexplained"


def test_a_cause_that_fits_only_one_observation_is_not_claimed():
    graph, other = (chain((1, 8, 6, 7), call, dtype="int8") for call in (CRD, D2S))
    answers = iter([other, graph])
    assert explain(graph, lambda x, y: evaluate(next(answers), x)).code == "unexplained"


def test_a_second_cause_that_fits_is_mentioned():
    call = ("space_to_depth", {"block_size": 2})
    found = explain(chain((1, 2, 2, 2), call), lambda x, y: x.reshape(y.shape))
    assert found.sentence == "computed CRD, asked for DCR (here the other layout gives the same)"


@pytest.mark.parametrize("dtype", ["float32", "int8", "bool", "bfloat16", "complex64"])
def test_unexplained_says_where_elements_came_from_and_belong(dtype):
    found = explain(chain((1, 8, 6, 7), D2S, dtype=dtype), swapping(1, 2))
    assert found.sentence.startswith(
        "2 of 336 elements differ: output[0, 0, 0, 1] holds input[0, 0, 0, 1], "
        "which belongs at [0, 0, 0, 2], instead of input[0, 2, 0, 0]; output[0, 0, 0, 2] holds"
    )


def test_a_wrong_fill_is_named_beside_the_zero_point():
    graph = chain((1, 3, 4, 2), S2B, dtype="int8", quant=Quant(0.5, -3))
    found = explain(graph, running(chain((1, 3, 4, 2), S2B, dtype="int8")))
    assert found[:2] == ("wrong_fill", "the padding holds 0, not the zero point -3")


def test_one_spoilt_padding_element_is_no_wrong_fill():
    def kernel(x, y):
        y.flat[0] = 1
        return y

    found = explain(chain((1, 3, 4, 2), S2B), kernel)
    assert found.code == "unexplained"
    assert "only in the padding" in found.sentence


@pytest.mark.parametrize("dtype", ["float32", "uint8"])
def test_garbage_in_the_padding_is_no_leak(dtype):
    def kernel(x, y):
        garbage = noise(y.nbytes, "garbage").view(dtype).reshape(y.shape)
        return np.where(y == 0, garbage, y)

    assert explain(chain((1, 7, 4, 9), S2B, dtype=dtype), kernel).code == "unexplained"


def test_a_wrong_fill_is_found_behind_fake_quantisation():
    graph = chain((1, 3, 4, 2), QUANTIZE, DEQUANTIZE, S2B)
    padding = evaluate(chain((1, 3, 4, 2), S2B), np.ones((1, 3, 4, 2), np.float32)) == 0
    found = explain(graph, lambda x, y: np.where(padding, np.float32(-10), y))
    assert found[:2] == ("wrong_fill", "the padding holds -10, not 0")


def test_the_faulty_step_of_a_chain_is_named():
    conv = ("conv2d", {"kernel_shape": [1, 1], "out_channels": 8})
    found = explain(chain((1, 2, 2, 3), conv, CRD), running(chain((1, 2, 2, 3), conv, D2S)))
    assert found[:2] == ("wrong_mode", "step 2, depth_to_space, computed DCR, asked for CRD")


def test_one_fault_in_two_steps_is_found():
    found = explain(chain((1, 32, 2, 3), CRD, CRD), running(chain((1, 32, 2, 3), D2S, D2S)))
    assert found.code == "wrong_mode"


def test_a_round_trip_is_found_before_a_convolution():
    graph = chain((1, 8, 2, 3), D2S, ("conv2d", {"kernel_shape": [2, 2]}))
    x = np.arange(257, 305, dtype=np.float32).reshape(graph.shape)
    rounded = x.astype(numpy_dtype("bfloat16")).astype(np.float32)
    seen = [Observation(x, evaluate(graph, x), evaluate(graph, rounded))]
    assert "through bfloat16" in diagnose(graph, Check.PLACEMENT, seen).sentence


@pytest.mark.parametrize(
    ("dtype", "through"),
    [("int64", "int32"), ("int64", "float64"), ("float64", "float32"), ("float32", "float16")],
)
def test_precision_loss_names_the_type(dtype, through):
    with np.errstate(all="ignore"):
        graph = chain((1, 8, 4, 5), D2S, dtype=dtype)
        found = explain(graph, lambda x, y: y.astype(through).astype(dtype), Check.VALUES)
    assert found.code == "precision_loss"
    assert found.sentence.startswith(f"values passed through {through}: ")


def test_a_tail_is_measured():
    def kernel(x, y):
        y[..., 8:].view(np.uint8)[...] = POISON
        return y

    found = explain(chain((1, 8, 2, 5), D2S), kernel)
    assert found.code == "tail_wrong"
    assert "the last 2 of 10 positions along axis 3 hold our poison" in found.sentence


def test_an_unexplained_tail_or_copy_is_pointed_out():
    def kernel(x, y):
        y[..., 8:] += 1000
        return y

    graph = chain((1, 8, 2, 5), D2S)
    tail, copy = explain(graph, kernel), explain(graph, lambda x, y: x.reshape(y.shape))
    assert tail.code == copy.code == "unexplained"
    assert "namely the last 2 of 10 positions along axis 3" in tail.sentence
    assert "none has moved" in copy.sentence


def test_gradients_are_diagnosed_as_adjoints():
    graph, other = chain((1, 8, 2, 3), CRD), chain((1, 8, 2, 3), D2S)
    assert explain(graph, lambda x, y: adjoint(other, x), Check.GRADIENT).code == "wrong_mode"
    assert "upstream[" in explain(graph, swapping(0, 5), Check.GRADIENT).sentence
    crop = chain(
        (4, 2, 3, 1), ("batch_to_space", {"block_shape": [2, 2], "crops": [[1, 0], [0, 2]]})
    )
    found = explain(crop, lambda x, y: np.where(y == 0, np.float32(-1), y), Check.GRADIENT)
    assert found[:2] == ("wrong_fill", "the gradient of the cropped elements holds -1, not 0")


def test_a_wrong_shape_outranks_a_wrong_dtype():
    found = explain(chain((1, 8, 2, 3), D2S), lambda x, y: np.asarray(None))
    assert found[:2] == (
        "wrong_shape",
        "returned shape [], not [1, 2, 4, 6], and dtype object, not float32",
    )
    assert found.sample["actual"] == ["None"]


def test_the_sample_is_a_window_on_whole_rows_around_the_first_wrong_element():
    graph = chain((1, 8, 50, 5), D2S)
    sample = explain(graph, swapping(1003, 1999)).sample
    offset, expected = sample["offset"], evaluate(graph, probes(graph)[0].make()).ravel()
    assert (sample["columns"], offset % 10, sample["wrong_count"]) == (10, 0, 2)
    assert sample["wrong"] == [1003 - offset]
    assert sample["expected"] == [str(int(value)) for value in expected[offset : offset + 250]]
    assert sample["actual"][1003 - offset] == str(int(expected[1999]))


@pytest.mark.parametrize("op", [*OPS, "quantize", "dequantize", "conv2d", "pad"])
@QUICK
@given(data=st.data())
def test_any_output_gets_a_code_and_a_sample(op, data):
    graph = data.draw(valid_graphs(op))
    probe = data.draw(st.sampled_from(probes(graph)))
    x = probe.make()
    with np.errstate(all="ignore"):
        y = evaluate(graph, x)
    actual = y.copy()
    start = data.draw(st.integers(0, max(y.size - 1, 0))) * y.itemsize
    actual.reshape(-1).view(np.uint8)[start : start + data.draw(st.integers(1, 99))] ^= 1
    if identical(y, actual):
        actual = actual[..., None]
    code, sentence, sample, _ = diagnose(graph, probe.check, [Observation(x, y, actual)])
    assert code in diagnosis_code.names
    assert sentence.isprintable()
    assert json.loads(sample.as_json()) == sample == pickle.loads(pickle.dumps(sample))
    assert len(sample["expected"]) <= 256
    with np.errstate(all="ignore"):
        spelt = list(map(text, actual.flat[sample["offset"] :]))
    assert sample["actual"] == spelt[: len(sample["actual"])]


@pytest.mark.parametrize("call", [D2S, S2B], ids=lambda call: call[0])
def test_memory_stays_within_a_few_copies_of_a_large_tensor(call):
    graph = chain((1, 4 * 63 + (call is S2B), 256, 128), call, dtype="int8")
    x = probes(graph)[0].make()
    y = evaluate(graph, x)
    seen = [Observation(x, y, swapping(70001, 70002)(x, y.copy()))]
    tracemalloc.start()
    code = diagnose(graph, Check.PLACEMENT, seen).code
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert code == "unexplained"
    assert peak < 8 * y.nbytes


@pytest.mark.parametrize("swapped", [False, True])
def test_narrowing_is_told_beside_a_wrong_padding_only_if_it_fits_all_the_rest(swapped):
    graph = chain((1, 3, 4, 2), S2B, dtype="int64")
    padding = evaluate(graph, np.ones(graph.shape, np.int64)) == 0

    def kernel(x, y):
        y = y.astype(np.int32).astype(np.int64)
        y[padding] = x.flat[0] | 1
        if swapped:
            y[~padding] = y[~padding][::-1]
        return y

    found = explain(graph, kernel, Check.VALUES)
    assert found.code == "unexplained"
    told = "the padding is wrong, and elsewhere values passed through int32"
    assert found.sentence.startswith(told) != swapped


def test_int32_capped_at_its_last_float32_is_precision_loss():
    def kernel(x, y):
        return np.minimum(y.astype(np.float32), 2147483520).astype(np.int32)

    found = explain(chain((1, 8, 2, 3), D2S, dtype="int32"), kernel, Check.VALUES)
    assert found.code == "precision_loss"
    assert "through float32" in found.sentence


def test_the_lost_sign_of_a_zero_is_no_trip_through_an_integer_type():
    pad = ("pad", {"pad_width": [[0, 0], [0, 0], [0, 0], [1, 0]], "constant_values": -0.0})
    graph = chain((1, 1, 1, 1), ("conv2d", {"kernel_shape": [1, 1]}), pad)
    found = explain(graph, lambda x, y: y + np.float32(0))
    assert (found.code, found.returned["changed"]) == ("unexplained", "minus_zero_to_zero")
