"""`as` and `instanceof`, for Java's classes and for the records and enums that a script declares."""

from __future__ import annotations

from teachflow.dataflow import Channel
from teachflow.interpreter.scope import Scope
from teachflow.syntax.declarations import EnumDef, RecordDef
from teachflow.syntax.nodes import TypeRef
from teachflow.values import EnumType, RecordType, Value, cast, is_instance


def declared_type(definition: EnumDef | RecordDef) -> EnumType | RecordType:
    if isinstance(definition, EnumDef):
        return EnumType(definition.name, definition.constants)
    fields = {field.name: field.type.span.text if field.type else "Object" for field in definition.fields}
    return RecordType(definition.name, fields)


def convert(value: Value, target: TypeRef, scope: Scope) -> Value:
    if isinstance(value, Channel) and conforms(value, target, scope):
        return value
    return cast(value, _meaning(target, scope))


def conforms(value: Value, target: TypeRef, scope: Scope) -> bool:
    if target.name in ("Channel", "Value"):
        return isinstance(value, Channel) and value.is_value == (target.name == "Value")
    return is_instance(value, _meaning(target, scope))


def _meaning(target: TypeRef, scope: Scope) -> str | EnumType | RecordType:
    own = scope.lookup(target.name) if scope.has(target.name) else None
    return own if isinstance(own, EnumType | RecordType) else target.name
