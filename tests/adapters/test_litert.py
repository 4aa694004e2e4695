import pytest
from support.trials import around, case, outcomes, verdicts

D2S = {"op": "depth_to_space", "block_size": 2, "layout": "NHWC"}
S2B = {"op": "space_to_batch", "block_shape": [2, 2], "paddings": [[1, 1], [1, 1]]}
B2S = {"op": "batch_to_space", "block_shape": [2, 2]}
CONV = {"op": "conv2d", "kernel_shape": [2, 2], "layout": "NHWC"}
PAD = {"op": "pad", "pad_width": [[0, 0], [1, 0], [0, 2], [0, 0]]}
QUANT = {"scale": 0.5, "zero_point": -3}
CONVERTIBLE = [
    case([D2S], [2, 3, 5, 8]),
    case("space_to_depth", [2, 6, 9, 5], block_size=3, layout="NHWC", dtype="int64"),
    case([S2B], [2, 4, 6, 3], dtype="int8", quant=QUANT),
    case("batch_to_space", [6, 4, 5], block_shape=[3], crops=[[2, 1]]),
    case(around(S2B), [1, 2, 4, 3], dtype="int8"),
    case([S2B, CONV, B2S, {"op": "relu"}], [1, 4, 6, 2]),
    case([{**CONV, "pads": [1, 0, 0, 2], "group": 4}, D2S], [1, 3, 5, 4]),
    case([{**CONV, "pads": [0, 0, 1, 1], "strides": [1, 2], "out_channels": 4}, D2S], [1, 3, 5, 2]),
    case([{"op": "transpose"}, D2S, PAD, {"op": "reshape", "shape": [-1]}], [4, 3, 5, 2]),
    case([D2S], [1, 2, 3, 6]),
]
NATIVE = [
    case("dilate", [3, 4], strides=[2, 3], dilation_value=-7, dtype="int64"),
    case("space_to_batch", [1, 4, 3, 2], block_shape=[2], dtype="float16"),
    case("space_to_batch", [1, 2, 6, 3], block_shape=[3], layout="NCHW"),
    case(
        [D2S, {**PAD, "constant_values": 9}],
        [1, 2, 3, 4],
        dtype="uint8",
        quant={**QUANT, "zero_point": 3},
    ),
    case([D2S], [1, 64, 65, 8]),
]
# The paddings are what SAME would add, but all at the start.
LOPSIDED = case([{**S2B, "paddings": [[2, 0], [2, 0]]}, CONV, B2S], [1, 4, 4, 1])


@pytest.fixture(autouse=True)
def _installed(need):
    need("litert")


@pytest.mark.parametrize("pack", [True, False])
@pytest.mark.parametrize("shapes", ["static", "dynamic"])
@pytest.mark.parametrize("kernels", ["builtin", "reference", "xnnpack"])
def test_passes(kernels, shapes, pack):
    cases = [*CONVERTIBLE, *NATIVE, LOPSIDED]
    target = f"litert:kernels={kernels},shapes={shapes}"
    assert verdicts(target, cases, pack) == ["pass"] * len(cases)


@pytest.mark.parametrize("pack", [True, False])
def test_rows_say_which_nodes_the_delegate_took(pack):
    cases = [case([D2S], [1, 2, 3, 4]), case([D2S, S2B, CONV], [1, 2, 3, 4]), CONVERTIBLE[1]]
    assert [found.executed for found in outcomes("litert:kernels=xnnpack", cases, pack)] == [
        "DEPTH_TO_SPACE (XNNPACK)",
        "DEPTH_TO_SPACE (XNNPACK) + SPACE_TO_BATCH_ND (builtin) + CONV_2D (XNNPACK)",
        "SPACE_TO_DEPTH (builtin)",
    ]
    assert outcomes("litert", cases[:1])[0].executed == "DEPTH_TO_SPACE (builtin)"


def test_the_kernels_defects_are_found():
    found = {
        "litert-negative-paddings": case([{**S2B, "paddings": [[-1, -1], [0, 0]]}], [1, 4, 4, 1]),
        "litert-dilate-checks-first-stride-only": case("dilate", [2, 3, 4], strides=[2, 2, 0]),
        "litert-dilate-empty-size": case("dilate", [0], strides=[2]),
        "litert-dilate-empty-crash": case("dilate", [0, 3, 4, 5], strides=[1, 1, 2, 2]),
        "litert-xnnpack-empty": case([D2S], [1, 0, 3, 4]),
    }
    assert verdicts("litert:kernels=xnnpack", list(found.values())) == list(found)


@pytest.mark.parametrize(
    ("shapes", "pack"),
    [("static", True), pytest.param("static", False, marks=pytest.mark.nightly), ("dynamic", True)],
)
def test_the_converter_passes(need, shapes, pack):
    need("tensorflow")
    # More than ten to a model, since the converter orders some things by their names.
    cases = CONVERTIBLE + [case([D2S], [1, 2, width, 4]) for width in range(1, 8 * pack)]
    target = f"litert:from=tensorflow,shapes={shapes}"
    assert verdicts(target, cases, pack) == ["pass"] * len(cases)


def test_the_converter_s_defects_are_found(need):
    need("tensorflow")
    found = {
        "tflite-converter-lopsided-dilated-conv": LOPSIDED,
        "tflite-converter-dilated-conv-shape": case(
            [{**S2B, "paddings": [[3, 3], [3, 3]]}, CONV, B2S], [1, 4, 4, 1]
        ),
        "tflite-converter-short-block-shape": case("space_to_batch", [1, 4, 3, 2], block_shape=[2]),
        "tflite-converter-empty-output": case([D2S], [0, 2, 3, 4]),
        "tflite-converter-empty-input-stays-float": case(
            [S2B], [1, 0, 2, 1], dtype="int8", quant=QUANT
        ),
    }
    assert verdicts("litert:from=tensorflow", list(found.values())) == list(found)
