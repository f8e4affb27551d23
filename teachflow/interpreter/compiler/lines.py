"""The pieces of a generated function: its operands, its lines, and the sites where types choose the work."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from types import FrameType, TracebackType
from typing import Protocol, TypeAlias

from teachflow.diagnostics import ScriptError, Span
from teachflow.support.named_tuples import NamedTuple
from teachflow.values import Value
from teachflow.values.model.method_tables import Function

Rewording: TypeAlias = Callable[[ScriptError], ScriptError]
Types: TypeAlias = tuple[type, ...]


class Operand(NamedTuple):
    """A piece of the generated code: mostly the name of a value. `kind` is its type, if that never varies."""

    code: str
    kind: type | None = None


NULL = Operand("None", type(None))


def listing(operands: Iterable[Operand]) -> Operand:
    """`a, b,` to stand among arguments or in brackets."""
    return Operand("".join(f"{operand.code}, " for operand in operands))


class Owner(Protocol):
    """The function that a site is in."""

    patience: int  # how often its sites may yet run before it is specialised

    def specialise(self) -> None: ...


class Site:
    """An operation that depends on its operands' types, such as `a + b`. It counts the types that it meets.

    `find(*types)` gives the function for such operands. For None, `otherwise(scope, *operands)` serves.
    """

    __slots__ = ("_find", "_otherwise", "_owner", "counts", "functions", "operands", "operation")

    def __init__(
        self,
        owner: Owner,
        operation: str,
        operands: Sequence[Operand],
        find: Callable[..., Function | None],
        otherwise: Function | None,
    ) -> None:
        self.operation, self.operands = operation, operands
        self.functions: dict[Types, Function] = {}
        self.counts: dict[Types, int] = {}  # of the calls of `perform` since the last rewrite
        self._owner, self._find, self._otherwise = owner, find, otherwise

    def perform(self, scope: object, *values: Value) -> Value:
        types = tuple(map(type, values))
        if (function := self.functions.get(types)) is None:
            if (function := self._find(*types)) is None:
                assert self._otherwise is not None
                return self._otherwise(scope, *values)
            self.functions[types] = function
        self.counts[types] = self.counts.get(types, 0) + 1
        owner = self._owner
        owner.patience -= 1
        if owner.patience < 0:
            owner.specialise()
        return function(*values)


class TypeTest(NamedTuple):
    """Of a line that does nothing unless the operand has one of these types."""

    operand: Operand
    types: frozenset[type]


class Line:
    """One operation, and its place in the script."""

    __slots__ = ("code", "depth", "event_span", "is_pure", "result", "reword", "site", "span", "tested")

    def __init__(self, depth: int, code: str, span: Span | None) -> None:
        self.depth, self.code, self.span = depth, code, span
        self.event_span: Span | None = None  # if its events belong elsewhere than its errors
        self.reword: Rewording | None = None
        # What specialising needs to know:
        self.result: Operand | None = None  # the new local that it fills
        self.site: Site | None = None
        self.is_pure = False  # whether it changes nothing but its result, so that it may run twice
        self.tested: TypeTest | None = None


def line_at(frame: FrameType, failure: TracebackType | None = None) -> Line:
    """The line that a frame of generated code is running, or that failed in it."""
    # Python searches the whole function for a line number. Each version starts on a line of its own.
    place = frame.f_code.co_firstlineno, failure.tb_lasti if failure else frame.f_lasti
    found: dict[tuple[int, int], Line] = frame.f_globals["lines_found"]
    if place not in found:
        found[place] = frame.f_globals["lines"][failure.tb_lineno if failure else frame.f_lineno]
    return found[place]
