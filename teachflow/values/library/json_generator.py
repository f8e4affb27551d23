"""Groovy's JsonGenerator, which writes JSON with options, and converts what JsonOutput cannot write."""

from __future__ import annotations

from teachflow.values.library.json_text import to_json
from teachflow.values.model.classes import ClassValue
from teachflow.values.model.containers import from_key
from teachflow.values.model.kinds import is_instance
from teachflow.values.model.method_tables import Table
from teachflow.values.model.objects import Builtin, Closure, Value
from teachflow.values.ops.iteration import as_list, is_collection
from teachflow.values.ops.printing import show

OPTIONS = Table("Options")
GENERATOR = Table("JsonGenerator")


class Options(Builtin):
    def __init__(self) -> None:
        self.converters: dict[ClassValue, Closure] = {}
        self.excluded_names: set[str] = set()
        self.excluded_types: list[ClassValue] = []
        self.excludes_nulls = False
        self.escapes_unicode = True

    def prepared(self, value: Value, key: str | None = None) -> Value:
        """With each converter applied, and without what is excluded."""
        for kind, convert in self.converters.items():
            if is_instance(value, kind):
                value = convert(value, key) if convert.arity > 1 else convert(value)
                break
        if isinstance(value, dict):
            named = {show(from_key(name)): each for name, each in value.items() if self._keeps(each)}
            return {
                name: self.prepared(each, name)
                for name, each in named.items()
                if name not in self.excluded_names
            }
        if is_collection(value):
            return [self.prepared(each) for each in as_list(value) if self._keeps(each)]
        return value

    def _keeps(self, value: Value) -> bool:
        if value is None:
            return not self.excludes_nulls
        return not any(is_instance(value, kind) for kind in self.excluded_types)


class JsonGenerator(Builtin):
    def __init__(self, options: Options) -> None:
        self.options = options


@OPTIONS.method("addConverter(type: Class, convert: Closure) -> Options")
def _add_converter(options: Options, kind: ClassValue, convert: Closure) -> Options:
    """Write what the closure gives, in place of each value of this class."""
    options.converters[kind] = convert
    return options


@OPTIONS.method("excludeNulls() -> Options")
def _exclude_nulls(options: Options) -> Options:
    """Leave out null values."""
    options.excludes_nulls = True
    return options


@OPTIONS.method("excludeFieldsByName(names...: String) -> Options")
def _exclude_names(options: Options, *names: str) -> Options:
    """Leave out these keys."""
    options.excluded_names.update(names)
    return options


@OPTIONS.method("excludeFieldsByType(types...: Class) -> Options")
def _exclude_types(options: Options, *kinds: ClassValue) -> Options:
    """Leave out values of these classes."""
    options.excluded_types += kinds
    return options


@OPTIONS.method("disableUnicodeEscaping() -> Options")
def _keep_unicode(options: Options) -> Options:
    """Write `é` as it is."""
    options.escapes_unicode = False
    return options


@GENERATOR.method("toJson(value) -> String")
def _to_json(generator: JsonGenerator, value: Value) -> str:
    """The value as JSON, on one line."""
    return to_json(generator.options.prepared(value), generator.options.escapes_unicode)


OPTIONS.add("build() -> JsonGenerator", "A writer with these options.", JsonGenerator)
OPTIONS.statics.add("new() -> Options", "The options of a JsonGenerator.", Options)
