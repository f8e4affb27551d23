"""What a declared type, as in `n: Integer`, does to a value. Groovy is stricter here than with `as`."""

from __future__ import annotations

from teachflow.values.model.class_hierarchy import ancestry, find_class, simple_name
from teachflow.values.model.classes import EnumType, EnumValue
from teachflow.values.model.containers import Array
from teachflow.values.model.kinds import class_name, is_instance
from teachflow.values.model.numbers import is_number
from teachflow.values.model.objects import Value
from teachflow.values.model.paths import FilePath
from teachflow.values.ops.casts import FROM_NUMBER, cannot_cast, cast
from teachflow.values.ops.iteration import as_list, is_collection

_NUMBERS = {"Integer", "Long", "Short", "Byte", "BigInteger", "BigDecimal", "Double", "Float"}
_WHOLE = ("Integer", "Long", "BigInteger")
# The other classes of number that a parameter takes, and converts.
_WIDENS = {
    "Integer": ("BigInteger",),
    "Long": ("Integer",),
    "BigInteger": _WHOLE,
    "Float": (*_WHOLE, "BigDecimal"),
    "Double": (*_WHOLE, "BigDecimal", "Float"),
    "BigDecimal": (*_WHOLE, "Float", "Double"),
}
_FAR = 50  # beyond any class's ancestors


def _is_primitive(declared: str | EnumType) -> bool:
    return isinstance(declared, str) and declared.islower()


def distance(value: Value, declared: str | EnumType) -> int | None:
    """How loosely an argument fits a parameter, to choose among overloads. None if it does not fit."""
    name, kind = simple_name(declared), class_name(value)
    if value is None:
        return None if _is_primitive(declared) else 0 if name == "Object" else 1
    if name == "Object":
        return 2 * _FAR
    if is_instance(value, name):
        return ancestry(kind).index(name) if name in ancestry(kind) else 0
    return _FAR if kind in _WIDENS.get(name, ()) else None


def needs_widening(value: Value, declared: str) -> bool:
    return not _is_primitive(declared) and distance(value, declared) == _FAR


def assigned(value: Value, declared: str | EnumType) -> Value:
    """What a variable, or a function's result, of this type holds once it is given the value."""
    name = simple_name(declared)
    if is_instance(value, name) or (value is None and not _is_primitive(declared)):
        return value
    if isinstance(declared, EnumType):
        if isinstance(value, str | EnumValue):
            return cast(value, declared)
        raise cannot_cast(value, name)
    if name in _NUMBERS and isinstance(value, str) and len(value) == 1:
        return FROM_NUMBER[name](ord(value))  # Groovy takes a lone character for its code
    if name in ("String", "Boolean", "Character") or (name in _NUMBERS and is_number(value)):
        return cast(value, declared)
    if name in ("List", "Collection", "Set") and (
        isinstance(value, Array | FilePath) or (name == "Set" and is_collection(value))
    ):
        return cast(as_list(value), name)
    hint = None
    if isinstance(value, str):
        hint = f"A declared type does not read text. Use `{'file(...)' if name == 'Path' else f'as {name}'}`."
    raise cannot_cast(value, name if _is_primitive(name) else find_class(name).qualified, hint)
