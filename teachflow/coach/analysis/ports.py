"""A process's declared inputs and outputs, as written."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from teachflow.coach.analysis.code import option
from teachflow.dataflow import Node
from teachflow.syntax import nodes as n
from teachflow.syntax.declarations import ProcessDef

Process: TypeAlias = Node | ProcessDef  # a step of the run stands for its definition


def definition_of(process: Process) -> ProcessDef:
    definition = process.details.definition if isinstance(process, Node) else process
    assert isinstance(definition, ProcessDef)
    return definition


def lines_of(section: Iterable[n.Node]) -> list[n.Call]:
    """The lines of an untyped section. A typed one has none."""
    return [line.expr for line in section if isinstance(line, n.ExprStmt) and isinstance(line.expr, n.Call)]


def members_of(line: n.Call) -> Sequence[n.Call]:
    """The qualifiers inside a `tuple` or an `each`, or else the line itself."""
    inner = [arg for arg in line.args if isinstance(arg, n.Call)] if line.name in ("tuple", "each") else []
    return inner or [line]


def label_of(member: n.Call) -> str:
    """The name that a qualifier declares, which is its key in `task.inputs`."""
    return member.args[0].span.text.strip("'\"") if member.args else member.name


class Input:
    """One qualifier: `place` is its argument in the call, and `position` its place in a tuple."""

    def __init__(self, member: n.Call, line: n.Call, place: int) -> None:
        self.member = member
        self.line = line
        self.place = place
        self.position = line.args.index(member) if line.name == "tuple" else None
        self.name = label_of(member)
        self.kind = "val" if member.name == "each" else member.name


def inputs_of(process: Process) -> dict[str, Input]:
    lines = enumerate(lines_of(definition_of(process).inputs))
    found = (Input(member, line, place) for place, line in lines for member in members_of(line))
    return {each.name: each for each in found}


def as_tuple_member(member: n.Call) -> str:
    """`val id` as it is written inside a tuple."""
    return f"{member.name}({', '.join(each.span.text for each in (*member.args, *member.named))})"


def as_tuple(members: Iterable[n.Call]) -> str:
    return f"tuple {', '.join(map(as_tuple_member, members))}"


def output_labels(definition: ProcessDef, key: str) -> list[str | None]:
    """For each line under `output:`, the name after its `emit:` or `topic:`."""
    entries = (option(line, key) for line in lines_of(definition.outputs))
    return [entry.value.span.text.strip("'\"") if entry else None for entry in entries]


def directives(definition: ProcessDef, *names: str) -> list[n.Call]:
    return [line for line in lines_of(definition.directives) if line.name in names]


def path_outputs(definition: ProcessDef) -> list[n.Call]:
    members = (member for line in lines_of(definition.outputs) for member in members_of(line))
    return [member for member in members if member.name in ("path", "file") and member.args]
