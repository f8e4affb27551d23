"""What the tables offer: the global functions, and members for completion and help."""

from collections.abc import Iterable, Mapping

from teachflow.support.named_tuples import NamedTuple
from teachflow.values.library import HOMES, tables_for, tables_in
from teachflow.values.model.classes import EnumType
from teachflow.values.model.method_tables import Function, Table
from teachflow.values.model.objects import HostObject, Value
from teachflow.values.ops.dispatch import call_member, table_kind
from teachflow.values.ops.iteration import make_tuple


class MemberHelp(NamedTuple):
    owner: str
    name: str
    signature: str
    description: str
    is_property: bool


def _global(name: str) -> Function:
    return lambda *args: call_member("static Script", None, name, args)


_GLOBALS = "env error exit file files groupKey print printf println record sendMail sleep sprintf"

# Each is called as `function(*args)`, with named arguments as a leading map.
FUNCTIONS: Mapping[str, Function] = {
    **{name: _global(name) for name in _GLOBALS.split()},
    "tuple": make_tuple,  # called for each item, and takes anything
}


def _described(owner: str, tables: Iterable[Table]) -> list[MemberHelp]:
    from teachflow.values.ops.missing_members import property_name

    found = []
    for member in (member for table in tables for named in table.members.values() for member in named):
        if not member.is_constant:
            found.append(MemberHelp(owner, member.name, member.signature, member.description, False))
        if name := property_name(member):
            result = member.signature.rpartition(" ")[2]
            found.append(MemberHelp(owner, name, f"{name}: {result}", member.description, True))
    return found


def members_of(value: Value) -> list[MemberHelp]:
    kind = table_kind(value)
    found = _described(kind.removeprefix("static "), tables_for(kind))
    return [member for member in found if not (member.is_property and isinstance(value, dict))]


def member_names(value: Value) -> list[str]:
    """What may follow `value.`"""
    if isinstance(value, HostObject):
        return sorted(value.names())
    own = value.constants if isinstance(value, EnumType) else value if isinstance(value, dict) else ()
    return sorted(
        {member.name for member in members_of(value)} - {"new"} | {key for key in own if type(key) is str}
    )


def all_members() -> list[MemberHelp]:
    """Every member of every class. The owner of the global functions is Script."""
    return [
        member
        for kind, modules in HOMES.items()
        for module in modules
        for member in _described(kind.removeprefix("static "), tables_in(module, kind))
    ]
