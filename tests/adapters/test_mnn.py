import pytest
from support.trials import case, outcomes, verdicts

LOWEST, HIGHEST = -(2**63), 2**63 - 1
CASES = [
    case("depth_to_space", [2, 8, 3, 5], block_size=2, mode="CRD"),
    case("tile", [2, 3], reps=[2, 2], dtype="int8"),
    case("gather", [3, 5], indices=[2, 0], dtype="uint8"),
    case("split", [2, 6], sizes=[2, 4], axis=1, dtype="int32"),
    case("tile", [0, 3], reps=[2, 2]),
    case([{"op": "conv2d", "kernel_shape": [2, 2], "out_channels": 3}], [1, 2, 4, 5]),
]


@pytest.fixture(autouse=True)
def _installed(need):
    need("mnn")


@pytest.mark.parametrize("target", ["mnn", "mnn:shapes=dynamic"])
def test_each_dtype_and_layout_crosses(target):
    assert verdicts(target, CASES) == ["pass"] * len(CASES)


def test_a_convolution_large_enough_for_winograd_is_exact():
    step = {"op": "conv2d", "kernel_shape": [3, 3], "out_channels": 12}
    assert verdicts("mnn", [case([step], [2, 12, 14, 15])]) == ["pass"]


def test_run_time_parameters_are_int32_or_unsupported():
    whole = case("slice", [5], starts=[1], ends=[HIGHEST])
    assert verdicts("mnn:params=runtime", [*CASES[1:4], whole]) == ["pass"] * 3 + ["unsupported"]


def test_a_dtype_that_the_converter_narrows_is_not_cast_for_it():
    (outcome,) = outcomes("mnn", [case("tile", [2], reps=[2], dtype="int64")])
    assert (outcome.status, outcome.detail) == ("unsupported", "MNN has no tensors of int64")


def test_a_silent_failure_is_an_error_in_mnns_words():
    (outcome,) = outcomes("mnn", [case([{"op": "reshape", "shape": [3, 4, 0]}], [0, 3, 4])])
    assert outcome.status == "error"
    assert "Reshape error" in outcome.detail


def test_heap_damage_is_laid_on_the_slice_that_does_it():
    backward = case("slice", [3, 4, 5, 6], starts=[HIGHEST], ends=[LOWEST], strides=[-1])
    found = verdicts("mnn", [CASES[0], backward, *CASES[1:]])
    assert found == ["pass", "mnn-backward-slice-overruns"] + ["pass"] * (len(CASES) - 1)


def test_the_converter_leaves_nothing_in_the_current_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert verdicts("mnn", CASES[-1:]) == ["pass"]
    assert not list(tmp_path.iterdir())
