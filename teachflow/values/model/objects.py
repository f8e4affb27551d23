"""Values that other layers supply: closures, and objects such as `params`, `task` or a channel."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, TypeAlias

from teachflow.diagnostics import ScriptError, Span, did_you_mean
from teachflow.values.model.error_details import FailedMember

Value: TypeAlias = Any


class Builtin:
    """A value of this package's own. `kind` names its Java class, and so its method table.

    It is the name of the Python class, unless the class sets it. It is never inherited.
    """

    __slots__ = ()
    kind: ClassVar[str]

    def __init_subclass__(cls) -> None:
        cls.kind = vars(cls).get("kind", cls.__name__)

    @property
    def type_name(self) -> str:
        return self.kind

    def __repr__(self) -> str:
        return f"{type(self).__name__}({str(self)!r})"

    def __str__(self) -> str:
        return self.type_name


class Identifier(Builtin):
    """A UUID or a URI. It prints as its text, but has none of a string's methods."""

    __slots__ = ("_text", "java_class")

    def __init__(self, java_class: str, text: str) -> None:
        self.java_class, self._text = java_class, text

    @property
    def type_name(self) -> str:
        return self.java_class.rpartition(".")[2]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Identifier) and other._text == self._text

    def __hash__(self) -> int:
        return hash(self._text)

    def __str__(self) -> str:
        return self._text


class HostObject:
    """An object that answers for its own properties and methods. Unknown names stay unknown."""

    __slots__ = ()
    type_name = "Object"

    def get(self, name: str) -> Value:
        raise self.unknown("property", name)

    def set(self, name: str, value: Value) -> None:
        raise ScriptError("read-only", f"Cannot set `{name}` on {self.type_name}")

    def call(self, name: str, args: Sequence[Value]) -> Value:
        """Named arguments arrive as a leading map, as in Groovy."""
        raise self.unknown("method", name, args)

    def index(self, key: Value) -> Value:
        return self.get(str(key))

    def names(self) -> Iterable[str]:
        """What suggestions and completion may offer."""
        return ()

    def unknown(
        self, member: str, name: str, args: Sequence[Value] = (), hint: str | None = None
    ) -> ScriptError:
        error = ScriptError(
            f"unknown-{member}",
            f"No such {member} `{name}` on {self.type_name}",
            None,
            hint or did_you_mean(name, self.names()),
            name=name,
            details=FailedMember(self, args),
        )
        return error.reported_as(self.no_variable(name)) if member == "property" else error

    def no_variable(self, name: str) -> str:
        """Nextflow's words for a property that this lacks."""
        return f"No such variable: {name}"

    def __str__(self) -> str:
        return self.type_name


class Closure:
    """A closure, called as `closure(*args)`. It unpacks a lone list over several parameters."""

    __slots__ = ("arity", "invoke", "span")

    def __init__(self, invoke: Callable[..., Value], arity: int, span: Span | None = None) -> None:
        self.invoke = invoke  # the same as calling the closure, but faster: use it in hot loops
        self.arity = arity  # 1 for an implicit `it`
        self.span = span

    def __call__(self, *args: Value) -> Value:
        return self.invoke(*args)

    def only_adds_to_first(self) -> bool:
        """Whether all that it does with its first argument is to return it, or it plus something."""
        return False

    def within(
        self,
        names: dict[str, Value],
        functions: Mapping[str, Callable[[Sequence[Value], Span], Value]] | None = None,
    ) -> Closure:
        """The same closure, seeing `names` (a task's inputs, say) and `functions` before the script's own.

        What it assigns without `def` lands in `names`.
        """
        return self


class Criteria(Closure):
    """A closure with labelled sections, as `branch` and `multiMap` take."""

    __slots__ = ("fan_out", "labels", "route")

    labels: tuple[str, ...]
    route: Callable[[Value], tuple[int, Value] | None]  # branch: the first true label, and what it emits
    fan_out: Callable[[Value], list[Value]]  # multiMap: one value for each label
