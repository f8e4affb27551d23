"""Wires the entry workflow: its body, its handlers and what it publishes."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from teachflow.dataflow import Bundle
from teachflow.diagnostics import AbortError, ScriptError, Span
from teachflow.interpreter.compiler import compile_block, compile_expression
from teachflow.interpreter.modules.loader import Module
from teachflow.interpreter.scope import Scope
from teachflow.interpreter.workflow.components import Component, record_names
from teachflow.interpreter.workflow.context import WorkflowContext
from teachflow.interpreter.workflow.pipes import spread
from teachflow.syntax.declarations import Emit, OutputBlock, ParamsBlock, ProcessDef, WorkflowDef
from teachflow.values import Value
from teachflow.values.ops.headlines import from_workflow

Handlers: TypeAlias = dict[str, list[Callable[[], object]]]  # under `onComplete` and `onError`


class EntryResult:
    """What the entry workflow left behind, for a notebook to keep."""

    def __init__(self) -> None:
        self.imported: dict[str, Value] = {}  # its copies of what it read from earlier cells
        self.variables: dict[str, Value] = {}
        self.outputs: dict[str, Bundle] = {}
        self.result: Value = None


def wire_entry(
    context: WorkflowContext, module: Module, home: Scope, entry: EntryResult, handlers: Handlers
) -> None:
    """Fills `entry` and `handlers` as it goes, so that they hold what came before a failure."""
    workflow = _entry_workflow(context, module, home)
    if workflow is None:
        return
    entry.imported = context.imported.used_by(workflow)
    scope = Scope(Scope(home, entry.imported))
    context.scopes.append(scope)
    try:
        entry.result = compile_block(workflow.main, export=True)(scope)
        published = {emit.name or "$out": _published(emit, scope) for emit in workflow.publishes}
    except ScriptError as error:
        raise from_workflow(error) from None
    finally:
        record_names(context.graph, scope)
        context.scopes.pop()
    # Only now, as in Nextflow: a body that fails has not reached its handlers.
    for name, section in (("onComplete", workflow.on_complete), ("onError", workflow.on_error)):
        if section:
            handlers[name].append(partial(compile_block(section), scope))
    for name, value in scope.variables.items():
        if not isinstance(value, Component):
            entry.variables[name] = value
        elif value.result is not None:
            entry.outputs[name] = value.result
    block = next((each for each in module.script.declarations if isinstance(each, OutputBlock)), None)
    if block or published:
        from teachflow.interpreter.workflow.outputs.wiring import wire_outputs

        wire_outputs(context, block, published, home)


def _entry_workflow(context: WorkflowContext, module: Module, home: Scope) -> WorkflowDef | None:
    script = module.script
    workflows = {each.name: each for each in script.declarations if isinstance(each, WorkflowDef)}
    if None in workflows:
        _check_order(module, workflows[None])
        return workflows[None]
    if script.statements:
        return WorkflowDef(script.span, None, script.statements)
    if not context.config.policy.complete:
        return None
    if workflows:
        hint = "Add a workflow with no name: `workflow { ... }`."
        raise AbortError("no-entry-workflow", "No entry workflow specified", None, hint)
    if processes := [each for each in script.declarations if isinstance(each, ProcessDef)]:
        from teachflow.interpreter.workflow.single_process import entry_for

        return entry_for(home.lookup("params"), context.events, processes[0])
    return None


def _check_order(module: Module, entry: WorkflowDef) -> None:
    """In a file, `params` comes before the entry workflow and `output` after it. Cells have no such order."""
    for block in module.script.declarations if entry.span.source.path else ():
        if isinstance(block, ParamsBlock | OutputBlock) and block.span.source is entry.span.source:
            name, side = ("params", "before") if isinstance(block, ParamsBlock) else ("output", "after")
            if (block.span.start < entry.span.start) != (side == "before"):
                message = f"Workflow {name} definition must be defined {side} the entry workflow"
                keyword = block.span._replace(end=block.span.start + len(name))
                raise ScriptError(
                    "block-order", message, keyword, f"Move this block {side} `workflow {{ ... }}`."
                )


def _published(emit: Emit, scope: Scope) -> tuple[Value, Span]:
    values = spread([compile_expression(emit.value)(scope)])
    if len(values) != 1:
        what = "a multi-channel" if values else "a process with no outputs"
        raise AbortError("bad-publish", f"Cannot assign {what} to a workflow output: {emit.name}", emit.span)
    return values[0], emit.span
