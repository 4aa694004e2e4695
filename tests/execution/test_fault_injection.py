"""Faults at seeded random points never give exit 0, and never blame an innocent case."""

import itertools
import random
import re
import signal
import subprocess
import sys

import pytest
from support.bench import PLAIN_ASSERTS, column, d2s, invalid, write_adapter, write_cases

import opconform
from opconform.harness.memory.schedule import spread
from opconform.harness.outcome import FAILURES

CASES = 12
CALLS = len(spread(2))  # for each valid case
# `moment` is true on one call of the whole run, `since` from then to the end of that command,
# and `guilty` on one case.
FAULTS = {
    "crash once": "if moment: os.abort()",
    "exit once": "if moment: os._exit(0)",
    "hang once": "if moment: time.sleep(600)",
    "crash": "if guilty: os.abort()",
    "hang": "if guilty: time.sleep(600)",
    "late crash": "if self.bad and not guilty: os.abort()\nself.bad |= guilty",
    "crash in close": "self.bad |= guilty",
    "crash in close, by chance": "self.bad |= moment",
    "wedge that raises": "if since: raise OSError('no answer')",
    "wedge that crashes": "if since: os.abort()",
}
WAYS = ("plain", "resumed", "merged", "pytest")
BEFORE = """\
with open(HERE / "calls", "a") as calls:
    calls.write(".")
    call = calls.tell()
moment, guilty = call == {moment}, x.shape[2:] == (2, {guilty})
wedged = HERE / f"wedged-{{os.getppid()}}"
since = moment and not wedged.touch() or wedged.exists()
if call == {interrupt}:
    import psutil
    psutil.Process().parent().parent().kill()
    time.sleep(600)
"""
MEMBERS = """
bad, pack_size, max_workers = False, {pack_size}, 1
def __init__(self):
    while {interrupt} and not (HERE / "run/run.json").exists():
        time.sleep(0.01)
def close(self):
    if self.bad: os.abort()
"""


def command(folder, *words):
    done = subprocess.run(
        [sys.executable, "-m", *words], cwd=folder, capture_output=True, text=True
    )
    return done.returncode, done.stdout


def run_in(way, folder):
    """The exit code, and the names of the cases that were blamed."""
    if way == "pytest":
        options = ["--opconform-target=./mine.py", "--opconform-timeout=1", PLAIN_ASSERTS]
        code, output = command(folder, "pytest", "c.yaml", "-p", "no:cacheprovider", *options)
        reports = re.findall(r"(?m)^_+ c/(\w+)@\S+ _+\n(\w+)", output)
        return code, {name for name, status in reports if status in FAILURES}
    run = ["opconform", "run", "c.yaml", "-t", "./mine.py", "--timeout=1"]
    if way == "merged":
        for shard in (1, 2):
            command(folder, *run, f"--shard={shard}/2", f"--out=shard{shard}")
        code, _ = command(folder, "opconform", "report", "shard1", "shard2", "--out=run")
    else:
        code, _ = command(folder, *run, "--out=run")
    if way == "resumed":
        assert code == -signal.SIGKILL
        for _ in range(2):  # the fault comes in the first, and the second must not forget it
            code, _ = command(folder, *run, "--out=run", "--resume")
    statuses = column(opconform.load_results(folder / "run"))
    return code, {name for name, status in statuses.items() if status in FAILURES}


def _trials():
    """Each fault in each way, packed and not. Every commit runs a share that has them all."""
    grid = itertools.product(enumerate(FAULTS), enumerate(WAYS), range(6))
    for (row, fault), (col, way), seed in grid:
        quick = col == row % len(WAYS) and seed == row // len(WAYS) % 2
        yield pytest.param(fault, way, seed, marks=() if quick else pytest.mark.nightly)


@pytest.mark.parametrize(("fault", "way", "seed"), list(_trials()))
def test_fault_fails_the_run_and_blames_no_innocent(tmp_path, fault, way, seed):
    rng = random.Random(f"{fault}{way}{seed}")
    cases = [
        *(d2s(f"w{width}", width) for width in range(1, CASES + 1)),
        invalid(shape=[1, 6, 3, 3]),
    ]
    rng.shuffle(cases)
    guilty, interrupt = rng.randint(1, CASES), rng.randint(1, 2) if way == "resumed" else 0
    # Until a case has passed, a wedged device looks like a kernel that fails on everything.
    moment = rng.randint(interrupt + (3 * CALLS if "wedge" in fault else 1), CASES // 2 * CALLS)
    before = BEFORE.format(moment=moment, guilty=guilty, interrupt=interrupt) + FAULTS[fault]
    write_adapter(tmp_path, before, MEMBERS.format(pack_size=1 + seed % 2 * 7, interrupt=interrupt))
    write_cases(tmp_path, cases)
    code, blamed = run_in(way, tmp_path)
    assert code in (1, 2)
    assert blamed <= ({f"w{guilty}"} if "guilty" in FAULTS[fault] else set())
    assert blamed or fault not in ("crash", "hang")
