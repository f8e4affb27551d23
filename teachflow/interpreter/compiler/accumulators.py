"""`all += x` in a loop, and `inject` with `{ all, x -> all + [x] }`, without a copy of `all` at each step."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Sequence

from teachflow.diagnostics import Span
from teachflow.interpreter.compiler.channels import CHANNEL_TYPES
from teachflow.interpreter.compiler.context import Compiler
from teachflow.interpreter.compiler.lines import NULL, Operand
from teachflow.syntax import nodes
from teachflow.values.model.errors import check_length
from teachflow.values.ops.running_total import GROWABLE, add_in_place

# The reference count of a value that only its variable and one local of the generated code hold.
_UNSHARED = (lambda box: sys.getrefcount(box[0]) + 1)([[]])
_CAN_GROW = (
    "if type({total}) in {growable} and type({term}) not in {channels}"
    " and {held} is {total} and {references}({held}) == {unshared}:"
)


def add_to_variable(
    compiler: Compiler,
    name: str,
    total: Operand,
    term: Operand,
    span: Span,
    plus: Callable[[Operand, Operand, Span], Operand],
) -> Operand:
    """`total + term`, where `total` was read from the variable that is about to get the result."""
    if variable := compiler.find(name):
        held = compiler.fill("{box}[0]", box=variable.operand)
    else:
        held = compiler.fill("scope.variables.get({name})", name=name)
    both = {"total": total, "term": term}
    counts = {"held": held, "references": sys.getrefcount, "unshared": _UNSHARED}
    with compiler.indented(None, _CAN_GROW, growable=GROWABLE, channels=CHANNEL_TYPES, **both, **counts):
        compiler.emit(span, "{total} = {add}({total}, {term})", add=add_in_place, **both)
    if term.kind in (str, None):
        with compiler.indented(None, "elif type({total}) is str and type({term}) is str:", **both):
            compiler.emit(span, "{check}(len({total}) + len({term}))", check=check_length, **both)
            compiler.write(name, NULL)  # Python extends a string in place if one local alone holds it
            compiler.emit(span, "{total} += {term}", **both)
    with compiler.indented(None, "else:"):
        compiler.assign(total, plus(total, term, span))
    return total


def only_adds_to_first(closure: nodes.ClosureExpr) -> bool:
    """Whether its first parameter is used only as the result, or as the start of a sum that is the result."""
    if not closure.params or len(closure.params) != 2 or closure.params[0].type:
        return False
    name, harmless = closure.params[0].name, set(_result_starts(closure.body))
    named = (node for node in nodes.walk(closure) if isinstance(node, nodes.Name | nodes.Call))
    return all(node.name != name or (isinstance(node, nodes.Name) and node in harmless) for node in named)


def _result_starts(body: Sequence[nodes.Node]) -> Iterator[nodes.Node]:
    match body[-1] if body else None:
        case nodes.ExprStmt(expr=inner) | nodes.Return(value=nodes.Expr() as inner):
            yield from _result_starts([inner])
        case nodes.If(then=then, otherwise=otherwise):
            yield from (*_result_starts(then), *_result_starts(otherwise))
        case nodes.Ternary(then=first, otherwise=second):
            yield from (*_result_starts([first]), *_result_starts([second]))
        case nodes.Expr() as start:
            while isinstance(start, nodes.Binary) and start.op == "+":
                start = start.left
            yield start
