import json

import pytest
from support.runs import D2S, SAMPLE, finding, row, write_run

import opconform
from opconform.harness.case import from_definition
from opconform.harness.execution.engine import Result, Work
from opconform.harness.outcome import Outcome, Status, Support, failure
from opconform.harness.results import journal, recording, runfolder
from opconform.harness.results.findings import without_samples
from opconform.harness.results.plan import CaseTable
from opconform.harness.results.records import TARGET_OP, Recorder
from opconform.harness.results.scanning import scan_folder
from opconform.harness.target import parse_target


def started(folder, count):
    shapes = ([1, 4 + n % 2, 1, 1 + n] for n in range(count))  # every other must be refused
    cases = [
        from_definition(f"c{n}", D2S | {"shape": s}, f"{n}.yaml") for n, s in enumerate(shapes)
    ]
    work = [Work(parse_target(name), range(count)) for name in "ab"]
    selection = {"sources": [], "select": None, "count": count, "digest": "d"}
    manifest = recording.new_manifest([], selection, None, [each.target for each in work])
    return recording.Recording(folder, manifest, CaseTable(cases), work, []), cases, work


def test_rows_that_share_a_record_are_as_if_each_had_its_own(tmp_path):
    passed, declined = Outcome(Status.PASS, api="f"), Outcome(Status.UNSUPPORTED, "no")
    outcomes = [passed, passed, passed._replace(api="g"), passed._replace(executed="h"), declined]
    outcomes += [declined._replace(support=Support.LACKING), failure(finding()), passed]
    record, cases, work = started(tmp_path, len(outcomes))
    results = [
        Result(each, place, outcome._replace(seconds=place))
        for each in work
        for place, outcome in enumerate(outcomes)
    ]
    assert record.add([*results[::-1], Result(work[0], None, failure(finding("crash")))]) == 3
    record.finish(True)
    own, *rows = runfolder.read_table(tmp_path).to_pylist()
    assert (own["op"], own["definition"]) == (TARGET_OP, "{}")
    assert rows == [
        Recorder(each.target.text, None).record(cases[place], outcome)._asdict()
        for each, place, outcome in results
    ]


def test_heavy_rows_are_read_in_smaller_pieces_and_compressed(tmp_path, monkeypatch):
    monkeypatch.setattr(journal, "_PIECE_BYTES", 2**20)
    record, _, work = started(tmp_path, 50)
    heavy = failure(finding(detail="x" * 50_000))  # stored twice
    record.add([Result(each, place, heavy) for each in work for place in range(50)])
    assert (tmp_path / runfolder.JOURNAL).stat().st_size < 2**20
    for is_finished in (False, True):
        if is_finished:
            record.finish(True)
        sizes = [len(piece) for piece in scan_folder(tmp_path)(["findings"])]
        assert (sum(sizes), max(sizes)) == (100, 11)


@pytest.mark.parametrize("separators", [None, (",", ":")])
@pytest.mark.parametrize("value", ["1", "", "]", "[1]", 'a"]', "a\\", ",", " ", '"wrong": [1]'])
def test_leaving_out_samples_changes_nothing_else(value, separators):
    sample = SAMPLE | {"actual": [value, "2", value], "expected": ["1", value]}
    stored = {"detail": json.dumps(sample), "sample": sample, "defect": "d"}
    found = json.loads(without_samples(json.dumps([stored] * 2, separators=separators)))
    assert [each | {"sample": sample} for each in found] == [stored] * 2
    assert value != "1" or not {"expected", "actual", "wrong"} & found[0]["sample"].keys()


def test_a_frame_of_some_columns_has_the_whole_runs_verdict(tmp_path):
    run = write_run(tmp_path / "run", {"t": [row("a"), row("b", "mismatch")]})
    frame = opconform.load_results(run, columns=["status", "case_id"])
    assert frame.to_numpy().tolist() == [["pass", "a"], ["mismatch", "b"]]
    assert frame.attrs == opconform.load_results(run).attrs == {"exit_code": 1, "problems": []}
    with pytest.raises(ValueError, match=r"stauts: no such column.*status"):
        opconform.run(targets="./absent.py", columns="stauts")
