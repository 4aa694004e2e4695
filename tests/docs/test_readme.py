"""The failure on the README's first screen is real."""

import re
import shlex
from pathlib import Path

from opconform.cli import main

README = (Path(__file__).parents[2] / "README.md").read_text()


def test_first_example_prints_what_it_shows(tmp_path, monkeypatch, capsys, need):
    need("openvino")
    monkeypatch.chdir(tmp_path)
    name, case = re.search(r"Save it as `(\S+)`.*?```yaml\n(.*?)```", README, re.S).groups()
    Path(name).write_text(case)
    command, shown = re.search(r"^\$ opconform (run .*)\n((?:  .*\n)+)", README, re.M).groups()
    assert main(shlex.split(command)) == 1
    printed = capsys.readouterr().out
    assert [line for line in shown.splitlines() if line.removesuffix("...") not in printed] == []
