"""Values to plain Python and back."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Set
from decimal import Decimal
from numbers import Integral, Real
from pathlib import Path
from typing import Any

from teachflow.diagnostics import ScriptError
from teachflow.values.model.containers import GroupKey, MapEntry, ValueSet, from_key, to_key
from teachflow.values.model.errors import translated
from teachflow.values.model.numbers import narrowest, number_text
from teachflow.values.model.objects import Builtin, Closure, HostObject, Value
from teachflow.values.model.paths import FilePath
from teachflow.values.ops.iteration import as_list, bounded, is_collection


def to_python(value: Value, memo: dict[int, Any] | None = None) -> Any:
    """Plain str, int, float, list, dict and pathlib.Path. Other values of the language become their text.

    Conversions made with one `memo` share whatever lists and maps their originals shared.
    """
    if value is None or type(value) in (str, bool, int):
        return value
    if isinstance(value, (int, str)):
        return int(value) if isinstance(value, int) else str(value)
    if isinstance(value, (float, Decimal)):
        return float(number_text(value))
    if isinstance(value, FilePath):
        return Path(value)
    memo = {} if memo is None else memo
    try:
        if isinstance(value, dict) or is_collection(value):
            if id(value) not in memo:
                memo[id(value)] = _container(value, memo)
            return memo[id(value)]
        if isinstance(value, MapEntry):
            return to_python(value.key), to_python(value.value, memo)
        if isinstance(value, GroupKey):
            return to_python(value.target, memo)
    except RecursionError as fault:
        raise translated(fault) from None
    return str(value) if isinstance(value, Builtin) else value


def _container(value: Value, memo: dict[int, Any]) -> Any:
    if isinstance(value, dict):
        return {_hashable(to_python(from_key(key))): to_python(item, memo) for key, item in value.items()}
    return [to_python(item, memo) for item in as_list(value)]


def _hashable(key: Any) -> Any:
    if isinstance(key, (list, tuple, dict)):
        return tuple(map(_hashable, key.items() if isinstance(key, dict) else key))
    return key


def from_python(value: Any) -> Value:
    """A copy of Python data as values. NumPy and pandas scalars count as the plain value they hold."""
    if value is None or type(value) in (str, bool) or isinstance(value, (Builtin, Closure, HostObject)):
        return value
    if isinstance(value, Integral):
        return narrowest(int(value))
    if isinstance(value, Decimal) and value.is_finite():
        return value
    if isinstance(value, (Real, Decimal)):
        return float(value)
    if isinstance(value, str):
        return str(value)
    if isinstance(value, os.PathLike):
        return FilePath(os.fsdecode(value)).absolute()
    try:
        return _from_object(value)
    except RecursionError as fault:
        raise translated(fault) from None


def _from_object(value: Any) -> Value:
    name = type(value).__name__
    if name in ("NAType", "NaTType"):
        return None
    if name == "DataFrame":
        return from_python(value.to_dict("records"))
    if hasattr(value, "tolist"):
        return from_python(value.tolist())
    if hasattr(value, "isoformat"):
        return value.isoformat()
    if isinstance(value, Mapping):
        return {to_key(from_python(key)): from_python(item) for key, item in value.items()}
    if isinstance(value, Iterable) and not isinstance(value, (bytes, bytearray, type)):
        items = bounded(map(from_python, value))
        return ValueSet(items) if isinstance(value, Set) else items
    hint = "Use strings, numbers, booleans, None, paths, lists and dicts."
    raise ScriptError("python-value", f"A Python {name} has no counterpart in Nextflow", None, hint)
