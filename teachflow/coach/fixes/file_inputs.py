"""Turns the text that a step is given into files."""

from __future__ import annotations

import os
import re

from teachflow.coach.analysis import ports
from teachflow.coach.context import RuleContext
from teachflow.coach.fixes.edits import after, argument_of, insert_operators, unused_name, wrap
from teachflow.dataflow import Node, Task
from teachflow.diagnostics import Edit
from teachflow.values import FilePath, Value, as_list, is_list


def names_a_file(value: Value) -> bool:
    is_name = isinstance(value, str) and 0 < len(value) < 1000 and value.isprintable()
    return is_name and os.path.isfile(FilePath(value))


def given_to(context: RuleContext, task: Task, declared: ports.Input) -> Value:
    """What the task was given for one input."""
    items = task.node.inputs[declared.place].items
    value = next((context.trace.value(item) for item in task.parents if item in items), None)
    if declared.position is None:
        return value
    return (list(value.values()) if isinstance(value, dict) else as_list(value))[declared.position]


def convert_to_files(context: RuleContext, step: Node, place: int, given: Value) -> list[Edit]:
    """Make files of an input's items."""
    producer, argument = step.inputs[place].producer, argument_of(context.code, step, place)
    if argument is None:
        return []
    name = unused_name("name", argument.span)
    if producer.details.implicit and not is_list(given):
        return wrap(argument.span, "file(", ")")
    if producer.details.implicit:
        return [after(argument.span, f".collect {{ {name} -> file({name}) }}")]
    call = context.code.call_at(producer.span)
    if call and producer.name == "of" and len(call.args) == 1 and isinstance(given, str):
        return [Edit(call.name_span, "fromPath")]
    body = f"{name} -> file({name})"
    closure = f"{name}s -> {name}s.collect {{ {body} }}" if is_list(given) else body
    return insert_operators(context.code, step, place, f"map {{ {closure} }}")


def as_files(context: RuleContext, process: Node, declared: ports.Input) -> list[Edit]:
    first = context.trace.value(process.inputs[declared.place].items[0])
    if declared.position is None:
        return convert_to_files(context, process, declared.place, first)
    if not (is_list(first) and process.span):
        return []
    members = ports.members_of(declared.line)
    names = [unused_name(re.sub(r"\W", "_", ports.label_of(member)), process.span) for member in members]
    parts = list(names)
    for at, (member, part) in enumerate(zip(members, first, strict=True)):
        if isinstance(part, str) and (member is declared.member or member.name == "path"):
            parts[at] = f"file({names[at]})"
    mapping = f"map {{ {', '.join(names)} -> tuple({', '.join(parts)}) }}"
    return insert_operators(context.code, process, declared.place, mapping) if parts != names else []
