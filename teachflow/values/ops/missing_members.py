"""The errors for a method or property that no table holds."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from teachflow.diagnostics import ScriptError, UnknownJavaName, Unsupported, did_you_mean
from teachflow.values.library import lineage, members_named, tables_for
from teachflow.values.model.classes import ClassValue, EnumType
from teachflow.values.model.error_details import FailedMember
from teachflow.values.model.errors import failure
from teachflow.values.model.kinds import class_of, java_name, type_name
from teachflow.values.model.method_tables import Member
from teachflow.values.model.objects import Value
from teachflow.values.ops.headlines import no_signature
from teachflow.values.ops.unsupported_methods import is_omitted, is_partial


def _label(receiver: Value, name_of: Callable[[Value], str] = type_name) -> str:
    return receiver.name if isinstance(receiver, (ClassValue, EnumType)) else name_of(receiver)


def _unknown_method(receiver: Value, name: str) -> str:
    return (
        f"Unknown method invocation `{name}` on {_label(receiver, lambda value: class_of(value).name)} type"
    )


def _failed(code: str, message: str, hint: str | None, name: str, member: FailedMember) -> ScriptError:
    exception = "MissingPropertyException" if code == "unknown-property" else "MissingMethodException"
    return failure(code, exception, message, hint, name=name, details=member)


def property_name(member: Member) -> str | None:
    """The property that a constant or a getter stands for."""
    if member.is_constant:
        return member.name
    for prefix in ("get", "is"):
        rest = member.name.removeprefix(prefix)
        if rest != member.name and rest[:1].isupper() and member.parameters(0) is not None:
            return rest[0].lower() + rest[1:]
    return None


def _members(kind: str) -> list[Member]:
    return [member for table in tables_for(kind) for named in table.members.values() for member in named]


def _refusal(kind: str, name: str, known: list[str], method: str, what: str) -> ScriptError | None:
    """None if Nextflow surely lacks it too. For a property, `method` is its getter."""
    if is_omitted(lineage(kind), method):
        return Unsupported(f"have the {what}")
    if is_partial(lineage(kind)) and name.lower() not in map(str.lower, known):
        return UnknownJavaName(f"have the {what}", None, did_you_mean(name, known))
    return None


def no_method(kind: str, receiver: Value, name: str, args: Sequence[Value]) -> ScriptError:
    if overloads := [member for member in members_named(kind, name) if not member.is_constant]:
        return _bad_arguments(kind, receiver, name, args, overloads)
    if name == "new":
        return Unsupported(f"create objects of the class `{_label(receiver)}`")
    members = _members(kind)
    known = [member.name for member in members if not member.is_constant]
    hint = did_you_mean(name, known)
    if name in map(property_name, members) or (isinstance(receiver, dict) and name in receiver):
        hint = f"`{name}` is a property: leave out the parentheses."
    elif kind == "Identifier" and members_named("String", name):
        hint = f"A {_label(receiver)} is not a string. Call `toString()` first."
    elif kind == "String" and name.startswith(("split", "count")) and members_named("Path", name):
        hint = (
            f"Only a file or a channel has `{name}`. Write `file(...).{name}(...)` if the text names a file."
        )
    elif refusal := _refusal(kind, name, known, name, f"method `{name}` of {_label(receiver)}"):
        return refusal
    return unknown_method(receiver, name, args, hint)


def unknown_method(receiver: Value, name: str, args: Sequence[Value], hint: str | None) -> ScriptError:
    return _failed(
        "unknown-method", _unknown_method(receiver, name), hint, name, FailedMember(receiver, args)
    )


def _bad_arguments(
    kind: str, receiver: Value, name: str, args: Sequence[Value], overloads: list[Member]
) -> ScriptError:
    message = no_signature(None if kind.endswith("Script") else receiver, name, args)
    forms = dict.fromkeys(f"`{member.signature.partition(' -> ')[0]}`" for member in overloads)
    hint = f"It is called as {' or '.join(forms)}."
    error = _failed("bad-arguments", message, hint, name, FailedMember(receiver, args))
    return error.reported_as(_unknown_method(receiver, name))


def no_property(kind: str, receiver: Value, name: str) -> ScriptError:
    known = [
        *filter(None, map(property_name, _members(kind))),
        *(receiver.constants if kind == "EnumType" else ()),
    ]
    hint, getter = did_you_mean(name, known), f"get{name[:1].upper()}{name[1:]}"
    if members_named(kind, name):
        hint = f"`{name}` is a method: write `{name}()`."
    elif refusal := _refusal(kind, name, known, getter, f"property `{name}` of {_label(receiver)}"):
        return refusal
    message = f"No such property: {name} for class: {_label(receiver, java_name)}"
    error = _failed("unknown-property", message, hint, name, FailedMember(receiver))
    return error.reported_as(f"No such variable: {name}")


def read_only(receiver: Value, name: str) -> ScriptError:
    message = f"Cannot set readonly property: {name} for class: {java_name(receiver)}"
    return failure("read-only", "MissingPropertyException", message, name=name)
