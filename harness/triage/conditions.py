"""The conditions on a case's traits that separate failures from passes."""

from __future__ import annotations

import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from opconform.harness.graph import Graph
from opconform.harness.operators import kept_current
from opconform.harness.traits import TRAITS, Trait

Facts: TypeAlias = Mapping[str, Any]  # without the traits that do not apply

ALWAYS = ("op", "violation")  # stated whether they separate or not
NOT_MULTIPLE = "not_multiple_of"
_UNSTATED = ("subject", "large")  # `op` and `elements` say more
_MAX_CONDITIONS = 5
_MAX_LISTED = 5
_ENOUGH_SIZES = 3  # that fail, before a limit or a divisor is more than a list of them
_CHANCE = 1e-4  # low, as the conditions were picked from many
_LANES = (2, 4, 8, 16, 32, 64, 128)  # a vector loop leaves a tail where these do not divide a size
_SIZES = {
    "input_width": "the input's width",
    "input_channels": "the number of input channels",
    "output_width": "the output's width",
    "output_channels": "the number of output channels",
    "input_height": "the input's height",
    "input_pixels": "height times width",
    "elements": "the number of input elements",
    "output_elements": "the number of output elements",
}
# A trait that is true or false is put in the words of its `doc`, and a parameter by its name.
_NOUNS = {
    **_SIZES,
    "dtype": "the dtype",
    "kind": "the dtype's kind",
    "bits": "an element's size in bits",
    "rank": "the rank",
    "empty_axis": "the empty axis",
    "input_count": "the number of inputs",
    "output_count": "the number of outputs",
    "min_block": "the smallest block or factor",
    "max_block": "the largest block or factor",
    "blocked_axes": "the number of blocked axes",
    "widened_axes": "the number of padded axes",
    "axis_count": "the number of axes named",
    "index_rank": "the rank of the indices",
    "filter_depth": "the depth of a filter",
}
_FALSE = {
    "empty": "the input is not empty",
    "empty_output": "the output is not empty",
    "converts": "the outputs have the input's dtype",
    "quantised": "no tensor is quantised",
    "nonzero_zero_point": "the zero point is 0",
    "nonzero_fill": "the fill value is a zero",
    "batched": "axis 0 has size 1",
    "square": "the spatial axes differ in size",
    "unit_axis": "no axis after the first has size 1",
    "unit_block": "no block or factor is 1",
    "identity_block": "some block or factor is not 1",
    "odd_block": "no block or factor is odd, other than 1",
    "unequal_blocks": "the blocks or factors are all equal",
    "negative_axis": "no axis is counted from the end",
    "negative_index": "no index is negative",
    "first_axis": "it does not work along the first axis",
    "last_axis": "it does not work along the last axis",
}


def _stated_traits() -> dict[str, Trait]:
    """Of conditions that separate equally well, the earlier is stated: a parameter comes first."""
    classes = {n: trait for n, trait in TRAITS.items() if trait.few_values and n not in _UNSTATED}
    choices = {name: trait for name, trait in classes.items() if trait.role and not trait.kind}
    measures = {n: trait for n, trait in TRAITS.items() if trait.kind is int and n not in _SIZES}
    sizes = {name: TRAITS[name] for name in _SIZES}
    return {**choices, "empty": TRAITS["empty"], **classes, **measures, **sizes}


_STATED = kept_current(_stated_traits)


def facts_of(graph: Graph) -> Facts:
    found = {name: v for name, trait in _STATED.items() if (v := trait.read(graph)) is not None}
    return {**found, "shape": graph.shape}


class TraitTest(NamedTuple):
    trait: str
    relation: str  # in, min, max or not_multiple_of
    value: Any  # a frozenset or a number

    def holds(self, facts: Facts) -> bool:
        value = facts.get(self.trait)
        if self.relation == "in":
            return value in self.value
        if value is None:
            return False
        if self.relation == NOT_MULTIPLE:
            return bool(value % self.value)
        return bool(value >= self.value if self.relation == "min" else value <= self.value)

    @property
    def is_weak(self) -> bool:
        """Whether most calls meet it, so that it tells a reader little."""
        if self.relation == "min":
            return bool(self.value <= 2)
        return TRAITS[self.trait].kind is bool and self.value == {False}

    def __str__(self) -> str:
        trait, noun = TRAITS[self.trait], _NOUNS.get(self.trait, self.trait)
        if self.relation != "in":
            relation = {"min": "at least", "max": "at most"}.get(self.relation, "not a multiple of")
            return f"{noun} is {relation} {self.value:,}"
        if trait.kind is bool and trait.doc:
            clause = (trait.doc[0].lower() + trait.doc[1:]).rstrip(".").replace("`", "")
            denial = _FALSE.get(self.trait, f"it is not true that {clause}")
            return clause if True in self.value else denial
        words = [json.dumps(value).strip('"') for value in sorted(self.value)]
        if len(words) > _MAX_LISTED:
            return f"{noun} is one of {len(words)} ({', '.join(words[:3])}, ...)"
        return f"{noun} is {' or '.join(words)}"


Conditions: TypeAlias = tuple[TraitTest, ...]


def holds(conditions: Sequence[TraitTest], facts: Facts) -> bool:
    return all(condition.holds(facts) for condition in conditions)


def meeting(conditions: Sequence[TraitTest], cases: Sequence[Facts]) -> list[Facts]:
    for condition in conditions:
        cases = [facts for facts in cases if condition.holds(facts)]
    return list(cases)


def as_when(conditions: Sequence[TraitTest]) -> dict[str, Any]:
    """The conditions as a known issue's `when`."""
    when: dict[str, Any] = {}
    for trait, relation, value in conditions:
        if relation == "in":
            when[trait] = sorted(value) if len(value) > 1 else min(value)
        elif isinstance(when.setdefault(trait, {}), dict):
            when[trait][relation] = value
    return when


def _common(failing: Sequence[Facts]) -> Iterator[tuple[TraitTest, float]]:
    """Each condition that all the cases meet, and how far it is trusted to be no accident."""
    for name in failing[0]:
        seen: frozenset[Any] = frozenset(facts.get(name) for facts in failing)
        if None in seen:
            continue
        is_measure = TRAITS[name].kind is int
        if TRAITS[name].few_values and (not is_measure or len(seen) == 1):
            yield TraitTest(name, "in", seen), 1.0 if len(seen) == 1 else 0.85
        elif is_measure and len(seen) == 1 and name not in _SIZES:
            yield TraitTest(name, "in", seen), 0.95  # such as a kernel for blocks of 3
        if is_measure:
            yield TraitTest(name, "min", min(seen)), 0.7 if name.endswith("elements") else 0.9
            if name not in _SIZES or (len(seen) >= _ENOUGH_SIZES and "elements" not in name):
                yield TraitTest(name, "max", max(seen)), 0.6 if name in _SIZES else 0.8
        if name in _SIZES and len(seen) >= _ENOUGH_SIZES:
            lanes = [n for n in _LANES if n < max(seen) and all(size % n for size in seen)]
            yield from ((TraitTest(name, NOT_MULTIPLE, n), 0.75) for n in lanes[:1])


def separate(
    failing: Sequence[Facts], passing: Sequence[Facts], refuted: Collection[tuple[str, str]] = ()
) -> Conditions:
    """A few conditions that every failing case meets, and as few passing ones as may be.

    None has a trait and a relation that are among the `refuted`.
    """
    common = [(test, trust) for test, trust in _common(failing) if test[:2] not in refuted]
    base = tuple(condition for condition, _ in common if condition.trait in ALWAYS)
    passing = left = meeting(base, passing)
    chosen: list[TraitTest] = []
    while left and len(chosen) < _MAX_CONDITIONS:
        # A list of values or a bound always fits the failures, so it must rule out many passes.
        least = (min(len(failing), len(left)) + len(left)) / 20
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

    def is_telling(condition: TraitTest) -> bool:
        share = (len(meeting((condition,), passing)) + len(failing)) / (len(passing) + len(failing))
        fitted = len(condition.value) if condition.relation == "in" else 1
        return bool(share ** (len(failing) - fitted) < _CHANCE)

    return tuple(c for c in separate(failing, passing) if c.trait in ALWAYS or is_telling(c))
