"""Brings a param's value to the type that a `params` block declares for it."""

from __future__ import annotations

import os
import re

from teachflow.diagnostics import AbortError, ScriptError, Source
from teachflow.interpreter.scope import Scope
from teachflow.syntax import parse_expression
from teachflow.syntax.nodes import Param, TypeOp, TypeRef
from teachflow.values import (
    Record,
    RecordType,
    Value,
    as_list,
    as_path,
    cast,
    is_collection,
    is_instance,
    is_number,
    narrowest,
    show,
    type_name,
)

NUMBER = r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?"

_COLLECTIONS = ("List", "Set", "Bag", "Collection", "Iterable")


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
            value = _structure(value, declared, scope)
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
        return _existing_path(text)
    if name in ("Duration", "MemoryUnit"):
        return cast(text, name)
    value = boolean_or_number(text)
    if name == "Float" and isinstance(value, float):
        return cast(value, "Float")
    wanted = {"Boolean": isinstance(value, bool), "Integer": _is_whole(value), "Float": is_number(value)}
    return value if wanted.get(name) else text


def _existing_path(text: str) -> Value:
    path = as_path(text)
    if not os.path.exists(path):
        is_glob = re.search(r"[*?{]", text)
        hint = (
            "A `Path` names one file that exists. For a glob, declare the param as `String`."
            if is_glob
            else None
        )
        raise AbortError("param-file-missing", f"Input file '{text}' does not exist", None, hint, path=text)
    return path


def _structure(value: Value, declared: TypeRef, scope: Scope) -> Value:
    """Lists and maps from a params file or config become collections and records, at any depth."""
    kind = _named(declared, scope)
    if value is None:
        return None
    if declared.name in _COLLECTIONS and is_collection(value):
        items = as_list(value)
        if declared.args:
            items = [_structure(item, declared.args[0], scope) for item in items]
        return cast(items, declared.name)
    if isinstance(kind, RecordType) and isinstance(value, dict):
        return _record(value, kind, scope)
    if declared.name == "Path" and isinstance(value, str):
        return _existing_path(value)
    return cast(value, kind)


def _record(value: dict[Value, Value], kind: RecordType, scope: Scope) -> Record:
    if missing := kind.missing_from(value):
        message = (
            f"Input record {show(value)} is missing field '{missing[0]}'"
            f" required by record type '{kind.name}'"
        )
        raise AbortError("param-type", message)
    return Record(
        (name, _structure(item, _field_type(kind, name), scope) if name in kind.fields else item)
        for name, item in value.items()
    )


def _field_type(kind: RecordType, name: str) -> TypeRef:
    """A record type keeps its fields' types as text."""
    written = parse_expression(Source(kind.name, f"value as {kind.fields[name].rstrip('?')}"))
    assert isinstance(written, TypeOp)
    return written.type


def _named(declared: TypeRef, scope: Scope) -> Value:
    return scope.lookup(declared.name) if scope.has(declared.name) else declared.name


def _is_whole(value: Value) -> bool:
    return isinstance(value, int) and not isinstance(value, bool)


def _fits(value: Value, declared: TypeRef, scope: Scope) -> bool:
    if declared.name == "Float":
        return is_number(value)
    return _is_whole(value) if declared.name == "Integer" else is_instance(value, _named(declared, scope))


def _mismatch(param: Param, declared: TypeRef, value: Value) -> AbortError:
    wanted = declared.span.text.rstrip("?")
    given = f"{show(value)} [{type_name(value)}]"
    message = f"Parameter `{param.name}` with type {wanted} cannot be assigned to {given}"
    return AbortError("param-type", message, param.span, name=param.name, value=value)
