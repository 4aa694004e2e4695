"""The bundled rules as a list of defects, one for each root cause: docs/defects.md.

It runs no framework. `benchmarks/defects.py` checks its claims about wrong results by running them.
"""

import collections
import functools
import re
from pathlib import Path
from typing import NamedTuple

from packaging.utils import canonicalize_name

from opconform.harness.known.match import allows
from opconform.harness.known.rules import Rule, named_target
from opconform.harness.outcome import Check
from opconform.harness.results.records import (
    LIMIT,
    SEVERITIES,
    WRONG_RESULT,
    finding_severity,
)
from opconform.harness.text import markdown
from opconform.reports.defects import severity_name
from opconform.reports.text import argument, option
from opconform.suites import load_cases, load_known

ROOT = Path(__file__).parents[2]
TESTED = {
    canonicalize_name(name): version
    for name, version in re.findall(r"^(\S+)==(\S+)", (ROOT / "constraints.txt").read_text(), re.M)
}
# What explore found: these, whose cases are in cases/default/explored.yaml, and whole files.
EXPLORED_RULES = {
    "armnn-permute-empty",
    "litert-threaded-conv-ignores-end-padding",
    "openvino-empty-transpose-shape",
    "openvino-pad-float8-minus-zero",
    "tvm-relax-empty-transpose",
} | {
    rule_id
    for path in (ROOT / "cases/known").glob("*_explored.yaml")
    for rule_id in re.findall(r"^[- ] id: (\S+)", path.read_text(), re.M)
}
OUTPUT_CHECKS = {Check.PLACEMENT, Check.VALUES, Check.OTHER_SHAPES, Check.OTHER_PARAMETERS}
# PyArmNN is not on PyPI, so `==` cannot choose a release. Debian 13's is in the Arm environment.
ARM_RELEASE, ARM_PYTHON = "armnn==33.0.0", "python=build/arm/bin/python"
# Hosts and converters whose rules have no adapter of their own.
OWNERS = {"tflite": "TFLite converter", "torchscript": "TorchScript exporter"}

HEAD = """\
# Defects

The defects that the bundled cases show in each vendor's software, worst first. This page is
generated from the [known issues](known-issues.md), and has one entry for each root cause.

{counts}

*Current* releases are those in [constraints.txt](../constraints.txt). Arm NN counts as older, as
only Debian's 20.08 and 23.08 were run. The [severities](reports.md#severity) are those of a run.

{wrong}

Results are compared bit for bit, so a few of these are as small as the lost sign of a zero.

Rules that are one bug, seen through another route, dtype or effect, are joined by `same_cause`. The
joins are model-labelled, from the symptoms, and rules were joined where there was doubt. The same
mistake in two vendors' code counts twice. One rule for missing checks can stand for several.

Each command exits 1 and names the rule. If the entry names a CPU feature, the command may pass on
other CPUs. It prints its run folder, and `opconform triage FOLDER --out bugs --include-known` then
writes a bug report, with a script that needs only the vendor's packages. To run the command and the
script of every wrong result in the current releases, use `python benchmarks/defects.py`.
With `--all` it runs the commands of the other severities too.

A command with `device=webgpu` needs [a driver](targets/webgpu.md). One with `build/arm` needs
[the Arm environment](arm.md), and one with `==` [installs that release](releases.md).
"""


@functools.cache
def _suite(name):
    return {case.id: case for case in load_cases(name)}


def is_current(rule):
    return all(allows(allowed, TESTED.get(name)) for name, allowed in rule.versions.items())


class Witness(NamedTuple):
    target: str  # as typed after -t
    ids: list[str]

    @property
    def suite(self):
        return "@default" if _suite("@default").keys() >= set(self.ids) else "@nightly"

    @property
    def cases(self):
        return [_suite(self.suite)[name] for name in self.ids]

    @property
    def command(self):
        suite = [] if self.suite == "@default" else [self.suite]
        ids = [option("--id", name) for name in self.ids]
        return " ".join(["opconform run", *suite, "-t", argument(self.target), *ids, "--strict"])


def witness_of(rule):
    """The rule's first. A current release is the installed one, so its version is left out."""
    for text, ids in rule.witnesses.items():
        release, _, options = text.partition(":")
        if release == ARM_RELEASE:
            options = ",".join(filter(None, [options, ARM_PYTHON]))
        if is_current(rule) or release.startswith("armnn"):
            release = release.partition("==")[0]
        return Witness(f"{release}:{options}" if options else release, sorted(ids))
    return None


def severity_of(rule):
    """The worst that a row of this rule gets."""
    if rule.limit:
        return LIMIT
    if witness := witness_of(rule):
        valid = any(case.graph.valid for case in witness.cases)
    else:
        valid = not all(any(c.trait == "violation" for c in choice) for choice in rule.when)
    checks = rule.check or [Check.PLACEMENT if valid else Check.REJECT]
    findings = [{"status": status, "check": check} for status in rule.status for check in checks]
    found = (finding_severity("ok" if valid else "reject", finding) for finding in findings)
    return min(found, key=SEVERITIES.index)


class Entry(NamedTuple):
    rule: Rule  # the one whose witness shows it
    others: list[Rule]
    severity: str
    witness: Witness | None
    explored: bool

    @property
    def vendor(self):
        target = named_target(self.rule.target)
        owner = target.options.get("converter") or target.options.get("source")
        return OWNERS.get(owner, owner) if target.name == "*" else target.name

    @property
    def in_output(self):
        """A run on valid input with elements returns it. Only inference gives a negative size."""
        rule, cases = self.rule, self.witness.cases if self.witness else []
        return (
            self.severity == WRONG_RESULT
            and any(case.graph.valid and all(map(all, case.graph.shapes)) for case in cases)
            and (not rule.check or bool(rule.check & OUTPUT_CHECKS))
            and any(pins.get("shape") != {"negative"} for pins in rule.returned)
        )


def _entry(rules):
    def rank(rule):
        worst = SEVERITIES.index(severity_of(rule))
        return rule.limit, not is_current(rule), not rule.witnesses, worst, bool(rule.same_cause)

    rule, *others = sorted(rules, key=rank)
    # A later sighting of a known bug is no find.
    explored = (rule.same_cause or rule.id) in EXPLORED_RULES
    return Entry(rule, others, severity_of(rule), witness_of(rule), explored)


def entries():
    causes = collections.defaultdict(list)
    for rule in load_known():
        causes[rule.same_cause or rule.id].append(rule)
    return sorted(map(_entry, causes.values()), key=lambda e: (e.vendor.lower(), e.rule.id))


def wrong_results(found):
    return [e for e in found if e.severity == WRONG_RESULT and is_current(e.rule)]


def _table(head, rows):
    lines = [head, ["---"] * len(head), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def _text(text):
    return markdown(text, 1000)


def _lines(entry):
    rule = entry.rule
    notes = [f"{name} {allowed}" for name, allowed in rule.versions.items()] or ["every release"]
    notes += [f"CPU: {', '.join(sorted(rule.cpu))}"] if rule.cpu else []
    notes += ["found by explore"] if entry.explored else []
    link = f" [Source]({rule.url})." if rule.url else ""
    yield f"- **{_text(rule.id)}** ({_text('; '.join(notes))}). {_text(rule.reason)}{link}"
    yield f"  - `{entry.witness.command}`" if entry.witness else "  - No command is recorded."
    if entry.others:
        yield f"  - Same cause: {_text(', '.join(other.id for other in entry.others))}."


def _section(title, found):
    yield f"\n## {title}"
    by_vendor = collections.defaultdict(list)
    for entry in found:
        by_vendor[entry.vendor] += _lines(entry)
    for vendor, lines in by_vendor.items():
        yield from (f"\n### {_text(vendor)}\n", *lines)


def page():
    found = entries()
    counts, sections = [], {True: [], False: []}
    for severity in SEVERITIES:
        row, name = [f"`{severity}`"], severity_name(severity, 2).capitalize()
        for current, title in ((True, name), (False, f"{name} in older releases")):
            own = [e for e in found if e.severity == severity and is_current(e.rule) == current]
            row.append(f"[{len(own)}](#{title.lower().replace(' ', '-')})" if own else 0)
            sections[current] += _section(title, own) if own else []
        counts.append(row)
    wrong = wrong_results(found)
    kinds = {
        "All": wrong,
        "A run returns wrong values or a wrong shape, for valid input that is not empty": [
            entry for entry in wrong if entry.in_output
        ],
    }
    head = HEAD.format(
        counts=_table(["severity", "in current releases", "only in older releases"], counts),
        wrong=_table(
            ["wrong results in current releases", "root causes", "found by [explore](explore.md)"],
            [[kind, len(own), sum(e.explored for e in own)] for kind, own in kinds.items()],
        ),
    )
    return "\n".join([head.rstrip(), *sections[True], *sections[False]]) + "\n"
