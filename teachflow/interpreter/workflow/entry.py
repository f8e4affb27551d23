"""Wires the entry workflow: its body, its handlers and what it publishes."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from teachflow.dataflow import Bundle
from teachflow.diagnostics import AbortError, Span
from teachflow.interpreter.compiler import compile_block, compile_expression
from teachflow.interpreter.modules.loader import Module
from teachflow.interpreter.scope import Scope
from teachflow.interpreter.workflow.components import Component
from teachflow.interpreter.workflow.pipes import spread
from teachflow.syntax import free_names
from teachflow.syntax.declarations import Emit, OutputBlock, ProcessDef, WorkflowDef
from teachflow.values import Value

if TYPE_CHECKING:
    from teachflow.runtime.run import Run


class Entry:
    """What the entry workflow left behind, for a notebook to keep."""

    def __init__(self) -> None:
        self.variables: dict[str, Value] = {}
        self.outputs: dict[str, Bundle] = {}
        self.result: Value = None


def wire_entry(run: Run, module: Module, home: Scope) -> None:
    workflow = _entry_workflow(run, module)
    if workflow is None:
        return
    givens = run.givens.among(free_names(workflow)) if run.options.givens else {}
    scope = Scope(Scope(home, givens))
    run.calls.scopes.append(scope)
    try:
        run.entry.result = compile_block(workflow.main, export=True)(scope)
        published = {emit.name or "$out": _published(emit, scope) for emit in workflow.publishes}
    finally:
        run.calls.scopes.pop()
    # Only now, as in Nextflow: a body that fails has not reached its handlers.
    for section, handlers in (
        (workflow.on_complete, run.launch.on_complete),
        (workflow.on_error, run.launch.on_error),
    ):
        if section:
            handlers.append(partial(compile_block(section), scope))
    for name, value in scope.variables.items():
        if not isinstance(value, Component):
            run.entry.variables[name] = value
        elif value.result is not None:
            run.entry.outputs[name] = value.result
    block = next((each for each in module.script.declarations if isinstance(each, OutputBlock)), None)
    if block or published:
        from teachflow.interpreter.workflow.outputs import wire_outputs

        wire_outputs(run, block, published, home)


def _entry_workflow(run: Run, module: Module) -> WorkflowDef | None:
    script = module.script
    workflows = {each.name: each for each in script.declarations if isinstance(each, WorkflowDef)}
    if run.options.entry:
        raise AbortError(
            "entry-option",
            "The `-entry` option is not supported with the strict parser"
            " -- use a param to run a named workflow from the entry workflow",
        )
    if None in workflows:
        return workflows[None]
    if script.statements:
        return WorkflowDef(script.span, None, script.statements)
    if run.explore:
        return None
    if workflows:
        hint = "Add a workflow with no name: `workflow { ... }`."
        raise AbortError("no-entry-workflow", "No entry workflow specified", None, hint)
    if processes := [each for each in script.declarations if isinstance(each, ProcessDef)]:
        from teachflow.interpreter.workflow.single_process import entry_for

        return entry_for(run, processes[0])
    return None


def _published(emit: Emit, scope: Scope) -> tuple[Value, Span]:
    values = spread([compile_expression(emit.value)(scope)])
    if len(values) != 1:
        what = "a multi-channel" if values else "a process with no outputs"
        raise AbortError("bad-publish", f"Cannot assign {what} to a workflow output: {emit.name}", emit.span)
    return values[0], emit.span
