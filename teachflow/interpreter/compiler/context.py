"""What the compiler knows while it works on one function or closure: the rules, and the local variables."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any, TypeAlias

from teachflow.interpreter.compiler.generated import GeneratedFunction
from teachflow.interpreter.compiler.lines import NULL, Operand, listing
from teachflow.support.named_tuples import NamedTuple
from teachflow.syntax import nodes
from teachflow.syntax.nodes import Node, TypeRef
from teachflow.values import Value

# A rule writes the lines that evaluate its node, and says where the value then is.
Rules: TypeAlias = Mapping[type[Node], Callable[["Compiler", Any], Operand]]

_DEEPEST = 12  # Python refuses more than 20 nested `try`s and loops, and a script may nest far deeper


class Variable(NamedTuple):
    """One that is assigned again lives in a list of one element, which closures share."""

    operand: Operand
    declared: TypeRef | None
    is_boxed: bool


class _Returned(NamedTuple):
    value: Value


class Compiler(GeneratedFunction):
    def __init__(
        self,
        rules: Rules,
        body: Sequence[Node],
        outer: Compiler | None = None,
        *,
        in_script: bool = False,
        export: bool = False,
    ) -> None:
        super().__init__()
        self.body = body
        self.in_script = in_script
        self.watch: Callable[[Compiler, Node, Operand], None] | None = None  # shows `assert` each value
        self.leave: Callable[[Operand], None] = self.return_  # what `return` does
        self.blocks: list[dict[str, Variable]] = [{}]
        self._rules, self._outer, self._export = rules, outer, export
        self.in_workflow: bool = outer.in_workflow if outer else export
        self._exported: dict[str, TypeRef | None] = outer._exported if outer else {}
        self._captures: dict[str, Variable] = {}
        self._sources: list[Operand] = []

    def nested(self, body: Sequence[Node]) -> Compiler:
        """For a closure. Where it is made, `captures()` follows the scope."""
        return Compiler(self._rules, body, self, in_script=self.in_script)

    def captures(self) -> Operand:
        return listing(self._sources)

    def compile(self, node: Node) -> Operand:
        if self.depth > _DEEPEST and isinstance(node, nodes.Expr | nodes.If | nodes.Try):
            return self._in_own_function(node)
        result = self._rules[type(node)](self, node)
        if self.watch:
            self.watch(self, node, result)
        return result

    def sequence(self, body: Sequence[Node]) -> Operand:
        """Its value is that of the last statement, as in Groovy."""
        return [NULL, *map(self.compile, body)][-1]

    def return_(self, value: Operand) -> None:
        self.emit(None, "return {value}", value=value)

    def _in_own_function(self, node: Node) -> Operand:
        inner = self.nested([node])
        inner.watch, inner.may_repeat = self.watch, self.may_repeat
        inner.leave = lambda value: inner.return_(inner.fill("{wrap}({value})", wrap=_Returned, value=value))
        inner.return_(inner.compile(node))
        result = self.let(None, "{inner}.make(scope, {captures})()", inner=inner, captures=inner.captures())
        if isinstance(node, nodes.Stmt):
            with self.indented(None, "if type({result}) is {returned}:", result=result, returned=_Returned):
                self.leave(self.let(None, "{result}.value", result=result))
        return result

    @contextmanager
    def block(self) -> Iterator[None]:
        outside = len(self.blocks)
        self.blocks.append({})
        yield
        del self.blocks[outside:]

    @cached_property
    def _assigned(self) -> set[str]:
        found = (node for node in nodes.walk(*self.body) if isinstance(node, nodes.Assign))
        return {target.name for node in found for target in node.targets if isinstance(target, nodes.Name)}

    def declare(
        self, name: str, value: Operand, declared: TypeRef | None = None, *, changes: bool = False
    ) -> None:
        if self._export and len(self.blocks) == 1:
            self._exported[name] = declared
            self.write(name, value)
        elif changes or name in self._assigned:
            self.blocks[-1][name] = Variable(self.let(None, "[{value}]", value=value), declared, True)
        else:
            self.blocks[-1][name] = Variable(value, declared, False)

    def find(self, name: str) -> Variable | None:
        """A local variable. One of an enclosing function is captured."""
        for block in (*reversed(self.blocks), self._captures):
            if name in block:
                return block[name]
        if not self._outer or not (variable := self._outer.find(name)):
            return None
        own = Operand(self.local().code, variable.operand.kind)
        self._sources.append(variable.operand)
        self.captured.append(own.code)
        return self._captures.setdefault(name, variable._replace(operand=own))

    def is_declared(self, name: str) -> bool:
        return name in self._exported or self.find(name) is not None

    def type_of(self, name: str) -> TypeRef | None:
        """The type that a variable was declared with."""
        variable = self.find(name)
        return variable.declared if variable else self._exported.get(name)

    def read(self, name: str) -> Operand | None:
        """The value of a local variable, as it is now."""
        if not (variable := self.find(name)):
            return None
        return (
            self.let_pure(None, "{box}[0]", box=variable.operand) if variable.is_boxed else variable.operand
        )

    def write(self, name: str, value: Operand) -> None:
        if variable := self.find(name):
            self.emit(None, "{box}[0] = {value}", box=variable.operand, value=value)
        else:
            self.emit(None, "scope.variables[{name}] = {value}", name=name, value=value)
