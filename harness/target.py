"""Targets: `NAME[==VERSION][:key=value,...]`, or an adapter's file in place of the name."""

from __future__ import annotations

import functools
import importlib.metadata
import re
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from opconform.harness.errors import InputError, suggestion

if TYPE_CHECKING:
    from opconform.harness.script import ScriptAdapter

_SYNTAX = re.compile(
    r"(?P<name>[^=]+?\.py|[^:=]+?)(==(?P<version>[^:]*))?(:(?P<options>.*))?", re.S
)
_PIN = re.compile(r"([A-Za-z0-9][\w.-]*)==([0-9][\w.+!-]*)")


class Target(NamedTuple):
    text: str  # as typed
    name: str  # an adapter's name, or the path of its file
    version: str | None
    options: Mapping[str, str]  # the adapter's own
    python: str | None
    pins: Mapping[str, str]  # `with=`: version by package

    @property
    def is_file(self) -> bool:
        return self.name.endswith(".py")

    @property
    def family(self) -> str:
        """The target without what selects its release, so that runs can be compared across them."""
        options = ",".join(f"{key}={value}" for key, value in sorted(self.options.items()))
        return f"{self.name}:{options}" if options else self.name


class TargetInfo(NamedTuple):
    """What a started target says about itself."""

    name: str  # the adapter's own
    version: str
    packages: Mapping[str, str]  # version by name, for every package on the route
    options: Mapping[str, str]  # with the defaults filled in
    max_workers: int | None = None
    is_slow: bool = False
    pack_size: int = 1


def parse_target(text: str) -> Target:
    """Syntax only. Raises InputError."""
    match = _SYNTAX.fullmatch(text.strip())
    if not match or (match["version"] is not None and not _PIN.fullmatch(f"x=={match['version']}")):
        raise InputError(f"target {text!r}: expected NAME[==VERSION][:key=value,...]")
    options: dict[str, str] = {}
    pins: dict[str, str] = {}
    for item in filter(None, (match["options"] or "").split(",")):
        key, equals, value = (part.strip() for part in item.partition("="))
        if not key or not equals:
            raise InputError(f"target {text!r}: expected key=value, not {item!r}")
        into = options
        if key == "with":
            if not (pin := _PIN.fullmatch(value)):
                raise InputError(f"target {text!r}: expected with=PACKAGE==VERSION, not {item!r}")
            into, key, value = pins, pin[1], pin[2]
        if key in into:
            raise InputError(f"target {text!r}: {key} is given twice")
        into[key] = value
    python = options.pop("python", None)
    if python is not None and (match["version"] or pins):
        raise InputError(f"target {text!r}: python= installs nothing, so it takes no version")
    return Target(text, match["name"].strip(), match["version"], options, python, pins)


@functools.cache
def registered_adapters() -> dict[str, importlib.metadata.EntryPoint]:
    points = importlib.metadata.entry_points(group="opconform.adapters")
    return {point.name: point for point in sorted(points, key=lambda point: point.name)}


def locate(target: Target) -> str:
    """Where the target's adapter is: an absolute path, or `module:Class`. Raises InputError."""
    if target.is_file:
        path = Path(target.name).expanduser()
        if not path.is_file():
            raise InputError(f"target {target.text!r}: no such file as {target.name}")
        return str(path.resolve())
    adapters = registered_adapters()
    if target.name not in adapters:
        hint = suggestion(target.name, adapters)
        raise InputError(f"target {target.text!r}: no adapter is named {target.name!r}; {hint}")
    return adapters[target.name].value


def is_builtin(location: str) -> bool:
    """Only these are imported outside a worker: they are known to leave their framework alone."""
    return location.startswith("opconform.adapters.")


def builtin_adapter(target: Target) -> ScriptAdapter:
    """A built-in target's adapter, not started: it can name its packages. Raises InputError."""
    try:
        adapter: ScriptAdapter = registered_adapters()[target.name].load()(**target.options)
    except InputError as error:
        raise InputError(f"target {target.text!r}: {error}") from None
    return adapter
