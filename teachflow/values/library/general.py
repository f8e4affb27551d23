"""Methods of every object, and of null, booleans, closures, classes, enums and group keys."""

from __future__ import annotations

from functools import partial

from teachflow.values.model.classes import EnumValue
from teachflow.values.model.containers import Array, to_key
from teachflow.values.model.errors import failure
from teachflow.values.model.kinds import class_of, is_instance
from teachflow.values.model.method_tables import Table
from teachflow.values.model.objects import Closure, Value
from teachflow.values.ops.casts import cast, enum_constant
from teachflow.values.ops.comparison import compare, equals, is_case
from teachflow.values.ops.dispatch import has_getter
from teachflow.values.ops.iteration import is_list
from teachflow.values.ops.ordering import hash_code
from teachflow.values.ops.printing import inspect, show, to_string

OBJECT = Table("Object")
NULL = Table("NullObject")
COMPARABLE = Table("Comparable")
BOOLEAN = Table("Boolean")
CLOSURE = Table("Closure")
CLASS = Table("Class")
DECLARED = Table("Class", "EnumType", "RecordType")
ENUM_TYPE = Table("EnumType")
ENUM = Table("Enum")
GROUP_KEY = Table("GroupKey")


@OBJECT.method("equals(other) -> Boolean")
def _equals(value: Value, other: Value) -> bool:
    """Java's equality, for which 1 and 1.0 differ."""
    return (
        equals(value, other) if is_list(value) or isinstance(value, dict) else to_key(value) == to_key(other)
    )


@OBJECT.method("hasProperty(name: String) -> Boolean")
def _has_property(value: Value, name: str) -> bool | None:
    """True if its class has such a property, or else null. The keys of a map do not count."""
    return has_getter(value, name) or None


@OBJECT.method("tap(action: Closure) -> Object")
def _tap(value: Value, action: Closure) -> Value:
    """Call the closure with this value, and return the value."""
    action(value)
    return value


OBJECT.add("toString() -> String", "This value as text.", to_string)
OBJECT.add("inspect() -> String", "This value as code would write it.", inspect)
OBJECT.add("hashCode() -> Integer", "Java's hash code.", hash_code)
OBJECT.add("getClass() -> Class", "Its Java class.", class_of)
OBJECT.add(
    "is(other) -> Boolean", "Whether both are the very same object.", lambda value, other: value is other
)
OBJECT.add("isCase(value) -> Boolean", "The same as `value in this`.", is_case)
OBJECT.add("asBoolean() -> Boolean", "Whether it counts as true.", bool)
OBJECT.add("asType(type: Class) -> Object", "The same as `as`.", cast)
OBJECT.add(
    "with(action: Closure) -> Object",
    "Call the closure with this value.",
    lambda value, action: action(value),
)
COMPARABLE.add(
    "compareTo(other) -> Integer", "Below, at or above zero, as it sorts against the other.", compare
)


@NULL.method("plus(other) -> String")
def _null_plus(_: None, other: Value) -> str:
    """Null followed by a string is the text 'null' and that string."""
    if not isinstance(other, str):
        raise failure(
            "null-receiver", "NullPointerException", f"Cannot execute null+{show(other)}", name="plus"
        )
    return f"null{other}"


BOOLEAN.add("and(other: Boolean|NullObject) -> Boolean", "The `&` operator.", lambda a, b: a and bool(b))
BOOLEAN.add("or(other: Boolean|NullObject) -> Boolean", "The `|` operator.", lambda a, b: a or bool(b))
BOOLEAN.add("xor(other: Boolean|NullObject) -> Boolean", "The `^` operator.", lambda a, b: a != bool(b))
BOOLEAN.add("toBoolean|booleanValue() -> Boolean", "The value itself.", bool)
BOOLEAN.statics.add("TRUE: Boolean", "True.", lambda: True)
BOOLEAN.statics.add("FALSE: Boolean", "False.", lambda: False)
BOOLEAN.statics.add(
    "parseBoolean|valueOf(text: String|Boolean|NullObject) -> Boolean",
    "Whether the text is 'true', in any case.",
    lambda text: show(text).lower() == "true",
)


@CLOSURE.method("curry(values...) -> Closure")
def _curry(closure: Closure, *values: Value) -> Closure:
    """A closure with the first parameters already given."""
    return Closure(lambda *rest: closure(*values, *rest), max(closure.arity - len(values), 0), closure.span)


@CLOSURE.method("rcurry(values...) -> Closure")
def _rcurry(closure: Closure, *values: Value) -> Closure:
    """A closure with the last parameters already given."""
    return Closure(lambda *rest: closure(*rest, *values), max(closure.arity - len(values), 0), closure.span)


@CLOSURE.method("rightShift|andThen(after: Closure) -> Closure")
def _and_then(first: Closure, after: Closure) -> Closure:
    """A closure that calls this one, then the other with its result."""
    return Closure(lambda *args: after(first(*args)), first.arity, first.span)


CLOSURE.add("call(args...) -> Object", "Run the closure.", lambda closure, *args: closure(*args))
CLOSURE.add(
    "leftShift(before: Closure) -> Closure", "The other closure, then this one.", lambda a, b: _and_then(b, a)
)
CLOSURE.add(
    "getMaximumNumberOfParameters() -> Integer", "How many parameters it has.", lambda closure: closure.arity
)

CLASS.add("getName|getCanonicalName() -> String", "The name with its package.", lambda java: java.qualified)
DECLARED.add("getSimpleName() -> String", "The name without a package.", lambda declared: declared.name)
DECLARED.add(
    "isInstance(value) -> Boolean", "The same as `instanceof`.", lambda own, value: is_instance(value, own)
)


def _neighbour(step: int, constant: EnumValue) -> EnumValue:
    constants = list(constant.type.constants.values())
    return constants[(constant.ordinal + step) % len(constants)]


ENUM_TYPE.add("values() -> List", "Its constants, in order.", lambda enum: Array(enum.constants.values()))
ENUM_TYPE.add("valueOf(name: String) -> Enum", "The constant of this name.", enum_constant)
ENUM.add("name|getName() -> String", "The constant's name.", str)
ENUM.add("ordinal() -> Integer", "Its position, from 0.", lambda constant: constant.ordinal)
ENUM.add("next() -> Enum", "The constant after it.", partial(_neighbour, 1))
ENUM.add("previous() -> Enum", "The constant before it.", partial(_neighbour, -1))

GROUP_KEY.add("getGroupTarget() -> Object", "The plain key.", lambda key: key.target)
GROUP_KEY.add("target: Object", "The plain key.", lambda key: key.target)
GROUP_KEY.add("size: Integer", "How many items the group expects.", lambda key: key.size)
GROUP_KEY.add("getGroupSize() -> Integer", "How many items the group expects.", lambda key: key.size)
