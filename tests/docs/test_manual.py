"""The manual's examples work, and its generated page and links are current."""

import doctest
import os
import re
import shlex
from pathlib import Path

import pytest

import opconform
from opconform import kernels
from opconform.cli import main
from opconform.harness.target import registered_adapters

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
VARIANTS = [
    "tensorflow:mode=xla",
    "onnxruntime:from=torch",
    "onnxruntime:from=torchscript",
    "onnxruntime:from=tensorflow",
    "openvino:from=onnx",
    "openvino:from=tflite",
    "openvino:from=tensorflow",
    "openvino:from=torch",
    "tvm:api=relax",
    "tvm:from=onnx",
    "tvm:from=tflite",
    "litert:from=tensorflow",
]
SUPPORT_HEAD = """\
# Support

What each target declares for the tested releases, from `opconform targets --markdown TARGET...`.
A defect does not narrow these tables: it is a [known issue](known-issues.md).

| support | meaning |
|---|---|
| offered | The case runs. |
| `lacking` | ONNX or TFLite promises the case, and the runtime that reads it lacks it. |
| `not_offered` | The call can be made, but nothing promises that it works. |
| `inexpressible` | There is no such call, tensor or valid model: all that a table leaves out. |

The last three give the status `unsupported`, and are the values of the results' column `support`.
`opconform run --try-unsupported` runs the valid `lacking` and `not_offered` cases all the same. One
that raises stays `unsupported`, and one that passes shows that the table is wrong.

## Corners

Where a framework defines a corner in another way than the [case](cases.md#operators) does, the case
is `inexpressible` there, and its row says why. Two are common:

- A slice that goes backwards from before its axis reads the first element in ONNX, and nothing in
  Python. TensorFlow, TFLite, JAX, OpenVINO and TVM follow Python.
- A split with a size of -1 is invalid here. TensorFlow, TFLite and OpenVINO read it as the rest of
  the axis.

"""


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.S)


@pytest.mark.parametrize(
    "line",
    [
        pytest.param(line, marks=pytest.mark.nightly if "from=torch" in line else ())
        for line in "".join(blocks("adapters.md", "sh")).splitlines()
    ],
)
def test_adapter_tutorial(tmp_path, monkeypatch, need, line):
    need("onnxruntime", "torch", "onnxscript")
    monkeypatch.chdir(tmp_path)
    page = (ROOT / "docs/adapters.md").read_text()
    for name, code in re.findall(r"Save this as `(\S+)`.*?```python\n(.*?)```", page, re.S):
        Path(name).write_text(code)
    assert main([*shlex.split(line)[1:], "--out", "run"]) in (0, 1)
    frame = opconform.load_results("run")
    assert (frame.status == "pass").sum() >= 5
    assert "mismatch" not in set(frame.status)


def test_python_example(need, capsys):
    need("torch")
    exec(*blocks("running.md", "python"), {})
    assert "pass" in capsys.readouterr().out


def test_docstring_examples():
    results = doctest.testmod(kernels)
    assert results.attempted
    assert not results.failed


def test_support_page_is_current(need, capsys):
    need(*registered_adapters())
    assert main(["targets", "--markdown", *sorted([*registered_adapters(), *VARIANTS])]) == 0
    page, text = ROOT / "docs/support.md", SUPPORT_HEAD + capsys.readouterr().out.rstrip() + "\n"
    if os.environ.get("OPCONFORM_UPDATE"):
        page.write_text(text)
    assert page.read_text() == text


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    def leads_somewhere(file, anchor):
        target = page.parent / file if file else page
        return target.exists() and (not anchor or anchor in anchors(target))

    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text())
    assert [link for link in links if not leads_somewhere(*link)] == []
