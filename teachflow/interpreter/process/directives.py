"""A process's directives, with the configuration laid under and over them."""

import re
from collections.abc import Mapping

from teachflow.diagnostics import ScriptError, Span, did_you_mean
from teachflow.interpreter.compiler import compile_expression
from teachflow.interpreter.process.declarations import Deferred, calls_in, check_no_own_call, forced, invalid
from teachflow.interpreter.process.directive_names import DIRECTIVES
from teachflow.interpreter.scope import Scope
from teachflow.support.machine import usable_cpus, usable_memory
from teachflow.support.named_tuples import NamedTuple
from teachflow.syntax import nodes
from teachflow.syntax.declarations import ProcessDef
from teachflow.values import Closure, MemoryUnit, Value, as_list, is_list, show

STRATEGIES = ("terminate", "finish", "ignore", "retry")

# Read once, when the process is called. Any other directive with one argument is read for each task.
_FIXED = frozenset({"executor", "ext", "label", "maxForks", "module", "pod", "publishDir", "secret"})
_REPEATABLE = ("label", "module", "pod", "publishDir", "secret")
_NEED_MORE_THAN_BASH = ("accelerator", "afterScript", "array", "beforeScript", "module", "scratch", "secret")
_DEFAULTS: Mapping[str, Value] = {"debug": False, "maxRetries": 1, "maxErrors": -1}
_WORD = r"[a-zA-Z]([a-zA-Z0-9_]*[a-zA-Z0-9])?"


class _PerTask(NamedTuple):
    evaluate: Deferred


class Directives:
    def __init__(self, definition: ProcessDef, module_scope: Scope) -> None:
        self._module_scope = module_scope
        self.values: dict[str, Value] = {}
        self.caps: dict[str, Value] = {}  # on top of `resourceLimits`
        self.spans: dict[str, Span] = {}
        self.publish_spans: list[Span | None] = []
        self.outranked: set[str] = set()  # set to Nextflow's default, so that even `process.x` replaces them
        for call in calls_in(definition.directives):
            if call.name not in DIRECTIVES:
                hint = did_you_mean(call.name, DIRECTIVES)
                raise invalid(f"Unknown process directive: `{call.name}`", call.name_span, hint)
            self.spans[call.name] = call.span
            is_lazy = len(call.args) == 1 and not call.named and call.name not in _FIXED
            for argument in (*call.args, *call.named):
                check_no_own_call(argument, module_scope, may_be_lazy=is_lazy or definition.typed)
            self._add(call.name, self._read(call, definition.typed), call.span)

    def configure(self, defaults: Mapping[str, Value], overrides: Mapping[str, Value]) -> None:
        for name, value in defaults.items():
            if name == "ext":
                self.values[name] = {**value, **self.values.get(name, {})}
            elif name not in self.values or (name in _DEFAULTS and self.values[name] == _DEFAULTS[name]):
                self.outranked.add(name)
                self._replace(name, value)
        for name, value in overrides.items():
            if name == "ext":
                self._add(name, value, None)
            else:
                self._replace(name, value)

    def fit_to_this_machine(self) -> None:
        """For `-no-tools`: drops the directives that need more than bash, and caps CPUs and memory."""
        for name in (*_NEED_MORE_THAN_BASH, "storeDir"):  # a later run would take what is stored for real
            self.values.pop(name, None)
        self.values["executor"] = "local"
        self.caps = {"cpus": usable_cpus(), "memory": MemoryUnit(usable_memory() >> 20 << 20)}

    def resolve(self, name: str, scope: Scope) -> Value:
        value = self.values.get(name, _DEFAULTS.get(name))
        if name in ("module", "label") and value:
            return [_resolved(each, scope) for each in value]
        return _resolved(value, scope)

    def fixed(self, name: str) -> Value:
        """For the directives that hold for the whole process."""
        return self.resolve(name, self._module_scope)

    def _read(self, call: nodes.Call, typed: bool) -> Value:
        if not call.args and not call.named:
            raise invalid(
                f"The `{call.name}` directive needs a value", call.span, DIRECTIVES[call.name].example
            )
        if len(call.args) == 1 and not call.named and not isinstance(call.args[0], nodes.Literal):
            if call.name not in _FIXED:
                return _PerTask(compile_expression(call.args[0]))
            if typed and call.name in ("publishDir", "module") and _reads_a_name(call.args[0]):
                body = (nodes.ExprStmt(call.span, call.args[0]),)
                return self._now(nodes.ClosureExpr(call.span, (), body), call)
        options = self._now(nodes.MapExpr(call.span, call.named), call) if call.named else None
        args = [self._now(arg, call) for arg in call.args]
        if options is None:
            return args[0] if len(args) == 1 else args
        first = {"publishDir": "path", "arch": "name"}.get(call.name, "request")
        return {**options, first: args[0]} if args else options

    def _now(self, expression: nodes.Expr, call: nodes.Call) -> Value:
        try:
            return compile_expression(expression)(self._module_scope)
        except ScriptError as error:
            if error.diagnostic.code != "no-such-variable":
                raise
            hint = (
                f"This `{call.name}` is read once, before any task exists."
                f" To read it for each task, put it in a closure: `{{ {expression.span.text} }}`."
            )
            raise ScriptError.of(error.diagnostic._replace(hint=hint)) from None

    def _replace(self, name: str, value: Value) -> None:
        self.values.pop(name, None)
        self.spans.pop(name, None)
        if name == "publishDir":
            self.publish_spans.clear()
        self._add(name, value, None)

    def _add(self, name: str, value: Value, span: Span | None) -> None:
        if name == "ext":
            if not isinstance(value, dict):
                raise invalid("`ext` takes names and values", span, DIRECTIVES[name].example)
            self.values[name] = {**self.values.get(name, {}), **value}
        elif name in _REPEATABLE:
            for each in filter(None, as_list(value) if is_list(value) else [value]):
                self._repeat(name, each, span)
        else:
            if name == "errorStrategy" and isinstance(value, str):
                error_strategy(value, span)
            self.values[name] = value

    def _repeat(self, name: str, value: Value, span: Span | None) -> None:
        is_checked = name == "label" and not isinstance(value, Closure)  # which only a configuration can give
        if is_checked and not re.fullmatch(f"{_WORD}(={_WORD})?", show(value)):
            raise invalid(
                f"Not a valid process label: {show(value)} -- Label must consist of alphanumeric characters"
                " or '_', must start with an alphabetic character and must end with an alphanumeric"
                " character",
                span,
            )
        if name == "publishDir":
            value = value if isinstance(value, dict) else {"path": value}
            self.publish_spans.append(span)
        self.values.setdefault(name, []).append(value)


def _reads_a_name(expression: nodes.Expr) -> bool:
    is_closure = isinstance(expression, nodes.ClosureExpr)
    return not is_closure and any(isinstance(node, nodes.Name) for node in nodes.walk(expression))


def _resolved(value: Value, scope: Scope) -> Value:
    return forced(value.evaluate(scope) if isinstance(value, _PerTask) else value, scope)


def error_strategy(value: Value, span: Span | None) -> str:
    strategy = "terminate" if value is None else show(value).lower()
    if strategy not in STRATEGIES:
        message = f"Unknown error strategy '{show(value)}' ― Available strategies are: {','.join(STRATEGIES)}"
        raise invalid(message, span)
    return strategy


def is_on(value: Value) -> bool:
    return show(value).lower() in ("true", "yes", "on")
