"""`value as Type`."""

from __future__ import annotations

from collections.abc import Callable

from teachflow.diagnostics import ScriptError
from teachflow.values.model import numbers
from teachflow.values.model.class_hierarchy import find_class, simple_name
from teachflow.values.model.classes import ClassValue, EnumType, EnumValue, RecordType
from teachflow.values.model.containers import Array, Bag, Record, Tuple, ValueSet
from teachflow.values.model.errors import failure, illegal
from teachflow.values.model.kinds import is_instance, java_name
from teachflow.values.model.numbers import (
    BLANKS,
    LONG_MAX,
    LONG_MIN,
    BigInt,
    Char,
    Long,
    is_number,
)
from teachflow.values.model.objects import Value
from teachflow.values.model.paths import FilePath, JavaFile
from teachflow.values.model.patterns import Matcher
from teachflow.values.model.quantities import Duration, MemoryUnit, VersionNumber
from teachflow.values.ops.files import as_readable_path
from teachflow.values.ops.iteration import as_list, is_collection
from teachflow.values.ops.ordering import hash_set, sorted_values
from teachflow.values.ops.printing import show, to_string

Conversion = Callable[[Value], Value]

FROM_NUMBER: dict[str, Conversion] = {
    "Integer": numbers.to_int,
    "Long": numbers.to_long,
    "Short": lambda number: (numbers.to_int(number) + 2**15) % 2**16 - 2**15,
    "Byte": lambda number: (numbers.to_int(number) + 2**7) % 2**8 - 2**7,
    "BigInteger": lambda number: BigInt(numbers.to_whole(number)),
    "BigDecimal": numbers.to_decimal,
    "Double": numbers.to_double,
    "Float": numbers.to_float32,
    "Character": lambda number: Char(chr(numbers.to_int(number) % 2**16)),
    "Duration": Duration.of,
    "MemoryUnit": MemoryUnit.of,
}
NUMBER_FROM_TEXT: dict[str, Conversion] = {
    "Integer": numbers.parse_int,
    "Long": lambda text: Long(numbers.parse_whole(text.strip(BLANKS), LONG_MIN, LONG_MAX)),
    "Short": lambda text: numbers.parse_whole(text.strip(BLANKS), -(2**15), 2**15 - 1),
    "BigInteger": lambda text: BigInt(numbers.parse_whole(text.strip(BLANKS))),
    "BigDecimal": lambda text: numbers.parse_decimal(text.strip(BLANKS)),
    "Double": numbers.parse_double,
    "Float": lambda text: numbers.to_float32(numbers.parse_double(text)),
}
_FROM_TEXT: dict[str, Conversion] = {
    **NUMBER_FROM_TEXT,
    "Number": NUMBER_FROM_TEXT["BigDecimal"],
    "Duration": Duration.of,
    "MemoryUnit": MemoryUnit.of,
    "VersionNumber": VersionNumber,
    "Path": as_readable_path,
    "File": JavaFile,
}
_FROM_ELEMENTS: dict[str, Conversion] = {
    **dict.fromkeys(("List", "ArrayList", "LinkedList", "Collection", "Iterable"), list),
    **dict.fromkeys(("Set", "LinkedHashSet"), ValueSet),
    "HashSet": lambda items: hash_set(items, max(len(items) * 4 // 3 + 1, 16)),
    "TreeSet": lambda items: ValueSet(items, sorted_values),
    "Bag": Bag,
    "Tuple": Tuple,
}


def cast(value: Value, declared: str | ClassValue | EnumType | RecordType) -> Value:
    if value is None:
        return False if declared == "boolean" else None
    if isinstance(declared, EnumType):
        return enum_constant(declared, show(value))
    if isinstance(declared, RecordType):
        return _as_record(value, declared)
    if type(value) is str and isinstance(declared, str) and declared in NUMBER_FROM_TEXT:
        return NUMBER_FROM_TEXT[declared](value)
    name = simple_name(declared)
    if is_instance(value, name):
        return value
    if name.endswith("[]") and (is_collection(value) or isinstance(value, str)):
        return Array(cast(item, name[:-2]) for item in as_list(value))
    if conversion := _conversion(value, name):
        return conversion(value)
    if name in _FROM_ELEMENTS and (is_collection(value) or isinstance(value, (str, Matcher))):
        return _FROM_ELEMENTS[name](as_list(value))
    raise cannot_cast(value, find_class(name.removesuffix("[]")).qualified)


def _conversion(value: Value, name: str) -> Conversion | None:
    if name in ("String", "GString", "CharSequence"):
        return to_string
    if name == "Boolean":
        return bool
    if is_number(value):
        return FROM_NUMBER.get(name)
    if type(value) is Char and name in FROM_NUMBER:
        return lambda character: FROM_NUMBER[name](ord(character))
    if isinstance(value, str) and name == "Character":
        return (lambda text: Char(text[0])) if value else None
    if isinstance(value, str):
        return _FROM_TEXT.get(name)
    if isinstance(value, FilePath):
        return {"Path": as_readable_path, "File": lambda path: JavaFile(path.text)}.get(name)
    return Record if isinstance(value, dict) and name == "Record" else None


def cannot_cast(value: Value, target: str, hint: str | None = None) -> ScriptError:
    message = f"Cannot cast object '{show(value)}' with class '{java_name(value)}' to class '{target}'"
    return failure("bad-cast", "GroovyCastException", message, hint)


def enum_constant(enum: EnumType, name: str) -> EnumValue:
    if name not in enum.constants:
        raise illegal(f"No enum constant {enum.name}.{name}", f"It has {', '.join(enum.constants)}.")
    return enum.constants[name]


def _as_record(value: Value, declared: RecordType) -> Record:
    if not isinstance(value, dict):
        raise cannot_cast(value, declared.name)
    if missing := declared.missing_from(value):
        raise cannot_cast(value, declared.name, f"It lacks the field `{missing[0]}`.")
    return Record(value)
