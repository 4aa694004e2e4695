"""Stored results are verified when they are read."""

import json
import random
import shutil
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from support.runs import row, write_run

from opconform import InputError, load_results
from opconform.cli import main
from opconform.harness.results import runfolder
from opconform.harness.results.runfolder import JOURNAL, MANIFEST, RESULTS

OLD = Path(__file__).parent / "v1/run"


def finished(folder, status="pass"):
    return write_run(folder, {"t": [row("a"), row("b", status), row("c")]})


def killed(folder, status="pass"):
    """A run whose journal has its three rows one by one."""
    write_run(folder, {"t": [row("a"), row("b", status), row("c")]}, finished=False)
    table = runfolder.read_table(folder)
    (folder / RESULTS).unlink()
    runfolder.write_manifest(folder, runfolder.read_manifest(folder))
    journal = runfolder.Journal(folder, [table[:1]])
    for place in (1, 2):
        journal.append(table[place : place + 1])
    journal.close()
    return folder


def old(folder):
    return Path(shutil.copytree(OLD, folder))


@pytest.mark.parametrize(
    ("make", "name"), [(finished, RESULTS), (finished, MANIFEST), (killed, JOURNAL)]
)
def test_no_flipped_bit_is_read_as_other_data(tmp_path, make, name):
    path = make(tmp_path / "run") / name
    whole = path.read_bytes()
    for bit in random.Random(0).sample(range(8 * len(whole)), 200):
        flipped = bytearray(whole)
        flipped[bit // 8] ^= 1 << bit % 8
        path.write_bytes(flipped)
        with pytest.raises(InputError, match="damaged"):
            load_results(path.parent)


def keep_one_row(run, other):
    pq.write_table(pq.read_table(run / RESULTS)[:1], run / RESULTS)


DAMAGE = {
    "one row": keep_one_row,
    "cut": lambda run, other: (run / RESULTS).write_bytes((run / RESULTS).read_bytes()[:-9]),
    "no results": lambda run, other: (run / RESULTS).unlink(),
    "no manifest": lambda run, other: (run / MANIFEST).unlink(),
    "other results": lambda run, other: shutil.copy(finished(other, "crash") / RESULTS, run),
    "other manifest": lambda run, other: shutil.copy(finished(other, "crash") / MANIFEST, run),
    "stale journal": lambda run, other: shutil.copy(killed(other) / JOURNAL, run),
}


@pytest.mark.parametrize("make", [finished, old])
@pytest.mark.parametrize("damage", DAMAGE)
def test_every_reader_refuses_a_damaged_run(tmp_path, capsys, make, damage):
    run, good, out = make(tmp_path / "run"), make(tmp_path / "good"), tmp_path / "out"
    DAMAGE[damage](run, tmp_path / "other")
    for words in (
        ["report", run],
        ["report", good, run],
        ["diff", good, run],
        ["diff", run, good],
        ["dashboard", good, run, "--out", out],
        ["triage", run, "--out", out],
    ):
        assert main(list(map(str, words))) == 2
        assert "damaged" in "".join(capsys.readouterr()), words


def test_the_cut_end_of_a_journal_is_no_damage(tmp_path):
    path = killed(tmp_path / "run") / JOURNAL
    whole, seen = path.read_bytes(), set()
    for size in (*range(0, len(whole), 97), len(whole)):
        path.write_bytes(whole[:size])
        seen.add("".join(load_results(path.parent).case_id))
    assert seen == {"", "a", "ab", "abc"}


def test_a_journal_belongs_to_one_run(tmp_path):
    shutil.copy(killed(tmp_path / "other") / JOURNAL, killed(tmp_path / "run", "crash"))
    with pytest.raises(InputError, match=r"damaged.*another run's"):
        load_results(tmp_path / "run")


def test_the_last_row_of_a_case_counts(tmp_path):
    run = killed(tmp_path / "run")
    journal = runfolder.Journal(run, [runfolder.read_table(run)])
    journal.append(runfolder.read_table(finished(tmp_path / "later", "crash"))[1:2])
    frame = load_results(run)
    assert (list(frame.case_id), list(frame.status)) == (list("acb"), ["pass", "pass", "crash"])


def test_a_kill_while_the_results_are_written_leaves_a_readable_run(tmp_path):
    run = killed(tmp_path / "run")
    journal = (run / JOURNAL).read_bytes()
    runfolder.write_results(run, runfolder.read_table(run))
    assert len(load_results(run)) == 3
    (run / JOURNAL).write_bytes(journal)
    assert len(load_results(run)) == 3


def test_other_line_ends_are_no_damage(tmp_path):
    path = finished(tmp_path / "run") / MANIFEST
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert len(load_results(path.parent)) == 3


def test_old_failures_get_a_severity():
    frame = load_results(OLD)
    assert frame.severity.notna().equals(frame.findings.notna())


def test_an_old_run_that_was_killed_opens(tmp_path):
    run = old(tmp_path / "run")
    table = pq.read_table(run / RESULTS)
    (run / RESULTS).unlink()
    with pa.ipc.new_stream(run / JOURNAL, table.schema) as stream:
        stream.write_table(table, max_chunksize=5)
    (run / JOURNAL).write_bytes((run / JOURNAL).read_bytes()[:-50])
    manifest = json.loads((run / MANIFEST).read_text()) | {"finished": False, "ended": None}
    (run / MANIFEST).write_text(json.dumps(manifest))
    assert load_results(run).equals(load_results(OLD)[:15])
