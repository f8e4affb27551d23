"""Copied into the executable of a Python component, where it gives the script `par`, `meta` and `dep`."""

from __future__ import annotations

import os


def _convert(text: str, kind: str) -> object:
    if kind in ("integer", "long"):
        return int(text)
    if kind == "double":
        return float(text)
    return text.lower() == "true" if kind.startswith("boolean") else text


def _read(group: str) -> dict[str, object]:
    """The file holds five fields for each value, each ended by NUL, which no argument can contain."""
    with open(os.path.join(os.path.dirname(__file__), group + ".values"), "rb") as file:
        fields = os.fsdecode(file.read()).split("\0")
    values: dict[str, object] = {}
    for start in range(0, len(fields) - 1, 5):
        name, kind, separator, given, text = fields[start : start + 5]
        if not given:
            values[name] = None
        elif separator:
            values[name] = [_convert(part, kind) for part in text.split(separator)]
        else:
            values[name] = _convert(text, kind)
    return values


def __getattr__(group: str) -> dict[str, object]:
    if group not in ("par", "meta", "dep"):
        raise AttributeError(group)
    return {} if group == "dep" else _read(group)
