"""A process's inputs and outputs, for display."""

from collections.abc import Iterable

from teachflow.support.named_tuples import NamedTuple
from teachflow.syntax.declarations import ProcessDef
from teachflow.syntax.nodes import Node


class Description(NamedTuple):
    inputs: list[str]
    outputs: list[str]  # a typed process's topics too


def describe(definition: ProcessDef) -> Description:
    return Description(_lines(definition.inputs), _lines((*definition.outputs, *definition.topics)))


def _lines(nodes: Iterable[Node]) -> list[str]:
    return [" ".join(line.strip() for line in node.span.text.splitlines()) for node in nodes]
