"""Turns a module's calls on channels into nodes of the graph."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from teachflow.dataflow import Bundle, Channel, Graph
from teachflow.dataflow.registry import FACTORY_NAMES, apply_operator, call_factory
from teachflow.diagnostics import ScriptError, Span, Unsupported
from teachflow.interpreter.workflow.context import WorkflowContext
from teachflow.interpreter.workflow.pipes import Chainable, OperatorCall, Wired, is_operator
from teachflow.values import Closure, FilePath, Value, call_method, member_names, type_name
from teachflow.values.ops.headlines import missing_process

_BLOCKING = frozenset({"val", "value", "get", "getVal"})
_OF_ANY_OBJECT = frozenset({"toString", "getClass", "equals", "is", "with"})


def _is_for_item(name: str) -> bool:
    """Whether this is a method of common items, and no operator. Any other name is reported at once."""
    items: Iterable[Value] = ([], "", {}, 0, FilePath(""))
    return not is_operator(name) and any(name in member_names(item) for item in items)


class ChannelFactories(Wired):
    """`channel`"""

    type_name = "Channel"

    def __init__(self, context: WorkflowContext, *, typed: bool) -> None:
        self._context = context
        self._typed = typed

    def names(self) -> Iterable[str]:
        return FACTORY_NAMES

    def wire(self, name: str, args: list[Value], span: Span) -> Value:
        if name == "topic" and args and isinstance(args[0], str):
            self._context.imported.send_topic(args[0])
        return call_factory(self._context.graph, name, args, span, self._context.topics, typed=self._typed)


class Wiring:
    def __init__(self, graph: Graph, lacking: Mapping[str, str], *, typed: bool) -> None:
        self._graph = graph
        self._lacking = lacking  # a plugin may provide operators and factories too
        self._typed = typed

    def method(self, receiver: Value, name: str, args: list[Value], span: Span) -> Value:
        if name in self._lacking:
            raise Unsupported(self._lacking[name], span)
        if isinstance(receiver, Wired):
            return receiver.wire(name, args, span)
        if name in _OF_ANY_OBJECT:
            return call_method(receiver, name, args)
        if isinstance(receiver, Channel) and name == "each":
            return call_method([receiver], name, args)[0]  # Groovy's loop sees the channel, not its items
        if isinstance(receiver, Channel) and receiver.is_value and name in _BLOCKING:
            return self._bound_value(receiver)
        if isinstance(receiver, Channel) and receiver.is_value and not self._typed and _is_for_item(name):
            if name == "length":
                return len(receiver.items)  # the channel's own: whether its item has come
            # Nextflow calls it on the item, once there is one, and gives another value channel.
            calling = Closure(lambda item: call_method(item, name, args), 1)
            return apply_operator(self._graph, receiver, "map", [calling], span, typed=False)
        if isinstance(receiver, Bundle) and not is_operator(name) and name in ("size", "each", "isEmpty"):
            return call_method(list(receiver.channels), name, args)  # it is a list of channels too
        return apply_operator(self._graph, receiver, name, args, span, typed=self._typed)

    def property(self, receiver: Value, name: str) -> Value:
        if isinstance(receiver, Channel) and receiver.is_value and name in _BLOCKING:
            return self._bound_value(receiver)
        if isinstance(receiver, Channel) and is_operator(name):
            raise receiver.unknown("property", name, hint=f"An operator needs brackets: `{name}()`.")
        return receiver.get(name)

    def pipe(self, left: Value, right: Value, span: Span) -> Value:
        if isinstance(left, Chainable):
            left = left.invoke([], span)
        if isinstance(left, Channel | Bundle):
            if isinstance(right, OperatorCall):
                return self.method(left, right.name, right.args, span)
            if isinstance(right, Chainable):
                return right.invoke([left], span)
        raise ScriptError(
            "bad-pipe",
            f"Cannot pipe {type_name(left)} with {type_name(right)}",
            span,
            "`|` takes a channel on its left, and an operator or a process's bare name on its right.",
        ).reported_as(missing_process("or", [right]), prefixed=False)

    def _bound_value(self, channel: Channel) -> Value:
        if not channel.items:
            raise Unsupported(
                "block until a value channel has its item",
                None,
                "In a workflow body this would wait for ever: nothing flows until the body ends."
                " Use `combine`, `map` or a process input to get at the item.",
            )
        return self._graph.trace.values[channel.items[0]]
