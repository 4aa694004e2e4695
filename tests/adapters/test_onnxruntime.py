import pytest
from support.trials import around, case, outcomes, verdicts

from opconform.adapters.onnxruntime import OnnxRuntime
from opconform.harness.errors import InputError

CRD = {"op": "depth_to_space", "block_size": 2, "mode": "CRD"}
INT8_CHAIN = case(around(CRD), [1, 8, 2, 3], dtype="int8")
UNSHUFFLE = case("pixel_unshuffle", [1, 2, 2, 2], downscale_factor=2)
NEIGHBOURS = [
    {"op": "conv2d", "kernel_shape": [2, 1], "out_channels": 8, "pads": [1, 0, 1, 0]},
    CRD,
    {"op": "pad", "pad_width": [[0, 0], [0, 0], [1, 0], [0, 2]], "constant_values": 2},
    {"op": "relu"},
    {"op": "transpose", "axes": [0, 2, 3, 1]},
    {"op": "reshape", "shape": [-1, 2]},
]
CASES = [
    case([CRD], [2, 8, 3, 5]),
    case([CRD], [2, 8, 3, 5], dtype="float16"),
    case([CRD], [1, 8, 64, 65]),
    case(NEIGHBOURS, [1, 2, 3, 5]),
    case([CRD], [1, 6, 2, 3]),
]


@pytest.fixture(autouse=True)
def _installed(need):
    need("onnxruntime")


@pytest.mark.parametrize("options", ["", "optimize=off", "shapes=dynamic", "opset=11", "opset=20"])
def test_each_option_passes_packed_and_alone(options):
    cases = [*CASES, case("space_to_depth", [2, 3, 6, 9], block_size=3, dtype="float64")]
    for pack in (True, False):
        assert verdicts(f"onnxruntime:{options}", cases, pack) == ["pass"] * len(cases)


@pytest.mark.parametrize("shapes", [pytest.param("static", marks=pytest.mark.nightly), "dynamic"])
def test_the_route_from_torch_passes(need, shapes):
    need("torch")
    cases = [*CASES, UNSHUFFLE, case("channel_shuffle", [2, 6, 5], groups=2)]
    assert verdicts(f"onnxruntime:from=torch,shapes={shapes}", cases) == ["pass"] * len(cases)


def test_a_row_says_what_really_ran():
    plain, half = outcomes("onnxruntime", CASES[:2])
    assert (plain.api, plain.executed) == ("DepthToSpace (opset 13)", "CPUExecutionProvider")
    assert half.executed == "CPUExecutionProvider: Cast + DepthToSpace + Cast"
    (unoptimised,) = outcomes("onnxruntime:optimize=off", [INT8_CHAIN])
    assert unoptimised.executed.endswith("DequantizeLinear + DepthToSpace + QuantizeLinear")


def test_the_declared_dtypes_are_those_of_the_kernel_registry():
    from onnxruntime.capi.onnxruntime_pybind11_state import get_all_opkernel_def

    spelt = {"float": "float32", "double": "float64"}
    dtypes = ["float32", "float64", "int8", "uint8", "int16", "int32", "int64", "bool"]
    for op, op_type in [("depth_to_space", "DepthToSpace"), ("space_to_depth", "SpaceToDepth")]:
        registered = {
            spelt.get(name[7:-1], name[7:-1])
            for kernel in get_all_opkernel_def()
            if (kernel.op_name, kernel.provider) == (op_type, "CPUExecutionProvider")
            and kernel.version_range[0] == 13
            for name in kernel.type_constraints["T"]
        }
        found = verdicts(
            "onnxruntime", [case(op, [1, 4, 2, 2], block_size=2, dtype=d) for d in dtypes]
        )
        assert found == ["pass" if d in registered else "unsupported" for d in dtypes]


@pytest.mark.parametrize("provider", ["NoSuchExecutionProvider", "cuda"])
def test_an_absent_provider_is_an_error(provider):
    with pytest.raises(InputError, match=f"no provider '{provider}'"):
        OnnxRuntime(device=provider).start()


def test_a_provider_that_would_leave_the_work_to_the_cpu_is_an_error():
    import onnxruntime

    # It is in the Linux and Windows wheels, and takes no ONNX operator.
    if "AzureExecutionProvider" not in onnxruntime.get_available_providers():
        pytest.skip("this build has no such provider")
    with pytest.raises(InputError, match="cannot take even a Relu"):
        OnnxRuntime(device="AzureExecutionProvider").start()


@pytest.mark.nightly
@pytest.mark.parametrize(
    ("target", "item", "verdict"),
    [
        ("onnxruntime==1.17.3", INT8_CHAIN, "pass"),
        ("onnxruntime==1.20.1", INT8_CHAIN, "pass"),
        ("onnxruntime==1.21.0", INT8_CHAIN, "onnxruntime-int8-depth-to-space-rewrite"),
        ("onnxruntime==1.21.0:optimize=off", INT8_CHAIN, "pass"),
        ("onnxruntime==1.27.0", INT8_CHAIN, "onnxruntime-int8-depth-to-space-rewrite"),
        ("onnxruntime==1.28.0", INT8_CHAIN, "pass"),
        ("onnxruntime:from=torch,with=onnxscript==0.7.0", UNSHUFFLE, "onnxscript-unshuffle-dcr"),
        ("onnxruntime:from=torch,with=onnxscript==0.7.1", UNSHUFFLE, "pass"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_defects_show_on_the_bad_releases_only(need, target, item, verdict):
    need("index")
    assert verdicts(target, [item]) == [verdict]
