"""The standard library. A module is imported when one of its classes is first used."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from importlib import import_module

from teachflow.values.model.class_hierarchy import ancestry
from teachflow.values.model.method_tables import Member, Table

# The classes that each module has tables for. `Name.` stands for the static members of Name.
_MODULES = {
    "functions": "Script.",
    "general": """Object NullObject Comparable Boolean Boolean. Closure
        Class EnumType RecordType Enum GroupKey""",
    "exceptions": "Throwable Throwable.",
    "loops": "Object",
    "strings": "String String.",
    "substrings": "String Character",
    "regexes": "String Pattern Pattern. Matcher Matcher.",
    "indentation": "String",
    "summaries": "Iterable",
    "ends": "Iterable",
    "reshaping": "Iterable",
    "lists": """Collection List
        List. ArrayList. LinkedList. HashSet. LinkedHashSet. TreeSet.""",
    "arrays": "Array Arrays.",
    "range_steps": "Range",
    "maps": "Map",
    "entries": "Entry HashMap. LinkedHashMap.",
    "numeric": """Number BigDecimal Double Float
        Integer. Long. Double. Float. BigDecimal. BigInteger. RoundingMode.""",
    "mathematics": "Math.",
    "units": "Number Duration MemoryUnit VersionNumber Duration. MemoryUnit. VersionNumber.",
    "path_names": "Path TaskPath File File. Path. Paths.",
    "file_system": "Path File Files.",
    "file_contents": "Path BufferedReader Writer",
    "json_text": "JsonSlurper JsonSlurper. JsonSlurperClassic. JsonOutput. JsonBuilder JsonBuilder.",
    "streams": """Path String Array InputStream
        String. FileInputStream. GZIPInputStream. InputStreamReader. BufferedReader.""",
    "remote_files": "XPath URL URL.",
    "json_generator": "Options Options. JsonGenerator",
    "yaml_text": "Yaml Yaml. YamlBuilder YamlBuilder. YamlSlurper YamlSlurper.",
    "templates": "TemplateEngine Template SimpleTemplateEngine. GStringTemplateEngine.",
    "dates": """Date LocalDate LocalDateTime OffsetDateTime Instant SimpleDateFormat DateTimeFormatter
        Date. LocalDate. LocalDateTime. OffsetDateTime. Instant. SimpleDateFormat. DateTimeFormatter.""",
    "randomness": "Random Random. UUID.",
    "system": """Runtime StringBuilder
        System. Thread. Runtime. Collections. FilesEx. Locale. StringBuilder. StringBuffer.""",
    "commands": "String Collection Process",
}
# Classes whose values borrow the tables of a class that is not above them.
_BORROWS = {"Array": "List", "Character": "String", "File": "Path"}

HOMES: dict[str, list[str]] = {}
for _module, _kinds in _MODULES.items():
    for _kind in _kinds.split():
        HOMES.setdefault(f"static {_kind[:-1]}" if _kind.endswith(".") else _kind, []).append(_module)


@cache
def tables_in(module: str, kind: str) -> list[Table]:
    contents = vars(import_module(f"{__name__}.{module}")).values()
    name = kind.removeprefix("static ")
    tables = (table for table in contents if isinstance(table, Table))
    found = (table.statics if name != kind and name in table.kinds else table for table in tables)
    return [table for table in found if kind in table.kinds]


@cache
def lineage(kind: str) -> tuple[str, ...]:
    """Whose tables serve this class, nearest first."""
    if kind.startswith("static "):
        is_exception = "Throwable" in ancestry(kind.removeprefix("static "))
        return ("static Throwable" if is_exception else kind, "Class", "Object")
    own = ancestry(kind)[:-1]
    return (*own, *ancestry(next((_BORROWS[name] for name in own if name in _BORROWS), "Object")))


def tables_for(kind: str) -> Iterator[Table]:
    for name in lineage(kind):
        for module in HOMES.get(name, ()):
            yield from tables_in(module, name)


def members_named(kind: str, name: str) -> list[Member]:
    return [member for table in tables_for(kind) for member in table.members.get(name, ())]
