"""docs/defects.md. Run with OPCONFORM_UPDATE=1 to write it again."""

import os
import re
import shlex

from support import catalogue

from opconform.harness.target import parse_target
from opconform.suites import load_known

PAGE = catalogue.ROOT / "docs/defects.md"


def test_the_page_is_current():
    text = catalogue.page()
    if os.environ.get("OPCONFORM_UPDATE"):
        PAGE.write_text(text)
    assert PAGE.read_text() == text, "run this test with OPCONFORM_UPDATE=1"


def test_it_names_every_rule_once():
    text = PAGE.read_text()
    named = re.findall(r"^- \*\*(\S+)\*\*", text, re.M)
    named += ", ".join(re.findall(r"^  - Same cause: (.*)\.$", text, re.M)).split(", ")
    assert sorted(named) == sorted(rule.id for rule in load_known())


def test_a_shell_reads_each_command_as_its_witness():
    for witness in filter(None, (entry.witness for entry in catalogue.entries())):
        words = shlex.split(witness.command)
        assert parse_target(words[words.index("-t") + 1]).text == witness.target
        assert [words[at + 1] for at, word in enumerate(words) if word == "--id"] == witness.ids


def test_every_current_wrong_result_has_a_command():
    wrong = catalogue.wrong_results(catalogue.entries())
    assert [entry.rule.id for entry in wrong if not entry.witness] == []
