"""Channels as a finished cell keeps them."""

from teachflow.dataflow import Bundle, Channel, Stored, StoredBundle, Trace
from teachflow.values import Value


def stored(value: Value, trace: Trace) -> Value:
    """A channel or a bundle of a finished run, as its items. Any other value is itself."""
    if isinstance(value, Channel):
        items = [trace.values[item] for item in value.items]
        return Stored(items, value.is_value, value.ordered, value.varies())
    if isinstance(value, Bundle):
        labels = {channel: label for label, channel in value.named.items()}
        return StoredBundle([(labels.get(channel), stored(channel, trace)) for channel in value.channels])
    return value


def outlets(value: Value) -> list[Stored]:
    if isinstance(value, StoredBundle):
        return [outlet for _, outlet in value.outlets]
    return [value] if isinstance(value, Stored) else []


def channels(value: Value) -> list[Channel]:
    if isinstance(value, Bundle):
        return value.channels
    return [value] if isinstance(value, Channel) else []
