"""Which Java class a value has: its names, and `instanceof`."""

from __future__ import annotations

from collections.abc import Callable
from decimal import Decimal
from functools import cache

from teachflow.values.model.class_hierarchy import ancestry, qualified_name, simple_name
from teachflow.values.model.classes import ClassValue, EnumType, RecordType
from teachflow.values.model.containers import Array, Bag, DefaultMap, Record, StagedList, Tuple
from teachflow.values.model.numbers import BigInt, Char, Float32, Long
from teachflow.values.model.objects import Builtin, Closure, Value

_KINDS: dict[type, str] = {
    type(None): "NullObject",
    bool: "Boolean",
    int: "Integer",
    Long: "Long",
    BigInt: "BigInteger",
    Decimal: "BigDecimal",
    float: "Double",
    Float32: "Float",
    str: "String",
    Char: "Character",
    list: "ArrayList",
    Bag: "ArrayBag",
    Tuple: "ArrayTuple",
    StagedList: "BlankSeparatedList",
    Array: "Array",
    dict: "LinkedHashMap",
    DefaultMap: "LinkedHashMap",
    Record: "RecordMap",
}
_PLAIN_NAMES = {
    "NullObject": "null",
    "ArrayList": "List",
    "ArrayBag": "Bag",
    "ArrayTuple": "Tuple",
    "BlankSeparatedList": "List",
    "LinkedHashMap": "Map",
    "RecordMap": "Record",
    "TaskPath": "Path",
}
_IMPLEMENTATIONS = {
    "Path": "sun.nio.fs.UnixPath",
    "Set": "java.util.LinkedHashSet",
    "Range": "groovy.lang.IntRange",
    "Array": "[Ljava.lang.String;",
}


def _find_kind(python_type: type) -> str:
    if issubclass(python_type, Builtin):
        return python_type.kind
    if issubclass(python_type, Closure):
        return "Closure"
    return next((_KINDS[base] for base in python_type.__mro__ if base in _KINDS), "Object")


# The Java class of every value of a type: Object for those of other layers.
kind_of: Callable[[type], str] = cache(_find_kind)


def class_name(value: Value) -> str:
    """The simple name of its Java class, such as ArrayList."""
    return _KINDS.get(type(value)) or getattr(value, "type_name", None) or kind_of(type(value))


def type_name(value: Value) -> str:
    """What a learner calls its type, such as List."""
    name = class_name(value)
    return _PLAIN_NAMES.get(name, name)


def java_name(value: Value) -> str:
    """Its class as Java's messages name it, such as java.util.ArrayList."""
    name = class_name(value)
    return _IMPLEMENTATIONS.get(name) or getattr(value, "java_class", "") or qualified_name(name)


def class_of(value: Value) -> ClassValue:
    qualified = java_name(value)
    return ClassValue(qualified.rpartition(".")[2] if type(value) is not Array else "String[]", qualified)


def is_instance(value: Value, declared: str | ClassValue | EnumType | RecordType) -> bool:
    if isinstance(declared, RecordType):
        return isinstance(value, Record) and not declared.missing_from(value)
    name = simple_name(declared)
    if name.endswith("[]"):
        return type(value) is Array
    if kind := _KINDS.get(type(value)):
        return value is not None and name in ancestry(kind)
    return value is not None and (name in ancestry(class_name(value)) or name == class_of(value).name)
