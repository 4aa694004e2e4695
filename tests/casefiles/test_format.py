"""What a right case file means."""

import subprocess
import sys

import numpy as np
import pytest
from support.yaml_files import load, write

from opconform import InputError
from opconform.harness.case import literal_input
from opconform.suites import load_cases

D2S = "op: depth_to_space\nshape: [1, 36, 2, 3]\nblock_size: 2\n"


def ids(cases):
    return [case.id for case in cases]


def test_a_default_reaches_only_the_cases_and_steps_that_take_it(tmp_path):
    plain, shuffle, quantised, chain = load(
        tmp_path,
        """
        op: depth_to_space
        shape: [1, 4, 4, 4]
        block_size: 2
        mode: CRD
        quant: {scale: 0.5, zero_point: 3}
        cases:
          - {name: plain}
          - {name: shuffle, op: pixel_shuffle, upscale_factor: 2}
          - {name: quantised, dtype: int8, mode: DCR}
          - name: chain
            layout: NHWC
            steps:
              - {op: depth_to_space}
              - {op: reshape, shape: [1, 1, 8, 8]}
              - {op: space_to_depth, block_size: 4, layout: NCHW}
        """,
    )
    assert plain.graph.steps[0].params == {"block_size": 2, "mode": "CRD", "layout": "NCHW"}
    assert (plain.graph.dtype, plain.graph.quant) == ("float32", None)
    assert shuffle.graph.steps[0].params == {"upscale_factor": 2}
    assert (quantised.graph.quant, quantised.graph.steps[0].params["mode"]) == ((0.5, 3), "DCR")
    assert [step.params for step in chain.graph.steps] == [
        {"block_size": 2, "mode": "CRD", "layout": "NHWC"},
        {"shape": [1, 1, 8, 8]},
        {"block_size": 4, "mode": "CRD", "layout": "NCHW"},
    ]


@pytest.mark.parametrize(
    ("keys", "shape"),
    [
        ("op: depth_to_space, block_size: 2", (2, 12, 5, 7)),
        ("op: depth_to_space, block_size: 2, layout: NHWC", (2, 5, 7, 12)),
        ("op: space_to_batch, block_shape: [5, 7]", (2, 5, 7, 12)),
        ("op: space_to_batch, block_shape: [5, 7], layout: NCHW", (2, 12, 5, 7)),
        ("op: pixel_shuffle, upscale_factor: 2", (2, 12, 5, 7)),
        ("op: dilate, strides: [1, 2, 2, 1], layout: NHWC", (2, 5, 7, 12)),
        ("steps: [{op: relu}, {op: space_to_batch, block_shape: [5]}]", (2, 5, 7, 12)),
        ("layout: NHWC, steps: [{op: transpose}, {op: channel_shuffle, groups: 1}]", (2, 5, 7, 12)),
    ],
)
def test_named_axes_follow_the_layout(tmp_path, keys, shape):
    [case] = load(tmp_path, f"cases: [{{name: a, shape: {{W: 7, N: 2, C: 12, H: 5}}, {keys}}}]")
    assert case.graph.shape == shape


def test_matrix_ids_have_sorted_keys_and_leave_out_exclusions(tmp_path):
    cases = load(
        tmp_path,
        """
        cases:
          - name: sweep
            op: depth_to_space
            shape: {N: 2, C: 36, H: 5, W: 7}
            matrix:
              layout: [NCHW, channels_last]
              block_size: [2, "3"]
              exclude:
                - {layout: nhwc, block_size: 3}
        """,
    )
    assert ids(cases) == [
        "f/sweep[block_size=2,layout=NCHW]",
        "f/sweep[block_size=2,layout=NHWC]",
        "f/sweep[block_size=3,layout=NCHW]",
    ]
    assert [case.graph.out_shape for case in cases] == [
        (2, 9, 10, 14),
        (2, 10, 14, 9),
        (2, 4, 15, 21),
    ]


def test_a_matrix_ranges_over_any_key_and_ids_have_no_spaces(tmp_path):
    cases = load(
        tmp_path,
        """
        cases:
          - name: a
            dtype: int8
            matrix:
              shape: [[1, 4, 2, 2], {W: 2, H: 2, C: 4}]
              quant: [null, {zero_point: 1, scale: 0.1}]
              steps: [[{op: transpose}, {op: dilate, strides: [1, 1, 2]}]]
              exclude: [{shape: [1, 4, 2, 2]}]
            layout: NCHW
        """,
    )
    steps = "steps=transpose()+dilate(strides=[1,1,2])"
    assert ids(cases) == [
        f"f/a[quant=null,shape={{C:4,H:2,W:2}},{steps}]",
        f"f/a[quant={{scale:0.1,zero_point:1}},shape={{C:4,H:2,W:2}},{steps}]",
    ]


def test_a_matrix_key_is_no_axis_for_an_operator_that_does_not_take_it(tmp_path):
    cases = load(
        tmp_path,
        """
        cases:
          - name: a
            shape: [1, 4, 2, 2]
            block_size: 2
            upscale_factor: 2
            matrix: {op: [depth_to_space, pixel_shuffle], mode: [DCR, CRD]}
        """,
    )
    assert ids(cases) == [
        "f/a[mode=DCR,op=depth_to_space]",
        "f/a[op=pixel_shuffle]",
        "f/a[mode=CRD,op=depth_to_space]",
    ]


def test_an_id_never_names_a_value_that_every_step_overrides(tmp_path):
    step = "{op: depth_to_space, mode: CRD}"
    text = f"{D2S}matrix: {{mode: [DCR, CRD]}}\ncases: [{{name: a, steps: [{step}]}}, {{name: b}}]"
    assert ids(load(tmp_path, text)) == ["f/a", "f/b[mode=DCR]", "f/b[mode=CRD]"]


def test_a_default_matrix_gives_way_to_a_case(tmp_path):
    text = f"""{D2S}matrix:
  mode: [DCR, CRD]
  dtype: [int8, bool]
  exclude: [{{mode: CRD, dtype: bool}}]
cases:
  - {{name: all}}
  - {{name: crd, mode: CRD}}
  - {{name: own, matrix: {{block_size: [3]}}}}
"""
    assert ids(load(tmp_path, text)) == [
        "f/all[dtype=int8,mode=DCR]",
        "f/all[dtype=int8,mode=CRD]",
        "f/all[dtype=bool,mode=DCR]",
        "f/crd[dtype=int8]",
        "f/own[block_size=3]",
    ]


@pytest.mark.parametrize("given", ["[1, -0.0, .nan, 1e-3]", "[[[[1, -0.0]], [[.nan, 1e-3]]]]"])
def test_literal_input_is_flat_or_nested(tmp_path, given):
    [case] = load(
        tmp_path,
        f"""
        cases:
          - name: a
            op: channel_shuffle
            groups: 2
            shape: [1, 2, 1, 2]
            input: {given}
            output: [1, -0.0, nan, 0.001]
        """,
    )
    assert case.literal == np.array([1, -0.0, np.nan, 1e-3], np.float32).tobytes()
    assert literal_input(case.graph, case.literal).shape == (1, 2, 1, 2)


def test_a_must_reject_case_is_an_invalid_graph(tmp_path):
    [case] = load(tmp_path, D2S + "cases: [{name: a, block_size: 5, expect: reject}]")
    assert case.graph.violation().rule == "indivisible"


@pytest.mark.parametrize(
    ("pattern", "names"),
    [
        ("[block_size=2]", ["a[block_size=2]"]),
        ("f/*size=3", ["a[block_size=3]"]),
        ("?", ["b?"]),
        ("*", ["a[block_size=2]", "a[block_size=3]", "b?"]),
    ],
)
def test_star_is_the_only_wildcard(tmp_path, pattern, names):
    text = D2S + "cases: [{name: a, matrix: {block_size: [2, 3]}}, {name: 'b?'}]"
    assert ids(load(tmp_path, text, pattern)) == [f"f/{name}" for name in names]


def test_a_selection_must_match_something(tmp_path):
    with pytest.raises(InputError, match=r"-k 'a\.' matches none of the 1 case ids"):
        load(tmp_path, D2S + "cases: [{name: ab}]", "a.")


def test_folders_recurse_and_a_file_loads_once(tmp_path):
    for name in ("b.yml", "deep/a.YAML", "notes.txt", ".hidden/c.yaml"):
        write(tmp_path, D2S + "cases: [{name: x}]", name)
    (tmp_path / "deep/loop").symlink_to(tmp_path)
    cases = load_cases([tmp_path, tmp_path / "deep/../b.yml"])
    assert [(case.id, case.source) for case in cases] == [
        ("b/x", str(tmp_path / "b.yml")),
        ("a/x", str(tmp_path / "deep/a.YAML")),
    ]


def test_ids_are_unique_across_files(tmp_path):
    paths = [write(tmp_path, D2S + "cases: [{name: x}]", f"{sub}/f.yaml") for sub in "ab"]
    with pytest.raises(InputError) as raised:
        load_cases(paths)
    assert str(raised.value).startswith(f"{paths[1]}:4: the id f/x is repeated from {paths[0]}:4")


def test_bundled_suites_combine_with_each_other_and_with_paths(tmp_path):
    path = write(tmp_path, D2S + "cases: [{name: x}]")
    cases = load_cases(["@default", "@nightly", path, "@default"])
    assert {case.source for case in cases} == {"@default", "@nightly", str(path)}
    assert len(set(ids(cases))) == len(cases)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("@defualt", "did you mean '@default'"),
        ("absent.yaml", "absent.yaml: No such file"),
        (".", "holds no .yaml"),
        ("", "empty path"),
    ],
)
def test_a_source_that_holds_nothing_is_an_error(tmp_path, monkeypatch, source, cause):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match=cause):
        load_cases([source])


def test_loading_imports_nothing_slow(tmp_path):
    path = write(tmp_path, D2S + "cases: [{name: x}]")
    code = (
        "import sys; from opconform.suites import load_cases; load_cases(sys.argv[1:]); "
        "print(*{'pandas', 'pyarrow', 'ml_dtypes', 'rich', 'packaging'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code, path], text=True).strip() == ""


def test_a_matrix_shares_equal_parameters(tmp_path):
    first, second = load(tmp_path, D2S + "cases: [{name: a, matrix: {dtype: [int8, bool]}}]")
    assert first.graph.steps[0].params is second.graph.steps[0].params
