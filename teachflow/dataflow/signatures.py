"""Matches a call's arguments to an operator's signatures, which are also its help."""

from __future__ import annotations

from collections.abc import Sequence

from teachflow.dataflow.definition import Operator
from teachflow.dataflow.structure import Channel
from teachflow.diagnostics import ScriptError
from teachflow.values import Closure, Value, java_name, show
from teachflow.values.ops.headlines import missing_process
from teachflow.values.ops.named_arguments import fits

_SHOWN = 60  # characters of each argument


def match(
    operator: Operator, args: Sequence[Value], source: Channel | None
) -> tuple[dict[str, Value], dict[str, Value]]:
    """The named arguments, and the others by parameter name."""
    readings: list[tuple[dict[str, Value], Sequence[Value]]] = [({}, args)]
    if operator.options and args and isinstance(args[0], dict):
        readings.insert(0, (dict(args[0]), args[1:]))
    for options, positional in readings:
        for form in operator.takes:
            if (bound := bind(form, positional)) is not None:
                return options, bound
    headline = missing_process(operator.name, [as_read(source), *args] if source else args)
    if operator.name == "join" and args and not isinstance(args[-1], Channel):
        headline = f"Invalid operator `join` argument [{java_name(args[-1])}] -- it must be a channel type"
    raise _no_match(operator, args).reported_as(headline, prefixed=False)


def as_read(channel: Channel) -> str:
    """How Nextflow prints the end of a channel that an operator reads."""
    return str(channel) if channel.is_value else "DataflowStream[?]"


def bind(form: str, args: Sequence[Value]) -> dict[str, Value] | None:
    """`form` lists `name: Type`. `[name: Type]` may be left out, and `Type...` takes one or more."""
    bound: dict[str, Value] = {}
    used = 0
    for parameter in filter(None, form.split(", ")):
        name, _, declared = parameter.strip("[]").partition(": ")
        repeats, start = declared.endswith("..."), used
        while used < len(args) and (repeats or used == start) and fits(args[used], declared.rstrip(".")):
            used += 1
        if used > start:
            bound[name] = args[start:used] if repeats else args[start]
        elif not parameter.startswith("["):
            return None
    return bound if used == len(args) else None


def _no_match(operator: Operator, args: Sequence[Value]) -> ScriptError:
    given = ", ".join(map(_described, args))
    return ScriptError(
        "bad-arguments",
        f"Invalid method invocation `{operator.name}` with arguments: {given or '(none)'}",
        None,
        f"It is called as {' or '.join(f'`{signature}`' for signature in operator.signatures)}.",
        name=operator.name,
    )


def _described(value: Value) -> str:
    if value is None or isinstance(value, Closure):
        return "null" if value is None else "a closure"
    text = show(value)
    return f"{text if len(text) <= _SHOWN else text[:_SHOWN] + '...'} ({java_name(value)})"
