"""The judgement of one case's runs, apart from whatever makes them.

    trial = Trial.of(case)
    while rounds := trial.next_rounds():
        for each in rounds:
            ...  # run `trial.source(each)` at `each.siting`, then `take` or `stop`
    trial.findings()

The first rounds are all there are unless one goes wrong. The later ones ask whether that depends on
where the buffers lay. Whoever makes the runs may leave out those that follow a `stop`.
"""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator, Sequence

from opconform.harness.case import Case
from opconform.harness.compare import differing, identical
from opconform.harness.diagnosis import Observation, diagnose
from opconform.harness.dtypes import Array
from opconform.harness.graph import Graph
from opconform.harness.indexmap import all_gradients, all_outputs
from opconform.harness.inputs import Probe, probes
from opconform.harness.memory import faults, schedule
from opconform.harness.memory.faults import Trespass
from opconform.harness.memory.schedule import ALIGNED, AT_END, UNALIGNED, Round, Siting
from opconform.harness.operators import Shape
from opconform.harness.outcome import Check, Finding, Stage, Status

Schedule = Callable[[int], list[Round]]

_MAX_KEPT_BYTES = 2**23  # of a larger case, diagnosis sees only the first wrong output
_MAX_DIAGNOSED = 8  # of a check's wrong outputs: each costs as much as all of them together
# Whether each further run is the one that failed. Neither chance nor a count of calls gives this.
_REPEATS = (False, True, False, False, False, True, True, False, False, False, False)


def _opposite(siting: Siting) -> Siting:
    return UNALIGNED if siting == ALIGNED else ALIGNED


def _some(items: list[int]) -> list[int]:
    """Evenly spaced, from the first to the last."""
    last = _MAX_DIAGNOSED - 1
    return sorted({items[k * (len(items) - 1) // last] for k in range(last + 1)})


class Trial:
    """One case's probes, and what has gone wrong on them so far."""

    def __init__(
        self,
        graph: Graph,
        inputs: list[Probe],
        plan: Schedule = schedule.plain,
        backward: bool = False,
    ) -> None:
        self.graph, self.probes = graph, inputs
        self._small = graph.nbytes <= _MAX_KEPT_BYTES
        plan = schedule.carried if plan is schedule.spread and not self._small else plan
        self.rounds = plan(len(inputs))
        self._right = all_gradients if backward else all_outputs
        ends: tuple[Sequence[Shape], Sequence[Shape]] = graph.shapes, graph.out_shapes
        self.given, self.due = ends[::-1] if backward else ends
        self._wrong: dict[Round, dict[int, Array]] = {}  # by round, then by result
        self._first_expected: Sequence[Array] = ()  # of the probe that is run again and again
        self._stops: dict[Round, Finding] = {}
        self._log: list[tuple[Round, bool, bool]] = []  # whether each run ended, and was right
        self._trespasses: dict[Round, Sequence[Trespass]] = {}
        self._modified: Finding | None = None
        self._explained: list[Finding] = []
        self._course: Iterator[list[Round]] | None = None
        self.stopped: Finding | None = None  # the error or crash that ended it, if any

    @classmethod
    def of(cls, case: Case, plan: Schedule = schedule.spread) -> Trial:
        return cls(case.graph, probes(case.graph, case.literal), plan)

    def next_rounds(self) -> list[Round]:
        """What to run next, in order. The first answer is `rounds`, and the last is empty."""
        self._course = self._course or self._steer()
        return next(self._course, [])

    def source(self, run: Round) -> Array:
        """The round's inputs, joined. They may be shared and read-only."""
        return self.probes[run.probe].make()

    def check_input(self, source: Array, given: Array, which: int) -> None:
        if self._modified is None and not identical(source, given):
            if (source.shape, source.dtype) == (given.shape, given.dtype):
                what = f"{differing(source, given).sum()} of its {source.size} elements"
            else:
                what = "its shape or dtype"
            whose = f"input {which}" if len(self.given) > 1 else "the input"
            detail = f"{whose} was modified: {what} changed"
            self._modified = Finding(
                Check.INPUT,
                Status.MISMATCH,
                detail,
                Stage.RUN,
                "input_modified",
                returned={"where": "input"},
            )

    def take(
        self,
        run: Round,
        source: Array,
        outputs: Sequence[Array] | None,
        trespasses: Sequence[Trespass] = (),
    ) -> None:
        """Judge a run. It has no outputs if one of the trespasses, on a guard page, ended it."""
        right = True
        for part, expected in enumerate(self._expected(run, source)):
            if outputs and not identical(expected, outputs[part]):
                right = False
                if self._small or not self._wrong_runs(self.probes[run.probe].check, part):
                    # A copy, as the framework may reuse its buffer.
                    self._wrong.setdefault(run, {}).setdefault(part, outputs[part].copy())
        if trespasses:
            self._trespasses.setdefault(run, trespasses)
        self._log.append((run, True, right))

    def stop(self, run: Round, finding: Finding) -> None:
        """Note that a run ended in an error or a crash."""
        self._stops.setdefault(run, finding)
        self._log.append((run, False, False))

    def findings(self) -> list[Finding]:
        """For each check, its first wrong result and any other that is wrong in another way."""
        if not (
            self._wrong or self._modified or self._trespasses or self._stops or self._explained
        ):
            return []
        found = self._mismatches(list(self._wrong))
        found += [self._modified] if self._modified else []
        found += [*self._out_of_bounds(), *self._explained]
        return [*found, self.stopped] if self.stopped else found

    def _expected(self, run: Round, source: Array) -> Sequence[Array]:
        if run.probe or len(self.rounds) == len(self.probes):
            return self._right(self.graph, source)
        self._first_expected = self._first_expected or self._right(self.graph, source)
        return self._first_expected

    def _steer(self) -> Iterator[list[Round]]:
        waiting = self.rounds
        while waiting:
            yield waiting
            if (stop := next((run for run in waiting if run in self._stops), None)) is None:
                break
            if not (yield from self._explain_stop(stop)):
                self.stopped = self._stops[stop]
                return
            tried = {run for run, _, _ in self._log}
            safe = (run for run in self.rounds if run.siting == ALIGNED != stop.siting)
            waiting = [run for run in safe if run not in tried]
        if wrong := next((run for run in self.rounds if run in self._wrong), None):
            yield from self._explain_wrong(wrong)

    def _differ(self, bad: Round, good: Round, ended: bool) -> Generator[list[Round], None, bool]:
        """Whether one round always fails and the other never: to end, or else to be right."""
        for asked in ([good], [bad if fails else good for fails in _REPEATS]):
            while asked:
                start = len(self._log)
                yield asked
                new = self._log[start:]
                if any((ends if ended else right) != (run == good) for run, ends, right in new):
                    return False
                asked = asked[len(new) :]
        return True

    def _explain_stop(self, run: Round) -> Generator[list[Round], None, bool]:
        if (siting := run.siting) is None:
            return False
        stop, opened = self._stops[run], run._replace(siting=siting._replace(fenced=False))
        if stop.status is Status.CRASH and (yield from self._differ(run, opened, ended=True)):
            if opened not in self._trespasses:
                whose = "an input" if len(self.given) > 1 else "the input"
                aligned = siting.inputs == ALIGNED.inputs
                # An input that starts a page may also end one, but then it fails at AT_END too.
                at_end = run._replace(siting=siting._replace(inputs=AT_END))
                if aligned:
                    yield [at_end]
                self._trespasses[run] = [
                    Trespass(whose, False, not aligned or at_end in self._stops)
                ]
            return True
        other = _opposite(siting)
        if not (yield from self._differ(run, run._replace(siting=other), ended=True)):
            return False
        self._explained.append(faults.misaligned(stop, siting, other))
        return True

    def _explain_wrong(self, run: Round) -> Iterator[list[Round]]:
        if (siting := run.siting) is None:
            return
        alike = [(other, right) for other, _, right in self._log if other.probe == run.probe]
        spared = [other for other, right in alike if right and other.siting != siting]
        if len(alike) > 1 and not spared:
            return
        for good in dict.fromkeys([run._replace(siting=_opposite(siting)), *spared[:1]]):
            if good.siting and (yield from self._differ(run, good, ended=False)):
                effect = self._mismatches([run])[0]
                self._explained.append(faults.misaligned(effect, siting, good.siting))
                # Other probes that were wrong stay so only if they are at the good siting too.
                others = {other._replace(siting=good.siting) for other in self._wrong} - {good}
                self._wrong = {r: wrong for r, wrong in self._wrong.items() if r in others}
                if untried := sorted(others - {other for other, _, _ in self._log}):
                    yield untried
                return

    def _out_of_bounds(self) -> list[Finding]:
        """The first write and the first read."""
        found: dict[bool, Finding] = {}
        for run, trespasses in self._trespasses.items():
            assert run.siting
            for trespass in trespasses:
                ended = (r for r, ends, _ in self._log if ends and r.probe == run.probe)
                clean = (r.siting for r in ended if r not in self._trespasses)
                # A read shows only beside a guard page, so its absence elsewhere says nothing.
                spared = next(clean, None) if trespass.written else None
                found.setdefault(
                    trespass.written, faults.out_of_bounds(trespass, run.siting, spared)
                )
        return list(found.values())

    def _wrong_runs(self, check: Check, part: int) -> list[Round]:
        runs = (run for run, wrong in self._wrong.items() if part in wrong)
        return [run for run in runs if self.probes[run.probe].check is check]

    def _mismatches(self, runs: list[Round]) -> list[Finding]:
        wrong: dict[tuple[Check, int], dict[int, Array]] = {}  # by result, then by probe
        for run in runs:
            for part, output in self._wrong[run].items():
                key = self.probes[run.probe].check, part
                wrong.setdefault(key, {}).setdefault(run.probe, output)
        found: dict[tuple[Check, str | None], Finding] = {}
        for check in dict.fromkeys(check for check, _ in wrong):
            for part in _some(sorted(part for other, part in wrong if other is check)):
                hard = wrong.get((Check.VALUES, part), {}) if check is Check.PLACEMENT else {}
                finding = self._mismatch(check, part, wrong[check, part], hard)
                found.setdefault((check, finding.diagnosis), finding)
        return list(found.values())

    def _observed(self, probe: int, part: int, wrong: dict[int, Array]) -> Observation:
        source = self.probes[probe].make()
        expected = self._right(self.graph, source)[part]
        return Observation(source, expected, wrong.get(probe, expected))

    def _mismatch(
        self, check: Check, part: int, wrong: dict[int, Array], hard: dict[int, Array]
    ) -> Finding:
        own = (index for index, probe in enumerate(self.probes) if probe.check is check)
        seen = [self._observed(i, part, wrong) for i in own if i in wrong or self._small]
        beside = [self._observed(i, part, hard) for i in hard] if self._small else []
        code, sentence, sample, returned = diagnose(self.graph, check, seen, part, beside)
        if len(self.due) > 1:
            whose = f"the gradient of x{part}" if check is Check.GRADIENT else f"y{part}"
            sentence, sample = f"in {whose}: {sentence}", sample.of_part(part)
        return Finding(check, Status.MISMATCH, sentence, Stage.RUN, code, sample, returned)
