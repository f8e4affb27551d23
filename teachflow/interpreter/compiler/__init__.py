"""Compiles the syntax tree to Python functions, each when it is first needed.

`generated` writes and loads one function, which is made of `lines`. If it runs often, `specialising` rewrites
it with `shortcuts`. `context` tracks the script's variables, and each other module has the rules for some
kinds of node.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from teachflow.interpreter.compiler import (
    access,
    assertions,
    calls,
    closures,
    expressions,
    functions,
    operators,
    statements,
)
from teachflow.interpreter.compiler.context import Compiler
from teachflow.interpreter.scope import Function, Scope
from teachflow.syntax.declarations import FunctionDef
from teachflow.syntax.nodes import Expr, Literal, Stmt
from teachflow.values import Value

_RULES = {
    **expressions.RULES,
    **operators.RULES,
    **access.RULES,
    **calls.RULES,
    **closures.RULES,
    **statements.RULES,
    **assertions.RULES,
}


def compile_expression(expr: Expr, *, in_script: bool = False) -> Callable[[Scope], Value]:
    """With `in_script`, interpolations escape staged paths as a process script does."""
    if isinstance(expr, Literal):  # most of a configuration
        return lambda _scope: expressions.literal_value(expr)
    return _on_first_call([expr], in_script, export=False)


def compile_block(
    body: Sequence[Stmt], *, in_script: bool = False, export: bool = False
) -> Callable[[Scope], Value]:
    """Gives the last statement's value. With `export`, top-level `def` variables go to the Scope."""
    return _on_first_call(body, in_script, export)


def compile_function(overloads: Sequence[FunctionDef], scope: Scope) -> Function:
    return functions.function(_RULES, overloads, scope)


def _on_first_call(body: Sequence[Expr | Stmt], in_script: bool, export: bool) -> Callable[[Scope], Value]:
    compiler: Compiler | None = None

    def run(scope: Scope) -> Value:
        nonlocal compiler
        if compiler is None:
            started = Compiler(_RULES, body, in_script=in_script, export=export)
            started.leave(started.sequence(body))
            compiler = started
        return compiler.make(scope)()

    return run
