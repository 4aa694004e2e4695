"""From a model's operators to cases."""

from __future__ import annotations

import dataclasses
import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from opconform.adapters.readers.network import Network, Node, Tensor
from opconform.harness.case import Case, check_limits, definition_text, make_quant
from opconform.harness.dtypes import DTYPES
from opconform.harness.errors import InputError
from opconform.harness.graph import Graph, build_graph

REACH = 2  # how many neighbours on each side join a chain

# Exporters write an operator that the format lacks as reshape, transpose, reshape, with these axes.
_SPELT_OUT = (
    [0, 2, 1, 3, 4],  # channel_shuffle
    [0, 1, 2, 4, 3],  # the same, channels last
    [0, 1, 4, 2, 5, 3],  # depth_to_space, CRD
    [0, 3, 4, 1, 5, 2],  # depth_to_space, DCR
    [0, 1, 3, 5, 2, 4],  # space_to_depth, CRD
    [0, 3, 5, 1, 2, 4],  # space_to_depth, DCR
    [0, 1, 3, 2, 4, 5],  # both, channels last
)
_CONVERSIONS = (["quantize"], ["dequantize"])


class Extraction(NamedTuple):
    cases: list[Case]
    notes: list[str]


class _Links:
    """Each node's neighbours, where a step can stand for them."""

    def __init__(self, nodes: Sequence[Node]) -> None:
        usable = [node for node in nodes if node.calls]
        self._makers = {node.result: node for node in usable}
        self._users = {node.source: node for node in reversed(usable)}

    def before(self, node: Node, count: int) -> list[Node]:
        maker = self._makers.get(node.source)
        return [*self.before(maker, count - 1), maker] if maker and count else []

    def after(self, node: Node, count: int) -> list[Node]:
        user = self._users.get(node.result)
        return [user, *self.after(user, count - 1)] if user and count else []


def extract(network: Network, neighbours: bool = False) -> Extraction:
    """A case for each distinct block operator. Raises InputError if sizes must be given."""
    links = _Links(network.nodes)
    subjects = list(_subjects(network.nodes, links))
    unknown = any(core[0].source.shape is None or core[0].problem for core in subjects)
    if network.missing and unknown:
        raise InputError(f"the model has dynamic dimensions; give {' '.join(network.missing)}")
    cases: dict[str, Case] = {}
    notes = list(dict.fromkeys(network.notes))
    used: set[Node] = set()
    repeats = 0
    for core in subjects:
        used.update(core)
        try:
            found = list(_cases(core, links, neighbours, used))
        except ValueError as error:
            notes.append(f"left out {core[0].kind} {core[0].name!r}: {error}")
            continue
        repeats += definition_text(found[0]) in cases
        for case in found:
            cases.setdefault(definition_text(case), case)
    if repeats:
        notes.append(f"left out {repeats} more with the same shape and parameters as another")
    if others := Counter(node.kind for node in network.nodes if node not in used):
        counted = ", ".join(f"{count} {kind}" for kind, count in others.most_common())
        notes.append(f"left out the other operators: {counted}")
    return Extraction(list(cases.values()), notes)


def _subjects(nodes: Sequence[Node], links: _Links) -> Iterator[list[Node]]:
    for node in nodes:
        if node.is_subject:
            yield [node]
        elif _ops([node]) == ["transpose"] and node.calls[0][1]["axes"] in _SPELT_OUT:
            # A quantiser puts a quantize and a dequantize between each two of them.
            before = [n for n in links.before(node, 3) if _ops([n]) not in _CONVERSIONS]
            after = [n for n in links.after(node, 3) if _ops([n]) not in _CONVERSIONS]
            core = [*before[-1:], node, *after[:1]]
            # Attention layers split heads with the same five axes, but not from an image.
            shapes = (core[0].source.shape, core[-1].result.shape)
            images = all(shape is None or len(shape) >= 4 for shape in shapes)
            if images and _ops(core) == ["reshape", "transpose", "reshape"]:
                yield core


def _ops(nodes: Sequence[Node]) -> list[str]:
    return [op for node in nodes for op, _ in node.calls]


def _cases(core: list[Node], links: _Links, neighbours: bool, used: set[Node]) -> Iterator[Case]:
    """The operator alone, then among its neighbours. Raises ValueError if it can be no case."""
    before, after = links.before(core[0], REACH), links.after(core[-1], REACH)
    dequantize = before[-1:] if _ops(before[-1:]) == ["dequantize"] else []
    quantize = after[:1] if _ops(after[:1]) == ["quantize"] else []
    source = core[0].source
    if dequantize and quantize and _stored(dequantize[0].source) == _stored(quantize[0].result):
        # Such a pair is how ONNX says that the operator works on the quantised tensor.
        source = dequantize[0].source
    elif source.quant is None and not source.per_axis and len(core) == 1:
        # ONNX may name the quantisation only where the result is used.
        source = dataclasses.replace(source, quant=core[0].result.quant)
    alone = _graph(core, source)
    yield Case(_name(alone), alone)
    wanted = [("-qdq", [(dequantize, quantize)])]
    if neighbours:
        sides = itertools.product(
            [before[start:] for start in range(len(before) + 1)],
            [after[:end] for end in range(len(after) + 1)],
        )
        wanted.append(("-chain", sorted(sides, key=lambda side: -len(side[0]) - len(side[1]))))
    for suffix, choices in wanted:
        for left, right in choices:
            chain = [*left, *core, *right]
            if chain == core:
                break
            try:
                graph = _graph(chain, chain[0].source)
            except ValueError:  # such as a quantised convolution; a shorter chain may do
                continue
            used.update(chain)
            yield Case(_name(alone) + suffix, graph)
            break


def _stored(tensor: Tensor) -> tuple[object, ...]:
    return tensor.dtype, tensor.quant


def _graph(chain: Sequence[Node], source: Tensor) -> Graph:
    if chain[0].problem:
        raise ValueError(chain[0].problem)
    if source.shape is None:
        raise ValueError("its input's shape cannot be worked out from the model")
    if source.dtype not in DTYPES:
        raise ValueError(f"its input's dtype is {source.dtype}, which a case cannot have")
    if source.per_axis:
        raise ValueError("its input has no single, constant scale and zero point")
    calls = [call for node in chain for call in node.calls]
    # dequantize names its own scale, so a chain that starts with it needs no `quant`.
    given = None if calls[0][0] == "dequantize" else source.quant
    quant = make_quant(*given, source.dtype) if given else None
    graph = build_graph(source.shape, source.dtype, quant, calls)
    if not graph.valid:
        raise ValueError(f"it is invalid at shape {list(source.shape)}: {graph.violation()}")
    check_limits(graph)
    return graph


def _name(graph: Graph) -> str:
    return f"model/{graph.op}-{'x'.join(map(str, graph.shape))}-{graph.dtype}"
