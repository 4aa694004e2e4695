"""Which of a target's failures are known, and which passes a rule did not expect."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name
from packaging.version import InvalidVersion, Version

from opconform.harness.case import Case
from opconform.harness.graph import Graph
from opconform.harness.known.conditions import When
from opconform.harness.known.rules import Rule
from opconform.harness.outcome import Check, Finding, Outcome, Status
from opconform.harness.target import Target, TargetInfo, parse_target


class Matcher:
    """The rules for one started target. `rules` holds those for its name, options and releases."""

    def __init__(self, rules: Iterable[Rule], target: Target, info: TargetInfo) -> None:
        self.rules = [rule for rule in rules if _is_for(rule, target, info)]
        self._by_op: dict[str, list[tuple[Rule, When]]] = {}

    def match(self, case: Case, outcome: Outcome) -> tuple[tuple[str | None, ...], tuple[str, ...]]:
        """The known issue of each finding, or None; and the rules that expected a pass to fail.

        A row is known only if it has findings and each has an issue.
        """
        graph = case.graph
        if outcome.status == Status.PASS:
            return (), tuple([rule.id for rule in self._about(graph) if _can_fail(rule, graph)])
        rules = self._about(graph) if outcome.findings else []
        known = [
            next((rule.id for rule in rules if _explains(rule, finding)), None)
            for finding in outcome.findings
        ]
        return tuple(known), ()

    def _about(self, graph: Graph) -> list[Rule]:
        candidates = self._by_op.get(graph.op)
        if candidates is None:
            narrowed = [(rule, _for_op(rule.when, graph)) for rule in self.rules]
            candidates = self._by_op[graph.op] = [pair for pair in narrowed if pair[1]]
        return [rule for rule, when in candidates if _holds(when, graph)]


def _for_op(when: When, graph: Graph) -> When:
    """What is left to ask of cases with this graph's operators. For most rules it is nothing."""
    return tuple(
        tuple(condition for condition in choice if condition.trait != "op")
        for choice in when
        if all(condition.holds(graph) for condition in choice if condition.trait == "op")
    )


def _holds(when: When, graph: Graph) -> bool:
    # Loops, as this runs for every row and generators would triple its cost.
    for choice in when:
        for condition in choice:
            if not condition.holds(graph):
                break
        else:
            return True
    return False


def _can_fail(rule: Rule, graph: Graph) -> bool:
    """Whether the rule's kind of failure can happen to this kind of case at all."""
    if graph.valid:
        return rule.status != {Status.ACCEPTED_INVALID} and rule.check != {Check.REJECT}
    return not rule.status <= {Status.MISMATCH, Status.ERROR}


def _explains(rule: Rule, finding: Finding) -> bool:
    return (
        finding.status in rule.status
        and (not rule.check or finding.check in rule.check)
        and (not rule.stage or finding.stage in rule.stage)
        and (not rule.diagnosis or finding.diagnosis in rule.diagnosis)
        and (rule.message is None or rule.message.search(finding.detail) is not None)
    )


def _is_for(rule: Rule, target: Target, info: TargetInfo) -> bool:
    wanted = parse_target(rule.target)
    if wanted.name.lower() != info.name.lower() and Path(wanted.name) != Path(target.name):
        return False
    if not wanted.options.items() <= {**target.options, **info.options}.items():
        return False
    named = {info.name: info.version, target.name: info.version, **info.packages}
    versions: dict[str, str] = {canonicalize_name(name): text for name, text in named.items()}
    return all(_allows(allowed, versions.get(name)) for name, allowed in rule.versions.items())


def _allows(specifiers: SpecifierSet, version: str | None) -> bool:
    try:
        return specifiers.contains(Version(version or ""), prereleases=True)
    except InvalidVersion:
        return False
