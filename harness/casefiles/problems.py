"""What is wrong with a file, gathered so that its author sees everything at once."""

from __future__ import annotations

import re
import reprlib
from collections.abc import Iterable
from typing import Any

from opconform.harness.errors import InputError

# What would move a terminal's cursor, or cannot be written as UTF-8.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")


class Problems:
    def __init__(self, file: str) -> None:
        self.file = file
        self.found: dict[tuple[int, str], None] = {}

    def add(self, line: int, cause: str) -> None:
        """Line 0 stands for the whole file."""
        self.found[line, cause] = None

    def place(self, line: int) -> str:
        return f"{self.file}:{line}" if line else self.file

    def messages(self) -> list[str]:
        ordered = sorted(self.found, key=lambda problem: problem[0])
        return [printable(f"{self.place(line)}: {cause}") for line, cause in ordered]


def raise_problems(files: Iterable[Problems]) -> None:
    if messages := [message for problems in files for message in problems.messages()]:
        raise InputError(*messages)


def printable(text: str) -> str:
    return UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def shown(value: Any) -> str:
    """A value from a file, short enough for a message."""
    if isinstance(value, dict | list):
        return "a mapping" if isinstance(value, dict) else "a list"
    return "nothing" if value == "" else reprlib.repr(str(value))
