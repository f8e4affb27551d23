"""Compiles the syntax tree to Python closures, once, so that running an item only calls them."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from teachflow.interpreter.compiler import (
    access,
    assertions,
    calls,
    closures,
    expressions,
    functions,
    statements,
)
from teachflow.interpreter.compiler.context import Code, Compiler
from teachflow.interpreter.scope import Function, Scope
from teachflow.syntax.declarations import FunctionDef
from teachflow.syntax.nodes import Expr, Stmt
from teachflow.values import Value

_RULES = {
    **expressions.RULES,
    **access.RULES,
    **calls.RULES,
    **closures.RULES,
    **statements.RULES,
    **assertions.RULES,
}


def compile_expression(expr: Expr, *, in_script: bool = False) -> Callable[[Scope], Value]:
    """With `in_script`, interpolations escape staged paths as a process script does."""
    compiler = Compiler(_RULES, in_script=in_script)
    return _entry(compiler, compiler.compile(expr))


def compile_block(
    body: Sequence[Stmt], *, in_script: bool = False, export: bool = False
) -> Callable[[Scope], Value]:
    """Gives the last statement's value. With `export`, top-level `def` variables go to the Scope."""
    compiler = Compiler(_RULES, in_script=in_script, export=export)
    return _entry(compiler, statements.function_body(compiler, body))


def compile_function(overloads: Sequence[FunctionDef], scope: Scope) -> Function:
    return functions.function(Compiler(_RULES), overloads, scope)


def _entry(compiler: Compiler, code: Code) -> Callable[[Scope], Value]:
    slots = compiler.layout.blanks()
    return lambda scope: code([None, scope, *slots])
