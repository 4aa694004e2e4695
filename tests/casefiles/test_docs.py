"""The manual's examples load, and its tables name everything."""

import os
import re
from pathlib import Path

from support.yaml_files import load, write

from opconform.harness.casefiles.fields import PARAMETERS, TENSOR_KEYS
from opconform.harness.operators import OPERATORS
from opconform.harness.traits import TRAITS
from opconform.suites import load_known

DOCS = Path(__file__).parents[2] / "docs"
CASES = (DOCS / "cases.md").read_text()
KNOWN = (DOCS / "known-issues.md").read_text()


def examples(page):
    return re.findall(r"```yaml\n(.*?)```", page, re.S)


def test_the_examples_load(tmp_path):
    files = [text for text in examples(CASES) + examples(KNOWN) if "cases:" in text]
    assert [len(load(tmp_path, text)) for text in files] == [1, 8, 3, 1, 1]
    assert load_known([write(tmp_path, examples(KNOWN)[1])])[-1].id == "int64-is-narrowed"


def test_every_operator_parameter_and_rule_is_named():
    rules = {rule for operator in OPERATORS.values() for rule in operator.rules}
    assert not [word for word in {*OPERATORS, *PARAMETERS, *rules} if f"`{word}`" not in CASES]


def test_the_table_of_traits_is_current():
    heading = "| trait | meaning |\n|---|---|\n"
    own = [name for name in TRAITS if name in TENSOR_KEYS or name not in PARAMETERS]
    rows = "".join(f"| `{name}` | {TRAITS[name].doc} |\n" for name in own)
    page, wanted = DOCS / "known-issues.md", KNOWN.partition(heading)[0] + heading + rows
    if os.environ.get("OPCONFORM_UPDATE"):
        page.write_text(wanted)
    assert page.read_text() == wanted, "run this test with OPCONFORM_UPDATE=1"
