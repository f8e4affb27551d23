"""Keeps the variables that a task set and its outputs read, so that a cached task emits what it first did."""

from __future__ import annotations

import io
import pickle
from typing import Any

from teachflow.values import Value

_PLAIN = {"decimal", "datetime", "uuid"}


class _ValuesOnly(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        allowed = (
            module.startswith("teachflow.values.") or module in _PLAIN or name in ("range", "dict", "list")
        )
        if allowed and module.partition(".")[0] in {"teachflow", "builtins", *_PLAIN}:
            found = super().find_class(module, name)
            if isinstance(found, type) and found.__module__ == module:
                return found
        raise pickle.UnpicklingError(f"{module}.{name} is not a script's value")


def pack(variables: dict[str, Value]) -> str | None:
    """None if a value cannot be kept, as a closure cannot."""
    try:
        return pickle.dumps(variables).hex()
    except (pickle.PicklingError, TypeError, AttributeError, RecursionError):
        return None


def unpack(text: str) -> dict[str, Value] | None:
    try:
        return dict(_ValuesOnly(io.BytesIO(bytes.fromhex(text))).load())
    except Exception:  # a damaged record, or another version's, can fail in any way
        return None
