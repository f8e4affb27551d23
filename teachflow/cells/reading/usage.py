"""Works out what a statement reads and binds, and which statements lie behind a name."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from teachflow.diagnostics import Span
from teachflow.syntax import free_names
from teachflow.syntax import nodes as n

ANY_PARAM = "params.*"

_MUTATORS = frozenset(
    [
        "add",
        "addAll",
        "append",
        "clear",
        "leftShift",
        "pop",
        "push",
        "put",
        "putAll",
        "putAt",
        "putIfAbsent",
        "remove",
        "removeAll",
        "removeAt",
        "removeIf",
        "removeLast",
        "retainAll",
        "setText",
        "shuffle",
        "write",
    ]
)
_PRINTERS = frozenset({"print", "printf", "println"})


class Usage(NamedTuple):
    """Calling the process `P` counts as assigning `P.out`."""

    statement: n.Stmt
    reads: set[str]
    assigns: dict[str, Span]  # whatever the name held before is gone
    binds: dict[str, Span]  # those, and names changed in place or only in some branch
    touches: set[str]  # what it might change, by way of a function or a method such as `sort`
    captures: set[str]  # read inside a closure, and so only once the whole cell is wired
    declares: set[str]  # with `def`, or as a closure's parameter


def usage_of(statement: n.Stmt, is_component: Callable[[str], bool] = lambda _: False) -> Usage:
    nodes = list(n.walk(statement))
    free = free_names(statement)
    outputs = {
        node.receiver: node.receiver.name
        for node in nodes
        if isinstance(node, n.Property) and node.name == "out" and isinstance(node.receiver, n.Name)
    }
    mentions = [
        node
        for node in nodes
        if isinstance(node, n.Name) or (isinstance(node, n.Call) and node.receiver is None)
    ]
    calls = {
        f"{node.name}.out": node.span
        for node in mentions
        if is_component(node.name) and node.name in free and node not in outputs
    }
    assigns = _assigned(statement, surely=True)
    changed = {root.name: root.span for root in _changed_in_place(nodes) if root.name in free}
    changed.pop("params", None)
    changed.pop("workflow", None)
    closures = (node for node in nodes if isinstance(node, n.ClosureExpr))
    inside = {each.name for each in n.walk(*closures) if isinstance(each, n.Name)}
    return Usage(
        statement,
        reads=free | {f"{name}.out" for name in outputs.values() if is_component(name)} - calls.keys(),
        assigns=assigns | calls,
        binds=changed | _assigned(statement, surely=False) | calls,
        touches=set(_touched(statement, is_component)),
        captures=inside & free,
        declares={node.name for node in nodes if isinstance(node, n.Param)},
    )


def behind(usages: Sequence[Usage], names: Iterable[str]) -> list[Usage]:
    """The statements that give `names` the values they have when the cell ends."""
    at_end = set(names)
    while True:
        wanted, kept = set(at_end), []
        for usage in reversed(usages):
            if not (wanted.isdisjoint(usage.binds) and wanted.isdisjoint(usage.touches)):
                kept.append(usage)
                wanted.difference_update(usage.assigns)
                wanted |= usage.reads
        captured = {name for usage in kept for name in usage.captures}
        if captured <= at_end:
            return kept[::-1]
        at_end |= captured


def read_from_outside(usages: Iterable[Usage]) -> set[str]:
    """The names that some statement reads before any has bound them, or binds only in some branch."""
    outside: set[str] = set()
    bound: set[str] = set()
    for usage in usages:
        outside |= (usage.reads | usage.binds.keys() - usage.assigns.keys()) - bound
        bound.update(usage.binds)
    return {name for name in outside if not (name.endswith(".out") and name in bound)}


def params_in(roots: Iterable[n.Node]) -> set[str]:
    """`params.x` for each param that the code names, and ANY_PARAM if it takes them all."""
    nodes = list(n.walk(*roots))
    named = {node.receiver: f"params.{node.name}" for node in nodes if isinstance(node, n.Property)}
    return {
        named.get(node, ANY_PARAM) for node in nodes if isinstance(node, n.Name) and node.name == "params"
    }


def _assigned(statement: n.Stmt, *, surely: bool, top: bool = True) -> dict[str, Span]:
    def within(block: Sequence[n.Stmt]) -> dict[str, Span]:
        own = {name.name for each in block if isinstance(each, n.Declare) for name in each.names}
        found = (_assigned(each, surely=surely, top=False) for each in block)
        return {name: span for names in found for name, span in names.items() if name not in own}

    match statement:
        case n.If():
            branches = [within(statement.then), within(statement.otherwise)]
        case n.Try():
            branches = [within(statement.body), *(within(each.body) for each in statement.catches)]
        case n.Declare():
            return {target.name: target.span for target in statement.names if top} | _set_targets(statement)
        case n.Assign():
            names = {target.name: target.span for target in statement.targets if isinstance(target, n.Name)}
            return names | _set_targets(statement)
        case _:
            return _set_targets(statement)
    return {
        name: span
        for branch in branches
        for name, span in branch.items()
        if not surely or all(name in other for other in branches)
    }


def _set_targets(statement: n.Stmt) -> dict[str, Span]:
    found = {}
    for node in n.walk(statement):
        match node:
            case n.Call(name="set" | "tap", args=(n.ClosureExpr(body=body),)):
                names = (each.expr for each in body if isinstance(each, n.ExprStmt))
                found.update({name.name: name.span for name in names if isinstance(name, n.Name)})
    return found


def _changed_in_place(nodes: Iterable[n.Node]) -> Iterator[n.Name]:
    for node in nodes:
        match node:
            case n.Assign(targets=changed):
                pass
            case n.Binary(op="<<", left=left):
                changed = (left,)
            case n.Call(receiver=n.Expr() as receiver, name=name) if name in _MUTATORS:
                changed = (receiver,)
            case _:
                continue
        yield from filter(None, map(_root, changed))


def _touched(statement: n.Stmt, is_component: Callable[[str], bool]) -> Iterator[str]:
    match statement:
        case n.ExprStmt(expr=n.Call(receiver=None, name=name, args=args)):
            if not is_component(name) and name not in _PRINTERS:
                yield from (arg.name for arg in args if isinstance(arg, n.Name))
        case n.ExprStmt(expr=n.Call(receiver=n.Name(name=name), name="sort" | "unique" | "mkdir" | "mkdirs")):
            yield name


def _root(expr: n.Expr) -> n.Name | None:
    while isinstance(expr, n.Property | n.Index):
        expr = expr.receiver
    return expr if isinstance(expr, n.Name) else None
