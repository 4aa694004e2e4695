"""YAML as mappings, lists and text that remember their lines. Case and known-issue files share it.

The tree is built from libyaml's events. That is three times as fast as PyYAML's composer, needs no
recursion and constructs no objects, so a file cannot run code. Scalars stay text, as only their key
says what they mean: `no`, `010` and `2024-01-01` are good names.
"""

from __future__ import annotations

import functools
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import yaml
from yaml import (
    AliasEvent,
    MappingEndEvent,
    MappingStartEvent,
    ScalarEvent,
    SequenceEndEvent,
    SequenceStartEvent,
)

from opconform.harness.casefiles.problems import Problems

MAX_FILE_BYTES = 64 * 2**20
MAX_NESTING = 64
MAX_ALIAS_CHARACTERS = 32 * 2**20  # what aliases would add to the file if they were written out

_NULLS = frozenset(("", "~", "null", "Null", "NULL", "None", "none"))
_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,19}")
_KINDS = ("str", "int", "float", "bool", "null", "seq", "map", "merge")
_TAGS = frozenset(("!", *(f"tag:yaml.org,2002:{kind}" for kind in _KINDS)))
_NO_KEY: Any = object()
_HINTS = {
    "cannot start any token": "indent with spaces, not tabs, and quote text that starts with "
    "@, % or `",
    "tab character": "indent with spaces",
    "mapping values are not allowed": "check the indentation, and quote text that holds ': '",
    "expected comment or line break": "quote text that starts with > or |",
    "unknown escape character": "put text with backslashes in single quotes",
    "expected key": "check the indentation",
    "expected '-' indicator": "check the indentation",
}


class Null(str):
    """YAML's null, which keeps its spelling in case it is a name."""


class Map(dict[str, Any]):
    __slots__ = ("line", "lines")
    line: int
    lines: dict[str, int]


class Seq(list[Any]):
    __slots__ = ("line", "lines")
    line: int
    lines: list[int]


class _Refused(Exception):
    """A problem after which the rest of the file cannot be read: its line and its cause."""


def read_yaml(path: Path, problems: Problems, spelling: Callable[[str], str] = str) -> Seq | None:
    """A file's documents, without the empty ones, or None if it cannot be read.

    `spelling` gives each key its usual form, before repeats are looked for and merges made.
    A scalar is an int if that is exactly how Python prints it, else a Null or a str.
    """
    data = b""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
        if len(data) > MAX_FILE_BYTES:
            raise _Refused(0, f"is over the limit of {MAX_FILE_BYTES >> 20} MiB a file; split it")
        return _documents(yaml.CBaseLoader(data).get_event, problems, spelling)
    except OSError as error:
        problems.add(0, error.strerror or str(error))
    except _Refused as refusal:
        problems.add(*refusal.args)
    except yaml.reader.ReaderError as error:
        line = data.count(b"\n", 0, error.position) + 1
        problems.add(line, f"not readable as text ({error.reason}); save the file as UTF-8")
    except yaml.MarkedYAMLError as error:
        cause = f"not valid YAML: {error.problem}"
        if error.context and error.context_mark:
            cause += f" {error.context} from line {error.context_mark.line + 1}"
        cause += "".join(f"; {hint}" for sign, hint in _HINTS.items() if sign in cause)
        if (space := data.find("\N{NO-BREAK SPACE}".encode())) >= 0:
            line = data.count(b"\n", 0, space) + 1
            cause += f"; line {line} has a no-break space, which is no space to YAML"
        problems.add(error.problem_mark.line + 1 if error.problem_mark else 0, cause)
    return None


def _documents(
    next_event: Callable[[], Any], problems: Problems, spelling: Callable[[str], str]
) -> Seq:
    """One flat loop, since it runs for every token of a file with tens of thousands of cases."""
    documents = Seq()
    documents.lines = []
    into: Any = documents
    key = _NO_KEY
    stack: list[tuple[Any, Any, str | None, int, int]] = []
    anchors: dict[str, tuple[Any, int, int]] = {}  # value, characters and depth, all expanded
    plain = functools.cache(_plain)  # equal scalars become one object
    keys: dict[Any, str] = {}
    added = deepest = 0
    value: Any
    for event in iter(next_event, None):
        kind = type(event)
        line = event.start_mark.line + 1
        if kind is ScalarEvent:
            value = event.value
            if event.tag is not None:
                _check_tag(event.tag, line)
            if not event.style:
                value = plain(value)
            if event.anchor:
                anchors[event.anchor] = value, len(event.value), 0
        elif (is_map := kind is MappingStartEvent) or kind is SequenceStartEvent:
            if event.tag is not None:
                _check_tag(event.tag, line)
            stack.append((into, key, event.anchor, event.start_mark.index + added, deepest))
            deepest = _check_depth(len(stack), line)
            into, key = Map() if is_map else Seq(), _NO_KEY
            into.line, into.lines = line, {} if is_map else []
            anchors.pop(event.anchor, None)
            continue
        elif kind is MappingEndEvent or kind is SequenceEndEvent:
            value, line = into, into.line
            if kind is MappingEndEvent and "<<" in value:
                _merge(value, problems)
            into, key, anchor, start, deepest_before = stack.pop()
            if anchor:
                anchors[anchor] = value, event.end_mark.index + added - start, deepest - len(stack)
            deepest = max(deepest, deepest_before)
        elif kind is AliasEvent:
            if event.anchor not in anchors:
                raise _Refused(line, f"the alias *{event.anchor} needs a finished anchor before it")
            value, size, depth = anchors[event.anchor]
            deepest = max(deepest, _check_depth(len(stack) + depth, line))
            added += size
            if added > MAX_ALIAS_CHARACTERS:
                limit = f"{MAX_ALIAS_CHARACTERS:,} characters"
                raise _Refused(line, f"aliases expand past the limit of {limit}; use a matrix")
        else:
            continue

        if type(into) is Seq:
            if stack or type(value) is not Null:
                into.append(value)
                into.lines.append(line)
        elif key is not _NO_KEY:
            into[key] = value
            key = _NO_KEY
        elif type(value) is Map or type(value) is Seq:
            raise _Refused(line, "a key must be text, not a list or a mapping")
        else:
            key = keys.get(value) or keys.setdefault(value, spelling(str(value)))
            if key in into:
                first = into.lines[key]
                problems.add(line, f"repeated key {key!r}, first given on line {first}; keep one")
            into.lines[key] = line
    return documents


def _plain(text: str) -> int | str:
    return Null(text) if text in _NULLS else int(text) if _INTEGER.fullmatch(text) else text


def _check_tag(tag: str, line: int) -> None:
    if tag not in _TAGS:
        shown = tag.replace("tag:yaml.org,2002:", "!!")
        raise _Refused(line, f"the tag {shown} is not allowed; quote text that starts with !")


def _check_depth(depth: int, line: int) -> int:
    if depth > MAX_NESTING:
        raise _Refused(line, f"nesting is deeper than the limit of {MAX_NESTING} levels")
    return depth


def _merge(mapping: Map, problems: Problems) -> None:
    """Apply `<<`: the mapping's own keys win, then those of the earlier sources."""
    sources, line = mapping.pop("<<"), mapping.lines.pop("<<")
    for source in sources if type(sources) is Seq else [sources]:
        if type(source) is not Map:
            problems.add(line, "<< takes a mapping or a list of mappings, such as *anchor")
            continue
        for key, value in source.items():
            if key not in mapping:
                mapping[key], mapping.lines[key] = value, source.lines[key]
