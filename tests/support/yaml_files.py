"""Case and known-issue files from text, for the tests of their loaders."""

import textwrap

import pytest

from opconform import InputError
from opconform.suites import load_cases


def write(folder, text, name="f.yaml"):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else textwrap.dedent(text).encode())
    return path


def load(folder, text, select=None):
    return load_cases([write(folder, text)], select)


def problems(folder, text, loader=load_cases):
    """The messages, each starting with its line."""
    path = write(folder, text)
    with pytest.raises(InputError) as raised:
        loader([path])
    assert all(problem.startswith(f"{path}:") for problem in raised.value.problems)
    return [problem.removeprefix(f"{path}:") for problem in raised.value.problems]
