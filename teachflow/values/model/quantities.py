"""Nextflow's Duration, MemoryUnit and VersionNumber."""

from __future__ import annotations

import re
from itertools import zip_longest
from typing import ClassVar, Self

from teachflow.values.model.errors import failure, illegal
from teachflow.values.model.numbers import is_number, parse_double, round_half_up, to_long
from teachflow.values.model.objects import Builtin, Value
from teachflow.values.ops.printing import show

MILLIS_IN = {
    unit: millis
    for units, millis in (
        ("ms milli millis", 1),
        ("s sec second seconds", 1000),
        ("m min minute minutes", 60_000),
        ("h hour hours", 3_600_000),
        ("d day days", 86_400_000),
    )
    for unit in units.split()
}
BYTES_IN: dict[str, int] = {
    unit: 1024**n for n, unit in enumerate(("B", "KB", "MB", "GB", "TB", "PB", "EB", "ZB"))
}


class Quantity(Builtin):
    """A whole, non-negative amount of some unit."""

    __slots__ = ("amount",)
    noun: ClassVar[str]

    def __init__(self, amount: int) -> None:
        if amount < 0:
            message = f"{self.noun.title()} unit cannot be a negative number"
            values = f"Expression: (value >= 0). Values: value = {int(amount)}"
            raise failure("negative", "AssertionError", f"{message}. {values}")
        self.amount = int(amount)

    @classmethod
    def of(cls, value: Value) -> Self:
        """From a quantity, a number of base units, or text such as '2 GB'."""
        if isinstance(value, cls):
            return value
        if is_number(value):
            return cls(to_long(value))
        if isinstance(value, str):
            return cls(cls._parse(value))
        raise illegal(f"Not a valid {cls.noun} value: {show(value)}")

    @staticmethod
    def _parse(text: str) -> int:
        raise NotImplementedError

    def __bool__(self) -> bool:
        return self.amount != 0

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and other.amount == self.amount

    def __hash__(self) -> int:
        return hash(self.amount)


class Duration(Quantity):
    __slots__ = ()
    noun = "duration"

    @property
    def millis(self) -> int:
        return self.amount

    @staticmethod
    def _parse(text: str) -> int:
        if clock := re.fullmatch(r"(\d\d?):(\d\d?):(\d\d?)", text):
            return ((int(clock[1]) * 60 + int(clock[2])) * 60 + int(clock[3])) * 1000
        part = r"([0-9]+(?:\.[0-9]*)?)\s*([a-zA-Z]+)\s*"
        parts = re.findall(part, text) if re.fullmatch(f"(?:{part})+", text) else []
        if not parts or any(unit not in MILLIS_IN for _, unit in parts):
            raise illegal(f"Not a valid duration value: {text}", "Write it like '30s', '10m' or '1h 30m'.")
        return sum(round_half_up(float(digits) * MILLIS_IN[unit]) for digits, unit in parts)

    def __str__(self) -> str:
        if self.amount < 1000:
            return f"{self.amount}ms"
        if self.amount < 60_000:
            return f"{(self.amount + 50) // 100 / 10:g}s"
        minutes, seconds = divmod((self.amount + 500) // 1000, 60)
        hours, minutes = divmod(minutes, 60)
        counts = zip((*divmod(hours, 24), minutes, seconds), "dhms", strict=True)
        return " ".join(f"{count}{unit}" for count, unit in counts if count)


class MemoryUnit(Quantity):
    __slots__ = ()
    noun = "memory"

    @property
    def bytes(self) -> int:
        return self.amount

    @staticmethod
    def _parse(text: str) -> int:
        found = re.fullmatch(r"([0-9.]+)\s*(\S)?B?", text)
        if not found:
            raise illegal(f"Not a valid FileSize value: '{text}'", "Write it like '512 MB' or '2 GB'.")
        unit = (found[2] or "B").upper()
        size = BYTES_IN.get(unit) or BYTES_IN.get(f"{unit}B")
        if size is None:
            raise illegal(f"Not a valid file size unit: {text}")
        return round_half_up(parse_double(found[1]) * size)

    def __str__(self) -> str:
        for unit, size in reversed(BYTES_IN.items()):
            if self.amount >= size:
                return f"{f'{self.amount / size:.1f}'.removesuffix('.0')} {unit}"
        return "0"


class VersionNumber(Builtin):
    __slots__ = ("parts", "text")

    def __init__(self, text: str) -> None:
        self.text = text.strip(".-") or "0"
        self.parts = re.findall(r"[^.-]+", self.text)

    def compare(self, other: VersionNumber) -> int:
        pairs = zip_longest(self.parts, other.parts, fillvalue="0")
        return next(filter(None, (_compare_parts(*pair) for pair in pairs)), 0)

    def matches(self, conditions: str) -> bool:
        return all(self._meets(condition) for condition in conditions.split(",") if condition)

    def _meets(self, condition: str) -> bool:
        found = re.fullmatch(r"\s*([!<=>]+)?\s*([\w.-]+)(\+)?", condition)
        if not found or (found[1] and found[3]):
            raise illegal(f"Not a valid version check condition: {condition}")
        if found[3]:
            *fixed, least = VersionNumber(re.sub(r"\.$", ".0", found[2])).parts
            own = self.parts + ["0"] * len(fixed)
            return own[: len(fixed)] == fixed and _compare_parts(least, own[len(fixed)]) <= 0
        operator = found[1] or "="
        if operator not in ("=", "==", "<", "<=", ">", ">=", "!=", "<>"):
            raise illegal(f"Not a version check operator: {operator}")
        return "=><"[self.compare(VersionNumber(found[2]))] in operator.replace("!=", "<>")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, VersionNumber) and self.compare(other) == 0

    def __hash__(self) -> int:
        return hash(self.parts[0].lstrip("0"))

    def __str__(self) -> str:
        return self.text


def _compare_parts(left: str, right: str) -> int:
    if left.isdecimal() and right.isdecimal():
        width = max(len(left), len(right))
        left, right = left.zfill(width), right.zfill(width)
    return (left > right) - (left < right)
