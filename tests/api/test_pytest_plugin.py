import textwrap

import pytest
import yaml
from support.bench import PLAIN_ASSERTS, write_adapter, write_cases

from opconform.suites import load_cases

FAULTS = """
width = x.shape[3]
if width == 2: os.abort()
if width == 3: raise Unsupported("three")
if width in (4, 5): step.params["mode"] = "CRD"
"""
RULE = {
    "id": "four",
    "target": "mine",
    "when": {"elements": 64},
    "status": "mismatch",
    "reason": "It computes CRD.",
}


@pytest.fixture
def run(pytester):
    write_adapter(pytester.path, FAULTS)
    write_cases(pytester.path, 40)
    (pytester.path / "known.yaml").write_text(yaml.safe_dump([RULE]))
    (pytester.path / "compose.yml").write_text("services: [unclosed")
    (pytester.path / "empty.yml").write_text("# nothing yet")
    options = ["--opconform-target=./mine.py", "--opconform-known=known.yaml"]
    return lambda *words: pytester.runpytest_subprocess(PLAIN_ASSERTS, *options, *words)


@pytest.mark.parametrize("words", [[], ["c.yaml", "-n", "2"]])
def test_each_case_is_a_test(run, pytester, words):
    result = run(*words, "--junitxml=out.xml")
    result.assert_outcomes(passed=36, failed=2, skipped=1, xfailed=1)
    result.stdout.fnmatch_lines(["*SIGABRT*"])
    result.stdout.fnmatch_lines(["*wrong_mode*"])
    assert (pytester.path / "out.xml").read_text().count("<testcase ") == 40


def test_pytests_own_selection_works(run):
    run("-x").assert_outcomes(passed=1, failed=1)
    run("-k", "w5 or w6").assert_outcomes(passed=1, failed=1)
    run("--lf").assert_outcomes(failed=2)
    run("c.yaml::c/w7@./mine.py").assert_outcomes(passed=1)


def test_yaml_is_left_alone_unless_a_target_is_given(run, pytester):
    assert pytester.runpytest_subprocess().ret == pytest.ExitCode.NO_TESTS_COLLECTED


def test_wrong_file_is_a_collection_error(run, pytester):
    (pytester.path / "c.yaml").write_text("cases:\n- {name: a, op: depth_to_spaec, shape: [1]}")
    result = run()
    result.assert_outcomes(errors=1)
    result.stdout.fnmatch_lines(["*c.yaml:2*depth_to_space*"])


def test_target_that_cannot_start_fails_its_tests(run, pytester):
    write_adapter(pytester.path, members="import a_missing_sdk")
    run("-k", "w7").assert_outcomes(failed=1)


def test_bundled_suite_is_collected_on_request(run, pytester):
    write_adapter(pytester.path)
    outcomes = run("--opconform-suite=default", "-k", "channel_shuffle").parseoutcomes()
    assert outcomes["passed"] > 50
    assert "failed" not in outcomes


def test_batch_that_another_plugin_cuts_short_lends_no_answer_to_the_next(run, pytester):
    pytester.makeconftest("""
        import os, signal
        os.environ["PYTEST_PID"] = str(os.getpid())
        signal.signal(signal.SIGUSR1, lambda *_: 1 / 0)
    """)
    cut = """
    if x.shape[3] == 1:
        os.kill(int(os.environ["PYTEST_PID"]), signal.SIGUSR1)
        time.sleep(0.2)
    if x.shape[3] == 3: return x
    """
    write_adapter(pytester.path, cut)
    result = run("-rf")
    result.assert_outcomes(passed=38, failed=2)
    result.stdout.fnmatch_lines(["FAILED *w1@*", "FAILED *w3@*"])


def test_timeout_must_be_positive(run):
    assert run("--opconform-timeout=-1").ret == pytest.ExitCode.USAGE_ERROR


def test_runxfail_fails_a_known_issue(run):
    run("-k", "w4", "--runxfail").assert_outcomes(passed=1, failed=1)


def test_strict_excuses_nothing(run):
    run("-k", "w3 or w4", "--opconform-strict").assert_outcomes(passed=11, failed=2)


@pytest.mark.parametrize("words", [[], ["-n", "2"]])
def test_target_that_checked_nothing_exits_2(run, pytester, words):
    write_adapter(pytester.path)
    write_adapter(pytester.path, "raise Unsupported('no driver')", name="board.py")
    result = run("--opconform-target=./board.py", *words)
    assert result.ret == 2
    result.stdout.fnmatch_lines(["*./board.py checked nothing*"])
    assert run("--opconform-target=./board.py", "-k", "mine.py", *words).ret == 0


def test_target_without_a_case_file_exits_2(run, pytester):
    pytester.makepyfile(test_other="def test_other(): assert 1 + 1 == 2")
    assert run("test_other.py").ret == 2


@pytest.mark.parametrize("words", [[], ["-n", "2"]])
def test_death_after_the_last_test_fails_the_session(run, pytester, words):
    write_adapter(pytester.path, members="def close(self): os.abort()")
    result = run("--junitxml=out.xml", *words)
    assert result.ret == 1
    result.stdout.fnmatch_lines(["*the target's own crash*SIGABRT*"])
    assert "SIGABRT" in (pytester.path / "out.xml").read_text()


CASE = "op: channel_shuffle\ncases:\n  - {name: x, shape: [1, 6, 2, 3], groups: 2}\n"


def test_folder_gives_the_cases_that_run_reads(run, pytester):
    folder = pytester.mkdir("cases")
    forms = {
        "utf16.yaml": CASE.encode("utf-16"),
        "indented.YML": textwrap.indent(CASE, "  ").encode(),
        "capital.yaml": CASE.replace("cases:", "? Cases\n:").encode(),
        "second.yaml": f"---\n---\n{CASE}".encode("utf-8-sig"),
        ".draft.yaml": CASE.encode(),
    }
    for name, data in forms.items():
        (folder / name).write_bytes(data)
    write_adapter(pytester.path)
    run("cases").assert_outcomes(passed=len(load_cases(folder)))
    assert len(load_cases(folder)) == 4


@pytest.mark.parametrize(
    "data",
    [
        CASE.replace("cases", "case").encode(),
        b"- {name: x, op: relu, shape: [1]}",
        b"caes: [{op: relu, shape: [1]}]",
        CASE.replace("}", "").encode("utf-16"),
    ],
)
def test_damaged_case_file_in_a_folder_is_not_passed_over(run, pytester, data):
    (pytester.path / "damaged.yaml").write_bytes(data)
    run().assert_outcomes(errors=1)


def test_bundled_rule_names_a_users_failure_but_excuses_it_only_on_request(pytester, need):
    need("onnx")
    case = {"name": "a", "op": "depth_to_space", "shape": [1, 6, 2, 3], "block_size": 2}
    write_cases(pytester.path, [case | {"expect": "reject"}])
    result = pytester.runpytest_subprocess("--opconform-target=onnx")
    result.assert_outcomes(failed=1)
    result.stdout.fnmatch_lines(["described by onnx-inference-floors-depth-to-space*"])
    result = pytester.runpytest_subprocess("--opconform-target=onnx", "--opconform-known=@bundled")
    result.assert_outcomes(xfailed=1)
