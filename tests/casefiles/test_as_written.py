"""Files as people write them mean the same as a clean one."""

import pytest
from support.yaml_files import load, problems, write

from opconform.suites import load_cases

CLEAN = """\
cases:
  - name: one
    op: depth_to_space
    shape: [1, 2, 3, 36]
    dtype: float16
    layout: NHWC
    block_size: 2
    matrix:
      mode: [DCR, CRD]
  - name: two
    op: dilate
    shape: [3]
    strides: [2]
    dilation_value: 0.001
"""
MERGED = """\
x-base: &base {op: depth_to_space, blocksize: 3, dtype: float16}
.more: &more {layout: NHWC, dtype: int8, mode: CRD}
cases:
  - block_size: &two 2
    <<: [*base, *more]
    name: one
    shape: [1, *two, 3, 36]
    matrix: {mode: [DCR, CRD]}
  - {name: two, op: dilate, shape: [3], strides: [*two], dilation_value: 0.001}
"""
FORMS = {
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "CRLF": CLEAN.replace("\n", "\r\n").encode(),
    "several documents": "---\n"
    + CLEAN.replace("  - name: two", "...\n---\n# none\n---\ncases:\n  - name: two"),
    "anchors and merge keys": MERGED,
    "comments": "# top\n" + CLEAN.replace("\n", "  # why: [\n"),
    "letter case": CLEAN.replace("DCR", "dcr").replace("NHWC", "Nhwc").replace("float", "FLOAT"),
    "quoted numbers": CLEAN.replace("2\n", "'2'\n").replace("36", '"36"'),
    "whole floats": CLEAN.replace("36", "36.0"),
    "exponent": CLEAN.replace("0.001", "1e-3"),
    "standard tags": CLEAN.replace("0.001", "!!float 0.001").replace("two", "!!str two"),
    "null for a default": CLEAN + "    out_dtype: None\n    quant: ~\n",
    "DepthToSpace": CLEAN.replace("depth_to_space", "DepthToSpace"),
    "blocksize": CLEAN.replace("block_size", "blocksize"),
    "blocks_first": CLEAN.replace("DCR", "blocks_first").replace("CRD", "depth_first"),
    "channels_last": CLEAN.replace("layout: NHWC", "data_format: channels_last"),
    "fp16": CLEAN.replace("float16", "fp16"),
}


@pytest.mark.parametrize("form", FORMS)
def test_it_loads_as_the_clean_file_does(tmp_path, form):
    clean = load(tmp_path, CLEAN)
    assert len(clean) == 3
    assert load(tmp_path, FORMS[form]) == clean


@pytest.mark.parametrize(
    "name", ["no", "010", "2024-01-01", "null", "1.10", "1e3", "12", "=1+1", "深度", "می‌رود", "<b>"]
)
def test_a_name_stays_text(tmp_path, name):
    assert load(tmp_path, CLEAN.replace("two", name))[-1].id == f"f/{name}"


def test_paths_in_other_scripts_and_yml(tmp_path):
    write(tmp_path, CLEAN, "случаи/形 状.yml")
    assert load_cases([tmp_path])[-1].id == "形 状/two"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("float16", "float", "5: dtype: dtype 'float' is ambiguous: NumPy means float64"),
        ("block_size: 2", "block_size: 010", "7: block_size: 010 is ambiguous"),
        ("0.001", "0,001", "14: dilation_value: expected a number, not '0,001'"),
        ("[1, 2, 3, 36]", "(1, 2, 3, 36)", "4: shape: expected a list such as"),
        ("layout: NHWC", "layout:", "6: layout: has no value"),
        ("op: dilate", "op:\N{NO-BREAK SPACE}dilate", "line 11 has a no-break space"),
        ("    op: dilate", "\top: dilate", "indent with spaces"),
    ],
)
def test_what_is_ambiguous_gets_its_cause(tmp_path, old, new, cause):
    [problem] = problems(tmp_path, CLEAN.replace(old, new))
    assert cause in problem


def test_another_encoding_is_named_with_its_line(tmp_path):
    [problem] = problems(tmp_path, CLEAN.replace("two", "größe").encode("latin-1"))
    assert problem.startswith("10: ")
    assert "UTF-8" in problem


def test_a_file_never_runs_code(tmp_path):
    made = tmp_path / "made"
    text = CLEAN.replace("two", f"!!python/object/apply:os.mkdir ['{made}']")
    [problem] = problems(tmp_path, text)
    assert problem.startswith("10: the tag !!python/object/apply:os.mkdir is not allowed")
    assert not made.exists()
