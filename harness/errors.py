"""The errors that a user can put right."""

from __future__ import annotations

from collections.abc import Iterable


class InputError(ValueError):
    """Bad input. The command line prints every problem, without a traceback, and exits 2."""

    def __init__(self, *problems: str) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(self.problems)


class FieldError(ValueError):
    """A value that is wrong in itself, so that not even a must-reject case may hold it.

    `key` names the case key or parameter and `step` its place in a chain, so that a file's
    reader can point at the line.
    """

    def __init__(self, key: str, cause: str, step: int | None = None) -> None:
        super().__init__(key, cause, step)
        self.key, self.cause, self.step = key, cause, step

    def __str__(self) -> str:
        return f"{self.key}: {self.cause}"


def suggestion(word: str, choices: Iterable[str]) -> str:
    """The end of a message about an unknown word: the likely one, or else all of them."""
    import difflib

    names = list(choices)
    close = difflib.get_close_matches(word, names, n=1)
    return f"did you mean {close[0]!r}?" if close else f"choose from {', '.join(names) or 'none'}"
