"""Findings as the column `findings` stores them."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any

from opconform.harness.diagnosis.sample import Sample
from opconform.harness.outcome import Check, Finding, Stage, Status

# A sample's long lists. One with a `]` in a value is left alone: the last quote must close a text.
_LISTS = re.compile(r'"(?:(?:expected|actual)": ?\[[^\]]*(?<![\\, \[])"\]|wrong": ?\[[^\]]*\])')


def encodable(text: str) -> str:
    """Text that can be stored as UTF-8, whatever lone surrogates a framework put in it."""
    return text.encode(errors="backslashreplace").decode()


def stored_finding(finding: Finding) -> dict[str, Any]:
    # A picture of the reduction would double the row's size, and no view draws it.
    reduced = finding.reduced and stored_finding(finding.reduced._replace(sample=None))
    texts = {"detail": encodable(finding.detail), "note": encodable(finding.note)}
    return {**finding._asdict(), **texts, "reduced": reduced}


def _text(stored: Mapping[str, Any]) -> str:
    if not isinstance(sample := stored["sample"], Sample):
        return json.dumps(stored)
    rest = json.dumps({key: value for key, value in stored.items() if key != "sample"})
    return f'{rest[:-1]}, "sample": {sample.as_json()}}}'


def findings_text(findings: Sequence[Mapping[str, Any]]) -> str:
    """Stored findings as JSON. A sample, which is most of it, is JSON already."""
    return f"[{', '.join(map(_text, findings))}]"


def without_samples(findings: str) -> str:
    """The column's text with its samples emptied, which takes a tenth of the time to read."""
    return _LISTS.sub('"": 0', findings)


def read_finding(stored: Mapping[str, Any]) -> Finding:
    """Raises KeyError, TypeError or ValueError if it is damaged."""
    finding = Finding(**{key: stored[key] for key in Finding._fields if key in stored})
    return finding._replace(
        check=Check(finding.check),
        status=Status(finding.status),
        stage=Stage(finding.stage),
        reduced=read_finding(stored["reduced"]) if stored.get("reduced") else None,
    )
