"""The Java classes that a script can name, and what each inherits from."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from typing import Any

from teachflow.diagnostics import UnknownJavaName, did_you_mean
from teachflow.values.model.classes import ClassValue

# Each package's classes, written `Name<Parent,Parent`.
_PACKAGES = {
    "java.lang": """Object Comparable CharSequence Iterable Class Math System Thread Runtime Process
        String<CharSequence,Comparable StringBuilder<CharSequence StringBuffer<StringBuilder Character
        Boolean<Comparable Number<Comparable Integer<Number Long<Number Short<Number Byte<Number Double<Number
        Float<Number Enum<Comparable Throwable Exception<Throwable Error<Throwable AssertionError<Error
        StackOverflowError<Error OutOfMemoryError<Error RuntimeException<Exception
        InterruptedException<Exception
        IllegalArgumentException<RuntimeException IllegalStateException<RuntimeException
        NumberFormatException<IllegalArgumentException NullPointerException<RuntimeException
        ArithmeticException<RuntimeException ClassCastException<RuntimeException
        UnsupportedOperationException<RuntimeException IndexOutOfBoundsException<RuntimeException
        ArrayIndexOutOfBoundsException<IndexOutOfBoundsException
        StringIndexOutOfBoundsException<IndexOutOfBoundsException""",
    "java.math": "BigDecimal<Number BigInteger<Number RoundingMode",
    "java.util": """Collection<Iterable List<Collection ArrayList<List LinkedList<List Set<Collection
        HashSet<Set LinkedHashSet<HashSet TreeSet<Set Map HashMap<Map LinkedHashMap<HashMap
        Arrays Collections Random UUID Date<Comparable Locale NoSuchElementException<RuntimeException
        ConcurrentModificationException<RuntimeException IllegalFormatException<IllegalArgumentException""",
    "java.util.Map": "Entry",
    "java.util.regex": "Pattern Matcher PatternSyntaxException<IllegalArgumentException",
    "java.io": """File<Comparable Reader BufferedReader<Reader Writer PrintStream<Writer IOException<Exception
        FileNotFoundException<IOException InputStream FileInputStream<InputStream InputStreamReader<Reader""",
    "java.net": "URL MalformedURLException<IOException",
    "java.util.zip": "GZIPInputStream<InputStream",
    "java.nio.file": """Path<Comparable,Iterable Paths Files NoSuchFileException<IOException
        FileAlreadyExistsException<IOException ProviderMismatchException<RuntimeException
        InvalidPathException<IllegalArgumentException""",
    "java.text": "SimpleDateFormat ParseException<Exception",
    "java.time": """LocalDate<Comparable LocalDateTime<Comparable OffsetDateTime<Comparable Instant<Comparable
        DateTimeException<RuntimeException""",
    "java.time.format": "DateTimeFormatter DateTimeParseException<DateTimeException",
    "groovy.lang": """Closure GString<CharSequence Range<List IntRange<Range
        GroovyRuntimeException<RuntimeException
        MissingMethodException<GroovyRuntimeException MissingPropertyException<GroovyRuntimeException""",
    "groovy.json": """JsonSlurper JsonSlurperClassic<JsonSlurper JsonOutput JsonBuilder
        JsonGenerator JsonException<RuntimeException""",
    "groovy.json.JsonGenerator": "Options",
    "groovy.text": """Template TemplateEngine
        SimpleTemplateEngine<TemplateEngine GStringTemplateEngine<TemplateEngine""",
    "groovy.yaml": "YamlBuilder YamlSlurper",
    "org.yaml.snakeyaml": "Yaml",
    "org.codehaus.groovy": "GroovyException<Exception",
    "org.codehaus.groovy.runtime": "NullObject",
    "org.codehaus.groovy.runtime.typehandling": "GroovyCastException<ClassCastException",
    "nextflow.util": """Duration<Comparable MemoryUnit<Comparable VersionNumber<Comparable ArrayBag<Bag,List
        ArrayTuple<Tuple,ArrayList RecordMap<Record,LinkedHashMap BlankSeparatedList<List""",
    "nextflow.script.types": "Bag<Collection Tuple Record",
    "nextflow.extension": "GroupKey FilesEx",
    "nextflow.file.http": "XPath<Path",
    "nextflow.validation.exceptions": "SchemaValidationException<AbortOperationException",
    "nextflow.processor": "TaskPath<Path",
    "nextflow.exception": """WorkflowScriptErrorException<RuntimeException
        AbortOperationException<RuntimeException""",
}
_PRIMITIVES = {
    "int": "Integer",
    "long": "Long",
    "short": "Short",
    "byte": "Byte",
    "double": "Double",
    "float": "Float",
    "boolean": "Boolean",
    "char": "Character",
    "def": "Object",
}


def _read_packages() -> tuple[dict[str, ClassValue], dict[str, list[str]]]:
    classes, parents = {}, {}
    for package, listed in _PACKAGES.items():
        for entry in listed.split():
            name, _, above = entry.partition("<")
            classes[name] = classes[f"{package}.{name}"] = ClassValue(name, f"{package}.{name}")
            parents[name] = above.split(",") if above else []
    for name in ("Duration", "MemoryUnit", "VersionNumber"):  # each is an interface there too
        classes[f"nextflow.script.types.{name}"] = classes[name]
    return classes, parents


_CLASSES, _PARENTS = _read_packages()
CLASSES: Mapping[str, ClassValue] = _CLASSES


def find_class(name: str) -> ClassValue:
    found = CLASSES.get(_PRIMITIVES.get(name, name))
    if found is None:
        raise UnknownJavaName(f"provide the class `{name}`", None, did_you_mean(name, CLASSES))
    return found


@cache
def ancestry(kind: str) -> tuple[str, ...]:
    """A class and those above it, nearest first."""
    above = [name for parent in _PARENTS.get(kind, ()) for name in ancestry(parent)]
    return tuple(reversed(dict.fromkeys(reversed([kind, *above, "Object"]))))


def qualified_name(name: str) -> str:
    return CLASSES[name].qualified if name in CLASSES else name


def simple_name(declared: Any) -> str:
    """`List` from `java.util.List<String>?`, or from the class itself."""
    return _simple_name(declared) if isinstance(declared, str) else str(declared.name)


@cache
def _simple_name(declared: str) -> str:
    name = declared.partition("<")[0].rstrip("?").rpartition(".")[2]
    return _PRIMITIVES.get(name, name)
