"""Methods of Duration, MemoryUnit and VersionNumber, and the units of numbers, as in `2.GB`."""

from __future__ import annotations

from functools import partial

from teachflow.values.model.errors import illegal
from teachflow.values.model.method_tables import Table
from teachflow.values.model.numbers import BigInt, Long, round_half_up, to_double, to_long
from teachflow.values.model.objects import Value
from teachflow.values.model.quantities import (
    BYTES_IN,
    MILLIS_IN,
    Duration,
    MemoryUnit,
    Quantity,
    VersionNumber,
)
from teachflow.values.ops.arithmetic import divide_numbers, multiply_numbers

NUMBER = Table("Number")
QUANTITY = Table("Duration", "MemoryUnit")
DURATION = Table("Duration")
MEMORY = Table("MemoryUnit")
VERSION = Table("VersionNumber")


def _quantity(kind: type[Quantity], unit: int, number: Value) -> Quantity:
    return kind(round_half_up(to_double(number) * unit))


def _in_units(unit: int, quantity: Quantity) -> Long:
    return Long(quantity.amount // unit)


@QUANTITY.method("multiply(factor: Number) -> Object")
def _multiply(quantity: Quantity, factor: Value) -> Quantity:
    """The `*` operator."""
    return type(quantity)(to_long(multiply_numbers(BigInt(quantity.amount), factor)))


@QUANTITY.method("div(divisor: Number) -> Object")
def _divide(quantity: Quantity, divisor: Value) -> Quantity:
    """The `/` operator."""
    return _quantity(type(quantity), 1, divide_numbers(Long(quantity.amount), divisor))


@MEMORY.method("toUnit(unit: String) -> Integer")
def _to_unit(memory: MemoryUnit, unit: str) -> Long:
    """In B, KB, MB, GB, TB, PB, EB or ZB, rounded down."""
    if unit not in BYTES_IN:
        raise illegal(f"Not a valid memory unit: {unit}")
    return _in_units(BYTES_IN[unit], memory)


def _part(version: VersionNumber, index: int) -> str | None:
    return version.parts[index] if -len(version.parts) <= index < len(version.parts) else None


for _unit, _size in MILLIS_IN.items():
    for _spelling in (_unit, _unit.upper()):
        NUMBER.add(f"{_spelling}: Duration", "A length of time.", partial(_quantity, Duration, _size))
for _unit, _size in BYTES_IN.items():
    for _spelling in {_unit, _unit.lower(), _unit.title(), _unit.title().swapcase()}:
        NUMBER.add(f"{_spelling}: MemoryUnit", "An amount of memory.", partial(_quantity, MemoryUnit, _size))
NUMBER.add("toDuration() -> Duration", "This many milliseconds.", Duration.of)
NUMBER.add("toMemory() -> MemoryUnit", "This many bytes.", MemoryUnit.of)
NUMBER.add(
    "multiply(quantity: Duration|MemoryUnit) -> Object", "The `*` operator.", lambda n, q: _multiply(q, n)
)

for _unit in ("millis", "seconds", "minutes", "hours", "days"):
    _names = f"to{_unit.title()}|get{_unit.title()}"
    DURATION.add(f"{_names}() -> Integer", f"In {_unit}, rounded down.", partial(_in_units, MILLIS_IN[_unit]))
for _name, _unit in (("Bytes", "B"), ("Kilo", "KB"), ("Mega", "MB"), ("Giga", "GB")):
    MEMORY.add(
        f"to{_name}|get{_name}() -> Integer",
        f"In {_unit}, rounded down.",
        partial(_in_units, BYTES_IN[_unit]),
    )
for _table, _statics, _type in ((DURATION, DURATION.statics, Duration), (MEMORY, MEMORY.statics, MemoryUnit)):
    _table.add(
        f"plus(other: {_type.kind}) -> {_type.kind}", "The sum.", lambda a, b: type(a)(a.amount + b.amount)
    )
    _table.add(
        f"minus(other: {_type.kind}) -> {_type.kind}",
        "What is left.",
        lambda a, b: type(a)(a.amount - b.amount),
    )
    _statics.add(
        f"of|new(value: String|Number) -> {_type.kind}", "From text with a unit, or a number.", _type.of
    )
MEMORY.statics.add("ZERO: MemoryUnit", "No memory.", lambda: MemoryUnit(0))
DURATION.statics.add(
    "between(start: OffsetDateTime|Instant, end: OffsetDateTime|Instant) -> Duration",
    "The time from one moment to another.",
    lambda start, end: Duration(max(int((end.when - start.when).total_seconds() * 1000), 0)),
)

VERSION.add("getMajor() -> String", "The first part.", partial(_part, index=0))
VERSION.add("getMinor() -> String", "The second part.", partial(_part, index=1))
VERSION.add("getPatch() -> String", "The third part.", partial(_part, index=2))
VERSION.add("getAt(index: Integer) -> String", "One of its parts.", _part)
VERSION.add("size() -> Integer", "How many parts it has.", lambda version: len(version.parts))
VERSION.add(
    "matches(condition: String) -> Boolean", "Whether it meets one like '>=25.04'.", VersionNumber.matches
)
VERSION.statics.add("new(text: String) -> VersionNumber", "A version such as '1.2.3'.", VersionNumber)
