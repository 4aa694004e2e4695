"""`dump_cases` and `opconform cases`."""

import json

from hypothesis import given, settings
from hypothesis import strategies as st
from support.yaml_files import load, write

from opconform.cli import main
from opconform.harness.case import definition_text
from opconform.harness.casefiles.write import dump_cases
from opconform.suites import load_cases

FILE = """\
op: dilate
shape: [2]
strides: [2]
cases:
  - {name: a, dtype: complex64, dilation_value: 1-2j, input: [1j, .nan]}
  - {name: b, matrix: {dilation_value: [-0.0, .nan, -.inf, 1e-30]}}
  - {name: c, dtype: int8, quant: {scale: 0.1, zero_point: -3}}
  - {name: d, strides: [0], expect: reject}
  - {name: e, dtype: uint64, input: [18446744073709551615, 0]}
  - {name: f, dtype: bool, input: [true, false], dilation_value: true}
"""


def meanings(cases):
    return [(case.id.partition("/")[2], definition_text(case), case.literal) for case in cases]


def test_awkward_values_come_back(tmp_path):
    cases = load(tmp_path, FILE)
    text = dump_cases(cases, "two\nlines\x1b")
    assert text.startswith("# two\n# lines\\x1b\ncases:\n")
    assert "quant: {scale: 0.1, zero_point: -3}" in text
    assert meanings(load(tmp_path, text)) == meanings(cases)


def test_the_bundled_suite_comes_back(tmp_path):
    cases = load_cases(["@default"])[::11]
    again = load(tmp_path, dump_cases(cases))
    assert list(map(definition_text, again)) == list(map(definition_text, cases))


def test_a_repeated_name_is_numbered(tmp_path):
    cases = load(tmp_path, FILE)[:1] * 3
    assert [case.id for case in load(tmp_path, dump_cases(cases))] == ["f/a", "f/a-2", "f/a-3"]


@settings(derandomize=True, database=None, deadline=None)
@given(st.text(st.characters(categories="LNPS", max_codepoint=0x2FFF), min_size=1))
def test_any_name_comes_back(tmp_path_factory, name):
    folder = tmp_path_factory.getbasetemp()
    case = load(folder, FILE)[0]._replace(id=f"f/{name}")
    assert load(folder, dump_cases([case]))[0].id == case.id


def test_the_command_lists_ids(tmp_path, capsys):
    assert main(["cases", str(write(tmp_path, FILE)), "-k", "f/d"]) == 0
    out, err = capsys.readouterr()
    assert out == "f/d\n"
    assert err.startswith("1 case, of which 1 must be rejected")


def test_the_command_prints_strict_json(tmp_path, capsys):
    assert main(["cases", str(write(tmp_path, FILE)), "-k", "=nan", "--format", "json"]) == 0
    row = json.loads(capsys.readouterr().out)
    assert (row["id"], row["dilation_value"]) == ("f/b[dilation_value=nan]", "NaN")


def test_the_command_exits_2_and_lists_nothing_for_a_wrong_file(tmp_path, capsys):
    path = write(tmp_path, FILE + "mdoe: CRD\n")
    assert main(["cases", str(path)]) == 2
    assert capsys.readouterr() == (
        "",
        f"error: {path}:11: unknown key 'mdoe'; did you mean 'mode'?\n",
    )
