"""Where each setting came from: its file and line, profile, selector or flag, and what it overrode."""

from collections.abc import Iterator, Mapping, Sequence

from teachflow.diagnostics import Span
from teachflow.support.named_tuples import NamedTuple
from teachflow.support.wording import one_line
from teachflow.syntax.nodes import Expr
from teachflow.values import Closure, Value, inspect


class Origin(NamedTuple):
    """One place that gave a value to a param, a directive or another option."""

    path: tuple[str, ...]  # ("process", "withName:ALIGN", "cpus")
    value: Value
    span: Span | None = None  # None if it came from outside the code
    given_by: str = ""  # then, the flag or the params file
    profile: str = ""
    expr: Expr | None = None  # in a config file, the code of the value
    params_read: Mapping[str, Value] = {}  # by that code, as they stood then
    written: str = ""  # in a process, the directive's arguments, which stand for the value

    @property
    def selector(self) -> str:
        """`withName:ALIGN`, or nothing."""
        return next((part for part in self.path[1:2] if self.path[0] == "process" and ":" in part), "")

    @property
    def name(self) -> str:
        """`cpus` or `ext.args` for a directive, and otherwise the whole path."""
        if self.path[0] != "process":
            return ".".join(self.path)
        rest = self.path[2:] if self.selector else self.path[1:]
        return ".".join(rest[:2] if rest[:1] == ("ext",) else rest[:1])

    @property
    def place(self) -> str:
        """`conf/base.config:7 (profile test, withName:ALIGN)`"""
        if self.span is None:
            return self.given_by
        within = ", ".join(filter(None, [self.profile and f"profile {self.profile}", self.selector]))
        return f"{self.span.source.name}:{self.span.line}" + f" ({within})" * bool(within)

    @property
    def code(self) -> str:
        return self.written or _as_code(self.value)

    @property
    def shown(self) -> str:
        return one_line(" ".join(self.code.split()))


class Origins:
    """All those of a run. Of two with one path, the later wins."""

    def __init__(self) -> None:
        self._by_scope: dict[tuple[str, ...], list[Origin]] = {}
        self.passed_over: list[Origin] = []  # in the profiles that were not chosen

    def __iter__(self) -> Iterator[Origin]:
        return (origin for origins in self._by_scope.values() for origin in origins)

    def add(self, origin: Origin, *, is_default: bool = False) -> None:
        origins = self._by_scope.setdefault(_scope_of(origin), [])
        origins.insert(0 if is_default else len(origins), origin)

    def of(self, path: tuple[str, ...]) -> list[Origin]:
        """Those that set this option, a part of it, or a map that holds it. The last one counts."""
        return [
            each
            for each in self._by_scope.get(_scope_of(Origin(path, None)), ())
            if each.path[: len(path)] == path or _holds(each, path)
        ]

    def for_processes(self, selector: str = "") -> Sequence[Origin]:
        """The directives under one selector, or those under none."""
        return self._by_scope.get(("process", selector), ())


def history(origins: Sequence[Origin]) -> str:
    """Where the last one stands, and what it overrode."""
    overridden = (f"{each.shown} from {each.place}" for each in reversed(origins[:-1]))
    return "; overrides ".join([f"from {origins[-1].place}", *overridden])


def _scope_of(origin: Origin) -> tuple[str, ...]:
    return ("process", origin.selector) if origin.path[0] == "process" else origin.path[:1]


def _holds(origin: Origin, path: tuple[str, ...]) -> bool:
    value = origin.value
    if path[: len(origin.path)] != origin.path:
        return False
    for name in path[len(origin.path) :]:
        if not isinstance(value, dict) or name not in value:
            return False
        value = value[name]
    return True


def _as_code(value: Value) -> str:
    if isinstance(value, dict):
        return "[" + (", ".join(f"{key}: {_as_code(part)}" for key, part in value.items()) or ":") + "]"
    if isinstance(value, list):
        return f"[{', '.join(map(_as_code, value))}]"
    return value.span.text if isinstance(value, Closure) and value.span else inspect(value)
