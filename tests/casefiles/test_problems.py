"""A wrong file gets every problem, each with its line; a file past a limit is refused."""

import contextlib

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from support.yaml_files import load, problems

from opconform import InputError
from opconform.harness.casefiles import reader
from opconform.harness.casefiles.fields import CASE_KEYS
from opconform.harness.operators import OPERATORS
from opconform.suites import load_cases

D2S = "op: depth_to_space, shape: [1, 4, 1, 1], block_size: 2"
DILATE = "op: dilate, shape: [2], strides: [2]"


def test_every_problem_comes_at_once_in_order(tmp_path):
    found = problems(
        tmp_path,
        """\
        cases:
          - name: a
            op: depth_to_space
            shape: [1, 4, 1, 1]
            blok_size: 2
            mode: CRDD
            dtype: flaot32
          - name: b
            op: depth_to_space
            shape: [1, 6, 1, 1]
            block_size: 2
            blocksize: 2
          - shape: [1]
            steps:
              - op: dilate
              - op: relu
                mode: DCR
        """,
    )
    assert found == [
        "5: unknown key 'blok_size'; did you mean 'block_size'?",
        "6: mode: unknown mode 'CRDD'; did you mean 'CRD'?",
        "7: dtype: unknown dtype 'flaot32'; did you mean 'float32'?",
        "8: b: invalid depth_to_space: 6 channels do not divide into blocks of 4; "
        "correct it, or add `expect: reject`",
        "12: repeated key 'block_size', first given on line 11; keep one",
        "13: a case needs a `name`",
        "15: this case: strides: dilate needs this parameter",
        "17: this case: mode: relu has no such parameter; choose from none",
    ]


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        (f"{D2S}, expect: reject", "the case is valid"),
        (f"{D2S}, expect: rejcet", "did you mean 'reject'"),
        (f"{D2S}, mode: XYZ, expect: reject", "unknown mode 'XYZ'"),
        (f"{D2S}, groups: 2", "groups: depth_to_space has no such parameter"),
        (f"{D2S}, quant: {{scale: 1}}", "a quantised dtype is one of"),
        (f"{D2S}, dtype: int8, quant: {{scale: 1, zero_point: 128}}", "int8 cannot hold 128"),
        (f"{D2S}, dtype: int8, quant: {{scale: 1, zero_piont: 1}}", "did you mean 'zero_point'"),
        (f"{D2S}, dtype: int8, quant: {{scale: 0}}", "expected a positive number"),
        (f"{D2S}, input: [1, 2, 3]", "has 3 values, but its shape [1, 4, 1, 1] holds 4"),
        (f"{D2S}, input: [[1, 2], [3, 4]]", "is nested as [2, 2]"),
        (f"{D2S}, input: [[1, 2], 3, 4]", "differ in length or depth"),
        (f"{D2S}, input: [1, 2, 3, 256], dtype: uint8", "uint8 cannot hold 256"),
        (f"{D2S}, output: [1, 2, 3, 4]", "needs an `input`"),
        (
            f"{D2S}, input: [1, 2, 3, 4], output: [1, 3, 2, 4]",
            "2 of 4 elements; at [0, 0, 0, 1] the file has 3.0 and the reference 2.0",
        ),
        (f"{D2S}, steps: [{{op: depth_to_space}}]", "give `op` or `steps`, not both"),
        (f"{D2S}, matrix: {{block_size: [1]}}", "is in the matrix and also on line 1"),
        (f"{D2S}, matrix: {{mode: DCR}}", "needs a list of values"),
        (f"{D2S}, matrix: {{mode: []}}", "not an empty one"),
        (f"{D2S}, matrix: {{mode: [DCR, dcr]}}", "has mode=DCR twice"),
        (f"{D2S}, matrix: {{mdoe: [DCR]}}", "did you mean 'mode'"),
        (f"{D2S}, matrix: {{groups: [1, 2]}}", "groups: depth_to_space has no such parameter"),
        (f"{D2S}, matrix: {{mode: [DCR], include: []}}", "cannot hold 'include'"),
        (f"{D2S}, matrix: {{mode: [DCR], exclude: [{{mode: CRD}}]}}", "has no mode=CRD"),
        (f"{D2S}, matrix: {{mode: [DCR], exclude: [{{dtype: bool}}]}}", "has no key 'dtype'"),
        (f"{D2S}, matrix: {{mode: [DCR], exclude: [{{mode: DCR}}]}}", "leaves no combination"),
        ("op: depth_to_space, shape: [1, 4, 1, 1], matrix: {blok_size: [2]}", "did you mean"),
        (
            "op: depth_to_space, shape: [1, 4, 1, 1], matrix: {block_size: [2, 3, 4, 5]}",
            "a[block_size=3]: invalid depth_to_space",
        ),
        (f"{DILATE}, dtype: uint8, dilation_value: -1", "uint8 cannot hold -1"),
        (f"{DILATE}, layout: NHWC", "layout: dilate has no such parameter"),
        ("op: dilate, shape: {W: 2, C: 2}, strides: [1, 2]", "order of these axes is ambiguous"),
        ("op: dilate, shape: {X: 2}, strides: [2]", "unknown axis 'X'"),
        ("op: dilate, shape: [-2], strides: [2]", "may not be negative"),
        ("op: dilate, strides: [2]", "shape: is missing"),
        ("shape: [2]", "give `op` or `steps`"),
        ("op: reshape, shape: [2]", "write it under `steps`"),
        ("shape: [2], steps: []", "expected a list of steps"),
        ("shape: [2], mode: CRD, steps: [{op: relu}]", "no step takes it"),
        ("op: dilate, shape: [2], strides:2", "with a space after the colon"),
        ("op: quantize, scale: 1, shape: [1], input: [2.5]", "brings 2.5 to quantize"),
        ("op: relu, shape: [1], input: [.nan]", "brings nan to relu"),
        (
            "op: conv2d, kernel_shape: [1, 2], shape: [1, 1, 1, 2], input: [1, 0.1]",
            "brings 0.1 to conv2d",
        ),
        ("op: dilate, shape: [99999, 99999], strides: [1, 1]", "the input would take"),
        ("op: dilate, shape: [2], strides: [9999999999]", "dilate's output would take"),
    ],
)
def test_one_mistake_gets_one_message(tmp_path, keys, cause):
    [problem] = problems(tmp_path, f"cases: [{{name: a, {keys}}}]")
    assert problem.startswith("1: ")
    assert cause in problem


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "1: holds no cases"),
        ("cases: []", "1: holds no cases"),
        ("- name: a", "1: expected a mapping with a `cases` list"),
        ("op: dilate", "1: has no `cases` list"),
        ("casse: []", "1: unknown key 'casse'; did you mean 'cases'?"),
        ("cases:\n  name: a", "1: cases: expected a list"),
        ("cases:\n  - a", "2: expected a case"),
        ("cases: [\n", "2: not valid YAML"),
        ("cases: &a [*a]", "1: the alias *a needs a finished anchor"),
        ("[a]: b", "1: a key must be text"),
        (f"mode: CRD\ncases: [{{name: a, {DILATE}}}]", "1: mode: no case takes this default"),
        (f"common: {{a: b}}\ncases: [{{name: a, {DILATE}}}]", "1: unknown key 'common'; write"),
        (f"cases: [{{name: a, <<: b, {DILATE}}}]", "1: << takes a mapping"),
        (f'cases: [{{name: "\\e[2J", {DILATE}}}]', "1: name: must be one line of printable text"),
        (f"cases:\n- {{name: a, {DILATE}}}\n- {{name: a, {DILATE}}}", "3: the id f/a is repeated"),
    ],
)
def test_a_mistake_in_the_outline(tmp_path, text, cause):
    [problem] = problems(tmp_path, text)
    assert problem.startswith(cause)


def test_problems_of_several_files_come_together(tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.yaml").write_text("cases: 3")
    with pytest.raises(InputError) as raised:
        load_cases([tmp_path])
    assert len(raised.value.problems) == 2


def test_file_size_is_limited(tmp_path):
    with (path := tmp_path / "big.yaml").open("wb") as file:
        file.truncate(reader.MAX_FILE_BYTES + 1)
    with pytest.raises(InputError, match="limit of 64 MiB"):
        load_cases([path])


@pytest.mark.parametrize(
    "text",
    [
        "cases: " + "[" * 200_000,
        "- " * 200_000 + "a",
        "x-0: &a0 [1]\n" + "".join(f"x-{i}: &a{i} [*a{i - 1}]\n" for i in range(1, 5000)),
    ],
    ids=["flow", "block", "aliases"],
)
def test_nesting_is_limited(tmp_path, text):
    [problem] = problems(tmp_path, text)
    assert "depth" in problem or "deeper than the limit" in problem


def test_alias_expansion_is_limited(tmp_path):
    lines = [f"x-{i}: &a{i} [{', '.join([f'*a{i - 1}'] * 9)}]\n" for i in range(1, 20)]
    [problem] = problems(tmp_path, "x-0: &a0 [1]\n" + "".join(lines))
    assert "aliases expand past the limit" in problem


def test_matrix_size_is_limited_before_any_case_is_made(tmp_path):
    axis = list(range(1, 1001))
    matrix = f"{{block_size: {axis}, groups: {axis}, upscale_factor: {axis}}}"
    [problem] = problems(tmp_path, f"cases: [{{name: a, matrix: {matrix}}}]")
    assert "1,000,000,000 cases; the limit is 2,000,000" in problem


_KEYS = st.sampled_from([*CASE_KEYS, "exclude", "N", "C"])
_WORDS = [*OPERATORS, "NHWC", "CRD", "int8", "reject", None, 0.5, [2, 2], [1, 4, 2, 2], [[0, 1]]]
_VALUES = st.recursive(
    st.integers(-1, 4) | st.sampled_from(_WORDS),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(_KEYS, inner, max_size=3),
    max_leaves=8,
)
_CHANGES = st.dictionaries(_KEYS, _VALUES, max_size=3)


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(top=_CHANGES, own=_CHANGES, matrix=st.dictionaries(_KEYS, st.lists(_VALUES, max_size=2)))
def test_any_tree_loads_or_is_refused_as_input(tmp_path_factory, top, own, matrix):
    case = {"name": "a", "op": "depth_to_space", "shape": [1, 4, 2, 2], "block_size": 2, **own}
    text = yaml.safe_dump({**top, "cases": [case, {**case, "name": "b", "matrix": matrix}]})
    with contextlib.suppress(InputError):
        assert load(tmp_path_factory.getbasetemp(), text)
