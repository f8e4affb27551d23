"""Settings are nested dicts. Later files merge into earlier ones at every depth."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeAlias

from teachflow.diagnostics import AbortError
from teachflow.values import Value, show

Settings: TypeAlias = dict[str, Value]


def lookup(settings: Mapping[str, Value], dotted: str, default: Value = None) -> Value:
    found: Value = settings
    for name in dotted.split("."):
        if not isinstance(found, Mapping) or found.get(name) is None:
            return default
        found = found[name]
    return found


def not_a_scope(name: str) -> AbortError:
    hint = f"Set its options one by one, as `{name}.option = value`."
    return AbortError("config-scope", f"`{name}` is a config scope, and cannot take a value", None, hint)


def descend(settings: Settings, path: Sequence[str]) -> Settings:
    """The scope at `path`, made if need be."""
    for name in path:
        if not isinstance(settings.get(name), dict):
            settings[name] = {}
        settings = settings[name]
    return settings


def merge(target: Settings, update: Mapping[str, Value]) -> Settings:
    """Changes and returns `target`, which shares no map with `update` afterwards."""
    for name, value in update.items():
        if type(value) is dict:
            merge(descend(target, [name]), value)
        else:
            target[name] = value
    return target


def leaves(settings: Settings, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Value]]:
    """Each value that is not a scope, with its path."""
    for name, value in settings.items():
        if isinstance(value, dict):
            yield from leaves(value, (*path, show(name)))
        else:
            yield (*path, show(name)), value
