"""The functions and classes that every script and config file can see."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping

from teachflow.diagnostics import CompileError, Diagnostic, Source
from teachflow.interpreter.compiler import compile_block
from teachflow.interpreter.scope import Function, Scope
from teachflow.syntax import parse_statements
from teachflow.syntax.nodes import Interpolation, walk
from teachflow.values import CLASSES, FUNCTIONS, Tuple, Value


def _spanless(function: Callable[..., Value]) -> Function:
    return lambda args, _span: function(*args)


class Environment(Scope):
    """Environment variables, as the outermost scope. `params.out = "$PWD/out"` finds `PWD` here."""

    __slots__ = ()

    def suggestions(self) -> Iterable[str]:
        return ()


def run_groovy(
    code: Source, variables: dict[str, Value], functions: Mapping[str, Callable[..., Value]]
) -> None:
    """Runs statements that Groovy itself would read, outside any script."""
    own = {name: _spanless(function) for name, function in functions.items()}
    statements = parse_statements(code, groovy=True)
    for node in (node for statement in statements for node in walk(statement)):
        if isinstance(node, Interpolation) and node.dropped:  # which Nextflow's own parser lets pass
            stray = node.dropped[0]
            hint = f"Write `\\{stray.text[0]}` for a plain `{stray.text[0]}`."
            raise CompileError([Diagnostic("bad-escape", "Unexpected character", stray, hint)])
    compile_block(statements)(Scope(base_scope(), variables, own))


def base_scope(outermost: Scope | None = None) -> Scope:
    functions = {name: _spanless(function) for name, function in FUNCTIONS.items()}
    any_tuple = functions["tuple"]
    functions["tuple"] = lambda args, span: (
        Tuple(args) if len(args) > 1 else any_tuple(args, span)
    )  # once a row
    # Both only mark a closure as labelled, which the compiler has already seen.
    functions["branchCriteria"] = functions["multiMapCriteria"] = lambda args, _span: next(iter(args), None)
    return Scope(outermost, dict(CLASSES), functions)
