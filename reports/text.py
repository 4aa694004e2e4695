"""Shell commands in which users' text stays text."""

from __future__ import annotations

import shlex
from collections.abc import Sequence

from opconform.harness.homes import split_at_homes


def _quoted(text: str) -> str:
    """What cannot be seen or typed is spelt in bytes, as bash and zsh read them."""
    if text.isprintable():
        return shlex.quote(text)
    spelt = (
        letter
        if letter.isprintable() and letter not in "\\'"
        else "".join(f"\\x{byte:02x}" for byte in letter.encode(errors="surrogateescape"))
        for letter in text
    )
    return f"$'{''.join(spelt)}'"


def _word(text: str, *, is_path: bool) -> str:
    """The shell fills in the home folder, so that the command can be published."""
    first, *rest = split_at_homes(text)
    word = _quoted(first) if first or not rest else ""
    for tilde, after in zip(rest[::2], rest[1::2], strict=True):
        if is_path and not word and after.startswith("/"):
            word, after = f"{tilde}/", after[1:]
        else:
            word += '"$HOME"' if tilde == "~" else f'"$(echo {tilde})"'
        word += after and _quoted(after)
    return word


def argument(path: object) -> str:
    """A path as one word of a shell command, which no program would take for an option."""
    text = str(path)
    return _word(f"./{text}" if text.startswith("-") else text, is_path=True)


def option(name: str, value: str) -> str:
    """An option with its value, which may itself begin with a dash."""
    return f"{name}{'=' if value.startswith('-') else ' '}{_word(value, is_path=False)}"


def options(name: str, values: Sequence[str]) -> list[str]:
    """`option` for each of a great many values, which mostly need only quotes."""
    together = " " + " ".join(values)
    if not together.isprintable() or " -" in together or split_at_homes(together)[1:]:
        return [option(name, value) for value in values]
    return [f"{name} {word}" for word in map(shlex.quote, values)]
