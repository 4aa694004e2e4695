"""Known-issue files: one narrow rule for each of a vendor's defects."""

from __future__ import annotations

import contextlib
import functools
import re
from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple

from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name
from packaging.version import Version

from opconform.harness.casefiles.fields import BAD, Parser, name, parse_fields
from opconform.harness.casefiles.finding import Source, find_files
from opconform.harness.casefiles.problems import Problems, raise_problems, shown
from opconform.harness.casefiles.reader import Map, Seq, read_yaml
from opconform.harness.casefiles.write import dump_items
from opconform.harness.diagnosis import diagnosis_code
from opconform.harness.known.conditions import When, boolean, parse_when
from opconform.harness.known.pins import Pins, parse_pins
from opconform.harness.operators.values import Choice
from opconform.harness.outcome import FAILURES, Check, Stage, Status
from opconform.harness.target import parse_target

NEEDED = ("id", "target", "status", "reason")


class Rule(NamedTuple):
    """An empty `diagnosis`, `check`, `stage`, `cause` or `returned` allows any."""

    id: str
    target: str
    status: frozenset[str]
    reason: str
    when: When = ((),)
    versions: Mapping[str, SpecifierSet] = {}  # by normalised package name
    diagnosis: frozenset[str] = frozenset()
    check: frozenset[str] = frozenset()
    stage: frozenset[str] = frozenset()
    message: re.Pattern[str] | None = None
    url: str | None = None
    cause: frozenset[str] = frozenset()
    returned: Pins = ()
    cpu: frozenset[str] = frozenset()  # features that it needs, and after a `-`, must not have
    limit: bool = False
    witnesses: Mapping[str, frozenset[str]] = {}  # case ids, by the target on which they failed
    same_cause: str | None = None  # the id of another rule for the same bug
    # These two are not in the file. A rule that does not excuse a failure still names its defect.
    bundled: bool = False
    excuses: Literal["all", "bundled", "none"] = "all"  # which cases


def _text(value: Any) -> str:
    if isinstance(value, dict | list) or not str(value).strip():
        raise ValueError(f"expected text, not {shown(value)}; put it in quotes")
    return str(value).strip()


# Hundreds of rules name a few targets, and each is read more than once in a run.
named_target = functools.lru_cache(maxsize=256)(parse_target)


def _target(value: Any) -> str:
    target = named_target(name(value))
    if target.version or target.pins or target.python:
        raise ValueError("takes an adapter and its options only; name releases under `versions`")
    if target.name == "*" and not {"source", "converter"} & target.options.keys():
        raise ValueError(
            '"*" is for the defects of a converter or a source, as in "*:converter=tf2onnx"'
        )
    return target.text


def _versions(value: Any) -> dict[str, SpecifierSet]:
    if type(value) is not Map:
        raise ValueError(f'expected a mapping such as {{torch: "<=2.13.0"}}, not {shown(value)}')
    versions: dict[str, SpecifierSet] = {}
    for package, wanted in value.items():
        specifiers = SpecifierSet()
        with contextlib.suppress(ValueError):
            text = _text(wanted)
            specifiers = SpecifierSet(f"=={text}" if text[0].isdigit() else text)
        if not specifiers:
            cause = f'{shown(wanted)} is no PEP 440 specifier, such as ">=1.21,<1.28" in quotes'
            raise ValueError(f"{package}: {cause}")
        if versions.setdefault(canonicalize_name(package), specifiers) is not specifiers:
            raise ValueError(f"{package} is given twice")
    return versions


def _pattern(value: Any) -> re.Pattern[str]:
    try:
        return re.compile(_text(value))
    except (re.error, OverflowError, RecursionError) as error:
        raise ValueError(f"not a regular expression: {error}") from None


def _url(value: Any) -> str:
    if not re.fullmatch(r"https?://\S+", url := name(value)):
        raise ValueError(f"expected an address that starts with https://, not {shown(value)}")
    return url


def _any_of(parse: Parser) -> Parser:
    def parse_all(value: Any) -> frozenset[str]:
        if value == []:
            raise ValueError("an empty list matches no failure")
        return frozenset(map(parse, value if type(value) is Seq else [value]))

    return parse_all


def _feature(value: Any) -> str:
    if not re.fullmatch(r"-?\w+", word := name(value).lower()):
        raise ValueError(f"expected a feature such as avx512f or -avx512f, not {shown(value)}")
    return word


def _witnesses(value: Any) -> dict[str, frozenset[str]]:
    if type(value) is not Map or not value:
        raise ValueError(f"expected a mapping from a target to case ids, not {shown(value)}")
    for text in value:
        target = named_target(name(text))
        if target.pins or target.python:
            raise ValueError(f"{text}: takes an adapter, its version and its options only")
        if target.version:
            Version(target.version)
    return {name(text): _any_of(name)(ids) for text, ids in value.items()}


def _status(value: Any) -> str:
    if value in list(Status) and value not in FAILURES:
        raise ValueError(f"{value} is never a known issue; choose from {', '.join(FAILURES)}")
    return str(WORDS["status"](value))


WORDS = {
    "status": Choice("status", tuple(map(str, FAILURES)), {}),
    "diagnosis": diagnosis_code,
    "check": Choice("check", tuple(map(str, Check)), {}),
    "stage": Choice("stage", tuple(map(str, Stage)), {}),
}
RULE_KEYS: dict[str, Parser] = {
    "id": name,
    "target": _target,
    "versions": _versions,
    "cpu": _any_of(_feature),
    "when": lambda value: value,
    "status": _any_of(_status),
    "diagnosis": _any_of(WORDS["diagnosis"]),
    "check": _any_of(WORDS["check"]),
    "stage": _any_of(WORDS["stage"]),
    "cause": _any_of(name),
    "message": _pattern,
    "returned": parse_pins,
    "witnesses": _witnesses,
    "reason": _text,
    "same_cause": name,
    "limit": boolean,
    "url": _url,
}


def read_rules(sources: Iterable[Source]) -> list[Rule]:
    """Raises InputError with every problem of every file."""
    files = [(source.path, Problems(str(source.path))) for source in find_files(sources)]
    rules = []
    places: dict[str, str] = {}
    for path, problems in files:
        for item in _items(read_yaml(path, problems), problems):
            given = _parse_rule(item, problems)
            if (rule_id := given.get("id", BAD)) is not BAD:
                line = item.lines["id"]
                if rule_id in places:
                    cause = f"the id {rule_id} is repeated from {places[rule_id]}; rename one"
                    problems.add(line, cause)
                places.setdefault(rule_id, problems.place(line))
            if not problems.found:
                rules.append(Rule(**given))
    raise_problems(problems for _, problems in files)
    return rules


def _items(documents: Seq | None, problems: Problems) -> Iterable[Map]:
    for document, line in zip(documents, documents.lines, strict=True) if documents else ():
        if type(document) is not Seq:
            cause = f"expected a list of rules, not {shown(document)}; start each with '- id:'"
            problems.add(line, cause)
            continue
        for item, at in zip(document, document.lines, strict=True):
            if type(item) is Map:
                yield item
            else:
                problems.add(at, f"expected a rule, with an `id`, not {shown(item)}")


def _parse_rule(item: Map, problems: Problems) -> dict[str, Any]:
    parsed = parse_fields(item, RULE_KEYS, problems).values
    given = {key: value for key, value in parsed.items() if value is not None}
    for key in NEEDED:
        if key not in given:
            problems.add(item.line, f"a rule needs `{key}`")
    status = given.get("status", BAD)
    if status is not BAD and "error" in status and "message" not in given:
        cause = "a rule for `error` needs a `message` pattern, or it would hide every new error"
        problems.add(item.lines["status"], cause)
    if status is not BAD and "returned" in given and "mismatch" not in status:
        problems.add(item.lines["returned"], "`returned` describes a `mismatch` only")
    if status is not BAD and "cause" in given and status.isdisjoint(("error", "crash")):
        problems.add(item.lines["cause"], "`cause` describes an `error` or a `crash` only")
    if given.get("limit") is True and "url" not in given:
        problems.add(
            item.lines["limit"], "a `limit` needs a `url`: the vendor's page that states it"
        )
    if given.get("when") is not BAD:
        given["when"] = parse_when(given.get("when"), item.lines.get("when", 0), problems)
    return given


def dump_rules(rules: Iterable[Mapping[str, Any]]) -> str:
    """Plain mappings as a known-issues file, in the usual order of keys and without empty ones."""
    order = list(RULE_KEYS)
    return dump_items(
        {key: _plain(rule[key]) for key in sorted(rule, key=order.index) if rule[key]}
        for rule in rules
    )


def _plain(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return str(value) if isinstance(value, str | complex) else value
