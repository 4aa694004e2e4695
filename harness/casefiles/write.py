"""Cases as a file that a person can read and that loads back to the same cases."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np
import yaml

from opconform.harness.case import Case, definition_text
from opconform.harness.casefiles.problems import printable


class _Inline(NamedTuple):
    value: Any


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)

    def represent_inline(self, inline: _Inline) -> yaml.Node:
        node = self.represent_data(inline.value)
        if isinstance(node, yaml.CollectionNode):
            node.flow_style = True
        return node


_Dumper.add_representer(_Inline, _Dumper.represent_inline)


def dump_items(items: Iterable[Mapping[str, Any]], under: str | None = None) -> str:
    """A YAML list of mappings, with a line for each key and for each mapping in a key's list."""
    laid_out = [{key: _laid_out(value) for key, value in item.items()} for item in items]
    data = {under: laid_out} if under else laid_out
    return yaml.dump(data, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=160)


def _laid_out(value: Any) -> Any:
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return [_Inline(item) for item in value]
    return _Inline(value)


def dump_cases(cases: Iterable[Case], comment: str = "") -> str:
    """Each case is named by its id without the file's stem, and numbered if that name is taken."""
    named: dict[str, dict[str, Any]] = {}
    counts: dict[str, int] = {}
    for case in cases:
        name = wanted = printable(case.id.partition("/")[2] or case.id)
        while name in named:
            counts[wanted] = counts.get(wanted, 1) + 1
            name = f"{wanted}-{counts[wanted]}"
        named[name] = json.loads(definition_text(case), object_hook=_short_scale)
    heading = "".join(f"# {printable(line)}".rstrip() + "\n" for line in comment.splitlines())
    return heading + dump_items(({"name": name, **spelt} for name, spelt in named.items()), "cases")


def _short_scale(mapping: dict[str, Any]) -> dict[str, Any]:
    """A scale is a float32, so 0.1 says all that 0.10000000149011612 does."""
    if "scale" in mapping:
        mapping["scale"] = float(str(np.float32(mapping["scale"])))
    return mapping
