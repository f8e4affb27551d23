"""Gives each module its scope: its own definitions, what it includes, its flags and its params."""

from __future__ import annotations

from typing import Protocol

from teachflow.interpreter.builtins import Environment, base_scope
from teachflow.interpreter.compiler import compile_expression, compile_function
from teachflow.interpreter.modules.loader import Module
from teachflow.interpreter.modules.provider import PluginFunction
from teachflow.interpreter.scope import Function, Scope
from teachflow.interpreter.types import declared_type
from teachflow.interpreter.workflow.components import Component
from teachflow.interpreter.workflow.context import WorkflowContext
from teachflow.interpreter.workflow.pipes import IncludedFunction
from teachflow.interpreter.workflow.wiring import ChannelFactories, Wiring
from teachflow.syntax.declarations import (
    FeatureFlag,
    FunctionDef,
    Include,
    ParamAssignment,
    ParamsBlock,
    ProcessDef,
    WorkflowDef,
)
from teachflow.values import FilePath, Value, truthy


class ScriptParams(Protocol):
    def for_module(self, includer: Scope) -> Value: ...
    def declare(
        self, declaration: ParamsBlock | ParamAssignment, scope: Scope, *, is_entry: bool
    ) -> None: ...


class Linker:
    def __init__(
        self, context: WorkflowContext, params: ScriptParams, names: dict[str, Value], main: Module
    ) -> None:
        self._context, self._params, self._main = context, params, main
        environment = Environment(None, {**context.config.environ, **context.config.task_env})
        self._globals = Scope(base_scope(environment), dict(names))
        self._scopes: dict[Module, Scope] = {}

    def link(self, module: Module, includer: Scope | None = None) -> Scope:
        if module in self._scopes:
            return self._scopes[module]
        functions: dict[str, Function] = {}
        variables: dict[str, Value] = {"moduleDir": FilePath(str(module.folder))}
        variables["channel"] = variables["Channel"] = ChannelFactories(self._context, typed=module.typed)
        if includer is not None:
            variables["params"] = self._params.for_module(includer)
        scope = self._scopes[module] = Scope(self._globals, variables, functions)
        scope.wires = Wiring(self._context.graph, module.lacking(), typed=module.typed)

        def define(name: str, original: str, origin: Module, home: Scope) -> None:
            definition = origin.definitions[original]
            if isinstance(definition, ProcessDef | WorkflowDef):
                component = Component(self._context, definition, name, home, typed_caller=module.typed)
                variables[name] = functions[name] = component
            elif isinstance(definition, FunctionDef):
                functions[name] = compile_function(origin.overloads(original), home)
                if home is not scope:
                    variables[name] = functions[name] = IncludedFunction(name, functions[name])
            elif isinstance(definition, PluginFunction):
                if home is not scope:
                    shared = Scope(self._globals)  # with the entry script's params
                    shared.wires = scope.wires
                    functions[name] = definition.bind(shared, self._context.config)
            else:
                variables[name] = declared_type(definition) if home is scope else home.lookup(original)

        for name in module.definitions:
            define(name, name, module, scope)
        for declaration in module.script.declarations:
            if isinstance(declaration, Include):
                included = module.includes[declaration]
                for entry in declaration.names:
                    define(entry.alias, entry.name, included, self.link(included, scope))
            elif isinstance(declaration, FeatureFlag):
                self._enable(declaration, scope)
            elif isinstance(declaration, ParamAssignment):
                self._params.declare(declaration, scope, is_entry=module is self._main)
        # As in Nextflow, the block comes last, wherever it stands.
        for block in (each for each in module.script.declarations if isinstance(each, ParamsBlock)):
            self._params.declare(block, scope, is_entry=module is self._main)
        return scope

    def _enable(self, flag: FeatureFlag, scope: Scope) -> None:
        value = compile_expression(flag.value)(scope)
        config = self._context.config
        if flag.name == "nextflow.preview.recursion" and truthy(value) and not config.features.get(flag.name):
            self._context.events.warn(
                "NEXTFLOW RECURSION IS A PREVIEW FEATURE"
                " - SYNTAX AND FUNCTIONALITY CAN CHANGE IN FUTURE RELEASES"
            )
        config.enable(flag.name, value, flag.span)
        if flag.name == "nextflow.enable.strict":
            self._context.graph.strict = value is True
