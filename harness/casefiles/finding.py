"""From the paths that a user names to the YAML files behind them."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from opconform.harness.errors import InputError

SUFFIXES = (".yaml", ".yml")


class Source(NamedTuple):
    path: Path
    suite: str = ""  # `@name`, for a bundled file


def find_files(sources: Iterable[Source]) -> list[Source]:
    """Every file once, in the order given; a folder's files in the order of their names."""
    files: dict[str, Source] = {}
    for path, suite in sources:
        found = list(_walk(path, set())) if path.is_dir() else [path]
        if not found:
            raise InputError(f"{path}: this folder holds no .yaml or .yml file")
        for file in found:
            files.setdefault(os.path.realpath(file), Source(file, suite))
    return list(files.values())


def _walk(folder: Path, visited: set[Path]) -> Iterator[Path]:
    """Follows links, which `rglob` does not, and leaves out hidden files such as editors' locks."""
    visited.add(folder.resolve())
    for path in sorted(folder.iterdir()):
        if path.name.startswith("."):
            continue
        if not path.is_dir():
            if path.suffix.lower() in SUFFIXES:
                yield path
        elif path.resolve() not in visited:
            yield from _walk(path, visited)
