import pytest
from support.trials import around, case, outcomes, verdicts

CASES = [
    case("depth_to_space", [2, 8, 3, 5], block_size=2, dtype="complex64"),
    case("depth_to_space", [2, 8, 3, 5], block_size=2, mode="CRD", dtype="bfloat16"),
    case("space_to_depth", [0, 3, 6, 9], block_size=3, dtype="int64"),
    case("pixel_unshuffle", [2, 3, 4, 6], downscale_factor=2),
    case(around({"op": "space_to_depth", "block_size": 2}), [1, 3, 2, 4], dtype="int8"),
    case("depth_to_space", [1, 4, 2, 3], block_size=0),
    case("depth_to_space", [4, 2], block_size=2),
]


@pytest.fixture(autouse=True)
def _installed(need):
    need("onnx")


@pytest.mark.parametrize("pack", [True, False])
@pytest.mark.parametrize("target", ["onnx", "onnx:opset=28"])
def test_the_evaluator_and_inference_pass(target, pack):
    assert verdicts(target, CASES, pack) == ["pass"] * len(CASES)


def test_inference_accepts_what_the_evaluator_refuses():
    indivisible = case("depth_to_space", [1, 6, 2, 2], block_size=2)
    (outcome,) = outcomes("onnx", [indivisible])
    assert [(f.check, f.status) for f in outcome.findings] == [("inference", "accepted_invalid")]
    assert verdicts("onnx", [indivisible]) == ["onnx-inference-floors-depth-to-space"]


def test_an_opset_that_onnx_does_not_have_yet_is_unsupported():
    (outcome,) = outcomes("onnx:opset=99", CASES[:1])
    assert outcome.status == "unsupported"
    assert "not 99" in outcome.detail
