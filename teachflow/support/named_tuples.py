"""A `NamedTuple` that is quick to define. Type checkers see the one in `typing`.

`typing` compiles a constructor for each class, and each of its annotations. Over the hundred classes that a
run defines, that is an eighth of a small run's time. Here, classes of one size share that code.
"""

from __future__ import annotations

from collections import namedtuple
from collections.abc import Iterable
from functools import cache
from types import FunctionType
from typing import TYPE_CHECKING, Any, Self


class _Methods(tuple[Any, ...]):
    __slots__ = ()
    _fields: tuple[str, ...]

    @classmethod
    def _make(cls, values: Iterable[Any]) -> Self:
        return cls(*values)

    def _replace(self, /, **changes: Any) -> Self:
        changed = tuple.__new__(type(self), map(changes.pop, self._fields, self))
        if changes:
            raise TypeError(f"{type(self).__name__} has no field {', '.join(changes)}")
        return changed

    def _asdict(self) -> dict[str, Any]:
        return dict(zip(self._fields, self, strict=True))

    def __getnewargs__(self) -> tuple[Any, ...]:
        return tuple(self)

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in self._asdict().items())
        return f"{type(self).__name__}({fields})"


@cache
def _template(size: int) -> Any:
    return namedtuple("Template", [f"field{index}" for index in range(size)])


def _define(name: str, _bases: object, body: dict[str, Any]) -> type:
    made: Any = type(name, (_Methods,), {**body, "__slots__": ()})
    made._fields = fields = tuple(made.__annotations__)
    made.__match_args__ = fields  # type: ignore[misc]
    made._field_defaults = {field: body[field] for field in fields if field in body}
    template = _template(len(fields))
    for field, numbered in zip(fields, template._fields, strict=True):
        setattr(made, field, getattr(template, numbered))
    code = template.__new__.__code__.replace(co_varnames=("_cls", *fields), co_qualname=name)
    defaults = tuple(made._field_defaults.values())
    made.__new__ = staticmethod(FunctionType(code, template.__new__.__globals__, "__new__", defaults))
    return made  # type: ignore[no-any-return]


if TYPE_CHECKING:
    from typing import NamedTuple as NamedTuple
else:

    class _Defining(type):
        """Its classes are plain ones, since `isinstance` is slower for a class that has a metaclass."""

        def __new__(cls, *definition):
            return _define(*definition)

    NamedTuple = type.__new__(_Defining, "NamedTuple", (), {})
