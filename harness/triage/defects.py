"""Distinct defects: groups of failures, told apart or joined by the cases they shrink to."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Iterable, Iterator, Sequence

from opconform.harness.case import definition_text
from opconform.harness.outcome import Check, Finding, Status
from opconform.harness.target import Target, TargetInfo
from opconform.harness.triage import separation
from opconform.harness.triage.bench import Bench
from opconform.harness.triage.confirming import Reproducer
from opconform.harness.triage.contrasting import contrast, spoil_alike
from opconform.harness.triage.evidence import Evidence, Failure
from opconform.harness.triage.grouping import Group, group_failures, split
from opconform.harness.triage.separation import Conditions, Facts
from opconform.harness.triage.shrinking import Shrunk, shows, shrink
from opconform.harness.triage.simpler import complexity

_SELECTORS = (
    *("mode", "layout", "dtype", "quantised", "converts", "empty", "large"),
    *("odd_block", "unequal_blocks", "padded", "cropped", "nonzero_fill"),
)
_DEGENERATE = ("op", "empty", "empty_output", "unit_block", "identity_block")
_OF_DTYPE = ("dtype", "kind", "bits", "quantised")
_WRONG = {
    "wrong_shape": "gives the wrong shape",
    "wrong_dtype": "gives the wrong dtype",
    "wrong_mode": "computes the other mode",
    "wrong_layout": "computes the other layout",
    "block_transposed": "exchanges the block's rows and columns",
    "pads_swapped": "pads or crops at the wrong end",
    "wrong_fill": "fills with the wrong value",
    "precision_loss": "loses precision",
    "denormals_flushed": "flushes denormals to zero",
    "input_leaked": "leaks input data into the padding",
    "output_unwritten": "leaves output unwritten",
    "tail_wrong": "leaves a tail wrong",
    "input_modified": "modifies its input",
}


@dataclasses.dataclass
class Sighting:
    """A defect's failures on one target."""

    target: Target
    info: TargetInfo
    evidence: Evidence
    failures: list[Failure]

    def rivals(self) -> list[Failure]:
        """Other defects' failures that look like these, so that only a condition excludes them."""
        own = {id(failure) for failure in self.failures}
        symptoms = {failure.symptom for failure in self.failures}
        return [f for f in self.evidence.failures if f.symptom in symptoms and id(f) not in own]


@dataclasses.dataclass
class Defect:
    shrunk: Shrunk
    sightings: list[Sighting]  # the first is the target on which it was shrunk
    within: Conditions = ()  # outside them, another bug has the same symptom
    name: str = ""
    reproducer: Reproducer | None = None
    # Each other target, its version, and what it makes of the minimal case.
    elsewhere: list[tuple[str, str, Status]] = dataclasses.field(default_factory=list)

    @property
    def failure(self) -> Failure:
        return self.shrunk.failure

    @property
    def finding(self) -> Finding:
        return self.failure.findings[0]

    @property
    def home(self) -> Sighting:
        return self.sightings[0]

    @property
    def known(self) -> str | None:
        """As the run had it."""
        return self.shrunk.start.known

    @property
    def rows(self) -> int:
        return len({(s.target.text, f.row.id) for s in self.sightings for f in s.failures})

    def separate(self, failing: Sequence[Facts], passing: Sequence[Facts]) -> Conditions:
        method = separation.beyond_chance if self.shrunk.flaky else separation.separate
        return method(failing, passing)

    def conditions(self) -> tuple[Conditions, int, int]:
        """What the failures of its kind have in common; how many fail so, and how many pass."""
        own = self.failure.facts
        every = (failure.facts for failure in self.home.failures)
        kind = [facts for facts in every if all(facts[k] == own[k] for k in ("chain", "expect"))]
        passes = self.home.evidence.passes_like([own, *kind])
        tried = [facts for facts in self.shrunk.failing if facts["op"] == own["op"]]
        conditions = self.separate(
            separation.meeting(self.within, [own, *kind, *tried]),
            separation.meeting(self.within, [*passes, *self.shrunk.passing]),
        )
        conditions += self.within
        return conditions, len(kind), len(separation.meeting(conditions, passes))

    def add(self, sighting: Sighting) -> None:
        for present in self.sightings:
            if present.target == sighting.target:
                present.failures += sighting.failures
                return
        self.sightings.append(sighting)


def _same_path(one: Shrunk, other: Shrunk) -> bool:
    """Whether two minimal cases differ only in ways that would not select another kernel."""
    a, b = one.failure.facts, other.failure.facts
    return max(a["rank"], 4) == max(b["rank"], 4) and all(a[key] == b[key] for key in _SELECTORS)


def _settle(bench: Bench, group: Group, seconds: float) -> list[tuple[Shrunk, list[Failure]]]:
    """The bugs in one group. A part is one of its own if its minimal case stays in its region."""
    parts = [(region, part, shrink(bench, part, seconds)) for region, part in split(group)]
    standing: list[tuple[Conditions, Shrunk, list[Failure]]] = []
    loose = []
    for region, part, shrunk in parts:
        if not (region and shrunk.minimal and separation.holds(region, shrunk.failure.facts)):
            loose.append((shrunk, part.failures))
        elif twin := next((held for _, s, held in standing if _same_path(s, shrunk)), None):
            twin += part.failures
        else:
            standing.append((region, shrunk, part.failures))
    rest = []
    for shrunk, failures in loose:
        facts = shrunk.failure.facts
        homes = (h for r, s, h in standing if separation.holds(r, facts) or _same_path(s, shrunk))
        home = next(homes, None)
        if home is None and standing and not (shrunk.minimal or shrunk.flaky):
            home = standing[0][2]  # the budget ran out before it could be shown to differ
        if home is None:
            rest.append((shrunk, failures))
        else:
            home += failures
    found = [(shrunk, failures) for _, shrunk, failures in standing]
    for flaky in (False, True):
        if alike := [(shrunk, failures) for shrunk, failures in rest if shrunk.flaky == flaky]:
            best = min((s for s, _ in alike), key=lambda shrunk: complexity(shrunk.failure.case))
            found.append((best, [failure for _, failures in alike for failure in failures]))
    return found


def _bugs(
    bench: Bench, group: Group, seconds: float
) -> Iterator[tuple[Shrunk, list[Failure], Conditions]]:
    """As `_settle`, and also split where no pass lies between two bugs to mark the border."""
    for shrunk, failures in _settle(bench, group, seconds):
        minimal, regions = shrunk.failure, []
        core = [f for f in failures if not f.facts["chain"] and f.symptom.like(minimal.symptom)]
        misplaces = minimal.symptom.vague and minimal.findings[0].check is Check.PLACEMENT
        plain = not (shrunk.flaky or minimal.known or minimal.beside or minimal.facts["chain"])
        if core and misplaces and plain:
            regions = contrast(bench, Group(group.evidence, core), minimal)
        if not regions:
            yield shrunk, failures, ()
        for region in regions:
            part = Group(group.evidence, [f for f in core if region.holds(f.facts)])
            held = [
                f
                for f in failures
                if next((r for r in regions if r.holds(f.facts)), regions[0]) == region
            ]
            yield shrink(bench, part, seconds, (region,)), held, (region,)


def _seen_before(bench: Bench, group: Group, defects: Iterable[Defect]) -> Defect | None:
    """The defect of another configuration or release of this framework that the group repeats."""
    known, ids = group.core[0].known, {failure.row.id for failure in group.failures}
    for defect in defects:
        if defect.home.info.name != bench.info.name or defect.home.target == bench.target:
            continue
        if known or defect.known:
            if known == defect.known:
                return defect
            continue
        shared = ids & {failure.row.id for failure in defect.home.failures}
        mostly = 2 * len(shared) > min(len(ids), len(defect.home.failures))
        if mostly and defect.failure.symptom.like(group.symptom) and shows(bench, defect.failure):
            return defect
    return None


def _shrinks_into(shrunk: Shrunk, target: Target, defect: Defect) -> bool:
    ours, theirs = shrunk.failure, defect.failure
    if shrunk.start.known != defect.known or ours.symptom[:2] != theirs.symptom[:2]:
        return False
    if shrunk.flaky and defect.shrunk.flaky and ours.symptom.status is Status.MISMATCH:
        # Which input a passing fault strikes, and so its check and diagnosis, is chance.
        return bool(ours.facts["subject"] == theirs.facts["subject"])
    if shrunk.start.facts["chain"] and not ours.facts["chain"] and defect.home.target == target:
        # The chain was only the setting for a step that is broken by itself.
        vague = ours.symptom.vague and ours.findings[0].check is theirs.findings[0].check
        ops = {theirs.facts["op"], *(failure.facts["op"] for failure in defect.home.failures)}
        return ours.facts["op"] in ops and (vague or ours.symptom.like(theirs.symptom))
    same_case = definition_text(ours.case) == definition_text(theirs.case)
    return same_case and ours.symptom.like(theirs.symptom)


def _share_code(bench: Bench, one: Defect, other: Defect) -> bool:
    """Whether two operators fail so much alike that the bug lies in what they share."""
    a, b = one.failure, other.failure
    if (
        other.home.target != bench.target
        or a.facts["op"] == b.facts["op"]
        or a.symptom != b.symptom
    ):
        return False
    if any(
        d.known or d.shrunk.flaky or d.failure.beside or d.failure.facts["chain"]
        for d in (one, other)
    ):
        return False
    ours, theirs = (
        {c for c in d.conditions()[0] if c.trait not in _DEGENERATE} for d in (one, other)
    )
    if ours != theirs or one.within != other.within or a.symptom.violation:
        return False
    if a.symptom.status in (Status.CRASH, Status.TIMEOUT):
        return bool(ours) and all(condition.trait in _OF_DTYPE for condition in ours)
    return a.symptom.vague and spoil_alike(bench, a, b)


def find_defects(
    bench: Bench, evidence: Evidence, earlier: Sequence[Defect], seconds: float
) -> Iterator[Defect]:
    """The target's defects that are not among the earlier ones, which gain its rows instead.

    A defect may still gain rows after it has been yielded. `seconds` limits each shrinking.
    """
    related = [defect for defect in earlier if defect.home.info.name == bench.info.name]
    for group in group_failures(evidence):
        if defect := _seen_before(bench, group, related):
            defect.add(Sighting(bench.target, bench.info, evidence, group.failures))
            continue
        for shrunk, failures, within in _bugs(bench, group, seconds):
            sighting = Sighting(bench.target, bench.info, evidence, failures)
            if defect := next((d for d in related if _shrinks_into(shrunk, bench.target, d)), None):
                defect.add(sighting)
                continue
            defect = Defect(shrunk, [sighting], within)
            if shared := next((d for d in related if _share_code(bench, defect, d)), None):
                shared.add(sighting)
                continue
            defect.name = _unique(_name(defect), {d.name for d in (*earlier, *related)})
            related.append(defect)
            yield defect


def _name(defect: Defect) -> str:
    """Safe as a folder's name, a case's and a rule's id."""
    symptom, facts = defect.failure.symptom, defect.failure.facts
    what = {Status.MISMATCH: symptom.cause, Status.ACCEPTED_INVALID: "accepts"}
    words = [
        defect.home.info.name[:30],
        facts["subject"],
        "chain" if facts["chain"] else "",
        symptom.part if symptom.part in ("inference", "gradient") else "",
        what.get(symptom.status, symptom.status),
        symptom.violation or "",
    ]
    text = defect.known or " ".join(words)
    return re.sub(r"[^a-z0-9]+", "-", text.lower())[:100].strip("-") or "defect"


def _unique(name: str, taken: set[str]) -> str:
    numbered = (f"{name}-{number}" for number in range(2, len(taken) + 3))
    return next(candidate for candidate in (name, *numbered) if candidate not in taken)


def headline(defect: Defect) -> str:
    """One sentence, without the framework's own words."""
    symptom, graph = defect.failure.symptom, defect.failure.case.graph
    if symptom.status is Status.MISMATCH:
        what = _WRONG.get(symptom.cause, "gives wrong values")
    else:
        what = {
            Status.ACCEPTED_INVALID: "accepts an invalid call",
            Status.ERROR: f"raises {symptom.cause[:60]}",
            Status.CRASH: f"crashes ({symptom.cause})",
            Status.TIMEOUT: "hangs",
        }[symptom.status]
    part = {"inference": "shape inference of ", "gradient": "the gradient of "}.get(
        symptom.part, ""
    )
    where = " beside other operators in one model" if defect.failure.beside else ""
    rule = f": {graph.violation()}" if symptom.violation else ""
    return f"{part}{graph.op} {'sometimes ' * defect.shrunk.flaky}{what}{where}{rule}"
