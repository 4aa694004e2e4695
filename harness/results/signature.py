"""A failure's signature: the fields that the failures of one bug share, and the id made of them.

It depends only on the adapter's name, the case and that row's findings. So rules, releases, options
and the other rows of a run have no say, and an id means the same in every run.
"""

from __future__ import annotations

import functools
import hashlib
import json
import re
from collections.abc import Sequence
from typing import NamedTuple

from opconform.harness.dtypes import DTYPES
from opconform.harness.graph import Graph
from opconform.harness.operators import OPERATORS
from opconform.harness.outcome import Check, Finding, Status
from opconform.harness.reductions import blamed_graph, reductions
from opconform.harness.results.messages import message_words

UNEXPLAINED, MEMORY_FAULT = "unexplained", "memory fault"
_PARTS = {
    Check.INFERENCE: "inference",
    Check.DYNAMIC_INFERENCE: "inference",
    Check.GRADIENT: "gradient",
    Check.OTHER_SHAPES: "run at other shapes",
    Check.OTHER_PARAMETERS: "run with other parameters",
}
# These change values where they lie, which is no operator's job but that of the code they share.
_CONVERSIONS = ("precision_loss", "denormals_flushed")
_SHARED = (*_CONVERSIONS, "wrong_dtype", "input_modified")
_APART = (Check.INPUT, Check.MEMORY)  # they say nothing of the other checks' bugs
_KINDS = {"b": "bool", "i": "integers", "u": "integers", "f": "floats", "c": "complex"}
# What glibc says as it aborts a process whose memory is damaged.
_DAMAGED_HEAP = re.compile(
    r"(malloc\w*|free|realloc|m\w+map_chunk|tcache\w+)\(\):|malloc assertion|malloc\.c:"
    r"|invalid fastbin|corrupt|stack smashing"
)


class Signature(NamedTuple):
    """A field is empty where one bug may differ in it. Changing any changes ids: avoid that."""

    framework: str  # the adapter's name
    effect: str  # a diagnosis, a status, `values_changed` or `unchecked`
    ops: tuple[str, ...] = ()
    part: str = ""  # inference or gradient, where the kernel is not what fails
    cause: str = ""  # the exception, the way of dying, or the type that values passed through
    violation: str = ""  # the validity rule that is not enforced
    words: tuple[str, ...] = ()  # of the vendor's message
    setting: str = ""  # `beside` other cases, or in the `target` with no case

    @property
    def id(self) -> str:
        """Readable, and safe as the name of a file, a case or a rule."""
        return _id(self)


@functools.lru_cache(maxsize=4096)
def _id(signature: Signature) -> str:
    framework, effect, ops, part, cause, violation, _, setting = signature
    said = " ".join([framework[:30], *ops[:2], setting, part, effect, violation, cause[:30]])
    # Empty fields are left out, so that a field can be added without changing the other ids.
    fields = json.dumps({key: value for key, value in signature._asdict().items() if value})
    digest = hashlib.sha256(fields.encode()).hexdigest()[:6]
    return re.sub(r"[^a-z0-9]+", "-", f"{said.lower()[:100]} {digest}").strip("-")


def failing_part(finding: Finding) -> str:
    return _PARTS.get(finding.check, "")


def way_of_dying(finding: Finding) -> str:
    """Damaged memory ends a process by one signal or another, as chance has it."""
    damaged = finding.cause == "SIGABRT" and _DAMAGED_HEAP.search(finding.message)
    return MEMORY_FAULT if damaged or finding.cause in ("SIGSEGV", "SIGBUS") else finding.cause


def _operators(graph: Graph, finding: Finding) -> tuple[str, ...]:
    """The broken step if it is known, or else all that are more than neighbours."""
    ops = [step.op for step in graph.steps]
    named = (finding.returned or {}).get("step", ())
    if len(named) == 1 or not graph.valid:
        ops = list(named) or ops[-1:]
    ops = [op for op in ops if not OPERATORS[op].neighbour] or ops
    return tuple(sorted(set(ops)))


def _only_values_changed(finding: Finding) -> bool:
    """Whether the wrong elements hold new values, rather than each other's."""
    sample = finding.sample
    if finding.check is not Check.VALUES or not sample:
        return False
    wrong, sides = sample["wrong"], (sample["expected"], sample["actual"])
    due, held = ([side[at] for at in wrong] for side in sides)
    return 2 * sum(map(set(due).__contains__, held)) <= len(held)


def _of_mismatch(base: Signature, graph: Graph, finding: Finding) -> Signature:
    effect, returned = finding.diagnosis or UNEXPLAINED, finding.returned or {}
    if effect in _SHARED:
        # The likeliest type, without its sign or the way in which it rounds.
        through = next(iter(returned.get("through", ())), "").partition(" ")[0].removeprefix("u")
        return base._replace(effect=effect, cause=through)
    if effect == UNEXPLAINED and returned.get("where") == "padding":
        effect = "input_leaked"
    if effect == UNEXPLAINED and _only_values_changed(finding):
        return base._replace(effect="values_changed", cause=_KINDS[DTYPES[graph.out_dtype].kind])
    return base._replace(effect=effect, ops=_operators(graph, finding))


def _signature(framework: str, graph: Graph | None, finding: Finding) -> Signature:
    """Of one finding, taken by itself."""
    if graph:
        graph = blamed_graph(graph, finding)
        if finding.reduced and finding.reduction is not None:
            return _signature(framework, reductions(graph)[finding.reduction], finding.reduced)
    # Whether damaged memory kills at once or in a later case is chance.
    died = finding.status in (Status.CRASH, Status.TIMEOUT)
    setting = "target" if not graph else "beside" if finding.beside and not died else ""
    base = Signature(framework, finding.status.value, setting=setting)
    ops = _operators(graph, finding) if graph else ()
    if finding.status is Status.ERROR:
        # The vendor's words tell more than the operator does, where there are any.
        words = message_words(finding.message, graph) - {finding.cause.lower()}
        return base._replace(
            cause=finding.cause, words=tuple(sorted(words)), ops=() if words else ops
        )
    cause = way_of_dying(finding) if finding.status is Status.CRASH else ""
    if graph and (invalid := graph.violation()) and not cause.startswith("exit"):
        # A call that no check stops may return, or damage memory.
        if finding.status is Status.ACCEPTED_INVALID or cause == MEMORY_FAULT:
            return base._replace(effect="unchecked", ops=ops, violation=invalid.rule)
        if cause == "SIGABRT":  # it has the checks, and its fault is to abort where it should raise
            return base._replace(cause=cause, ops=ops)
        return base._replace(cause=cause, violation=invalid.rule)
    if graph:
        # The kernel and shape inference mostly share the code that works out a shape.
        inferred = finding.status is Status.MISMATCH and failing_part(finding) == "inference"
        base = base._replace(part="" if inferred else failing_part(finding))
    if graph and finding.status is Status.MISMATCH:
        return _of_mismatch(base, graph, finding)
    # One bug kills a valid call by several signals, but an exit is on purpose.
    return base._replace(ops=ops, cause=cause if cause.startswith("exit") else "")


def _leader(findings: Sequence[Finding], finding: Finding) -> Finding:
    """The finding of the row that tells most about the bug behind this one."""
    if finding.check in _APART:
        return finding
    others = [other for other in findings if other.check not in _APART]
    first = others[0]
    if finding.status is not Status.MISMATCH:
        # Nothing can be built on a wrong shape, be it the kernel's or the inferred one.
        if misshapen := [other for other in others if other.diagnosis == "wrong_shape"]:
            return misshapen[0]
        # A check of arguments that the kernel shares with inference may raise another type there.
        shares_checks = finding.status is Status.ERROR and failing_part(finding) == "inference"
        alike = first.status is finding.status and (shares_checks or first.cause == finding.cause)
        return first if alike else finding
    if first.status is not Status.MISMATCH:
        return finding
    if failing_part(finding):
        return first if finding.diagnosis in (UNEXPLAINED, first.diagnosis) else finding
    # A conversion that explains the hard values exactly leaves no room for a second bug.
    converted = (f for f in others if f.check is Check.VALUES and f.diagnosis in _CONVERSIONS)
    return next(converted, first)


def defect_ids(framework: str, graph: Graph | None, findings: Sequence[Finding]) -> list[str]:
    """One for each finding of a row. `graph` is None for a failure of the target itself.

    One bug often fails several checks of a row, and then they all get one id.
    """
    return [_signature(framework, graph, _leader(findings, finding)).id for finding in findings]
