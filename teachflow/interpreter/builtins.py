"""The functions and classes that every script and config file can see."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from teachflow.interpreter.scope import Function, Scope
from teachflow.values import CLASSES, FUNCTIONS, Tuple, Value


def _spanless(function: Callable[..., Value]) -> Function:
    return lambda args, _span: function(*args)


class Environment(Scope):
    """A name that the compiler has not checked, as in `params.out = "$PWD/out"`, ends up here."""

    __slots__ = ()

    def suggestions(self) -> Iterable[str]:
        return ()


def base_scope(outermost: Scope | None = None) -> Scope:
    functions = {name: _spanless(function) for name, function in FUNCTIONS.items()}
    any_tuple = functions["tuple"]
    functions["tuple"] = lambda args, span: (
        Tuple(args) if len(args) > 1 else any_tuple(args, span)
    )  # once a row
    # Both only mark a closure as labelled, which the compiler has already seen.
    functions["branchCriteria"] = functions["multiMapCriteria"] = lambda args, _span: next(iter(args), None)
    return Scope(outermost, dict(CLASSES), functions)
