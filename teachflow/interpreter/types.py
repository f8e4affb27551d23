"""Types as a script writes them: Java's classes, and the records and enums that it declares."""

from __future__ import annotations

import re
from decimal import Decimal

from teachflow.dataflow import Channel
from teachflow.diagnostics import AbortError, ScriptError, Source
from teachflow.interpreter.scope import Scope
from teachflow.support.reads import record_read
from teachflow.syntax import parse_expression
from teachflow.syntax.declarations import EnumDef, RecordDef
from teachflow.syntax.nodes import TypeOp, TypeRef
from teachflow.values import (
    EnumType,
    FilePath,
    HostObject,
    Long,
    Record,
    RecordType,
    Value,
    as_list,
    as_readable_path,
    cast,
    is_collection,
    is_instance,
    show,
)
from teachflow.values.ops.declared_types import assigned, distance

_NO_CAST = (
    "No signature of method: nextflow.script.ScriptBinding._as_type() is applicable"
    " for argument types: () values: []"
)
_COLLECTIONS = ("List", "Set", "Bag", "Collection", "Iterable")
_ERASED = ("Channel", "Value", "Record", "Tuple")  # Nextflow drops these, and record types, before a run
# In a function's signature it keeps them, though no channel is of these classes.
CHANNEL_TYPE_NAMES = {"Channel": "nextflow.Channel", "Value": "nextflow.script.types.Value"}
UNTYPED_CHANNELS = (
    "In Nextflow 26.04 no channel fits `Channel` or `Value` in a function's signature. Drop the type."
)
_PLAIN: dict[str, type] = {
    **dict.fromkeys(("Integer", "int"), int),
    **dict.fromkeys(("Boolean", "boolean"), bool),
    **dict.fromkeys(("Double", "double"), float),
    **dict.fromkeys(("Long", "long"), Long),
    "BigDecimal": Decimal,
    "String": str,
    "List": list,
    "Map": dict,
    "Path": FilePath,
}


def plain_type(declared: TypeRef) -> type | None:
    """The commonest Python type whose values a declared type takes as they are."""
    return _PLAIN.get(declared.name)


def declared_type(definition: EnumDef | RecordDef) -> EnumType | RecordType:
    if isinstance(definition, EnumDef):
        return EnumType(definition.name, definition.constants)
    fields = {field.name: field.type.span.text if field.type else "Object" for field in definition.fields}
    return RecordType(definition.name, fields)


def convert(value: Value, target: TypeRef, scope: Scope) -> Value:
    """`value as Type`"""
    if target.name in _ERASED:
        return value
    if not target.args and type(value) is plain_type(target):
        return value
    meaning = _meaning(target, scope)
    if target.args or isinstance(meaning, RecordType):
        if scope.has("task") and isinstance(scope.lookup("task"), HostObject):
            raise ScriptError(
                "cast-in-process",
                f"Nextflow 26.04 cannot run `as {target.span.text}` inside a process.",
                target.span,
                "Convert the value in the workflow, or in a function that the process calls.",
            ).reported_as(_NO_CAST)
        return convert_deeply(value, target, scope)
    return cast(value, meaning)


def conforms(value: Value, target: TypeRef, scope: Scope) -> bool:
    """`value instanceof Type`"""
    if target.name in ("Channel", "Value"):
        return isinstance(value, Channel) and value.is_value == (target.name == "Value")
    return is_instance(value, _meaning(target, scope))


def stored_as(value: Value, declared: TypeRef | None, scope: Scope) -> Value:
    """What a variable, a parameter or a result that has this type holds."""
    if declared is None or type(value) is plain_type(declared):
        return value
    return assigned(value, _enforced(declared, scope))


def fit(value: Value, declared: TypeRef | None, scope: Scope, *, of_function: bool) -> int | None:
    """Less is closer. None if a parameter of this type does not take the value."""
    if of_function and declared and declared.name in _ERASED and value is not None:
        return 0 if type(value).__name__ == declared.name and not isinstance(value, Channel) else None
    return distance(value, _enforced(declared, scope))


def convert_deeply(value: Value, target: TypeRef, scope: Scope) -> Value:
    """Lists and maps become collections and records, at any depth, and text becomes a path that exists."""
    meaning = _meaning(target, scope)
    if value is None:
        return None
    if target.name in _COLLECTIONS and is_collection(value):
        items = as_list(value)
        if target.args:
            items = [convert_deeply(item, target.args[0], scope) for item in items]
        return cast(items, target.name)
    if isinstance(meaning, RecordType):
        return _record(value, meaning, scope) if isinstance(value, dict) else cast(value, meaning)
    if target.name == "Path":
        return existing_path(show(value))
    return stored_as(value, target, scope)


def existing_path(text: str) -> Value:
    path = as_readable_path(text)
    if not path.exists():
        record_read(path)
        is_glob = re.search(r"[*?{]", text)
        hint = (
            "A `Path` names one file that exists. For a glob, declare the param as `String`."
            if is_glob
            else None
        )
        raise AbortError("param-file-missing", f"Input file '{text}' does not exist", None, hint)
    return path


def _record(value: dict[Value, Value], kind: RecordType, scope: Scope) -> Record:
    if missing := kind.missing_from(value):
        message = (
            f"Input record {show(value)} is missing field '{missing[0]}'"
            f" required by record type '{kind.name}'"
        )
        raise AbortError("param-type", message)
    return Record(
        (name, convert_deeply(item, _field_type(kind, name), scope) if name in kind.fields else item)
        for name, item in value.items()
    )


def _field_type(kind: RecordType, name: str) -> TypeRef:
    """A record type keeps its fields' types as text."""
    written = parse_expression(Source(kind.name, f"value as {kind.fields[name].rstrip('?')}"))
    assert isinstance(written, TypeOp)
    return written.type


def _enforced(declared: TypeRef | None, scope: Scope) -> str | EnumType:
    if declared is None or declared.name in _ERASED:
        return "Object"
    meaning = _meaning(declared, scope)
    return "Object" if isinstance(meaning, RecordType) else meaning


def _meaning(target: TypeRef, scope: Scope) -> str | EnumType | RecordType:
    own = scope.lookup(target.name) if target.name not in _PLAIN and scope.has(target.name) else None
    return own if isinstance(own, EnumType | RecordType) else target.name
