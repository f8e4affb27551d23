"""The `output:` and `topic:` sections of a typed process."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from teachflow.diagnostics import ScriptError, Span
from teachflow.interpreter.compiler import compile_expression
from teachflow.interpreter.process.collect_outputs import Exit, OutputCollector, wanted_with
from teachflow.interpreter.process.declarations import Deferred, invalid, variable_name
from teachflow.interpreter.scope import Function, Scope
from teachflow.syntax import nodes
from teachflow.syntax.declarations import Emit, ProcessDef
from teachflow.tasks.lifecycle.output_patterns import Wanted
from teachflow.values import FilePath, StagedPath, Value, hash_set, show, with_files


class TypedOutputs:
    def __init__(self, definition: ProcessDef, scope: Scope) -> None:
        emits = [line for line in definition.outputs if isinstance(line, Emit)]
        sends = [
            line.expr
            for line in definition.topics
            if isinstance(line, nodes.ExprStmt) and isinstance(line.expr, nodes.Binary)
        ]
        self.exits = [Exit(emit.name or "") for emit in emits]
        self.exits += [
            Exit("", show(compile_expression(send.right)(scope)), returned=False) for send in sends
        ]
        expressions = [*(emit.value for emit in emits), *(send.left for send in sends)]
        self._values = [compile_expression(expression) for expression in expressions]
        self._asked: dict[str, list[tuple[Deferred, Span]]] = {"file": [], "env": [], "eval": []}
        for node in nodes.walk(*expressions):
            if isinstance(node, nodes.Call) and node.receiver is None and node.args:
                self._note(node)
        self.can_be_stored = bool(self._asked["file"])

    def _note(self, call: nodes.Call) -> None:
        options = [nodes.MapExpr(call.span, call.named)] if call.named else []
        if (kind := "file" if call.name == "files" else call.name) in self._asked:
            arguments = compile_expression(nodes.ListExpr(call.span, (*options, *call.args)))
            self._asked[kind].append((arguments, call.span))

    def files(self, scope: Scope, place: Path) -> list[Wanted]:
        return [_wanted(arguments(scope), span) for arguments, span in self._asked["file"]]

    def captures(self, scope: Scope, kind: str) -> list[str]:
        found = [(arguments(scope)[-1], span) for arguments, span in self._asked[kind]]
        return [variable_name(name, span) if kind == "env" else show(name) for name, span in found]

    def collect(self, scope: Scope, collector: OutputCollector) -> list[Value]:
        functions: dict[str, Function] = {
            "file": partial(_file, collector),
            "files": lambda args, span: hash_set(collector.files(_wanted(args, span))),
            "stdout": lambda _args, span: collector.stdout(span),
            "env": partial(_captured, collector, "env"),
            "eval": partial(_captured, collector, "eval"),
        }
        inner = Scope(scope, functions=functions)
        return [with_files(value(inner), _unstaged) for value in self._values]


def _unstaged(path: FilePath) -> FilePath:
    return path.source if isinstance(path, StagedPath) else path


def _wanted(args: Sequence[Value], span: Span) -> Wanted:
    match args:
        case [dict() as options, pattern]:
            wanted = wanted_with(options, span)._replace(pattern=show(pattern))
        case [pattern]:
            wanted = Wanted(show(pattern), span)
        case _:
            raise invalid("Here `file` and `files` take one pattern, and options", span)
    if wanted.pattern.startswith("/"):
        message = f"Process output file '{wanted.pattern}' is an absolute path"
        raise ScriptError("output-outside", message, span, name=wanted.pattern)
    return wanted


def _file(collector: OutputCollector, args: Sequence[Value], span: Span) -> FilePath | None:
    wanted = _wanted(args, span)
    files = collector.files(wanted)
    if len(files) > 1:
        raise ScriptError(
            "arity",
            f"Process output file '{wanted.pattern}' in `{collector.task.name}` yielded {len(files)} files"
            " but expected only one",
            span,
            "Use `files(...)` for several.",
        )
    return files[0] if files else None


def _captured(collector: OutputCollector, kind: str, args: Sequence[Value], span: Span) -> str | None:
    if len(args) != 1:
        raise invalid(f"`{kind}` takes one argument, not {len(args)}", span)
    return collector.captured(kind, show(args[0]), span)
