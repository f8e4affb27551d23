"""Settings as text, in the formats of `nextflow config`."""

from __future__ import annotations

import re
from collections.abc import Iterator

from teachflow.dataflow.origins import Origins, history
from teachflow.interpreter.process.selectors import SELECTORS
from teachflow.interpreter.settings import Settings, leaves
from teachflow.interpreter.workflow.outputs.formats import json_text, yaml_text
from teachflow.values import (
    Closure,
    Duration,
    MemoryUnit,
    Value,
    as_list,
    inspect,
    is_collection,
    is_number,
    show,
)

FORMATS = ("canonical", "flat", "properties", "json", "yaml")

_INDENT = "   "


def config_text(settings: Settings, style: str, *, sort: bool = False) -> str:
    tidy = _tidied(settings, sort)
    if style == "canonical":
        return "".join(f"{line}\n" for line in _blocks(tidy, 0))
    if style == "flat":
        return "".join(f"{_flat(path, value)}\n" for path, value in leaves(tidy))
    if style == "properties":
        return "".join(f"{_escaped(name, ' ')}={_escaped(text)}\n" for name, text in flattened(tidy).items())
    plain = _plain(tidy)
    return f"{json_text(plain)}\n" if style == "json" else yaml_text(plain, flow=False)


def origins_text(settings: Settings, origins: Origins, *, sort: bool = False) -> str:
    """The flat format, with a comment that says where each value came from."""
    lines = []
    for path, value in leaves(_tidied(settings, sort)):
        found = origins.of(path)
        lines.append(_flat(path, value) + (f"  // {history(found)}\n" if found else "\n"))
    return "".join(lines)


def _flat(path: tuple[str, ...], value: Value) -> str:
    return f"{'.'.join(map(_key, path))} = {_literal(value)}"


def flattened(settings: Settings) -> dict[str, str]:
    return {".".join(path): show(_plain(value)) for path, value in leaves(settings)}


def _tidied(settings: Settings, sort: bool) -> Settings:
    """Without empty scopes."""
    tidy = {}
    for name in sorted(settings, key=show) if sort else settings:
        value = _tidied(settings[name], sort) if isinstance(settings[name], dict) else settings[name]
        if value != {}:
            tidy[show(name)] = value
    return tidy


def _blocks(settings: Settings, depth: int) -> Iterator[str]:
    after_block = False
    for place, (name, value) in enumerate(settings.items()):
        is_block = isinstance(value, dict)
        if depth == 0 and place and (is_block or after_block):
            yield ""
        if is_block:
            yield f"{_INDENT * depth}{_key(name)} {{"
            yield from _blocks(value, depth + 1)
            yield f"{_INDENT * depth}}}"
        else:
            yield f"{_INDENT * depth}{_key(name)} = {_literal(value)}"
        after_block = is_block


def _key(name: str) -> str:
    prefix = next((selector for selector in SELECTORS if name.startswith(selector)), "")
    rest = name.removeprefix(prefix)
    return prefix + (rest if rest.replace("$", "_").isidentifier() else f"'{rest}'")


def _literal(value: Value) -> str:
    if isinstance(value, dict):
        entries = ", ".join(f"{_key(show(key))}:{_literal(item)}" for key, item in value.items())
        return f"[{entries or ':'}]"
    if is_collection(value):
        return "[" + ", ".join(map(_literal, as_list(value))) + "]"
    if isinstance(value, Closure):
        return show(_plain(value))
    return f"'{value}'" if isinstance(value, Duration | MemoryUnit) else inspect(value)


def _plain(value: Value) -> Value:
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if is_collection(value):
        return [_plain(item) for item in as_list(value)]
    if isinstance(value, Closure):
        return value.span.text if value.span else show(value)
    return value if value is None or isinstance(value, bool) or is_number(value) else show(value)


def _escaped(text: str, also: str = "") -> str:
    return re.sub(rf"[\\=:#!{also}]", r"\\\g<0>", text).replace("\n", "\\n")
