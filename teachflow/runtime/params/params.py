"""`params`: what a script declares, met with what configuration and the command line give."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from teachflow.dataflow import Trace
from teachflow.dataflow.events import ParamGivenAsText, UndefinedParamRead
from teachflow.dataflow.origins import Origin
from teachflow.diagnostics import AbortError, ScriptError, Span, did_you_mean
from teachflow.interpreter.compiler import compile_expression
from teachflow.interpreter.scope import Scope
from teachflow.runtime.config.resolving import Resolved
from teachflow.runtime.params.given import camel_case
from teachflow.runtime.params.types import typed_value
from teachflow.syntax.declarations import ParamAssignment, ParamsBlock
from teachflow.syntax.nodes import Param
from teachflow.values import Value, ambient, get_property, set_property


class ParamsMap(dict[str, Value]):
    """The `params` of one script or module: a map in which a name keeps its first value."""

    owner: Params | None = None  # a copy has none, and is a plain map
    assigned: set[str]

    def __missing__(self, name: str) -> None:
        if self.owner is not None:
            self.owner.undefined(name, self)

    def __setitem__(self, name: str, value: Value) -> None:
        if self.owner is not None:
            if name in self.assigned:
                self.owner.warn(
                    f"`params.{name}` is defined multiple times"
                    " -- Assignments following the first are ignored"
                )
            self.assigned.add(name)
        if self.owner is None or name not in self:
            super().__setitem__(name, value)


class Params:
    def __init__(self, resolved: Resolved, trace: Trace, warn: Callable[[str], None]) -> None:
        self._options, self._config = resolved.options, resolved.config
        self._trace, self.warn = trace, warn
        self._maps: list[ParamsMap] = []
        self._given = resolved.given_params
        self._configured = resolved.loaded.declared_params
        self._origins = resolved.loaded.origins
        self._reported: set[str] = set()
        self._postponed: dict[str, ScriptError] = {}
        self._replaced: list[tuple[str, Value, Span]] = []
        self.values = self._new_map(resolved.config.settings["params"])  # the entry script's

    def for_module(self, includer: Scope) -> ParamsMap:
        """A module gets a copy of the params as they stand at its `include`."""
        return self._new_map(includer.lookup("params"))

    def declare(self, declaration: ParamsBlock | ParamAssignment, scope: Scope, *, is_entry: bool) -> None:
        if isinstance(declaration, ParamAssignment):
            self._assign(declaration, scope)
        elif is_entry:
            self._declare_typed(declaration, scope)

    def notice_strings(self) -> None:
        """Tell the trace where command-line text stands in for a default that was not text."""
        typed = {camel_case(name) for name in self._options.params}
        in_config = [(name, default, span) for name, (default, span) in self._configured.items()]
        for name, (default, span) in {name: rest for name, *rest in [*self._replaced, *in_config]}.items():
            value = self.values.get(name)
            if name in typed and isinstance(value, str) and not isinstance(default, str | None):
                self._trace.record(ParamGivenAsText(name, value, default), span)

    def undefined(self, name: str, among: ParamsMap) -> None:
        if name in self._postponed:
            raise self._postponed[name]
        message = (
            f"Access to undefined parameter `{name}` -- Initialise it to a default value"
            f" eg. `params.{name} = some_value`"
        )
        if self._config.features.get("nextflow.enable.strict"):
            raise AbortError("undefined-param", message, name=name)
        if name not in self._reported:
            self._reported.add(name)
            self.warn(message)
            ambient().record(UndefinedParamRead(name, list(among), in_module=among is not self.values))

    def _new_map(self, values: Mapping[str, Value]) -> ParamsMap:
        made = ParamsMap(values)
        made.owner, made.assigned = self, set()
        self._maps.append(made)
        return made

    def _assign(self, assignment: ParamAssignment, scope: Scope) -> None:
        value = compile_expression(assignment.value)(scope)
        *outer, name = assignment.path
        target = scope.lookup("params")
        try:
            for key in outer:
                target = get_property(target, key)
            if outer:
                set_property(target, name, value)
            else:
                target[name] = value
                self._replaced.append((name, value, assignment.span))
                self._origins.add(Origin(("params", name), value, assignment.span), is_default=True)
        except ScriptError as error:
            raise error.at(assignment.span) from None

    def _declare_typed(self, block: ParamsBlock, scope: Scope) -> None:
        declared = [param.name for param in block.params]
        for name in self._given:
            if name not in declared and name not in self._configured:
                message = (
                    f"Parameter `{name}` was specified on the command line or params file"
                    " but is not declared in the script or config"
                )
                raise AbortError("undeclared-param", message, None, did_you_mean(name, declared), name=name)
        dropped = self._options.preset_params.keys() - {*declared, *self._configured}
        resolved = {}
        for param in block.params:
            try:
                resolved[param.name] = self._resolve(param, scope)
            except ScriptError as error:
                if self._config.policy.complete or error.diagnostic.code not in (
                    "required-param",
                    "param-file-missing",
                ):
                    raise
                self._postponed[param.name] = error
        for params in self._maps:
            params.update(resolved)
            for name in (*dropped, *self._postponed):
                params.pop(name, None)

    def _resolve(self, param: Param, scope: Scope) -> Value:
        name = param.name
        if param.default:
            origin = Origin(("params", name), None, param.span, written=param.default.span.text)
            self._origins.add(origin, is_default=True)
        if name in self.values:
            from_outside = name in self._given or name in self._options.preset_params
            return typed_value(param, self.values[name], scope, from_outside=from_outside)
        default = compile_expression(param.default)(scope) if param.default else None
        if default is not None:
            return typed_value(param, default, scope, from_outside=False)
        if param.type is not None and param.type.name == "Boolean":
            return False
        if param.type is not None and param.type.nullable:
            return None
        raise AbortError(
            "required-param",
            f"Parameter `{name}` is required but was not specified "
            "on the command line, params file, or config",
            param.span,
            f"Pass `--{name} VALUE`, or give it a default.",
            name=name,
        )
