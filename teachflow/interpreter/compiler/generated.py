"""Writes one Python function line by line, and loads it.

No text of a script enters the Python source. Its names and literals, like the helpers that the code calls,
arrive as numbered constants, and of Python's built-ins the code sees only a few.

Each line does one operation and remembers its place in the script. So the running code keeps no position:
an error's traceback, or the stack, gives the line.
"""

from __future__ import annotations

import marshal
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, lru_cache
from types import FrameType
from typing import Any, TypeAlias

from teachflow.diagnostics import ScriptError, Span, limits
from teachflow.support.named_tuples import NamedTuple
from teachflow.values import Value, ambient
from teachflow.values.model.errors import FAULTS, translated
from teachflow.values.model.method_tables import Function

_FILE_NAME = "<script>"
_FIRST_LINE = 4
_SOURCE = """\
def make({captured}):
 def run({parameters}):
  try:
{lines}
  except Errors as error:
   raise located(error) from None
 return run
"""


Rewording: TypeAlias = Callable[[ScriptError], ScriptError]


class Operand(NamedTuple):
    """A piece of the generated code: mostly the name of a value. `kind` is its type, if that never varies."""

    code: str
    kind: type | None = None


NULL = Operand("None", type(None))


def listing(operands: Iterable[Operand]) -> Operand:
    """`a, b,` to stand among arguments or in brackets."""
    return Operand("".join(f"{operand.code}, " for operand in operands))


class GeneratedFunction:
    """In a template, each `{part}` is an Operand or else becomes a constant. `scope` is always there."""

    def __init__(self) -> None:
        self.parameters = ""
        self.captured = ["scope"]
        self.depth = 0
        self.is_hot = False  # whether it may run for each item. Other code is kept short, to compile sooner.
        self.is_deferred = False  # whether to wait for the first call before compiling
        self._lines: list[str] = []
        self._spans: list[Span | None] = []
        self._event_spans: dict[int, Span] = {}
        self._rewordings: dict[int, Rewording] = {}
        self._constants: dict[str, Any] = {}
        self._locals = 0

    def constant(self, value: object) -> Operand:
        name = f"k{len(self._constants)}"
        self._constants[name] = value
        return Operand(name, type(value))

    def local(self) -> Operand:
        self._locals += 1
        return Operand(f"v{self._locals}")

    def fill(self, template: str, /, **parts: object) -> Operand:
        for name, part in parts.items():
            parts[name] = (part if isinstance(part, Operand) else self.constant(part)).code
        return Operand(template.format_map(parts))

    def emit(self, span: Span | None, template: str, /, **parts: object) -> None:
        self._lines.append(" " * (3 + self.depth) + self.fill(template, **parts).code)
        self._spans.append(span)

    def let(self, span: Span | None, template: str, kind: type | None = None, /, **parts: object) -> Operand:
        """Evaluates an expression into a new local."""
        result = self.local()
        self.emit(span, f"{result.code} = {template}", **parts)
        return Operand(result.code, kind)

    def assign(self, target: Operand, value: Operand) -> None:
        self.emit(None, f"{target.code} = {value.code}")

    def place_events(self, span: Span) -> None:
        """The last line's events belong to this span, though its errors do not."""
        self._event_spans[len(self._lines) - 1] = span

    @contextmanager
    def rewording(self, reword: Rewording) -> Iterator[None]:
        """An error from the lines written here passes through `reword`, unless an inner one has them."""
        first = len(self._lines)
        yield
        for line in range(first, len(self._lines)):
            self._rewordings.setdefault(line, reword)

    @contextmanager
    def indented(self, span: Span | None, header: str, /, **parts: object) -> Iterator[None]:
        self.emit(span, header, **parts)
        self.depth += 1
        yield
        self.depth -= 1

    def are(self, kind: type, *operands: Operand) -> Operand | None:
        """A test that each has exactly this type. None if one never has, or if a quick path would not pay."""
        if not self.is_hot or any(operand.kind not in (kind, None) for operand in operands):
            return None
        tests = [f"type({operand.code}) is {kind.__name__}" for operand in operands if operand.kind is None]
        return Operand(" and ".join(tests) or "True")

    def by_type(
        self,
        operands: Sequence[Operand],
        find: Callable[..., Function | None],
        otherwise: Function | None = None,
    ) -> Operand:
        """An expression that calls `find(*types)(*operands)`, and asks `find` only once for the same types.

        Where that gives None, it calls `otherwise(scope, *operands)`.
        """
        known: dict[object, Function] = {}
        varying = [place for place, operand in enumerate(operands) if operand.kind is None]

        def unknown(scope: object, *values: Value) -> Value:
            types = list(map(type, values))
            if (function := find(*types)) is None:
                assert otherwise is not None
                return otherwise(scope, *values)
            known[types[varying[0]] if len(varying) == 1 else tuple(types[at] for at in varying)] = function
            return function(*values)

        if not self.is_hot:
            return self.fill("{unknown}(scope, {operands})", unknown=unknown, operands=listing(operands))
        return self.fill(
            "(f({operands}) if (f := {known}(({key}))) else {unknown}(scope, {operands}))",
            operands=listing(operands),
            key=Operand(", ".join(f"type({operands[place].code})" for place in varying)),
            known=known.get,
            unknown=unknown,
        )

    @cached_property
    def make(self) -> Callable[..., Function]:
        """`make(scope, *captured)` gives the function."""
        if self.is_deferred:
            return lambda *captured: lambda *args: self._loaded(*captured)(*args)
        return self._loaded

    @cached_property
    def _loaded(self) -> Callable[..., Function]:
        lines, captured = "\n".join(self._lines), ", ".join(self.captured)
        source = _SOURCE.format(captured=captured, parameters=self.parameters, lines=lines)
        places = {"spans": self._spans, "event_spans": self._event_spans, "rewordings": self._rewordings}
        namespace = {"__builtins__": _BUILTINS, **places, **self._constants}
        exec(marshal.loads(_bytecode(source)), namespace)
        make: Callable[..., Function] = namespace.pop("make")
        return make


@lru_cache(maxsize=2048)
def _bytecode(source: str) -> bytes:
    """Code of one shape has one source. Each use gets a copy, which Python tunes to its own constants."""
    return marshal.dumps(compile(source, _FILE_NAME, "exec", dont_inherit=True))


def _span_at(frame: FrameType, line: int) -> Span | None:
    spans: list[Span | None] = frame.f_globals["spans"]
    return spans[line - _FIRST_LINE] if 0 <= line - _FIRST_LINE < len(spans) else None


def located(error: Exception) -> ScriptError:
    """What generated code has just caught, as a script error with the position of the failing line."""
    place = error.__traceback__
    assert place is not None
    if isinstance(error, RecursionError) and ambient().depth > limits.RECURSION.default:
        error = limits.out_of_stack()
    own = error if isinstance(error, ScriptError) else translated(error)
    own.at(_span_at(place.tb_frame, place.tb_lineno))
    reword: Rewording | None = place.tb_frame.f_globals["rewordings"].get(place.tb_lineno - _FIRST_LINE)
    return reword(own) if reword else own


def running_span() -> Span | None:
    """The innermost piece of a script that this thread is running. For the recorder of events."""
    frame: FrameType | None = sys._getframe(3)  # past the recorder, and the function that noticed the event
    while frame is not None and frame.f_code.co_filename != _FILE_NAME:
        frame = frame.f_back
    if frame is None:
        return None
    line = frame.f_lineno
    span: Span | None = frame.f_globals["event_spans"].get(line - _FIRST_LINE) or _span_at(frame, line)
    return span


_BUILTINS = {
    **{each.__name__: each for each in (dict, int, len, list, str, type, located)},
    "Errors": (ScriptError, *FAULTS),
}
