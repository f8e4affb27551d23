"""Types as values: a Java class, and the enums and records that a script declares."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from teachflow.values.model.objects import Builtin


class ClassValue(Builtin):
    """What `String` or `Math` evaluates to."""

    __slots__ = ("name", "qualified")
    kind = "Class"

    def __init__(self, name: str, qualified: str) -> None:
        self.name = name
        self.qualified = qualified

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ClassValue) and self.name == other.name

    def __hash__(self) -> int:
        return hash(self.name)

    def __str__(self) -> str:
        return f"class {self.qualified}"


class EnumType(Builtin):
    """`constants` maps each name to its EnumValue, in order."""

    __slots__ = ("constants", "name")

    def __init__(self, name: str, constants: Iterable[str]) -> None:
        self.name = name
        self.constants = {label: EnumValue(self, label, ordinal) for ordinal, label in enumerate(constants)}

    def __str__(self) -> str:
        return f"class {self.name}"


class EnumValue(Builtin):
    __slots__ = ("name", "ordinal", "type")
    kind = "Enum"

    def __init__(self, enum: EnumType, name: str, ordinal: int) -> None:
        self.type = enum
        self.name = name
        self.ordinal = ordinal

    @property
    def type_name(self) -> str:
        return self.type.name

    def __eq__(self, other: object) -> bool:
        # By name, since each run of a notebook's script declares the type afresh.
        return isinstance(other, EnumValue) and (self.type_name, self.name) == (other.type_name, other.name)

    def __hash__(self) -> int:
        return hash(self.name)

    def __str__(self) -> str:
        return self.name


class RecordType(Builtin):
    """`fields` maps each name to its declared type. A type whose text ends in `?` is optional."""

    __slots__ = ("fields", "name")

    def __init__(self, name: str, fields: Any) -> None:
        self.name = name
        self.fields: dict[str, Any] = dict(fields)

    def missing_from(self, record: dict[Any, Any]) -> list[str]:
        required = (name for name, declared in self.fields.items() if not str(declared).endswith("?"))
        return [name for name in required if record.get(name) is None]

    def __str__(self) -> str:
        return f"class {self.name}"
