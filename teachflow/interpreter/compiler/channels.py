"""Where ordinary code meets channels: naming them, and noticing when one is used as a value."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from teachflow.dataflow import Bundle, Channel
from teachflow.dataflow.events import ChannelUsedAsValue
from teachflow.diagnostics import Span
from teachflow.interpreter.compiler.context import Compiler
from teachflow.interpreter.compiler.lines import Operand, TypeTest
from teachflow.values import Value, ambient

CHANNEL_TYPES: Final = frozenset({Channel, Bundle})


def name_channel(name: str, value: Channel | Bundle) -> None:
    """Let views call the channel what the learner calls it."""
    if isinstance(value, Channel):
        if name not in value.variables:
            value.variables.append(name)
    elif len(value.channels) == 1:
        name_channel(name, value.channels[0])
    else:
        for label, channel in value.named.items():
            name_channel(f"{name}.{label}", channel)


def used_as_value(how: str, value: Value) -> None:
    """`how` is condition, comparison, arithmetic or text."""
    if type(value) in CHANNEL_TYPES:
        ambient().record(ChannelUsedAsValue(value, how))


def when_channel(compiler: Compiler, span: Span, value: Operand, action: Callable[[Value], None]) -> None:
    if value.kind is None:
        template = "if type({value}) in {channels}: {action}({value})"
        line = compiler.emit(span, template, value=value, channels=CHANNEL_TYPES, action=action)
        line.tested = TypeTest(value, CHANNEL_TYPES)
