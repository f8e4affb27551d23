"""Brings a param's value to the type that a `params` block declares for it."""

from __future__ import annotations

import re

from teachflow.diagnostics import AbortError, ScriptError
from teachflow.interpreter.scope import Scope
from teachflow.interpreter.types import conforms, convert_deeply, existing_path
from teachflow.syntax.nodes import Param, TypeRef
from teachflow.values import (
    Value,
    cast,
    is_collection,
    is_number,
    narrowest,
    show,
    type_name,
)

NUMBER = r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?"


def boolean_or_number(text: str) -> Value:
    """What the text spells, or the text itself."""
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    if re.fullmatch(r"[-+]?\d{1,4000}", text):
        return narrowest(int(text))
    return float(text) if re.fullmatch(NUMBER, text) else text


def typed_value(param: Param, value: Value, scope: Scope, *, from_outside: bool) -> Value:
    """Only text from the command line or a params file is read as a number, Boolean or quantity."""
    declared = param.type
    if value is None or declared is None:
        return value
    try:
        if is_collection(value) or isinstance(value, dict):
            value = convert_deeply(value, declared, scope)
        elif isinstance(value, str) and (from_outside or declared.name == "Path"):
            value = _from_text(value, declared.name)
    except ScriptError as error:
        if error.diagnostic.code != "bad-cast":
            raise error.at(param.span) from None
        raise _mismatch(param, declared, value) from None
    if not _fits(value, declared, scope):
        raise _mismatch(param, declared, value)
    return value


def _from_text(text: str, name: str) -> Value:
    if name == "Path":
        return existing_path(text)
    if name in ("Duration", "MemoryUnit"):
        return cast(text, name)
    value = boolean_or_number(text)
    if name == "Float" and isinstance(value, float):
        return cast(value, "Float")
    wanted = {"Boolean": isinstance(value, bool), "Integer": _is_whole(value), "Float": is_number(value)}
    return value if wanted.get(name) else text


def _is_whole(value: Value) -> bool:
    return isinstance(value, int) and not isinstance(value, bool)


def _fits(value: Value, declared: TypeRef, scope: Scope) -> bool:
    if declared.name == "Float":
        return is_number(value)
    return _is_whole(value) if declared.name == "Integer" else conforms(value, declared, scope)


def _mismatch(param: Param, declared: TypeRef, value: Value) -> AbortError:
    wanted = declared.span.text.rstrip("?")
    given = f"{show(value)} [{type_name(value)}]"
    message = f"Parameter `{param.name}` with type {wanted} cannot be assigned to {given}"
    return AbortError("param-type", message, param.span, name=param.name)
