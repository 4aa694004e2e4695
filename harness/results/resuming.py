"""Whether two runs judge alike, so that one may complete the other, and what it may keep."""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Iterator, Mapping, Sequence, Set
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from opconform.harness.errors import InputError
from opconform.harness.outcome import Status
from opconform.harness.results.manifest import Manifest, TargetEntry, machine_of
from opconform.harness.results.records import TARGET_OP
from opconform.harness.results.scanning import Scan, scan_written

_FLAGS = {"strict": "--strict", "try_unsupported": "--try-unsupported"}


def rules_checksum(rules: Sequence[object]) -> str:
    """Of what the rules say, wherever their files lie and whatever comments they have."""

    def plain(value: object) -> object:
        if isinstance(value, re.Pattern):
            return value.pattern
        if isinstance(value, Mapping):
            return dict(value)
        return sorted(map(str, value)) if isinstance(value, Set) else str(value)

    return hashlib.sha256(json.dumps(rules, default=plain).encode()).hexdigest()[:16]


def changed_settings(old: Manifest, new: Manifest) -> list[str]:
    """Why two manifests' runs would not give the same verdicts for the same behaviour."""

    def bundled(manifest: Manifest) -> set[str]:
        words = [*manifest["cases"]["sources"], *manifest.get("known_files", ())]
        return {word for word in words if word.startswith("@")}

    if any(old.get(key) != new.get(key) for key in ("opconform", "format_version")):
        return [f"another release of opconform made one ({old['opconform']})"]
    changes = [f"only one has {flag}" for k, flag in _FLAGS.items() if old.get(k) != new.get(k)]
    changes += [f"only one has {word}" for word in sorted(bundled(old) ^ bundled(new))]
    if not changes and old.get("rules") != new.get("rules"):
        changes.append("the known issues changed")
    return changes


def changed_code(old: TargetEntry, new: TargetEntry) -> str | None:
    """How a target's adapter or machine differs between two manifests' entries, if it does."""
    if len({machine_of(entry).label for entry in (old, new)}) > 1:
        was, now = (machine_of(entry).label or "x86_64" for entry in (old, new))
        return f"{new['target']} ran on {was} and now on {now}"
    before, after = old.get("code", {}), new.get("code", {})
    if names := sorted(name for name in before | after if before.get(name) != after.get(name)):
        return f"the code of {new['target']} changed, in {', '.join(names)}"
    if old["options"] != new["options"]:
        return f"{new['target']}'s options were {old['options']} and are now {new['options']}"
    return None


def check_resumable(folder: Path, old: Manifest, new: Manifest) -> None:
    """Raise InputError unless the new run would give the verdicts of the old one."""
    changes = changed_settings(old, new)
    if old["cases"]["digest"] != new["cases"]["digest"]:
        changes.append("the cases changed")
    if old["shard"] != new["shard"]:
        changes.append(f"shard was {old['shard']} and is now {new['shard']}")
    if old.get("pack", True) != new.get("pack", True):
        changes.append("only one has --no-pack")
    before, after = ({entry["target"]: entry for entry in m["targets"]} for m in (old, new))
    if before.keys() != after.keys():
        changes.append(f"the targets were {', '.join(before)}")
    for target, entry in after.items():
        if target not in before or not (packages := before[target]["packages"]):
            continue  # it never started
        if packages != entry["packages"]:
            changes.append(f"{target}'s versions were {packages} and are now {entry['packages']}")
        elif change := changed_code(before[target], entry):
            changes.append(change)
    if changes:
        advice = "run again in a new folder"
        raise InputError(*(f"{folder}: cannot resume, as {change}; {advice}" for change in changes))


def settled_rows(folder: Path, old_timeout: float, timeout: float) -> Scan:
    """The rows of an earlier run that a resumed one keeps.

    A failure may not show again, so another timeout reopens only the verdicts that it bears on.
    """
    status, is_case = pc.field("status"), pc.field("op") != TARGET_OP
    again = status.isin([Status.NOT_RUN.value, Status.DESELECTED.value])
    if timeout > old_timeout:
        # A hang that needs other cases would not repeat without them.
        again |= is_case & (status == Status.TIMEOUT.value) & pc.field("pack").is_null()
    elif timeout < old_timeout:
        accepted = (status == Status.PASS.value) | pc.field("known").is_valid()
        again |= accepted & (pc.field("seconds") > timeout)
    written = scan_written(folder)

    def scan(columns: Sequence[str]) -> Iterator[pa.Table]:
        needed = dict.fromkeys([*columns, "status", "op", "pack", "known", "seconds"])
        return (piece.filter(~again).select(list(columns)) for piece in written(list(needed)))

    return scan
