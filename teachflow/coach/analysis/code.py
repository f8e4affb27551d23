"""Looks up the syntax tree: by place, by kind of node, or by a step of the run."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Any, TypeVar

from teachflow import syntax
from teachflow.diagnostics import Diagnostic, ScriptError, Source, Span
from teachflow.runtime.python_limits import PYTHON_LIMITS
from teachflow.syntax import nodes as n
from teachflow.syntax.declarations import ProcessDef, Script, WorkflowDef

_N = TypeVar("_N", bound=n.Node)


class Code:
    def __init__(self, roots: Sequence[n.Node]) -> None:
        self.roots = roots
        self._by_kind: dict[type, list[Any]] = {}

    @cached_property
    def _parents(self) -> dict[n.Node, n.Node | None]:
        """Every node with its parent, parents first."""
        found: dict[n.Node, n.Node | None] = {}
        pending: list[tuple[n.Node, n.Node | None]] = [(root, None) for root in reversed(self.roots)]
        while pending:
            node, parent = pending.pop()
            found[node] = parent
            for child in reversed(n.children(node)):
                pending.append((child, node))
        return found

    @cached_property
    def _kinds(self) -> set[type]:
        return set(map(type, self._parents))

    @cached_property
    def _expressions(self) -> dict[Source, list[n.Expr]]:
        found: dict[Source, list[n.Expr]] = {}
        for node in self.all(n.Expr):
            found.setdefault(node.span.source, []).append(node)
        return found

    @cached_property
    def text(self) -> str:
        """Of every source, for a quick search."""
        return "\n".join(root.span.source.text for root in self.roots)

    def all(self, kind: type[_N]) -> list[_N]:
        if kind not in self._by_kind:
            nodes = self._parents if any(issubclass(each, kind) for each in self._kinds) else ()
            self._by_kind[kind] = [node for node in nodes if isinstance(node, kind)]
        return self._by_kind[kind]

    def workflow_bodies(self) -> list[tuple[n.Stmt, ...]]:
        mains = [each.main for each in self.all(WorkflowDef)]
        return mains + [each.statements for each in self.all(Script)]

    def parent(self, node: n.Node) -> n.Node | None:
        return self._parents.get(node)

    def ancestors(self, node: n.Node) -> Iterator[n.Node]:
        while parent := self.parent(node):
            yield (node := parent)

    def enclosing(self, node: n.Node | None, kind: type[_N]) -> _N | None:
        return next((each for each in self.ancestors(node) if isinstance(each, kind)), None) if node else None

    def at(self, span: Span | None) -> n.Expr | None:
        """The smallest expression that holds the place."""
        nearby = self._expressions.get(span.source, ()) if span else ()
        holders = [node for node in nearby if covers(node.span, span)]
        return min(reversed(holders), key=lambda node: node.span.end - node.span.start, default=None)

    def call_at(self, span: Span | None) -> n.Call | None:
        """None if anything else stands there, such as a bare name in a pipe."""
        found = self.at(span)
        return found if isinstance(found, n.Call) else None

    def around(self, span: Span | None, kind: type[_N]) -> _N | None:
        """The innermost node of this kind that holds the place."""
        return next((node for node in reversed(self.all(kind)) if covers(node.span, span)), None)

    def strings(self, text: str) -> list[Span]:
        """Where a string spells out just this text."""
        return [each.span for each in self.all(n.Literal) if text_of(each) == text]

    def piped(self) -> list[n.Expr]:
        """Whatever follows a `|`."""
        return [each.right for each in self.all(n.Binary) if each.op == "|"]

    def processes(self) -> dict[str, ProcessDef]:
        """By name. The main script's come first."""
        return {each.name: each for each in reversed(self.all(ProcessDef))}


def covers(outer: Span | None, inner: Span | None) -> bool:
    if outer is None or inner is None:
        return False
    return outer.source is inner.source and outer.start <= inner.start and inner.end <= outer.end


def inside(root: n.Node, kind: type[_N]) -> list[_N]:
    return [node for node in _walked(root) if isinstance(node, kind)]


@lru_cache(maxsize=16)  # rules ask about one workflow again and again
def _walked(root: n.Node) -> list[n.Node]:
    return list(n.walk(root))


def uses(root: n.Node, name: str) -> list[n.Name]:
    return [node for node in inside(root, n.Name) if node.name == name]


def parameters(*roots: n.Node) -> set[str]:
    """The names that closures, functions and `def` declare."""
    return {param.name for root in roots for param in inside(root, n.Param)}


def closure_names(closure: n.ClosureExpr) -> list[str]:
    return [param.name for param in closure.params or ()] or ["it"]


def assignments(*roots: n.Node) -> Iterator[tuple[str, n.Expr | None]]:
    """Each variable that is set, with or without `def`, and its value."""
    for node in (each for root in roots for each in _walked(root)):
        if isinstance(node, n.Assign):
            yield from ((each.name, node.value) for each in node.targets if isinstance(each, n.Name))
        elif isinstance(node, n.Declare):
            yield from ((each.name, node.value) for each in node.names)


def assigned(*roots: n.Node) -> set[str]:
    return {name for name, _ in assignments(*roots)}


def param_read(node: n.Node | None) -> str | None:
    """The name in `params.name`."""
    return node.name if isinstance(node, n.Property) and node.receiver.span.text == "params" else None


def option(call: n.Call, name: str) -> n.Entry | None:
    return next((entry for entry in call.named if text_of(entry.key) == name), None)


def text_of(node: n.Node | None) -> str | None:
    """The value of a string that holds no placeholder."""
    return node.value if isinstance(node, n.Literal) and isinstance(node.value, str) else None


def root_of(expr: n.Expr) -> n.Expr:
    """What a chain of properties, indices and method calls starts with."""
    while isinstance(expr, n.Property | n.Index | n.Call) and expr.receiver:
        expr = expr.receiver
    return expr


def try_parse(source: Source) -> n.Node | None:
    """The tree of a script, a config file or any kind of cell. None if it does not parse."""
    return next((each for each in _readings(source) if isinstance(each, n.Node)), None)


def parse_errors(source: Source) -> Sequence[Diagnostic]:
    """The syntax errors. A cell is parsed as each kind of cell, and the attempt that gets furthest counts."""
    failures = []
    for each in _readings(source):
        if isinstance(each, n.Node):
            return ()
        failures.append(each.diagnostics)
    return max(failures, key=lambda errors: errors[0].span.start if errors[0].span else 0)


def _readings(source: Source) -> Iterator[n.Node | ScriptError]:
    readers: list[Callable[[], n.Node]] = [
        lambda: syntax.parse_script(source, cell=True),
        lambda: syntax.parse_workflow(source, "cell"),
        lambda: syntax.parse_workflow(source, None),
        lambda: syntax.parse_process(source, ""),
        lambda: syntax.parse_config(source),
    ]
    if source.path:
        readers = readers[-1:] if source.is_config else readers[:1]
    for read in readers:
        try:
            yield read()
        except ScriptError as error:
            yield error


def parse_sources_of(errors: Iterable[Diagnostic], *more: Source) -> list[n.Node]:
    sources = dict.fromkeys([*(error.span.source for error in errors if error.span), *more])
    with PYTHON_LIMITS:
        return list(filter(None, map(try_parse, sources)))


def is_tested(code: Code, expr: n.Expr) -> bool:
    """Whether the expression is used as a condition, so that only its truth counts."""
    match code.parent(expr):
        case n.If(test=test) | n.Ternary(test=test) | n.Assert(test=test) | n.Binary(op="?:", left=test):
            return test is expr
        case n.Unary(op="!") | n.Binary(op="&&" | "||") | ProcessDef():
            return True
        case n.ExprStmt() as statement:
            owner = code.parent(statement)
            call = owner and code.parent(owner)
            return isinstance(owner, n.Labelled) or getattr(call, "name", "") in ("filter", "findAll", "any")
    return False


def is_guarded(code: Code, expr: n.Expr) -> bool:
    """Whether the code around it allows for `null`."""
    match code.parent(expr):
        case n.Binary(op="==" | "!=", left=left, right=right) if "null" in (left.span.text, right.span.text):
            return True
        case n.Call(dot="?.") | n.Property(dot="?.") | n.Assign(op="?="):
            return True
    return is_tested(code, expr)
