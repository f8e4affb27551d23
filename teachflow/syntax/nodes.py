"""The syntax tree. Nodes are inert data: nothing here evaluates or checks anything."""

from __future__ import annotations

from collections.abc import Iterator
from decimal import Decimal
from functools import partialmethod
from typing import Any, TypeVar, dataclass_transform

from teachflow.diagnostics import Span

_T = TypeVar("_T")


@dataclass_transform(eq_default=False)
def node_class(cls: type[_T]) -> type[_T]:
    """Give a class an `__init__` from its fields. `dataclass` would add about 10 ms to every start."""
    names = tuple({name: 0 for base in cls.__mro__[::-1] for name in getattr(base, "__annotations__", ())})

    def on_first_use(self: object, method: str, /, *args: object, **named: object) -> object:
        params = ", ".join(f"{name}=cls.{name}" if hasattr(cls, name) else name for name in names)
        body = "; ".join(f"self.{name} = {name}" for name in names)
        branches = "".join(f"self.{name}, " for name in names if not name.endswith(("span", "name")))
        code = f"def __init__(self, {params}): {body}\ndef _branches(self): return ({branches})"
        exec(code, {"cls": cls}, written := dict[str, Any]())
        for name, function in written.items():
            setattr(cls, name, function)
        return written[method](self, *args, **named)

    members = {method: partialmethod(on_first_use, method) for method in ("__init__", "_branches")}
    for name, member in {**members, "__match_args__": names}.items():
        setattr(cls, name, member)
    return cls


@node_class
class Node:
    """Any part of a script."""

    span: Span

    def _branches(self) -> tuple[object, ...]:
        """The fields that may hold nodes. `node_class` writes it, since every pass spends its time here."""
        return ()


def children(node: Node) -> list[Node]:
    found: list[Node] = []
    for value in node._branches():
        if type(value) is tuple:
            found += [child for child in value if isinstance(child, Node)] if value else ()
        elif isinstance(value, Node):
            found.append(value)
    return found


def walk(*roots: Node) -> Iterator[Node]:
    """Each root in turn with everything below it, parents first."""
    pending = list(reversed(roots))
    while pending:
        current = pending.pop()
        yield current
        pending += children(current)[::-1]


@node_class
class TypeRef(Node):
    """`List<Path>?`"""

    name: str
    args: tuple[TypeRef, ...] = ()
    nullable: bool = False


@node_class
class Param(Node):
    """`name: Type = default`: a parameter, a declared variable, a record field or a `take:` entry."""

    name: str
    type: TypeRef | None = None
    default: Expr | None = None


class Expr(Node):
    """An expression. Parentheses leave no node, but an enclosing span includes them."""


@node_class
class Literal(Expr):
    """`null`, `true`, `12`, `2.50`, `'text'`. `suffix` is a number's type letter, in lower case."""

    value: bool | int | Decimal | str | None
    suffix: str = ""


@node_class
class Interpolation(Expr):
    """`"lane ${n}"`. `dropped` is the text that Nextflow silently leaves out, such as an unescaped `$2`."""

    parts: tuple[str | Expr, ...]
    dropped: tuple[Span, ...] = ()


@node_class
class Name(Expr):
    """`reads`"""

    name: str


@node_class
class ListExpr(Expr):
    """`[1, 2]`"""

    items: tuple[Expr, ...]


@node_class
class Entry(Node):
    """`key: value`, in a map or as a named argument. A bare key is a string Literal."""

    key: Expr
    value: Expr


@node_class
class MapExpr(Expr):
    """`[id: 'a']`"""

    entries: tuple[Entry, ...]


@node_class
class ClosureExpr(Expr):
    """`{ a, b -> a + b }`. `params` is None without an arrow, where `it` is implicit."""

    params: tuple[Param, ...] | None
    body: tuple[Stmt, ...]


@node_class
class Unary(Expr):
    """`!x`, `-x`, `+x`, `~x`"""

    op: str
    operand: Expr


@node_class
class Binary(Expr):
    """`a + b`. Also `&&`, `||`, `?:`, `in`, `!in`, `..`, `..<`, `=~`, `==~`, `|` and `&`."""

    op: str
    left: Expr
    right: Expr


@node_class
class Ternary(Expr):
    """`test ? then : otherwise`"""

    test: Expr
    then: Expr
    otherwise: Expr


@node_class
class TypeOp(Expr):
    """`x as Type`, `x instanceof Type`, `x !instanceof Type`"""

    op: str
    operand: Expr
    type: TypeRef


@node_class
class Property(Expr):
    """`meta.id`. `dot` is `.`, `?.` or `*.`."""

    receiver: Expr
    name: str
    name_span: Span
    dot: str = "."


@node_class
class Index(Expr):
    """`row[0]`, `row[0, 2]`"""

    receiver: Expr
    indices: tuple[Expr, ...]


@node_class
class Call(Expr):
    """`file(x)`, `reads.map { ... }`, `cpus 2`. A trailing closure is the last of `args`.

    `receiver` is None for a plain name. Calling any other expression is its `call` method.
    """

    receiver: Expr | None
    name: str
    name_span: Span
    args: tuple[Expr, ...] = ()
    named: tuple[Entry, ...] = ()
    dot: str = "."


@node_class
class New(Expr):
    """`new groovy.json.JsonSlurper()`"""

    type: TypeRef
    args: tuple[Expr, ...] = ()
    named: tuple[Entry, ...] = ()


class Stmt(Node):
    """A statement."""


@node_class
class ExprStmt(Stmt):
    """An expression on its own."""

    expr: Expr


@node_class
class Declare(Stmt):
    """`def x = 1`, or with several names `def (a, b) = pair`"""

    names: tuple[Param, ...]
    value: Expr | None


@node_class
class Assign(Stmt):
    """`x = 1`, `m.k += 2`, or with several targets `(a, b) = pair`"""

    targets: tuple[Expr, ...]
    op: str
    value: Expr


@node_class
class If(Stmt):
    """`if (test) { ... } else { ... }`"""

    test: Expr
    then: tuple[Stmt, ...]
    otherwise: tuple[Stmt, ...] = ()


@node_class
class Return(Stmt):
    """`return x`"""

    value: Expr | None


@node_class
class Throw(Stmt):
    """`throw new Exception('...')`"""

    value: Expr


@node_class
class Assert(Stmt):
    """`assert test : message`"""

    test: Expr
    message: Expr | None


@node_class
class Catch(Node):
    """`catch (e: IOException) { ... }`"""

    name: str
    types: tuple[TypeRef, ...]
    body: tuple[Stmt, ...]


@node_class
class Try(Stmt):
    """`try { ... } catch ...`"""

    body: tuple[Stmt, ...]
    catches: tuple[Catch, ...]


@node_class
class Labelled(Stmt):
    """`small: n < 10`, in the closure of `branch` or `multiMap`. Stacked labels nest."""

    label: str
    statement: Stmt
