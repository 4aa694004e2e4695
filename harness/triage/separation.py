"""The conditions on a case's traits that separate failures from passes."""

from __future__ import annotations

import collections
import json
import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from opconform.harness.graph import Graph
from opconform.harness.traits import TRAITS

Facts: TypeAlias = Mapping[str, Any]

_MEASURES = ("rank", "bits", "blocked_axes", "min_block", "max_block", "elements")
_ALWAYS = ("op", "violation")  # stated whether they separate or not
_PARAMETERS = ("mode", "layout")
# Of conditions that separate equally well, the earlier is stated.
_NAMES = tuple(
    dict.fromkeys(
        [*_PARAMETERS, "empty", *(n for n, t in TRAITS.items() if t.few_values), *_MEASURES]
    )
)
_MAX_CONDITIONS = 5
_MAX_LISTED = 5
_MAX_PARTS = 4
_MIN_SUPPORT = 3
_CHANCE = 1e-4  # low, as the conditions were picked from many
_CLEAN = 0.9  # a wrong kernel is right by chance on a few degenerate shapes


def facts_of(graph: Graph) -> Facts:
    return {name: TRAITS[name].read(graph) for name in _NAMES}


class Condition(NamedTuple):
    trait: str
    relation: str  # in, min or max
    value: Any  # a frozenset or a number

    def holds(self, facts: Facts) -> bool:
        value = facts[self.trait]
        if self.relation == "in":
            return value in self.value
        if value is None:
            return False
        return bool(value >= self.value if self.relation == "min" else value <= self.value)

    def __str__(self) -> str:
        if self.relation != "in":
            bound = "least" if self.relation == "min" else "most"
            return f"{self.trait} is at {bound} {self.value}"
        words = [json.dumps(value).strip('"') for value in sorted(self.value)]
        if len(words) > _MAX_LISTED:
            return f"{self.trait} is one of {len(words)} ({', '.join(words[:3])}, ...)"
        return f"{self.trait} is {' or '.join(words)}"


Conditions: TypeAlias = tuple[Condition, ...]


def holds(conditions: Conditions, facts: Facts) -> bool:
    return all(condition.holds(facts) for condition in conditions)


def meeting(conditions: Conditions, cases: Sequence[Facts]) -> list[Facts]:
    for condition in conditions:
        cases = [facts for facts in cases if condition.holds(facts)]
    return list(cases)


def as_when(conditions: Conditions) -> dict[str, Any]:
    """The conditions as a known issue's `when`."""
    when: dict[str, Any] = {}
    for trait, relation, value in conditions:
        if relation == "in":
            when[trait] = sorted(value) if len(value) > 1 else min(value)
        elif isinstance(when.setdefault(trait, {}), dict):
            when[trait][relation] = value
    return when


def values_seen(cases: Sequence[Facts]) -> dict[str, frozenset[Any]]:
    return {name: frozenset(facts[name] for facts in cases) for name in _NAMES}


def _common(failing: Sequence[Facts]) -> Iterator[tuple[Condition, float]]:
    """Each condition that all the cases meet, and how far it is trusted to be no accident."""
    for name, seen in values_seen(failing).items():
        if None in seen:
            continue
        if TRAITS[name].few_values and (name not in _MEASURES or len(seen) == 1):
            yield Condition(name, "in", seen), 1.0 if len(seen) == 1 else 0.85
        if name in _MEASURES:
            yield Condition(name, "min", min(seen)), 0.7 if name == "elements" else 0.9
            if name != "elements":
                yield Condition(name, "max", max(seen)), 0.8


def separate(failing: Sequence[Facts], passing: Sequence[Facts]) -> Conditions:
    """A few conditions that every failing case meets, and as few passing ones as may be."""
    common = list(_common(failing))
    base = tuple(condition for condition, _ in common if condition.trait in _ALWAYS)
    passing = left = meeting(base, passing)
    chosen: list[Condition] = []
    while left and len(chosen) < _MAX_CONDITIONS:
        # A list of values or a bound always fits the failures, so it must rule out many passes.
        least = (len(failing) + len(left)) / 20
        scores = {
            condition: trust * count
            for condition, trust in common
            if (count := sum(not condition.holds(facts) for facts in left))
            and (trust == 1 or count >= least)
        }
        if not scores:
            break
        chosen.append(max(scores, key=scores.__getitem__))
        left = meeting((chosen[-1],), left)
    for condition in list(chosen):
        others = tuple(other for other in chosen if other != condition)
        if len(meeting(others, passing)) == len(left):
            chosen.remove(condition)
    return (*base, *chosen)


def beyond_chance(failing: Sequence[Facts], passing: Sequence[Facts]) -> Conditions:
    """`separate` for a flaky bug, without what a few failures would have in common anyway."""

    def is_telling(condition: Condition) -> bool:
        share = (len(meeting((condition,), passing)) + len(failing)) / (len(passing) + len(failing))
        fitted = len(condition.value) if condition.relation == "in" else 1
        return bool(share ** (len(failing) - fitted) < _CHANCE)

    return tuple(c for c in separate(failing, passing) if c.trait in _ALWAYS or is_telling(c))


def _is_clean(failing: int, passing: int) -> bool:
    return failing >= _CLEAN * (failing + passing)


def clean_conditions(failing: Sequence[Facts], passing: Sequence[Facts]) -> Conditions | None:
    """`separate`, if nearly every case that meets its conditions fails."""
    conditions = separate(failing, passing)
    return conditions if _is_clean(len(failing), len(meeting(conditions, passing))) else None


def _best_cut(failing: Sequence[Facts], passing: Sequence[Facts]) -> Condition | None:
    """The condition that most raises the share of failures while keeping many (FOIL's gain)."""
    before = len(failing) / (len(failing) + len(passing))
    best, most = None, 0.0
    for name in _NAMES:
        bad = collections.Counter(facts[name] for facts in failing)
        good = collections.Counter(facts[name] for facts in passing)
        for value in bad.keys() - {None} if name != "elements" else ():
            cuts = [Condition(name, "in", frozenset([value]))]
            cuts += [Condition(name, "min", value)] * (name in _MEASURES)
            for cut in cuts:
                fails, passes = (
                    sum(count for seen, count in tally.items() if cut.holds({name: seen}))
                    for tally in (bad, good)
                )
                gain = fails * math.log(fails / (fails + passes) / before)
                if gain > most:
                    best, most = cut, gain
    return best


def _clean_region(failing: Sequence[Facts], passing: Sequence[Facts]) -> list[Facts]:
    """Many of the failing cases, which a few conditions set apart from the passes; or none."""
    for _ in range(_MAX_CONDITIONS):
        if _is_clean(len(failing), len(passing)):
            return list(failing) if len(failing) >= _MIN_SUPPORT else []
        if not (cut := _best_cut(failing, passing)):
            break
        failing, passing = meeting((cut,), failing), meeting((cut,), passing)
    return []


def regions(failing: Sequence[Facts], passing: Sequence[Facts]) -> list[Conditions]:
    """Where one set of conditions will not do, those of several regions that may each be a bug."""
    if clean_conditions(failing, passing) is not None:
        return []
    found: list[tuple[Conditions, list[Facts]]] = []
    for _ in range(_MAX_PARTS):
        if not failing or not (members := _clean_region(failing, passing)):
            break
        conditions = separate(members, passing)
        failing = [facts for facts in failing if not holds(conditions, facts)]
        for index, (_, earlier) in enumerate(found):
            if joint := clean_conditions([*earlier, *members], passing):
                found[index] = joint, [*earlier, *members]
                break
        else:
            found.append((conditions, members))
    return [conditions for conditions, _ in found]
