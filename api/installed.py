"""Turning what the user typed into targets, and finding the frameworks that are installed."""

from __future__ import annotations

import importlib.metadata
import importlib.util
import itertools
import subprocess
from collections.abc import Iterable, Sequence

from packaging.version import Version

from opconform.harness.errors import InputError
from opconform.harness.execution.interpreter import choose
from opconform.harness.script import Package
from opconform.harness.target import (
    Target,
    builtin_adapter,
    is_builtin,
    locate,
    parse_target,
    parse_targets,
    registered_adapters,
)

_FIND = "import importlib.util, sys; sys.exit(not importlib.util.find_spec(sys.argv[1]))"


def _is_found(module: str) -> bool:
    """A mere folder has no origin. It may be a namespace, which runs no code as it is searched."""
    for name in itertools.accumulate(module.split("."), "{}.{}".format):
        spec = importlib.util.find_spec(name)
        if not spec or spec.origin:
            return bool(spec)
    return False


def _are_usable(packages: Sequence[Package]) -> bool:
    """Whether all are there, in releases that the adapter can drive."""
    if not all(_is_found(package.module) for package in packages):
        return False
    providers = importlib.metadata.packages_distributions()  # it reads every distribution
    return all(
        Version(importlib.metadata.version(name)) >= Version(package.oldest)
        for package in packages
        for name in providers.get(package.module, ())
    )


def is_installed(name: str) -> bool:
    """Whether a registered adapter's framework is there, found without importing it."""
    target = parse_target(name)
    if not is_builtin(locate(target)):
        return True
    adapter = builtin_adapter(target)
    if adapter.is_incidental:
        return _are_usable(adapter.packages())
    module = adapter.packages()[0].module
    if _is_found(module):
        return True
    if not adapter.system_python:
        return False
    python, environment = choose(target)
    return not subprocess.run(
        [python, "-c", _FIND, module.partition(".")[0]], env=environment, check=False
    ).returncode


def resolve_targets(texts: Iterable[str]) -> list[Target]:
    """The targets named, or else every installed framework. Raises InputError."""
    wanted = list(dict.fromkeys(texts)) or list(filter(is_installed, registered_adapters()))
    if not wanted:
        raise InputError("no framework is installed; `opconform targets` says how to install one")
    targets = parse_targets(wanted)
    problems: list[str] = []
    for target in targets:
        try:
            if is_builtin(locate(target)):
                builtin_adapter(target)
        except InputError as error:
            problems += error.problems
    if problems:
        raise InputError(*problems)
    return targets
