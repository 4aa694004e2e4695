"""Reading a model in a process of its own, since a damaged file can crash a native parser."""

from __future__ import annotations

import importlib
import importlib.util
import multiprocessing
import os
import signal
from multiprocessing.connection import Connection
from pathlib import Path
from typing import NamedTuple

from opconform.adapters.readers.network import Network, Sizes
from opconform.harness.errors import InputError


class Format(NamedTuple):
    name: str
    reader: str
    module: str  # what the reader imports
    distribution: str


ONNX = Format("ONNX", "onnx_reader", "onnx", "onnx")
TFLITE = Format("TFLite", "tflite_reader", "ai_edge_litert", "ai-edge-litert")


def read_network(path: Path, sizes: Sizes) -> Network:
    """Raises InputError, or OSError if the file cannot be opened."""
    with path.open("rb") as file:
        is_tflite = file.read(8)[4:] == b"TFL3"
    if not is_tflite and path.suffix.lower() == ".tflite":
        raise InputError(f"{path}: is damaged, or is no TFLite model: it lacks the TFL3 mark")
    form = TFLITE if is_tflite else ONNX
    if importlib.util.find_spec(form.module) is None:
        raise InputError(f"{path}: to read {form.name} models, pip install {form.distribution}")
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe(duplex=False)
    child = context.Process(target=_read, args=(form, path, sizes, theirs))
    child.start()
    theirs.close()
    try:
        answer: Network | InputError = ours.recv()
    except EOFError:
        cause = f"the {form.name} reader crashed on it, so it is damaged or too large for memory"
        raise InputError(f"{path}: {cause}") from None
    finally:
        ours.close()
        child.kill()
        child.join()
    if isinstance(answer, InputError):
        raise answer
    return answer


def _read(form: Format, path: Path, sizes: Sizes, pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends this process
    os.dup2(2, 1)  # stdout is for the case file alone
    try:
        reader = importlib.import_module(f"opconform.adapters.readers.{form.reader}")
        pipe.send(reader.read(path, sizes))
    except InputError as error:
        pipe.send(error)
    except ImportError as error:
        pipe.send(InputError(f"{path}: {form.distribution} cannot be imported: {error}"))
    except Exception as error:  # neither parser has an error type of its own for a damaged file
        formats = form.name if form is TFLITE else "ONNX or TFLite"
        cause = f"is damaged, or is no {formats} model: {type(error).__name__}: {error}"
        pipe.send(InputError(f"{path}: {cause[:500]}"))
