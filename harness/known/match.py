"""Which of a target's failures are known."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name
from packaging.version import InvalidVersion, Version

from opconform.harness.case import Case
from opconform.harness.graph import Graph
from opconform.harness.homes import without_home
from opconform.harness.known import pins
from opconform.harness.known.conditions import When
from opconform.harness.known.rules import Rule, named_target
from opconform.harness.outcome import Check, Finding, Outcome, Status
from opconform.harness.target import Target, TargetInfo


class Match(NamedTuple):
    """An entry for each finding. A row is known only if it has findings and each is excused."""

    known: tuple[str | None, ...] = ()  # the id of the rule that excuses it
    rules: tuple[Rule | None, ...] = ()  # the rule that describes it, whether or not it excuses it


NO_MATCH = Match()


class Matcher:
    """For one started target. `rules` holds those for its name, options, releases and CPU."""

    def __init__(self, rules: Iterable[Rule], target: Target, info: TargetInfo) -> None:
        self.target, self.info = target, info
        # The first to describe a finding has it, and a user's own come first.
        self.rules = sorted((r for r in rules if _is_for(r, target, info)), key=lambda r: r.bundled)
        self._by_op: dict[str, list[tuple[Rule, When]]] = {}

    def match(self, case: Case, outcome: Outcome) -> Match:
        if not outcome.findings:
            return NO_MATCH
        rules = self._describing(case, outcome, loosely=False)
        excusing = ("all", "bundled") if case.bundled else ("all",)
        return Match(tuple(r.id if r and r.excuses in excusing else None for r in rules), rules)

    def recognise(self, case: Case, outcome: Outcome, loosely: bool) -> tuple[str | None, ...]:
        """The known issue of each finding, excused or not. It is no verdict.

        No rule can list the digests of generated or shrunk cases, so `loosely` does not ask that.
        """
        return tuple(rule.id if rule else None for rule in self._describing(case, outcome, loosely))

    def with_same_error(self, graph: Graph, finding: Finding) -> str | None:
        """A rule that describes this error, in other cases with one of the graph's operators."""
        ops = {step.op for step in graph.steps}
        for rule in self.rules if finding.status is Status.ERROR else ():
            if ops & _operators(rule.when) and _explains(rule, finding, graph, loosely=True):
                return rule.id
        return None

    def expecting(self, case: Case) -> list[Rule]:
        """The rules by which this case could fail."""
        return [rule for rule in self._about(case.graph) if _can_fail(rule, case.graph)]

    def _describing(self, case: Case, outcome: Outcome, loosely: bool) -> tuple[Rule | None, ...]:
        graph = case.graph
        rules = self._about(graph) if outcome.findings else []
        return tuple(
            next((rule for rule in rules if _explains(rule, finding, graph, loosely)), None)
            for finding in outcome.findings
        )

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


def _operators(when: When) -> set[str]:
    naming = (each for choice in when for each in choice if each.trait in ("op", "subject"))
    return {op for condition in naming for name in condition.allowed for op in name.split("+")}


def _holds(when: When, graph: Graph) -> bool:
    # Loops, as this may run for every row and generators would triple its cost.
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


def _explains(rule: Rule, finding: Finding, graph: Graph, loosely: bool) -> bool:
    pinned = bool(rule.returned) and finding.status == Status.MISMATCH
    # Where `returned` describes the mismatches of a rule, `message` describes its other statuses.
    message = None if pinned and len(rule.status) > 1 else rule.message
    has_cause = finding.status in (Status.ERROR, Status.CRASH)
    return (
        finding.status in rule.status
        and (not rule.check or finding.check in rule.check)
        and (not rule.stage or finding.stage in rule.stage)
        and (not rule.diagnosis or finding.diagnosis in rule.diagnosis)
        and (not rule.cause or not has_cause or finding.cause in rule.cause)
        and (message is None or message.search(finding.detail) is not None)
        and (not pinned or pins.hold(rule.returned, finding.returned or {}, graph, loosely))
    )


def is_named(target: Target, info: TargetInfo, wanted: Target) -> bool:
    """Whether a rule's words for a target fit this one. The name `*` fits any adapter."""
    if wanted.name.lower() not in ("*", info.name.lower()) and Path(wanted.name) != Path(
        target.name
    ):
        return False
    # A credential or a home folder may be written out in a rule, or hidden as in a run's files.
    hidden = {**target.options, **target.shown, **info.options}
    return all(
        key in hidden and value in (hidden[key], without_home(hidden[key]), target.options.get(key))
        for key, value in wanted.options.items()
    )


def _is_for(rule: Rule, target: Target, info: TargetInfo) -> bool:
    wanted = named_target(rule.target)
    if not is_named(target, info, wanted):
        return False
    if any(info.machine.has(word.lstrip("-")) == word.startswith("-") for word in rule.cpu):
        return False
    named = {info.name: info.version, target.name: info.version, **info.packages}
    versions: dict[str, str] = {canonicalize_name(name): text for name, text in named.items()}
    return all(allows(allowed, versions.get(name)) for name, allowed in rule.versions.items())


def allows(specifiers: SpecifierSet, version: str | None) -> bool:
    try:
        return specifiers.contains(Version(version or ""), prereleases=True)
    except InvalidVersion:
        return False
