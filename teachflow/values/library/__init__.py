"""The standard library. A module is imported when one of its classes is first used."""

from __future__ import annotations

from functools import cache
from importlib import import_module

from teachflow.values.tables import Table

# The classes that each module has tables for. `Name.` stands for the static members of Name.
_MODULES = {
    "functions": "Script.",
    "general": "Object NullObject Comparable Boolean Boolean. Closure Class EnumType RecordType Enum GroupKey",
    "exceptions": "Throwable Throwable.",
    "loops": "Object",
    "strings": "String String.",
    "substrings": "String",
    "regexes": "String Pattern Pattern. Matcher Matcher.",
    "summaries": "Iterable",
    "reshaping": "Iterable",
    "lists": "Collection List List. Range Array ArrayList. LinkedList. HashSet. LinkedHashSet. TreeSet.",
    "maps": "Map Entry HashMap. LinkedHashMap.",
    "numeric": """Number BigDecimal Double Float
        Integer. Long. Double. Float. BigDecimal. BigInteger. RoundingMode.""",
    "mathematics": "Math.",
    "units": "Number Duration MemoryUnit VersionNumber Duration. MemoryUnit. VersionNumber.",
    "path_names": "Path TaskPath File File. Path. Paths.",
    "file_system": "Path File Files.",
    "file_contents": "Path String BufferedReader Writer",
    "json_text": "JsonSlurper JsonSlurper. JsonSlurperClassic. JsonOutput.",
    "dates": """Date LocalDate LocalDateTime OffsetDateTime Instant SimpleDateFormat DateTimeFormatter
        Date. LocalDate. LocalDateTime. OffsetDateTime. Instant. SimpleDateFormat. DateTimeFormatter.""",
    "randomness": "Random Random. UUID.",
    "system": """Runtime StringBuilder
        System. Thread. Runtime. Collections. Locale. StringBuilder. StringBuffer.""",
    "commands": "String Collection Process",
}
HOMES: dict[str, list[str]] = {}
for _module, _kinds in _MODULES.items():
    for _kind in _kinds.split():
        HOMES.setdefault(f"static {_kind[:-1]}" if _kind.endswith(".") else _kind, []).append(_module)


@cache
def tables_in(module: str, kind: str) -> list[Table]:
    contents = vars(import_module(f"{__name__}.{module}")).values()
    return [table for table in contents if isinstance(table, Table) and kind in table.kinds]
