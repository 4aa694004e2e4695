"""Sorting a target's failures into groups that each look like one bug, without running anything."""

from __future__ import annotations

import dataclasses
import functools
from collections.abc import Hashable, Iterator

from opconform.harness.graph import Graph
from opconform.harness.outcome import Check, Status
from opconform.harness.traits import TRAITS
from opconform.harness.triage import margins, separation
from opconform.harness.triage.evidence import Evidence, Failure
from opconform.harness.triage.separation import Conditions, Facts
from opconform.harness.triage.symptoms import Symptom, way_of_dying

# Faults of the code that carries tensors in and out, which every operator shares.
_SHARED_CAUSES = ("precision_loss", "denormals_flushed", "wrong_dtype", "input_modified")
# Diagnoses that one bug can earn by turns, as shapes and stale memory make them coincide.
_KINDRED = (
    {"wrong_mode", "wrong_layout", "block_transposed", "pads_swapped", "unexplained"},
    {"wrong_fill", "input_leaked", "output_unwritten", "tail_wrong", "unexplained"},
)
_SAME_KERNEL = {"pixel_shuffle": "depth_to_space", "pixel_unshuffle": "space_to_depth"}


@dataclasses.dataclass
class Group:
    """`core` holds the failures that define it, and `others` those that it accounts for too."""

    evidence: Evidence
    core: list[Failure]
    others: list[Failure] = dataclasses.field(default_factory=list)

    @property
    def symptom(self) -> Symptom:
        return self.core[0].symptom

    @property
    def failures(self) -> list[Failure]:
        return self.core + self.others

    @functools.cached_property
    def conditions(self) -> Conditions:
        failing = [failure.facts for failure in self.core]
        return separation.separate(failing, self.evidence.passes_like(failing))

    @functools.cached_property
    def is_sharp(self) -> bool:
        """Whether most cases that meet its conditions fail."""
        passing = self.evidence.passes_like([failure.facts for failure in self.core])
        return len(separation.meeting(self.conditions, passing)) < len(self.core)

    @functools.cached_property
    def checks(self) -> set[Check]:
        return {failure.findings[0].check for failure in self.core}


def _spans_operators(symptom: Symptom) -> bool:
    return symptom.status is Status.ERROR or symptom.hard_values or symptom.cause in _SHARED_CAUSES


def _place(failure: Failure) -> Hashable:
    """Where in the framework the bug must be, as far as one failure tells."""
    if failure.beside:
        return "pack"
    if _spans_operators(failure.symptom):
        return None
    op = failure.facts["subject"]
    if failure.facts["chain"] or failure.api == "apply":
        return op, failure.facts["chain"]
    return _SAME_KERNEL.get(op, op), failure.api


def _by_symptom(evidence: Evidence) -> list[Group]:
    places: dict[Hashable, list[Group]] = {}
    for failure in evidence.failures:
        groups = places.setdefault(failure.known or _place(failure), [])
        alike = (group for group in groups if failure.known or group.symptom.like(failure.symptom))
        if group := next(alike, None):
            group.core.append(failure)
        else:
            groups.append(Group(evidence, [failure]))
    return [group for groups in places.values() for group in groups]


def _views(failure: Failure) -> Iterator[Facts]:
    """The facts of a case, and of each step of a chain as if it stood alone."""
    yield failure.facts
    if failure.facts["chain"]:
        yield from (separation.facts_of(Graph((step,))) for step in failure.case.graph.steps)


def _is_variant(small: Group, large: Group) -> bool:
    """Whether a few rows with another diagnosis are the large group's bug, on other shapes.

    A second bug among the cases of the first would have left its mark on the first's diagnosis.
    """
    causes = {small.symptom.cause, large.symptom.cause}
    if len(small.core) > len(large.core) / 4 or small.symptom.hard_values:
        return False
    failing = [failure.facts for failure in large.core]
    if (small.symptom.cause, large.symptom.cause) == ("wrong_fill", "precision_loss"):
        # A fill value is rounded like any other.
        return all(separation.holds(large.conditions, failure.facts) for failure in small.core)
    if small.symptom.vague:
        joint = failing + [failure.facts for failure in small.core]
        passing = large.evidence.passes_like(failing)
        wider, own = (
            len(separation.meeting(conditions, passing))
            for conditions in (separation.separate(joint, passing), large.conditions)
        )
        return _place(small.core[0]) == _place(large.core[0]) and wider <= own + len(failing) / 20
    if not any(causes <= kindred for kindred in _KINDRED):
        return False
    seen = separation.values_seen(failing)
    classes = [name for name in seen if TRAITS[name].few_values]
    inside = [f for f in small.core if all(f.facts[name] in seen[name] for name in classes)]
    return len(inside) >= 0.9 * len(small.core)


def _accounts_for(into: Group, failure: Failure) -> bool:
    """Whether a failure is what the group's bug would make of that case."""
    ours, theirs = failure.symptom, into.symptom
    if ours.status is Status.CRASH and ours.violation:
        if theirs.violation:
            # Without one validity check, memory is damaged, and any signal may follow.
            return ours.violation == theirs.violation and _place(failure) == _place(into.core[0])
        # An operator that dies on valid calls like this one says nothing of its validation.
        death = theirs._replace(cause=way_of_dying(theirs.cause, failure.case.graph))
        if not (into.is_sharp and ours._replace(violation=None).like(death)):
            return False
    elif not ours.like(theirs):
        # A diagnosis of a chain with a broken step says no more than `unexplained` does.
        chain, check = failure.facts["chain"], failure.findings[0].check
        if ours.status is not Status.MISMATCH or not (ours.vague or chain) or not into.is_sharp:
            return False
        # A bug that only changes values moves no tracer.
        if check is Check.PLACEMENT and (
            check not in into.checks or (_spans_operators(theirs) and not chain)
        ):
            return False
    return any(separation.holds(into.conditions, view) for view in _views(failure))


def _absorb(group: Group, into: Group) -> None:
    """Move the failures of `group` that `into` accounts for."""
    if group.core[0].beside or into.core[0].beside or group.symptom[:2] != into.symptom[:2]:
        return
    left: list[Failure] = []
    for failure in group.core:
        (into.others if _accounts_for(into, failure) else left).append(failure)
    group.core = left
    if left and group.symptom.status is Status.MISMATCH and _is_variant(group, into):
        into.others += left
        group.core = []


def _gather_misread_margins(groups: list[Group]) -> list[Group]:
    """Margins from the wrong axis give wrong shapes and values, errors and acceptances."""
    for into in groups:
        if into.core and margins.takes_another_axis(into.core):
            for group in groups:
                if group is not into:
                    left: list[Failure] = []
                    for failure in group.core:
                        follows = margins.follows(failure, into.core[0].facts["op"])
                        (into.others if follows else left).append(failure)
                    group.core = left
    return [group for group in groups if group.core]


def _weight(group: Group) -> tuple[bool, bool, float]:
    """Valid cases come first, single operators before chains, and a diagnosis before none."""
    chains = all(failure.facts["chain"] for failure in group.core)
    size = len(group.core) * (1 if group.symptom.vague else 4)
    return bool(group.symptom.violation), chains, -size


def group_failures(evidence: Evidence) -> list[Group]:
    """A known issue's failures are one group, as a person has already judged them one defect."""
    groups = _by_symptom(evidence)
    known = [group for group in groups if group.core[0].known]
    kept: list[Group] = []
    new = _gather_misread_margins([group for group in groups if not group.core[0].known])
    for group in sorted(new, key=_weight):
        for earlier in kept:
            if group.core:
                _absorb(group, earlier)
        if group.core:
            kept.append(group)
    return kept + known


def split(group: Group) -> list[tuple[Conditions | None, Group]]:
    """The parts of a group that may be different bugs with one symptom, and each one's region.

    Only shrinking can tell: a part is a bug of its own if its case cannot leave its region.
    """
    first = group.core[0]
    symptom = first.symptom
    tells_little = symptom.vague or symptom.status in (Status.CRASH, Status.TIMEOUT)
    if first.known or first.beside or symptom.violation or symptom.hard_values or not tells_little:
        return [(None, group)]
    failing = [failure.facts for failure in group.core]
    regions = separation.regions(failing, group.evidence.passes_like(failing))
    parts: dict[Conditions | None, Group] = {}
    for failure in group.failures:
        within = [r for r in regions if any(separation.holds(r, v) for v in _views(failure))]
        part = parts.setdefault(within[0] if within else None, Group(group.evidence, []))
        defines = len(within) < 2 and failure.symptom.like(symptom)
        (
            part.core if defines and failure.facts["chain"] == first.facts["chain"] else part.others
        ).append(failure)
    real = [(region, part) for region, part in parts.items() if part.core]
    if len(real) < 2:
        return [(None, group)]
    real[0][1].others += [f for part in parts.values() if not part.core for f in part.others]
    return real
