"""The errors for a method or property that no table holds."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from teachflow.diagnostics import ScriptError, Unsupported, did_you_mean
from teachflow.values.classes import ClassValue, EnumType
from teachflow.values.errors import failure
from teachflow.values.kinds import java_name, type_name
from teachflow.values.objects import Value
from teachflow.values.printing import show
from teachflow.values.tables import Member, Table

_SHOWN = 60  # characters of each argument


def _label(receiver: Value) -> str:
    return receiver.name if isinstance(receiver, (ClassValue, EnumType)) else type_name(receiver)


def _brief(value: Value) -> str:
    text = show(value)
    return text if len(text) <= _SHOWN else f"{text[:_SHOWN]}..."


def property_name(member: Member) -> str | None:
    """The property that a constant or a getter stands for."""
    if member.is_constant:
        return member.name
    for prefix in ("get", "is"):
        rest = member.name.removeprefix(prefix)
        if rest != member.name and rest[:1].isupper() and member.parameters(0) is not None:
            return rest[0].lower() + rest[1:]
    return None


def no_method(
    kind: str,
    receiver: Value,
    name: str,
    args: Sequence[Value],
    overloads: list[Member],
    tables: Iterable[Table],
) -> ScriptError:
    if overloads := [member for member in overloads if not member.is_constant]:
        return _bad_arguments(kind, receiver, name, args, overloads)
    members = [member for table in tables for members in table.members.values() for member in members]
    if name == "new":
        return Unsupported(f"create objects of the class `{_label(receiver)}`")
    hint = did_you_mean(name, (member.name for member in members if not member.is_constant))
    if name in map(property_name, members) or (isinstance(receiver, dict) and name in receiver):
        hint = f"`{name}` is a property: leave out the parentheses."
    message = f"Unknown method invocation `{name}` on {_label(receiver)} type"
    return failure(
        "unknown-method", "MissingMethodException", message, hint, name=name, receiver=receiver, args=args
    )


def _bad_arguments(
    kind: str, receiver: Value, name: str, args: Sequence[Value], overloads: list[Member]
) -> ScriptError:
    owner = receiver.qualified if isinstance(receiver, ClassValue) else java_name(receiver)
    types = ", ".join("null" if arg is None else java_name(arg).removeprefix("java.lang.") for arg in args)
    message = (
        f"No signature of method: {'' if kind.endswith('Script') else f'{owner}.'}{name}() is applicable"
        f" for argument types: ({types}) values: [{', '.join(map(_brief, args))}]"
    )
    forms = dict.fromkeys(f"`{member.signature.partition(' -> ')[0]}`" for member in overloads)
    hint = f"It is called as {' or '.join(forms)}."
    return failure(
        "bad-arguments", "MissingMethodException", message, hint, name=name, receiver=receiver, args=args
    )


def no_property(kind: str, receiver: Value, name: str, tables: Iterable[Table]) -> ScriptError:
    members = [member for table in tables for members in table.members.values() for member in members]
    known = [*filter(None, map(property_name, members)), *(receiver.constants if kind == "EnumType" else ())]
    hint = did_you_mean(name, known)
    if any(member.name == name for member in members):
        hint = f"`{name}` is a method: write `{name}()`."
    owner = _label(receiver) if isinstance(receiver, (ClassValue, EnumType)) else java_name(receiver)
    message = f"No such property: {name} for class: {owner}"
    return failure(
        "unknown-property", "MissingPropertyException", message, hint, name=name, receiver=receiver
    )


def read_only(receiver: Value, name: str) -> ScriptError:
    message = f"Cannot set readonly property: {name} for class: {java_name(receiver)}"
    return failure("read-only", "MissingPropertyException", message, name=name, receiver=receiver)
