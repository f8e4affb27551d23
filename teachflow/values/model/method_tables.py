"""Closed method tables: the only route from a script to Python code."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache, cached_property, partial
from typing import TypeVar

from teachflow.values.model.class_hierarchy import ancestry
from teachflow.values.model.kinds import kind_of
from teachflow.values.model.objects import Value

Function = Callable[..., Value]
_F = TypeVar("_F", bound=Function)

# What a parameter's declared type takes, where that is more than its subclasses.
_ALSO = {
    "Integer": {"Long"},
    "String": {"Character"},
    "Regex": {"String", "Pattern"},
    "Iterable": {"Array"},
    "List": {"Array"},
    "Path": {"File"},
}


class Accepted(dict[type, bool]):
    """Whether a parameter takes values of each Python type, worked out when first asked."""

    def __init__(self, declared: str) -> None:
        self.names = {name for part in declared.split("|") for name in (part, *_ALSO.get(part, ()))}

    def __missing__(self, python_type: type) -> bool:
        answer = self[python_type] = not self.names.isdisjoint(ancestry(kind_of(python_type)))
        return answer


_accepted = cache(Accepted)


class Member:
    """A method, written `name(a: Type, optional?: Type, rest...) -> Type`, or a constant, `NAME: Type`."""

    __slots__ = ("description", "function", "name", "signature")

    def __init__(self, signature: str, description: str, function: Function) -> None:
        self.name = signature.partition("(")[0].partition(":")[0]
        self.signature = signature
        self.description = description
        self.function = function

    @property
    def is_constant(self) -> bool:
        return "(" not in self.signature

    def takes(self, types: Sequence[type]) -> bool:
        parameters = self.parameters(len(types))
        return parameters is not None and all(map(Accepted.__getitem__, parameters, types))

    def parameters(self, count: int) -> Sequence[Accepted] | None:
        """What each of `count` arguments may be. None if it cannot take that many."""
        listed = self.signature.partition("(")[2].partition(")")[0]
        declared = [part.partition(": ")[::2] for part in listed.split(", ") if part]
        required = sum(not name.endswith(("?", "...")) for name, _ in declared)
        if declared and declared[-1][0].endswith("..."):
            declared += declared[-1:] * count
        if self.is_constant or not required <= count <= len(declared):
            return None
        return [_accepted(types or "Object") for _, types in declared[:count]]


def void(function: Function) -> Function:
    """The same function, giving null."""

    def call(*args: Value) -> None:
        function(*args)

    return call


class Table:
    """The members of one or more classes. Each function takes the receiver first."""

    def __init__(self, *kinds: str) -> None:
        self.kinds = kinds
        self.members: dict[str, list[Member]] = {}
        self.is_static = False

    @cached_property
    def statics(self) -> Table:
        """The table of their constructors and static members, whose functions take no receiver."""
        table = Table(*(f"static {kind}" for kind in self.kinds))
        table.is_static = True
        return table

    def add(self, signature: str, description: str, function: Function) -> None:
        """Names joined by `|` are aliases. Overloads are tried in the order added."""
        cut = signature.index("(" if "(" in signature else ":")
        body = (lambda _, *args: function(*args)) if self.is_static else function
        for name in signature[:cut].split("|"):
            self.members.setdefault(name, []).append(Member(name + signature[cut:], description, body))

    def refuse(self, names: str, description: str, refusal: Function) -> None:
        """Hide methods of the tables further up. `refusal(name, receiver, *args)` raises the error."""
        for name in names.split():
            self.add(f"{name}(arguments...)", description, partial(refusal, name))

    def method(self, signature: str) -> Callable[[_F], _F]:
        """Add the decorated function, described by its docstring."""

        def register(function: _F) -> _F:
            self.add(signature, function.__doc__ or "", function)
            return function

        return register
