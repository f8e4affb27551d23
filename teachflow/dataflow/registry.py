"""Finds operators and factories by name, and wires them into a graph."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from importlib import import_module

from teachflow.dataflow.call import Call
from teachflow.dataflow.definition import Example, Operator
from teachflow.dataflow.graph import Graph
from teachflow.dataflow.signatures import as_read, match
from teachflow.dataflow.structure import Bundle, Channel
from teachflow.dataflow.topics import Topics
from teachflow.diagnostics import AbortError, ScriptError, Span, Unsupported, did_you_mean
from teachflow.values import Closure, Value
from teachflow.values.model.error_details import FailedMember
from teachflow.values.ops.headlines import missing_process
from teachflow.values.ops.named_arguments import check_options

__all__ = [
    "FACTORY_NAMES",
    "OPERATOR_NAMES",
    "Example",
    "Operator",
    "all_factories",
    "all_operators",
    "apply_operator",
    "call_factory",
    "operator_info",
    "replay",
]

# Only names, so that a run imports just the families that it uses.
_FAMILIES = {
    "operators.printing": "view subscribe dump",
    "operators.transforming": "map flatMap flatten transpose",
    "operators.filtering": "filter unique distinct first last take until",
    "operators.gathering": "collect toList toSortedList",
    "operators.summarising": "count sum mean min max reduce",
    "operators.grouping": "groupTuple groupBy",
    "operators.batching": "buffer collate",
    "operators.merging": "mix concat merge ifEmpty",
    "operators.joining": "join",
    "operators.combining": "combine cross",
    "operators.routing": "branch multiMap set tap",
    "operators.splitting": "splitCsv splitText splitFasta splitFastq splitJson",
    "operators.counting_records": "countLines countFasta countFastq countJson",
    "operators.writing_files": "collectFile",
    "operators.sampling": "randomSample",
    "operators.converting": "toInteger toLong toFloat toDouble",
    "factories.from_values": "of value fromList from empty topic",
    "factories.from_files": "fromPath fromFilePairs",
    "factories.from_events": "interval watchPath",
}
_MODULES: Mapping[str, str] = {name: module for module, names in _FAMILIES.items() for name in names.split()}

OPERATOR_NAMES = tuple(name for name, module in _MODULES.items() if module.startswith("operators"))
FACTORY_NAMES = tuple(name for name, module in _MODULES.items() if module.startswith("factories"))

_REFUSED_FACTORIES = {
    "fromSRA": "query the Sequence Read Archive (`channel.fromSRA`)",
    "fromLineage": "keep a lineage store (`channel.fromLineage`)",
}
REMOVED_OPERATORS = {
    "choice": "Use `branch`.",
    "close": "A channel closes by itself after its last item.",
    "countBy": "Use `groupTuple`, then `map` each group to its size.",
    "fork": "It is now called `multiMap`.",
    "into": "Assign the channel to a variable: any number of steps can read it.",
    "phase": "Use `join`.",
    "print": "Use `view(newLine: false)`.",
    "println": "Use `view`.",
    "route": "Use `branch`.",
    "separate": "Use `multiMap`.",
    "spread": "Use `combine`.",
}


def operator_info(name: str) -> Operator | None:
    """The operator or factory of that name."""
    if name not in _MODULES:
        return None
    defined = vars(import_module(f"teachflow.dataflow.{_MODULES[name]}")).values()
    return next(unit for unit in defined if isinstance(unit, Operator) and unit.name == name)


def all_operators() -> list[Operator]:
    """Family by family, the commonest first."""
    return list(filter(None, map(operator_info, OPERATOR_NAMES)))


def all_factories() -> list[Operator]:
    return list(filter(None, map(operator_info, FACTORY_NAMES)))


def apply_operator(
    graph: Graph, on: Channel | Bundle, name: str, args: Sequence[Value], span: Span | None, *, typed: bool
) -> Value:
    call = Call(graph, name, span, typed=typed)
    call.receiver = on
    channels = on.channels if isinstance(on, Bundle) else [on]
    operator = operator_info(name)
    if operator is None or operator.is_factory:
        raise _unknown_operator(name, call.receiver, args, span)
    args = [part for arg in args for part in (arg.channels if isinstance(arg, Bundle) else [arg])]
    if name != "set":
        _check_receiver(channels, name, args, span)
        call.source, *others = channels
        args = others or args
    return _wire(operator, call, args)


def call_factory(
    graph: Graph, name: str, args: Sequence[Value], span: Span | None, topics: Topics, *, typed: bool = False
) -> Channel:
    if name in _REFUSED_FACTORIES:
        raise Unsupported(_REFUSED_FACTORIES[name], span)
    factory = operator_info(name)
    if factory is None or not factory.is_factory:
        hint = did_you_mean(name, FACTORY_NAMES)
        if factory is not None:
            hint = f"`{name}` is an operator. Call it on a channel, as in `channel.of(1, 2).{name}`."
        message = missing_process(f"Channel.{name}", args)
        raise ScriptError("unknown-factory", message, span, hint, name=name).reported_as(
            message, prefixed=False
        )
    if any(isinstance(arg, (Channel, Bundle)) for arg in args):
        raise ScriptError(
            "channel-in-factory",
            f"Argument of 'channel.{name}' method cannot be a channel object"
            f" \u2014 Likely you can replace the use of 'channel.{name}' with the channel object itself",
            span,
            "It is a channel already: use it as it is.",
            name=name,
        )
    call = Call(graph, name, span, typed=typed)
    call.topics = topics
    channel: Channel = _wire(factory, call, args)
    return channel


def replay(graph: Graph, name: str, values: Sequence[Value], *, is_value: bool, ordered: bool) -> Channel:
    """A `stored` node that emits a finished channel's items again."""
    node = graph.add_node("stored", name, None)
    if not (ordered or is_value):
        positions = node.details.positions = graph.scheduler.order.arrange(list(range(len(values))))
        values = [values[position] for position in positions]
    return graph.feed(graph.add_outlet(node, is_value=is_value, ordered=ordered), values)


def _wire(operator: Operator, call: Call, args: Sequence[Value]) -> Value:
    try:
        call.options, bound = match(operator, args, getattr(call, "source", None))
        checked = call.options
        if operator.ignores_unknown_options:
            checked = {
                option.name: checked[option.name] for option in operator.options if option.name in checked
            }
        check_options(operator.name, checked, operator.options)
        call.details.options = call.options
        for closure in (arg for arg in bound.values() if isinstance(arg, Closure)):
            call.details.closure = closure
        return operator.wire(call, **bound)
    except ScriptError as error:
        raise error.at(call.span) from None


def _check_receiver(channels: Sequence[Channel], name: str, args: Sequence[Value], span: Span | None) -> None:
    if not channels:
        message = f"Operator '{name}' cannot be applied to an undefined output"
        raise AbortError("no-output", message, span, "The process or workflow declares no output.", name=name)
    if len(channels) > 1 and (args or name not in ("mix", "concat", "merge", "join", "combine", "cross")):
        message = f"Multi-channel output cannot be applied to operator {name}"
        first = f".{channels[0].label}" if channels[0].label else "[0]"
        error = AbortError(
            "multi-channel",
            f"{message} for which argument is already provided" if args else message,
            span,
            f"These are {len(channels)} channels. Pick one first, as with `{first}`.",
            name=name,
        )
        raise (
            error if args else error.reported_as(missing_process(name, [as_read(each) for each in channels]))
        )


def _unknown_operator(
    name: str, receiver: Channel | Bundle, args: Sequence[Value], span: Span | None
) -> ScriptError:
    if name == "chain":
        return Unsupported("have the undocumented operator `chain`", span, "Use `map`.")
    hint = did_you_mean(name, OPERATOR_NAMES)
    if name in REMOVED_OPERATORS:
        hint = f"The operator `{name}` belonged to DSL1 and has been removed. {REMOVED_OPERATORS[name]}"
    message = f"A channel has no operator `{name}`."
    return ScriptError(
        "unknown-operator", message, span, hint, name=name, details=FailedMember(receiver, args)
    )
