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


def test_sparse_selection_is_a_part_that_keeps_each_dtype_and_class():
    cases = load_cases("@default")
    usual, sparse = (deselected(cases, lambda a: [True] * len(a), flag) for flag in (False, True))

    def covered(spare):
        traits = [classes(case.graph) for case in cases if case.id not in spare]
        plain = [t for t in traits if not (t["identity_block"] or t["empty"] or t["empty_output"])]
        lone = [t for t in plain if t["expect"] == "ok" and not t["chain"]]
        pairs = {(t["op"], *p) for t in lone for p in t.items() if p[0] not in ("dtype", "kind")}
        return pairs | {t["dtype"] for t in lone} | {(t["subject"], t["violation"]) for t in traits}

    assert usual < sparse
    assert len(cases) - len(sparse) < (len(cases) - len(usual)) / 2
    assert covered(sparse) == covered(usual)


def test_slow_target_deselects_only_bundled_cases_and_only_by_default(tmp_path):
    adapter = write_adapter(tmp_path, members="is_slow = True")
    frame = opconform.run(["@default", write_cases(tmp_path, 60)], adapter)
    assert set(frame.status) == {"pass", "deselected"}
    assert set(frame.source[frame.status == "deselected"]) == {"@default"}
    for run_all, statuses in ((False, {"pass", "deselected"}), (True, {"pass"})):
        frame = opconform.run("@default", adapter, select="flip/", run_all=run_all)
        assert set(frame.status) == statuses


def test_an_id_selects_exactly_its_case_and_patterns_add_up(tmp_path):
    path = write_cases(tmp_path, 12)
    every = [case.id for case in load_cases(path)]
    prefix = next(a for a in every if any(a in b and a != b for b in every))

    def chosen(**choice):
        return [case.id for case in load_cases(path, **choice)]

    assert len(chosen(select=prefix)) > 1
    assert chosen(ids=prefix) == [prefix]
    assert chosen(select=[every[3], every[2]]) == every[2:4]
    assert chosen(select=every[5], ids=[prefix, prefix]) == [prefix, every[5]]
    with pytest.raises(opconform.InputError, match=r"--id .* is none .* it is part of"):
        chosen(ids=[prefix, every[2][1:]])
    with pytest.raises(opconform.InputError, match="-k 'absent' matches none"):
        chosen(select=[prefix, "absent"])
    with pytest.raises(opconform.InputError, match="list of ids is empty"):
        chosen(ids=[])


def test_a_slow_target_runs_every_id_that_is_named_and_so_does_a_resumed_run(tmp_path):
    adapter = write_adapter(tmp_path, members="is_slow = True")
    cases = load_cases("@default", "flip/")
    spare = min(deselected(cases, lambda asked: [True] * len(asked)))
    opconform.run("@default", adapter, select="flip/", ids=spare, out=tmp_path / "run", jobs=1)
    frame = opconform.run(out=tmp_path / "run", resume=True, jobs=1).set_index("case_id")
    assert len(frame) == len(cases)
    assert "deselected" in set(frame.status)
    assert frame.status[spare] == "pass"
