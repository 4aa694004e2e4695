"""How a check failed, without the particulars of one case, so that failures can be compared."""

from __future__ import annotations

import functools
import re
from typing import NamedTuple

from opconform.harness.graph import Graph
from opconform.harness.outcome import Check, Finding, Status

UNEXPLAINED = "unexplained"
# What the runner puts before the detail of a finding that is not the case's own.
TWIN_NOTE = re.compile(r"its valid twin(?:, of shape (\[.*?\]))?.*?: ")
PACK_NOTE = re.compile(r"only in a pack of \d+: ")

_PARTS = {
    Check.PLACEMENT: "kernel",
    Check.VALUES: "kernel",
    Check.REJECT: "kernel",
    Check.INPUT: "input",
    Check.INFERENCE: "inference",
    Check.DYNAMIC_INFERENCE: "inference",
    Check.GRADIENT: "gradient",
}
_PARTICULAR = re.compile(
    r".*\d.*|dt_.*|u?int|(complex)?(float|double|half)|bool(ean)?|char|byte|short|long|true|false"
    r"|nchw|nhwc|dcr|crd|(depth|space|batch)_?to_?(space|depth|batch)(_?nd)?|pixel_?(un)?shuffle"
)
_ALIKE = 0.8  # the share of their words that two messages of one error have in common


@functools.lru_cache(maxsize=4096)
def message_words(message: str) -> frozenset[str]:
    """A message's words, without numbers and the names of dtypes, operators and layouts."""
    text = re.sub(r"\S*/te?mp\S*", "", message.lower())
    return frozenset(word for word in re.findall(r"\w+", text) if not _PARTICULAR.fullmatch(word))


def quotes(output: str, message: str) -> bool:
    """Whether a process's output holds that message, or one like it."""
    wanted = message_words(message)
    return len(wanted & message_words(output)) >= _ALIKE * len(wanted)


def ending(detail: str) -> str:
    """How a process died, without its last output."""
    return detail.partition(";")[0]


def way_of_dying(text: str, graph: Graph) -> str:
    """An invalid call that damages memory dies by one signal or another, as chance has it."""
    return text if graph.valid else re.sub("SIG(SEGV|ABRT|BUS)", "a memory fault", text)


def own_detail(finding: Finding) -> str:
    detail = finding.detail
    for note in (TWIN_NOTE, PACK_NOTE):
        if found := note.match(detail):
            detail = detail[found.end() :]
    return detail


class Symptom(NamedTuple):
    part: str  # of the framework: kernel, input, inference or gradient
    status: Status
    cause: str  # the diagnosis, the way of dying, or the kind of exception
    violation: str | None  # the validity rule that the case breaks
    hard_values: bool  # tracers pass, and only hard values come out wrong
    words: frozenset[str]  # of an error's message

    @classmethod
    def of(cls, finding: Finding, graph: Graph) -> Symptom:
        detail, status = own_detail(finding), finding.status
        invalid = graph.violation()
        death = way_of_dying(ending(detail), graph)
        causes = {Status.CRASH: death, Status.ERROR: detail.partition(":")[0]}
        return cls(
            _PARTS[finding.check],
            status,
            causes.get(status, finding.diagnosis or ""),
            invalid.rule if invalid else None,
            finding.check is Check.VALUES and finding.diagnosis == UNEXPLAINED,
            message_words(detail) if status is Status.ERROR else frozenset(),
        )

    @property
    def vague(self) -> bool:
        return self.cause == UNEXPLAINED

    def like(self, other: Symptom) -> bool:
        shared, either = self.words & other.words, self.words | other.words
        return self[:-1] == other[:-1] and len(shared) >= _ALIKE * len(either)

    def echoes(self, first: Symptom) -> bool:
        """Whether this, on a case that already fails as `first`, only says the same again."""
        if self.part == "input" or self.status is not first.status or first.part == "input":
            return False
        if self.status is Status.MISMATCH:
            return self.vague or self.cause == first.cause
        return self._replace(part=first.part).like(first)
