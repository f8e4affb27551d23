"""Processes and workflows as values that a workflow can call."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from teachflow.dataflow import Bundle, Channel, Graph
from teachflow.dataflow.error_details import CalledTwice
from teachflow.diagnostics import AbortError, ScriptError, Span, limits
from teachflow.interpreter.compiler import compile_block, compile_expression
from teachflow.interpreter.compiler.channels import name_channel
from teachflow.interpreter.scope import Scope
from teachflow.interpreter.workflow.context import WorkflowContext
from teachflow.interpreter.workflow.pipes import Chainable, is_operator, spread
from teachflow.interpreter.workflow.recursion import Recursion
from teachflow.syntax.declarations import Emit, ProcessDef, WorkflowDef
from teachflow.syntax.nodes import Declare, ExprStmt, Literal, Name
from teachflow.values import Value
from teachflow.values.ops.headlines import from_workflow

_END = "<the end of main>"  # what a workflow's body gives unless it returns early


class Component(Chainable):
    def __init__(
        self,
        context: WorkflowContext,
        definition: ProcessDef | WorkflowDef,
        name: str,
        home: Scope,
        *,
        typed_caller: bool,
    ) -> None:
        self._context = context
        self.definition = definition
        self.name = name  # the alias, when it was included under one
        self._home = home
        self._typed_caller = typed_caller
        self.result: Bundle | None = None  # set on the copy that a call leaves in its workflow
        self._kind = "process" if isinstance(definition, ProcessDef) else "workflow"
        self.type_name = f"{self._kind} `{name}`"

    def __str__(self) -> str:
        return f"{self._kind.capitalize()}Def[{self._kind} {self.name}]"

    def names(self) -> Iterable[str]:
        return ("out", "name")

    def get(self, name: str) -> Value:
        if name == "name":
            return self.name
        if name != "out":
            raise self.unknown("property", name, hint=f"Its outputs are under `{self.name}.out`.")
        result = self.result or self._context.imported.outputs_of(self.name)
        if result and result.channels:
            return result
        reason = (
            "doesn't declare any output"
            if result
            else "has not been invoked before accessing the output attribute"
        )
        message = f"Access to '{self.name}.out' is undefined since the {self._kind} '{self.name}' {reason}"
        raise AbortError("no-outputs" if result else "out-before-call", message, name=self.name)

    def wire(self, name: str, args: list[Value], span: Span) -> Value:
        if name in ("recurse", "scan"):
            return Recursion(self._context, self, name, spread(args), span)
        hint = f"Call it first, or use `{self.name}.out.{name}(...)`." if is_operator(name) else None
        raise self.unknown("method", name, args, hint).at(span)

    def invoke(self, args: Sequence[Value], span: Span, arg_spans: Sequence[Span | None] = ()) -> Value:
        scopes = self._context.scopes
        if not scopes:
            message = f"{self._kind.capitalize()} '{self.name}' can only be invoked from a workflow context"
            raise AbortError("call-outside-workflow", message, span)
        spans = [where for arg, where in zip(args, arg_spans, strict=False) for _ in spread([arg])]
        args = spread(args)
        if isinstance(self.definition, ProcessDef):
            self._claim(span)
            spans += [None] * (len(args) - len(spans))
            result = self._context.tasks().call(self.definition, self.name, self._home, args, span, spans)
        else:
            result = self._call_workflow(self.definition, args, span)
        called = Component(
            self._context, self.definition, self.name, self._home, typed_caller=self._typed_caller
        )
        called.result = result
        scopes[-1].assign(self.name, called)
        return result.channels[0] if self._typed_caller and len(result.channels) == 1 else result

    def _claim(self, span: Span) -> None:
        used = self._context.used
        qualified = ":".join((*self._context.graph.scope, self.name))
        if qualified in used:
            raise AbortError(
                "process-reused",
                f"Process '{self.name}' has been already used -- If you need to reuse the same component,"
                " include it with a different name or include it in a different workflow context",
                span,
                name=self.name,
                details=CalledTwice(used[qualified], self._context.graph.scope),
            )
        used[qualified] = span

    def _call_workflow(self, definition: WorkflowDef, args: Sequence[Value], span: Span) -> Bundle:
        graph, scopes = self._context.graph, self._context.scopes
        if len(args) != len(definition.takes):
            message = (
                f"Workflow `{':'.join((*graph.scope, self.name))}` declares"
                f" {len(definition.takes)} input channels but {len(args)} were given"
            )
            raise ScriptError("workflow-arguments", message, span)
        if len(graph.scope) >= limits.NESTING.value:
            raise limits.NESTING.exceeded(span)
        scope = Scope(self._home, {take.name: arg for take, arg in zip(definition.takes, args, strict=True)})
        outer, graph.scope = graph.scope, (*graph.scope, self.name)
        scopes.append(scope)
        try:
            end = ExprStmt(span, Literal(span, _END))
            returned = compile_block((*definition.main, end), export=True)(scope) != _END
            emitted = []
            for emit in definition.emits:
                _check_is_bound(emit, definition, scope, returned=returned)
                emitted.append((emit.name, self._emit(emit, scope)))
        except ScriptError as error:
            raise from_workflow(error) from None
        finally:
            record_names(graph, scope)
            scopes.pop()
            graph.scope = outer
        return Bundle(
            [channel for _, channel in emitted], {name: channel for name, channel in emitted if name}
        )

    def _emit(self, emit: Emit, scope: Scope) -> Channel:
        value = compile_expression(emit.value)(scope)
        if emit.name:
            scope.assign(emit.name, value)
        match spread([value]):
            case [Channel() as channel]:
                pass
            case [plain]:
                channel = self._context.graph.constant(plain, emit.span)
            case several:
                what = "a multi-channel output" if several else "empty output"
                raise ScriptError("bad-emit", f"Cannot emit {what}: {emit.name or '$out'}", emit.span)
        if emit.name:
            name_channel(emit.name, channel)
        return channel


def record_names(graph: Graph, scope: Scope) -> None:
    """Lets `%inspect` find the channels of the workflow that is being wired."""
    for name, value in scope.variables.items():
        if isinstance(made := value.result if isinstance(value, Component) else value, Channel | Bundle):
            graph.trace.named[":".join((*graph.scope, name))] = made


def _check_is_bound(emit: Emit, definition: WorkflowDef, scope: Scope, *, returned: bool) -> None:
    """Nextflow looks an output up among the workflow's variables, where one made with `def` is not."""
    declarations = (each for each in definition.main if isinstance(each, Declare))
    if any(param.name == emit.name for each in declarations for param in each.names):
        hint = f"`def {emit.name}` hides it from `emit:`. Drop the `def`, or emit it under another name."
    elif (
        returned or (emit.span == emit.value.span and isinstance(emit.value, Name))
    ) and emit.name not in scope.variables:
        hint = "`main:` returned before `emit:`." if returned else "`main:` gave it no value."
    else:
        return
    message = f"Missing workflow output parameter: {emit.name or '$out'}"
    raise AbortError("missing-emit", message, emit.span, hint)
