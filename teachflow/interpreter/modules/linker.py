"""Gives each module its scope: its own definitions, what it includes, its flags and its params."""

from __future__ import annotations

from typing import TYPE_CHECKING

from teachflow.interpreter.builtins import Environment, base_scope
from teachflow.interpreter.compiler import compile_expression, compile_function
from teachflow.interpreter.modules.loader import Module
from teachflow.interpreter.scope import Function, Scope
from teachflow.interpreter.types import declared_type
from teachflow.interpreter.workflow.components import Component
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
from teachflow.values import FilePath, Value

if TYPE_CHECKING:
    from teachflow.runtime.run import Run


class Linker:
    def __init__(self, run: Run, main: Module) -> None:
        self._run = run
        self._main = main
        environment = Environment(None, {**run.launch.environ, **run.launch.task_env})
        self._globals = Scope(base_scope(environment), dict(run.launch.globals))
        self._scopes: dict[Module, Scope] = {}

    def link(self, module: Module, includer: Scope | None = None) -> Scope:
        if module in self._scopes:
            return self._scopes[module]
        functions: dict[str, Function] = {}
        variables: dict[str, Value] = {"moduleDir": FilePath(str(module.folder))}
        variables["channel"] = variables["Channel"] = ChannelFactories(self._run, typed=module.typed)
        if includer is not None:
            variables["params"] = self._run.launch.params.for_module(includer)
        scope = self._scopes[module] = Scope(self._globals, variables, functions)
        scope.wires = Wiring(self._run, typed=module.typed)

        def define(name: str, original: str, origin: Module, home: Scope) -> None:
            definition = origin.definitions[original]
            if isinstance(definition, ProcessDef | WorkflowDef):
                component = Component(self._run, definition, name, home, typed_caller=module.typed)
                variables[name] = functions[name] = component
            elif isinstance(definition, FunctionDef):
                functions[name] = compile_function(origin.overloads(original), home)
                if home is not scope:
                    variables[name] = functions[name] = IncludedFunction(name, functions[name])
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
                self._run.launch.params.declare(declaration, scope, is_entry=module is self._main)
        # As in Nextflow, the block comes last, wherever it stands.
        for block in (each for each in module.script.declarations if isinstance(each, ParamsBlock)):
            self._run.launch.params.declare(block, scope, is_entry=module is self._main)
        return scope

    def _enable(self, flag: FeatureFlag, scope: Scope) -> None:
        value = compile_expression(flag.value)(scope)
        self._run.launch.enable(flag.name, value, flag.span)
        if flag.name == "nextflow.enable.strict":
            self._run.graph.strict = value is True
