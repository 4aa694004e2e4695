import pytest
from support.trials import around, case, outcomes, verdicts

ADAPTER = """\
import onnxruntime
from opconform import ModelAdapter

class Mine(ModelAdapter):
    name = "mine"
    formats = ("onnx",)

    def compile(self, model_bytes):
        session = onnxruntime.InferenceSession(model_bytes)
        names = [tensor.name for tensor in session.get_inputs()]
        return lambda arrays: session.run(None, dict(zip(names, arrays)))
"""
SHUFFLE = {"op": "pixel_shuffle", "upscale_factor": 2}
CASES = [
    case("depth_to_space", [2, 8, 3, 5], block_size=2, mode="CRD"),
    case([{"op": "conv2d", "kernel_shape": [2, 1], "out_channels": 4}, SHUFFLE], [1, 2, 3, 5]),
    case(around(SHUFFLE), [1, 8, 2, 3], dtype="int8"),
    case("pixel_shuffle", [1, 6, 2, 3], upscale_factor=2),
    case("dilate", [2], strides=[2]),
]


@pytest.mark.parametrize("options", ["", ":opset=21,shapes=dynamic", ":from=torch"])
def test_a_dozen_lines_get_builders_chains_and_routes(need, tmp_path, options):
    need("onnxruntime", *["torch"] * ("torch" in options))
    (tmp_path / "mine.py").write_text(ADAPTER)
    assert verdicts(f"{tmp_path}/mine.py{options}", CASES) == ["pass"] * 4 + ["unsupported"]


def test_a_backend_that_ignores_the_mode_is_caught(need, tmp_path):
    need("onnxruntime")
    wrong = ADAPTER.replace("Session(model_bytes", "Session(model_bytes.replace(b'CRD', b'DCR')")
    (tmp_path / "mine.py").write_text(wrong)
    crd, dcr = outcomes(
        f"{tmp_path}/mine.py", [CASES[0], case("depth_to_space", [2, 8, 3, 5], block_size=2)]
    )
    assert [finding.diagnosis for finding in crd.findings][:1] == ["wrong_mode"]
    assert dcr.status == "pass"
