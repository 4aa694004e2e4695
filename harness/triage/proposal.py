"""Known-issue rules for a defect, no wider than its failures, for a person to accept."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from packaging.version import InvalidVersion, Version

from opconform.harness.outcome import Finding, Status
from opconform.harness.triage.defects import Defect, Sighting
from opconform.harness.triage.separation import Facts, as_when, facts_of
from opconform.harness.triage.symptoms import ending, message_words, own_detail

_ENOUGH_WORDS, _MAX_WORDS = 4, 12


def _one_or_list(values: Iterable[Any]) -> Any:
    distinct = sorted({str(value) for value in values if value})
    return distinct[0] if len(distinct) == 1 else distinct


def _shared_phrases(messages: Sequence[str]) -> Iterator[str]:
    """The longest run of words from each place in the first message that all the others have."""
    for line in messages[0].splitlines():
        words = line.split(" ")
        for start in range(len(words)):
            run = itertools.takewhile(lambda w: not re.search(r"\d", w), words[start:][:_MAX_WORDS])
            phrases = itertools.accumulate(run, "{} {}".format)
            shared = itertools.takewhile(lambda text: all(text in m for m in messages), phrases)
            yield from [phrase.strip() for phrase in shared if phrase.strip()][-1:]


def _telling_phrase(messages: Sequence[str]) -> str:
    """The words that the messages share and that say most: prose, not paths or code."""
    phrases = list(_shared_phrases(messages)) or [messages[0].partition(":")[0]]
    # The last of equals, since a cause follows the places that the error passed through.
    return max(reversed(phrases), key=lambda text: (sum(map(str.isalpha, text.split())), len(text)))


def _message_pattern(findings: Sequence[Finding]) -> str | None:
    details = list(dict.fromkeys(map(own_detail, findings)))
    if findings[0].status is Status.CRASH:
        phrases = [ending(detail) for detail in details]
    elif findings[0].status is Status.ERROR:
        kinds: dict[frozenset[str], list[str]] = {}
        for detail in details:
            kinds.setdefault(message_words(detail), []).append(detail)
        shared = _telling_phrase(details)
        is_telling = len(shared.split()) >= _ENOUGH_WORDS
        phrases = [shared] if is_telling else [_telling_phrase(kind) for kind in kinds.values()]
    else:
        return None
    return "|".join(re.escape(phrase).replace("\\ ", " ") for phrase in dict.fromkeys(phrases))


def _versions(sightings: Sequence[Sighting]) -> dict[str, str]:
    """The releases seen to fail, and those between them."""
    ranges = {}
    for package in sightings[0].info.packages:
        try:
            seen = [Version(Version(s.info.packages.get(package, "")).public) for s in sightings]
        except InvalidVersion:
            continue
        low, high = min(seen), max(seen)
        ranges[package] = f"=={low}" if low == high else f">={low},<={high}"
    return ranges


def _when(defect: Defect, sightings: Sequence[Sighting]) -> Any:
    kinds: dict[tuple[bool, str], list[Facts]] = {}
    rows = [f.row for sighting in sightings for f in sighting.failures]
    for case in (defect.failure.case, *rows):
        facts = facts_of(case.graph)
        kinds.setdefault((facts["chain"], facts["expect"]), []).append(facts)
    choices = []
    for (_, expect), failing in kinds.items():
        passing = [p for sighting in sightings for p in sighting.evidence.passes_like(failing)]
        ops = {facts["op"] for facts in failing}
        rivals = (f.facts for sighting in sightings for f in sighting.rivals())
        passing += [facts for facts in rivals if facts["op"] in ops and facts["expect"] == expect]
        when = as_when(defect.separate(failing, passing))
        crashes = defect.finding.status in (Status.CRASH, Status.TIMEOUT)
        choices.append({**when, "expect": "ok"} if crashes and expect == "ok" else when)
    return choices[0] if len(choices) == 1 else choices


def propose_rules(defect: Defect, reason: str) -> list[dict[str, Any]]:
    """One for each configuration on which the defect was seen, and each status that it had."""
    families: dict[str, list[Sighting]] = {}
    for sighting in defect.sightings:
        family = sighting.target._replace(name=sighting.info.name).family
        families.setdefault(family, []).append(sighting)
    rules: list[dict[str, Any]] = []
    for family, sightings in families.items():
        failures = [defect.failure, *(f for sighting in sightings for f in sighting.failures)]
        findings = [finding for failure in failures for finding in failure.findings]
        for status in dict.fromkeys(finding.status for finding in findings):
            alike = [finding for finding in findings if finding.status is status]
            stem = f"{defect.name}-proposed" if defect.known else defect.name
            rules.append(
                {
                    "id": f"{stem}-{len(rules) + 1}" if rules else stem,
                    "target": family,
                    "versions": _versions(sightings),
                    "when": _when(defect, sightings),
                    "status": status,
                    "diagnosis": _one_or_list(finding.diagnosis for finding in alike),
                    "check": _one_or_list(finding.check for finding in alike),
                    "message": _message_pattern(alike),
                    "reason": reason,
                }
            )
    return rules
