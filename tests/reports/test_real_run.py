"""The views of runs that really happened, on an adapter with a slip."""

import json
import shlex

from opconform.cli import main

ADAPTER = """
from opconform import Adapter, reference

class Mine(Adapter):
    name = "mine"

    def apply(self, step, x):
        return reference(step.op, x, **(step.params | {}))
"""
CASES = """
op: depth_to_space
block_size: 2
cases:
  - {name: "it's $HOME", shape: [1, 8, 2, 3], matrix: {mode: [DCR, CRD]}}
"""


def test_the_printed_command_reruns_the_regression(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my cases.yaml").write_text(CASES)
    for name, slip, code in (("good", "{}", 0), ("bad one", "{'mode': 'DCR'}", 1)):
        (tmp_path / f"{name}.py").write_text(ADAPTER.replace("{}", slip))
        assert main(["run", "my cases.yaml", "-t", f"./{name}.py", "--out", name]) == code
    command = capsys.readouterr().out.partition("Rerun one: opconform ")[2].splitlines()[0]

    assert main([*shlex.split(command), "--out", "again"]) == 1
    assert "1 new failure; 0 passed" in capsys.readouterr().out

    assert main(["diff", "good", "bad one", "--format", "json"]) == 1
    (regression,) = json.loads(capsys.readouterr().out)["regressions"]
    assert regression["case_id"] == "my cases/it's $HOME[mode=CRD]"
    assert regression["new"]["diagnosis"] == "wrong_mode"
