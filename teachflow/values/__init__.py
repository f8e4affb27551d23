"""Groovy's values: truth, equality, numbers, printing, and closed method tables."""

from teachflow.values.java import globs
from teachflow.values.model.class_hierarchy import CLASSES, find_class
from teachflow.values.model.classes import EnumType, RecordType
from teachflow.values.model.containers import (
    Array,
    Bag,
    GroupKey,
    MapEntry,
    Range,
    Record,
    StagedList,
    Tuple,
    ValueSet,
    from_key,
    to_key,
)
from teachflow.values.model.errors import ScriptExit, Throwable, exception_value, thrown
from teachflow.values.model.journal import Journal, containers_in, deep_copy
from teachflow.values.model.kinds import is_instance, java_name, type_name
from teachflow.values.model.numbers import BigInt, Float32, Long, is_number, narrowest, number_literal
from teachflow.values.model.objects import Closure, Criteria, HostObject, Value
from teachflow.values.model.paths import FilePath, StagedPath, escape_path
from teachflow.values.model.patterns import Matcher, Pattern, regex
from teachflow.values.model.quantities import Duration, MemoryUnit, VersionNumber
from teachflow.values.model.runtime_context import RuntimeContext, activate, ambient
from teachflow.values.ops.casts import cast
from teachflow.values.ops.catalogue import FUNCTIONS, all_members, member_names
from teachflow.values.ops.comparison import compare, equals, is_case, truthy
from teachflow.values.ops.dispatch import (
    call_method,
    construct,
    find_index,
    find_method,
    find_property,
    get_index,
    get_property,
    set_index,
    set_property,
)
from teachflow.values.ops.files import as_path, as_readable_path, files_in, is_remote, with_files
from teachflow.values.ops.iteration import as_list, is_collection, is_list, iterate
from teachflow.values.ops.operators import BINARY, UNARY, find_operator
from teachflow.values.ops.ordering import hash_code, hash_set, sort_order
from teachflow.values.ops.printing import inspect, interpolate, script_text, show, to_string
from teachflow.values.ops.python_conversion import from_python, to_python
from teachflow.values.ops.ranges import make_range

__all__ = [
    "BINARY",
    "CLASSES",
    "FUNCTIONS",
    "UNARY",
    "Array",
    "Bag",
    "BigInt",
    "Closure",
    "Criteria",
    "Duration",
    "EnumType",
    "FilePath",
    "Float32",
    "GroupKey",
    "HostObject",
    "Journal",
    "Long",
    "MapEntry",
    "Matcher",
    "MemoryUnit",
    "Pattern",
    "Range",
    "Record",
    "RecordType",
    "RuntimeContext",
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
    "as_readable_path",
    "call_method",
    "cast",
    "compare",
    "construct",
    "containers_in",
    "deep_copy",
    "equals",
    "escape_path",
    "exception_value",
    "files_in",
    "find_class",
    "find_index",
    "find_method",
    "find_operator",
    "find_property",
    "from_key",
    "from_python",
    "get_index",
    "get_property",
    "globs",
    "hash_code",
    "hash_set",
    "inspect",
    "interpolate",
    "is_case",
    "is_collection",
    "is_instance",
    "is_list",
    "is_number",
    "is_remote",
    "iterate",
    "java_name",
    "make_range",
    "member_names",
    "narrowest",
    "number_literal",
    "regex",
    "script_text",
    "set_index",
    "set_property",
    "show",
    "sort_order",
    "thrown",
    "to_key",
    "to_python",
    "to_string",
    "truthy",
    "type_name",
    "with_files",
]
