"""Groovy's values: truth, equality, numbers, printing, and closed method tables."""

from teachflow.values import globs
from teachflow.values.casts import cast
from teachflow.values.catalogue import FUNCTIONS, MemberHelp, all_members, member_names, members_of
from teachflow.values.classes import ClassValue, EnumType, EnumValue, RecordType
from teachflow.values.comparison import compare, equals, is_case, truthy
from teachflow.values.containers import (
    Array,
    Bag,
    GroupKey,
    MapEntry,
    Range,
    Record,
    StagedList,
    Tuple,
    ValueSet,
    entries,
    from_key,
    to_key,
)
from teachflow.values.dispatch import (
    call_method,
    construct,
    find_method,
    get_index,
    get_property,
    set_index,
    set_property,
)
from teachflow.values.errors import ScriptExit, Throwable, exception_value, thrown
from teachflow.values.iteration import as_list, is_collection, is_list, iterate
from teachflow.values.journal import Change, Journal, containers_in, deep_copy
from teachflow.values.kinds import CLASSES, find_class, is_instance, java_name, type_name
from teachflow.values.numbers import BigInt, Float32, Long, is_number, narrowest, number_literal
from teachflow.values.objects import Closure, Criteria, HostObject, Value
from teachflow.values.operators import BINARY, UNARY
from teachflow.values.ordering import hash_code, sort_order, sorted_values
from teachflow.values.paths import FilePath, StagedPath, as_path, escape_path
from teachflow.values.patterns import Matcher, Pattern, regex
from teachflow.values.printing import inspect, interpolate, script_text, show, to_string
from teachflow.values.python import from_python, to_python
from teachflow.values.quantities import Duration, MemoryUnit, VersionNumber
from teachflow.values.surroundings import Ambient, activate, ambient

__all__ = [
    "BINARY",
    "CLASSES",
    "FUNCTIONS",
    "UNARY",
    "Ambient",
    "Array",
    "Bag",
    "BigInt",
    "Change",
    "ClassValue",
    "Closure",
    "Criteria",
    "Duration",
    "EnumType",
    "EnumValue",
    "FilePath",
    "Float32",
    "GroupKey",
    "HostObject",
    "Journal",
    "Long",
    "MapEntry",
    "Matcher",
    "MemberHelp",
    "MemoryUnit",
    "Pattern",
    "Range",
    "Record",
    "RecordType",
    "ScriptExit",
    "StagedList",
    "StagedPath",
    "Throwable",
    "Tuple",
    "Value",
    "ValueSet",
    "VersionNumber",
    "activate",
    "all_members",
    "ambient",
    "as_list",
    "as_path",
    "call_method",
    "cast",
    "compare",
    "construct",
    "containers_in",
    "deep_copy",
    "entries",
    "equals",
    "escape_path",
    "exception_value",
    "find_class",
    "find_method",
    "from_key",
    "from_python",
    "get_index",
    "get_property",
    "globs",
    "hash_code",
    "inspect",
    "interpolate",
    "is_case",
    "is_collection",
    "is_instance",
    "is_list",
    "is_number",
    "iterate",
    "java_name",
    "member_names",
    "members_of",
    "narrowest",
    "number_literal",
    "regex",
    "script_text",
    "set_index",
    "set_property",
    "show",
    "sort_order",
    "sorted_values",
    "thrown",
    "to_key",
    "to_python",
    "to_string",
    "truthy",
    "type_name",
]
