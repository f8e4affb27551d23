"""Writes one Python function line by line, and loads it.

No text of a script enters the Python source. Its names and literals, like the helpers that the code calls,
arrive as numbered constants, and of Python's built-ins the code sees only a few.

Each line does one operation and remembers its place in the script. So the running code keeps no position:
an error's traceback, or the stack, gives the line.

The first version of a function is short, so that it compiles soon. One that runs often is then rewritten by
`specialising`.
"""

from __future__ import annotations

import marshal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, lru_cache
from types import FrameType
from typing import TYPE_CHECKING, Any
from weakref import ref

from teachflow.diagnostics import ScriptError, Span, limits
from teachflow.interpreter.compiler.lines import Line, Operand, Rewording, Site, line_at, listing
from teachflow.values import ambient
from teachflow.values.model.errors import FAULTS, translated
from teachflow.values.model.method_tables import Function

if TYPE_CHECKING:
    from teachflow.interpreter.compiler.specialising import Specialiser

# A function is specialised once its sites have run this often for each line, which by then has cost about as
# much as compiling it again.
PATIENCE = 50

_FILE_NAME = "<script>"
_NO_LINE = Line(0, "", None)
_SOURCE = """\
def make({captured}):
 def run({parameters}):
  try:
{lines}
  except Errors as error:
   raise located(error) from None
 remember(ref(run, forget))
 return run
"""
_LINES_BEFORE = _SOURCE.splitlines().index("{lines}")


class GeneratedFunction:
    """In a template, each `{part}` is an Operand or else becomes a constant. `scope` is always there."""

    def __init__(self) -> None:
        self.parameters = ""
        self.captured = ["scope"]
        self.depth = 0
        self.may_repeat = False  # whether it may run for each item, so that `+=` should grow in place
        self.is_deferred = False  # whether to wait for the first call before compiling
        self.patience = 0
        self._lines: list[Line] = []
        self._locals = 0
        # Each version of the code has line numbers of its own, since an older one may still be running.
        self._numbered = [_NO_LINE] * (1 + _LINES_BEFORE)
        self._globals: dict[str, Any] = {
            "__builtins__": _BUILTINS,
            "lines": self._numbered,
            "lines_found": {},
        }

    def constant(self, value: object) -> Operand:
        name = f"k{len(self._globals)}"  # which never shrinks
        self._globals[name] = value
        return Operand(name, type(value))

    def local(self) -> Operand:
        self._locals += 1
        return Operand(f"v{self._locals}")

    def fill(self, template: str, /, **parts: object) -> Operand:
        for name, part in parts.items():
            parts[name] = (part if isinstance(part, Operand) else self.constant(part)).code
        return Operand(template.format_map(parts))

    def emit(self, span: Span | None, template: str, /, **parts: object) -> Line:
        self._lines.append(line := Line(self.depth, self.fill(template, **parts).code, span))
        return line

    def let(self, span: Span | None, template: str, kind: type | None = None, /, **parts: object) -> Operand:
        """Evaluates an expression into a new local."""
        result = Operand(self.local().code, kind)
        self.emit(span, f"{result.code} = {template}", **parts).result = result
        return result

    def let_pure(
        self, span: Span | None, template: str, kind: type | None = None, /, **parts: object
    ) -> Operand:
        """The same, for an expression that changes nothing."""
        result = self.let(span, template, kind, **parts)
        self._lines[-1].is_pure = True
        return result

    def by_type(
        self,
        span: Span,
        operation: str,
        operands: Sequence[Operand],
        find: Callable[..., Function | None],
        otherwise: Function | None = None,
        kind: type | None = None,
    ) -> Operand:
        """Evaluates a Site into a new local. `operation` is its name in `shortcuts`."""
        site = Site(self, operation, operands, find, otherwise)
        result = self.let(
            span, "{perform}(scope, {values})", kind, perform=site.perform, values=listing(operands)
        )
        self._lines[-1].site = site
        return result

    def assign(self, target: Operand, value: Operand) -> None:
        self.emit(None, f"{target.code} = {value.code}")

    def place_events(self, span: Span) -> None:
        """The last line's events belong to this span, though its errors do not."""
        self._lines[-1].event_span = span

    @contextmanager
    def rewording(self, reword: Rewording) -> Iterator[None]:
        """An error from the lines written here passes through `reword`, unless an inner one has them."""
        first = len(self._lines)
        yield
        for line in self._lines[first:]:
            line.reword = line.reword or reword

    @contextmanager
    def indented(self, span: Span | None, header: str, /, **parts: object) -> Iterator[None]:
        self.emit(span, header, **parts)
        self.depth += 1
        yield
        self.depth -= 1

    @cached_property
    def make(self) -> Callable[..., Function]:
        """`make(scope, *captured)` gives the function."""
        if self.is_deferred:
            return lambda *captured: lambda *args: self._loaded(*captured)(*args)
        return self._loaded

    @cached_property
    def _loaded(self) -> Callable[..., Function]:
        self._made: set[ref[Function]] = set()  # the closures that exist
        self._globals.update(remember=self._made.add, forget=self._made.discard)
        self.patience = self._last_patience = PATIENCE * len(self._lines)
        return self._load([(line.depth, line.code, line) for line in self._lines])

    def _load(self, version: Sequence[tuple[int, str, Line]]) -> Callable[..., Function]:
        """`version` has the depth and code of each line, and the original that it stands for."""
        lines = "\n".join([" " * (3 + depth) + code for depth, code, _ in version])
        source = _SOURCE.format(captured=", ".join(self.captured), parameters=self.parameters, lines=lines)
        blank = "\n" * (len(self._numbered) - 1 - _LINES_BEFORE)
        self._numbered += [line for _, _, line in version] + [_NO_LINE] * 2
        exec(marshal.loads(_bytecode(blank + source)), self._globals)
        make: Callable[..., Function] = self._globals.pop("make")
        return make

    @cached_property
    def _specialiser(self) -> Specialiser:
        from teachflow.interpreter.compiler.specialising import Specialiser  # most runs never get here

        return Specialiser(self._lines, self._globals, self.constant)

    def specialise(self) -> None:
        """Rewrites the function for the types that it has met, also under the closures that exist."""
        self.patience = self._last_patience = 2 * self._last_patience + 1
        if version := self._specialiser.next_version():
            self._loaded.__code__ = self._load(version).__code__
            code = self._loaded(*[None] * len(self.captured)).__code__  # of a closure made only for this
            for function in filter(None, (each() for each in self._made.copy())):
                function.__code__ = code


@lru_cache(maxsize=2048)
def _bytecode(source: str) -> bytes:
    """Code of one shape has one source. Each use gets a copy, which Python tunes to its own constants."""
    return marshal.dumps(compile(source, _FILE_NAME, "exec", dont_inherit=True))


def located(error: Exception) -> ScriptError:
    """What generated code has just caught, as a script error with the position of the failing line."""
    place = error.__traceback__
    assert place is not None
    if isinstance(error, RecursionError) and ambient().depth > limits.RECURSION.default:
        error = limits.out_of_stack()
    own = error if isinstance(error, ScriptError) else translated(error)
    line = line_at(place.tb_frame, place)
    own.at(line.span)
    return line.reword(own) if line.reword else own


def running_span() -> Span | None:
    """The innermost piece of a script that this thread is running. For the recorder of events."""
    frame: FrameType | None = sys._getframe(3)  # past the recorder, and the function that noticed the event
    while frame is not None and frame.f_code.co_filename != _FILE_NAME:
        frame = frame.f_back
    if frame is None:
        return None
    line = line_at(frame)
    return line.event_span or line.span


_BUILTINS = {
    **{each.__name__: each for each in (dict, len, map, str, type, located)},
    "ref": ref,
    "Errors": (ScriptError, *FAULTS),
}
