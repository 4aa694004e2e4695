"""A run whose findings pass the 2 GiB that an Arrow string column can hold."""

import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pyarrow as pa
import pytest
from support.runs import row, write_run

from opconform.cli import main
from opconform.harness.results import resuming, runfolder
from opconform.harness.results.scanning import scan_table, whole
from opconform.harness.triage.reading import read_evidence
from opconform.reports.export import write_csv, write_json

ROWS = 145_000


@pytest.mark.nightly
def test_two_targets_with_145000_mismatches_each(tmp_path):
    run = write_run(tmp_path / "run", {t: [row("c", "mismatch", known="rule")] for t in "ab"})
    manifest, pair = runfolder.read_manifest(run), runfolder.read_table(run).to_pylist()
    (finding,) = json.loads(pair[0]["findings"])
    finding["sample"]["actual"][0] = "1" * 7500
    batch = [each | {"findings": json.dumps([finding])} for each in pair] * 500
    rows = pa.Table.from_pylist(batch, runfolder.SCHEMA)
    manifest["cases"]["count"] = ROWS
    runfolder.write_manifest(run, manifest | {"finished": False})
    journal = runfolder.Journal(run)
    for start in range(0, 2 * ROWS, len(rows)):
        ids = pa.array([f"c{(start + n) // 2}" for n in range(len(rows))], runfolder.TEXT)
        journal.append(rows.set_column(0, "case_id", ids))
    journal.close()

    table = whole(resuming.settled_rows(run, 60, 60), rows.column_names)
    assert table["findings"].nbytes > 2**31
    order = np.argsort(np.arange(2 * ROWS) % 2, kind="stable")
    runfolder.write_pieces(run, runfolder.open_journal(run).pieces(table.column_names, order))
    runfolder.write_manifest(run, manifest)
    del table
    table = runfolder.read_table(run)
    assert table["target"].to_pylist() == ["a"] * ROWS + ["b"] * ROWS
    with open(os.devnull, "wb") as file:  # noqa: PTH123
        write_csv(scan_table(table), file)
        write_json(scan_table(table), file)
    del table
    assert main(["report", str(run), "--out", str(tmp_path / "merged")]) == 0
    assert (tmp_path / "merged/report.html").stat().st_size
    assert main(["diff", str(run), str(tmp_path / "merged")]) == 0
    assert read_evidence(run, include_known=False) == []


@pytest.mark.nightly
@pytest.mark.parametrize(("failures", "mebibytes"), [(100_000, 1024), (1_000_000, 2048)])
def test_a_report_does_not_hold_the_evidence_of_every_failure(failures, mebibytes):
    script = Path(__file__).parents[2] / "benchmarks/report_scale.py"
    said = subprocess.check_output([sys.executable, script, f"--failures={failures}"], text=True)
    assert int(said.split()[0]) < mebibytes


@pytest.mark.nightly
def test_no_command_takes_a_gibibyte_for_100000_real_failures():
    script = Path(__file__).parents[2] / "benchmarks/scale.py"
    said = subprocess.check_output([sys.executable, script, "failing", "--jobs=2"], text=True)
    peaks = [int(line.split("|")[4].replace(",", "")) for line in said.splitlines()[2:]]
    assert [0 < peak < 1024 for peak in peaks] == [True] * 4
