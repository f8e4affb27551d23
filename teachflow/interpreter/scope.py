"""Where names that are not local variables live: a module, a workflow call, a task, a config file."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Protocol, TypeAlias

from teachflow.diagnostics import ScriptError, Span, did_you_mean
from teachflow.values import Value

Function: TypeAlias = Callable[[Sequence[Value], Span], Value]  # named arguments are a leading map


class ScriptFunction:
    """A function that a script defines. Nextflow binds its arguments in one of three ways."""

    def __init__(self, directly: Function, from_workflow: Function, included: Function) -> None:
        self.directly = directly
        self.from_workflow = from_workflow  # by Java's reflection, which widens no number
        self.included = included  # the same, and a lone list is not spread over the parameters

    def __call__(self, args: Sequence[Value], span: Span) -> Value:
        return self.directly(args, span)


class Wires(Protocol):
    """What compiled code asks of the run when it meets a channel, a process or a workflow."""

    def method(self, receiver: Value, name: str, args: list[Value], span: Span) -> Value: ...
    def property(self, receiver: Value, name: str) -> Value: ...
    def pipe(self, left: Value, right: Value, span: Span) -> Value: ...


class Scope:
    """Reads look outwards through `parent`. An assignment without `def` stays here."""

    __slots__ = ("functions", "parent", "variables", "wires")

    def __init__(
        self,
        parent: Scope | None = None,
        variables: dict[str, Value] | None = None,
        functions: Mapping[str, Function] | None = None,
    ) -> None:
        self.parent = parent
        self.variables = {} if variables is None else variables
        self.functions = {} if functions is None else functions
        self.wires: Wires | None = parent.wires if parent else None

    def lookup(self, name: str) -> Value:
        scope: Scope | None = self
        while scope is not None:
            if name in scope.variables:
                return scope.variables[name]
            scope = scope.parent
        known = (known for scope in self._chain() for known in scope.suggestions())
        raise ScriptError(
            "no-such-variable", f"No such variable: {name}", None, did_you_mean(name, known), name=name
        )

    def suggestions(self) -> Iterable[str]:
        return self.variables

    def has(self, name: str) -> bool:
        scope: Scope | None = self
        while scope is not None and name not in scope.variables:
            scope = scope.parent
        return scope is not None

    def assign(self, name: str, value: Value) -> None:
        self.variables[name] = value

    def function(self, name: str) -> Function | None:
        scope: Scope | None = self
        while scope is not None:
            if name in scope.functions:
                return scope.functions[name]
            scope = scope.parent
        return None

    def function_names(self) -> Iterator[str]:
        return (name for scope in self._chain() for name in scope.functions)

    def _chain(self) -> Iterator[Scope]:
        scope: Scope | None = self
        while scope is not None:
            yield scope
            scope = scope.parent
