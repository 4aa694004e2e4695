import pytest
from support.bench import write_adapter, write_cases

import opconform
from opconform.harness.selection import deselected, in_shard, parse_shard
from opconform.harness.traits import classes
from opconform.suites import load_cases


def test_shards_split_a_run_without_overlap(tmp_path):
    adapter, cases = write_adapter(tmp_path), write_cases(tmp_path, 30)
    shares = [list(opconform.run(cases, adapter, shard=f"{i}/3").case_id) for i in (1, 2, 3)]
    assert all(shares)
    assert sorted(i for share in shares for i in share) == sorted(c.id for c in load_cases(cases))
    more = load_cases(write_cases(tmp_path, 60))
    assert set(shares[0]) <= {case.id for case in more if in_shard(case, (1, 3))}


@pytest.mark.parametrize("text", ["0/2", "3/2", "1", "a/b", "1/0", "-1/2"])
def test_bad_shard_is_refused(text):
    with pytest.raises(opconform.InputError, match="I/N"):
        parse_shard(text)


def test_slow_selection_is_small_and_covers_every_class():
    cases = load_cases("@default")
    spare = deselected(cases, lambda asked: [True] * len(asked))

    def covered(some):
        traits = [classes(case.graph) for case in some]
        plain = [t for t in traits if not (t["identity_block"] or t["empty"] or t["empty_output"])]
        lone = [t for t in plain if t["expect"] == "ok" and not t["chain"]]
        return {(t["op"], t["violation"]) for t in traits} | {
            (t["op"], *pair) for t in lone for pair in t.items()
        }

    kept = [case for case in cases if case.id not in spare]
    assert len(kept) < len(cases) / 4
    assert covered(kept) == covered(cases)


def test_slow_target_deselects_only_bundled_cases_and_only_by_default(tmp_path):
    adapter = write_adapter(tmp_path, members="is_slow = True")
    frame = opconform.run(["@default", write_cases(tmp_path, 60)], adapter)
    assert set(frame.status) == {"pass", "deselected"}
    assert set(frame.source[frame.status == "deselected"]) == {"@default"}
    assert set(opconform.run("@default", adapter, run_all=True).status) == {"pass"}
