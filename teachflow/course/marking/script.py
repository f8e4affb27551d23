"""Joins an answer and its fixture into one script."""

from __future__ import annotations

from collections.abc import Sequence

from teachflow.course.content.fixtures import Fixture
from teachflow.diagnostics import Source
from teachflow.runtime.python_limits import PYTHON_LIMITS
from teachflow.syntax import enables_types, parse_script
from teachflow.syntax.declarations import (
    Declaration,
    Include,
    OutputBlock,
    ParamAssignment,
    ParamsBlock,
    Script,
    WorkflowDef,
)


def assemble(answer: Source, fixture: Fixture) -> Script:
    """Raises CompileError. Each part keeps its own source, so an error points into the right one."""
    define, before, own, after = parts = _parse(
        [
            Source("given", fixture.define),
            Source("given", fixture.before),
            answer,
            Source("given", fixture.after),
        ]
    )
    taken = {name for declaration in own.declarations for name in _declares(declaration)}
    entries = [part.entry for part in parts]
    declarations = [
        declaration
        for part, entry in zip(parts, entries, strict=True)
        for declaration in part.declarations
        if declaration is not entry and (part is own or taken.isdisjoint(_declares(declaration)))
    ]
    main = [
        statement
        for part, entry in zip(parts, entries, strict=True)
        for statement in (*part.statements, *(entry.main if entry else ()))
    ]
    blocks = [entry for part in (own, after, before, define) if (entry := part.entry)]
    workflow = WorkflowDef(
        own.span,
        None,
        tuple(main),
        takes=next((entry.takes for entry in blocks if entry.takes), ()),
        emits=next((entry.emits for entry in blocks if entry.emits), ()),
        publishes=next((entry.publishes for entry in blocks if entry.publishes), ()),
        on_complete=tuple(statement for entry in blocks for statement in entry.on_complete),
        on_error=tuple(statement for entry in blocks for statement in entry.on_error),
    )
    return Script(own.span, (*declarations, workflow))


def _parse(sources: Sequence[Source]) -> list[Script]:
    parts: list[Script] = []
    with PYTHON_LIMITS:
        for source in sources:
            typed = any(enables_types(each) for part in parts for each in part.declarations)
            parts.append(parse_script(source, cell=True, typed=typed))
    return parts


def _declares(declaration: Declaration) -> Sequence[object]:
    if isinstance(declaration, Include):
        return [name.alias for name in declaration.names]
    if isinstance(declaration, ParamAssignment):
        return [declaration.path]
    if isinstance(declaration, ParamsBlock | OutputBlock):
        return [type(declaration)]
    return [getattr(declaration, "name", None)]
