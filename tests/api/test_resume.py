"""Verdicts are combined, by `--resume` or by merging shards, only if they were reached alike."""

import pytest
from support.bench import write_adapter, write_cases
from support.runs import row, write_run

import opconform
from opconform import InputError
from opconform.cli import main
from opconform.harness.results.resuming import settled_rows
from opconform.harness.results.scanning import whole

RULE = "- {id: slip, target: mine, status: mismatch, reason: It slips.}\n"


@pytest.fixture(autouse=True)
def cases(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_cases(tmp_path, 4)


def write(path, text="N = 1\n"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def run(target="./mine.py", **options):
    return opconform.run("c.yaml", target, out="run", jobs=1, **options)


def resume(**options):
    return opconform.run(out="run", resume=True, jobs=1, **options)


def test_resume_notices_an_edit_to_any_of_the_adapter_s_code(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "sdk"))
    write(tmp_path / "eager.py", "import json, indirect\n")
    write(tmp_path / "lazy/__init__.py", "")
    write(tmp_path / "lazy/deep.py", "import importlib\nimportlib.import_module('computed')\n")
    used = ["indirect.py", "computed.py", "sdk/driver.py"]
    for name in (*used, "unused.py"):
        write(tmp_path / name)
    write_adapter(tmp_path, "from lazy.deep import importlib; import driver", "import eager")
    first = run()
    write(tmp_path / "unused.py", "N = 22\n")
    for name in ("mine.py", "eager.py", "lazy/deep.py", *used):
        before = (tmp_path / name).read_text()
        write(tmp_path / name, before + "N = 22\n")
        with pytest.raises(InputError, match=r"cannot resume, as the code of \./mine\.py changed"):
            resume()
        write(tmp_path / name, before)
    assert resume().equals(first)


def test_resume_notices_an_edit_to_a_registered_adapter(tmp_path, monkeypatch):
    from opconform.harness.target import registered_adapters

    write(tmp_path / "site/lab-1.dist-info/METADATA", "Name: lab\nVersion: 1\n")
    points = "[opconform.adapters]\nlab = lab.mine:Mine\n"
    write(tmp_path / "site/lab-1.dist-info/entry_points.txt", points)
    write(tmp_path / "src/lab/__init__.py", "")
    write(tmp_path / "src/lab/kernels.py")
    write_adapter(tmp_path / "src/lab", "from . import kernels")
    monkeypatch.syspath_prepend(tmp_path / "site")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "src"))
    registered_adapters.cache_clear()
    try:
        assert set(run("lab").status) == {"pass"}
        write(tmp_path / "src/lab/kernels.py", "N = 22\n")
        with pytest.raises(InputError, match="the code of lab changed, in lab"):
            resume()
    finally:
        registered_adapters.cache_clear()


def test_resume_notices_other_rules_and_options(tmp_path):
    write_adapter(tmp_path, "step.params['mode'] = 'CRD'")
    write(tmp_path / "k.yaml", RULE)
    write(tmp_path / "other.yaml", RULE.replace("mismatch", "crash"))
    first = run(known="k.yaml")
    for options, cause in [
        ({"known": "other.yaml"}, "the known issues changed"),
        ({"known": ["k.yaml", "@bundled"]}, "only one has @bundled"),
        ({"strict": True}, "only one has --strict"),
        ({"try_unsupported": True}, "only one has --try-unsupported"),
        ({"pack": False}, "only one has --no-pack"),
    ]:
        with pytest.raises(InputError, match=cause):
            resume(**options)
    write(tmp_path / "k.yaml", f"# A comment changes nothing.\n{RULE}")
    assert main(["run", "--resume", "--out", "run"]) == 0
    assert opconform.load_results("run").equals(first)
    write(tmp_path / "k.yaml", RULE.replace("mismatch", "crash"))
    with pytest.raises(InputError, match="the known issues changed"):
        resume()


def settled_ids(folder, old_timeout, timeout):
    return whole(settled_rows(folder, old_timeout, timeout), ["case_id"])["case_id"].to_pylist()


def test_a_longer_timeout_gives_fresh_verdicts_for_the_cases_that_timed_out(tmp_path):
    slow = write_run(tmp_path / "run", {"t": [row("a"), row("b", "timeout"), row("c", "crash")]})
    assert settled_ids(slow, 60, 60) == ["a", "b", "c"]
    assert settled_ids(slow, 60, 90) == ["a", "c"]


def test_another_timeout_drops_no_failure_that_may_not_show_again(tmp_path):
    def changed(made, **fields):
        case, outcome, rules = made
        return case, outcome._replace(**fields), rules

    slow = [row("passed"), row("known", "mismatch", known="rule"), row("new", "crash")]
    rows = [changed(each, seconds=30) for each in slow]
    rows.append(changed(row("in-pack", "timeout"), pack=("in-pack", "passed")))
    folder = write_run(tmp_path / "run", {"t": rows})
    assert settled_ids(folder, 60, 10) == ["new", "in-pack"]
    assert len(settled_ids(folder, 60, 90)) == 4


@pytest.mark.parametrize("shard", [None, "1/1"])
def test_python_is_told_what_no_row_shows(tmp_path, shard):
    write_adapter(tmp_path)
    write_adapter(tmp_path, "raise Unsupported('no driver')", name="board.py")
    for frame in (run(["./mine.py", "./board.py"], shard=shard), opconform.load_results("run")):
        assert frame.attrs["exit_code"] == 2
        (problem,) = frame.attrs["problems"]
        assert "./board.py checked nothing" in problem
    assert opconform.run("c.yaml", "./mine.py", jobs=1).attrs == {"exit_code": 0, "problems": []}


@pytest.mark.parametrize("change", ["code", "rules", "strict", None])
def test_shards_merge_only_if_they_were_run_alike(tmp_path, capsys, change):
    write_adapter(tmp_path)
    write(tmp_path / "k.yaml", RULE)
    opconform.run("c.yaml", "./mine.py", shard="1/2", out="a", jobs=1)
    if change == "code":
        write_adapter(tmp_path, "x = x.copy()")
    options = {"rules": {"known": "k.yaml"}, "strict": {"strict": True}}.get(change, {})
    opconform.run("c.yaml", "./mine.py", shard="2/2", out="b", jobs=1, **options)
    assert main(["report", "a", "b"]) == (2 if change else 0)
    assert ("are not shards of one run" in capsys.readouterr().err) == bool(change)


def test_resume_notices_a_rebuilt_library_that_an_option_names_but_not_a_log(tmp_path):
    for name in ("build/libk.so.1", "board.log"):
        write(tmp_path / name)
    write_adapter(tmp_path, members="def __init__(self, lib, log): pass")
    run("./mine.py:lib=build/libk.so.1,log=board.log")
    write(tmp_path / "board.log", "more")
    assert set(resume().status) == {"pass"}
    write(tmp_path / "build/libk.so.1", "rebuilt")
    with pytest.raises(InputError, match="changed, in lib="):
        resume()
