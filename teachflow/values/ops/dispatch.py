"""Finding and calling a value's methods and properties."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from teachflow.diagnostics import ScriptError
from teachflow.values.library import members_named, tables_for
from teachflow.values.model.class_hierarchy import find_class
from teachflow.values.model.classes import ClassValue, EnumType
from teachflow.values.model.containers import DefaultMap, GroupKey, to_key
from teachflow.values.model.error_details import receiver_of
from teachflow.values.model.errors import FAULTS, null_receiver, translated
from teachflow.values.model.events import MissingKey
from teachflow.values.model.kinds import java_name, kind_of
from teachflow.values.model.method_tables import Function
from teachflow.values.model.objects import Closure, HostObject, Value
from teachflow.values.model.runtime_context import ambient
from teachflow.values.ops import mutation
from teachflow.values.ops.headlines import no_property_of_elements
from teachflow.values.ops.iteration import as_list, is_collection

_ABSENT = object()
_OF_ANY_OBJECT = {"toString", "inspect", "equals", "hashCode", "is", "getClass", "asBoolean", "with", "tap"}


def table_kind(receiver: Value) -> str:
    return f"static {receiver.name}" if type(receiver) is ClassValue else kind_of(type(receiver))


@lru_cache(maxsize=4096)
def _overload(kind: str, name: str, types: tuple[type, ...]) -> Function | None:
    """The first that takes such arguments. The tables beyond the one that has it are not loaded."""
    members = (member for table in tables_for(kind) for member in table.members.get(name, ()))
    return next((member.function for member in members if member.takes(types)), None)


def find_method(receiver: type, name: str, types: tuple[type, ...]) -> Function:
    """A function of (receiver, *args) that does for these types what `call_method` would, only faster.

    Like the other `find_` functions, it leaves the FAULTS for its caller to translate.
    """
    if receiver is ClassValue:
        return _static_method(name, types)
    found = None if issubclass(receiver, HostObject) else _overload(kind_of(receiver), name, types)
    return found or (lambda value, *args: call_method(value, name, args))


def _static_method(name: str, types: tuple[type, ...]) -> Function:
    known: dict[str, Function | None] = {}

    def call(java: ClassValue, *args: Value) -> Value:
        if java.name not in known:
            known[java.name] = _overload(table_kind(java), name, types)
        function = known[java.name]
        return function(java, *args) if function else call_method(java, name, args)

    return call


def call_method(receiver: Value, name: str, args: Sequence[Value]) -> Value:
    """Named arguments arrive as a leading map."""
    if isinstance(receiver, HostObject):
        return _call_host(receiver, name, args)
    return call_member(table_kind(receiver), receiver, name, args)


def call_member(kind: str, receiver: Value, name: str, args: Sequence[Value]) -> Value:
    function = _overload(kind, name, tuple(map(type, args)))
    try:
        return function(receiver, *args) if function else _call_missing(kind, receiver, name, args)
    except FAULTS as fault:
        raise translated(fault) from None


def _call_host(receiver: HostObject, name: str, args: Sequence[Value]) -> Value:
    try:
        return receiver.call(name, args)
    except ScriptError as error:
        declined = error.diagnostic.code == "unknown-method" and receiver_of(error.diagnostic) is receiver
        if not declined or name not in _OF_ANY_OBJECT:
            raise
    return call_member("Object", receiver, name, args)


def _call_missing(kind: str, receiver: Value, name: str, args: Sequence[Value]) -> Value:
    from teachflow.values.ops.missing_members import no_method

    if isinstance(receiver, GroupKey):
        return call_method(receiver.target, name, args)
    if isinstance(receiver, dict) and isinstance(stored := receiver.get(name), Closure):
        return stored.invoke(*args)
    if receiver is None and kind == "NullObject":
        raise null_receiver(f"invoke method {name}()", name)
    raise no_method(kind, receiver, name, args)


def lacking(hint: str) -> Function:
    """For `Table.refuse`: the error for a method that the class does not have in Nextflow."""

    def refuse(name: str, receiver: Value, *args: Value) -> None:
        from teachflow.values.ops.missing_members import unknown_method

        raise unknown_method(receiver, name, args, hint)

    return refuse


def construct(class_name: str, args: Sequence[Value]) -> Value:
    """`new Name(args)`"""
    return call_method(find_class(class_name), "new", args)


def map_value(mapping: dict[Value, Value], key: Value) -> Value:
    """`mapping[key]`, which is null for an absent key."""
    if (value := mapping.get(key if type(key) is str else to_key(key), _ABSENT)) is not _ABSENT:
        return value
    if type(mapping) is not dict and hasattr(mapping, "__missing__"):  # `params` reports an unknown name
        return mapping[to_key(key)]
    if isinstance(mapping, DefaultMap) and mapping.default:
        mutation.put(mapping, key, value := mapping.default(key))
        return value
    ambient().record(MissingKey(mapping, key))
    return None


def _accessor(prefix: str, name: str) -> str:
    return prefix + name[:1].upper() + name[1:]


@lru_cache(maxsize=4096)
def _getter(kind: str, name: str) -> Function | None:
    """As in Groovy, `x.name` reads a constant, `getName()` or `isName()`."""
    names = (name, _accessor("get", name), _accessor("is", name)) if name else ()
    for member in (
        each for table in tables_for(kind) for key in names for each in table.members.get(key, ())
    ):
        if member.is_constant if member.name == name else member.parameters(0) is not None:
            return member.function
    return None


def has_getter(receiver: Value, name: str) -> bool:
    return _getter(table_kind(receiver), name) is not None


def find_property(receiver: type, name: str) -> Function:
    """A function that does for this type what `get_property` would."""
    if issubclass(receiver, dict):
        return lambda mapping: map_value(mapping, name)
    is_plain = not issubclass(receiver, (HostObject, EnumType, ClassValue, type(None)))
    return (is_plain and _getter(kind_of(receiver), name)) or (lambda value: get_property(value, name))


def get_property(receiver: Value, name: str) -> Value:
    if isinstance(receiver, dict):
        return receiver[name] if name in receiver else map_value(receiver, name)
    if isinstance(receiver, HostObject):
        return receiver.get(name)
    if isinstance(receiver, EnumType) and name in receiver.constants:
        return receiver.constants[name]
    if receiver is None:
        raise null_receiver(f"get property '{name}'", name)
    getter = _getter(table_kind(receiver), name)
    try:
        return getter(receiver) if getter else _missing_property(receiver, name)
    except FAULTS as fault:
        raise translated(fault) from None


def _missing_property(receiver: Value, name: str) -> Value:
    from teachflow.values.ops.missing_members import no_property

    kind = table_kind(receiver)
    if isinstance(receiver, GroupKey):
        return get_property(receiver.target, name)
    if type(receiver) is list and name == "size":
        return len(receiver)  # ArrayList's private field, which Nextflow's launcher opens to Groovy
    if is_collection(receiver):
        try:
            return [get_property(item, name) for item in as_list(receiver) if item is not None]
        except ScriptError as error:
            if error.diagnostic.code != "unknown-property":
                raise
            element = java_name(receiver_of(error.diagnostic))
            plainest = no_property(kind, receiver, name) if members_named(kind, name) else error
            raise plainest.reported_as(no_property_of_elements(name, java_name(receiver), element)) from None
    raise no_property(kind, receiver, name)


def set_property(receiver: Value, name: str, value: Value) -> None:
    if isinstance(receiver, dict):
        mutation.put(receiver, name, value)
    elif isinstance(receiver, HostObject):
        receiver.set(name, value)
    elif receiver is None:
        raise null_receiver(f"set property '{name}'", name)
    elif name and any(
        each.parameters(1) for each in members_named(table_kind(receiver), _accessor("set", name))
    ):
        call_method(receiver, _accessor("set", name), (value,))
    else:
        from teachflow.values.ops.missing_members import no_property, read_only

        kind = table_kind(receiver)
        raise (read_only(receiver, name) if _getter(kind, name) else no_property(kind, receiver, name))


def find_index(receiver: type, key: type) -> Function:
    """A function that does for these types what `get_index` would."""
    if issubclass(receiver, dict):
        return map_value
    if (
        key is str
        or issubclass(receiver, (HostObject, GroupKey))
        or (key is int and issubclass(receiver, list))
    ):
        return get_index
    return find_method(receiver, "getAt", (key,))


def get_index(receiver: Value, key: Value) -> Value:
    """`receiver[key]`. Several indices arrive as a list."""
    if type(key) is int and isinstance(receiver, list) and -len(receiver) <= key < len(receiver):
        return receiver[key]
    if isinstance(receiver, dict):
        return map_value(receiver, key)
    if isinstance(receiver, HostObject):
        return receiver.index(key)
    if isinstance(receiver, GroupKey):
        return get_index(receiver.target, key)
    if type(key) is str and receiver is not None:
        return get_property(receiver, key)
    return call_method(receiver, "getAt", (key,))


def set_index(receiver: Value, key: Value, value: Value) -> None:
    if isinstance(receiver, dict):
        mutation.put(receiver, key, value)
    elif type(receiver) is list and type(key) is int and 0 <= key < len(receiver):
        mutation.put_at(receiver, key, value)
    elif type(key) is str and receiver is not None:
        set_property(receiver, key, value)
    else:
        call_method(receiver, "putAt", (key, value))
