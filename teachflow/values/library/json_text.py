"""Groovy's JsonSlurper, JsonOutput and JsonBuilder."""

from __future__ import annotations

import json
import math
import re
from datetime import UTC

from teachflow.diagnostics import ScriptError, Unsupported
from teachflow.values.library.file_contents import text_of
from teachflow.values.model.classes import EnumValue
from teachflow.values.model.containers import GroupKey, from_key
from teachflow.values.model.datetimes import Date
from teachflow.values.model.errors import failure, illegal
from teachflow.values.model.kinds import type_name
from teachflow.values.model.method_tables import Table
from teachflow.values.model.numbers import is_number, narrowest, parse_decimal, parse_whole
from teachflow.values.model.objects import Builtin, Value
from teachflow.values.model.paths import FilePath
from teachflow.values.model.quantities import Duration, MemoryUnit
from teachflow.values.model.runtime_context import ambient
from teachflow.values.ops.iteration import as_list, is_collection
from teachflow.values.ops.printing import joined, show

SLURPER = Table("JsonSlurper")
SLURPER_CLASS = Table("JsonSlurper", "JsonSlurperClassic").statics
OUTPUT_CLASS = Table("JsonOutput").statics
BUILDER = Table("JsonBuilder")

_TOKEN = r'"(?:[^"\\]|\\.)*"|[{\[]\s*[}\]]|[^\s,:{}\[\]]+|\S'


class JsonSlurper(Builtin):
    """Reads JSON."""


class JsonBuilder(Builtin):
    def __init__(self, content: Value) -> None:
        self.content = content

    def __str__(self) -> str:
        return to_json(self.content)


def _invalid(reason: str) -> ScriptError:
    return failure("bad-json", "JsonException", f"Not valid JSON: {reason}")


def parse_json(text: str) -> Value:
    if ambient().no_tools and not text.strip():
        return {}
    if not text:
        raise illegal("Text must not be null or empty")
    try:
        return json.loads(
            text,
            parse_int=lambda digits: narrowest(parse_whole(digits)),
            parse_float=parse_decimal,
            parse_constant=parse_decimal,
            strict=False,
        )
    except json.JSONDecodeError as error:
        reason = "it starts with a byte order mark" if text[0] == "\ufeff" else error.msg
        raise _invalid(f"{reason} (line {error.lineno}, column {error.colno})") from None


@SLURPER.method("parse(source: Path|Reader|InputStream, charset?: String) -> Object")
def _parse_file(_: JsonSlurper, source: Value, charset: str = "UTF-8") -> Value:
    """The maps and lists in a JSON file."""
    return parse_json(text_of(source, charset))


@OUTPUT_CLASS.method("toJson(value) -> String")
def to_json(value: Value, only_ascii: bool = True) -> str:
    """The value as JSON, on one line."""
    if isinstance(value, float) and not math.isfinite(value):
        raise _invalid(f"Number {show(value)} can't be serialized as JSON")
    if value is None or type(value) is bool or is_number(value):
        return show(value)
    if isinstance(value, (str, EnumValue)):
        return json.dumps(show(value), ensure_ascii=only_ascii)
    if isinstance(value, Date):
        return value.when.astimezone(UTC).strftime('"%Y-%m-%dT%H:%M:%S+0000"')
    if isinstance(value, dict):
        pairs = (
            f"{to_json(show(from_key(key)), only_ascii)}:{to_json(item, only_ascii)}"
            for key, item in value.items()
        )
        return "{" + joined(",", pairs) + "}"
    if is_collection(value):
        return "[" + joined(",", (to_json(item, only_ascii) for item in as_list(value))) + "]"
    if properties := _bean_properties(value):
        return to_json(properties)
    hint = "Turn it into text first, with `toString()`."
    if isinstance(value, FilePath):
        raise failure("json-path", "StackOverflowError", f"JsonOutput cannot write the path {value}", hint)
    raise Unsupported(f"write a {type_name(value)} as JSON", None, hint)


def _bean_properties(value: Value) -> dict[str, Value]:
    """Groovy writes any other object as a map of its fields and getters."""
    if isinstance(value, GroupKey):
        return {"groupSize": value.size, "groupTarget": value.target}
    if isinstance(value, MemoryUnit):
        size = value.bytes
        return {"bytes": size, "giga": size >> 30, "kilo": size >> 10, "mega": size >> 20}
    if isinstance(value, Duration):
        seconds = value.millis // 1000
        return {
            "durationInMillis": value.millis,
            "days": seconds // 86400,
            "hours": seconds // 3600,
            "millis": value.millis,
            "minutes": seconds // 60,
            "seconds": seconds,
            "units": ["DAYS", "HOURS", "MINUTES", "SECONDS", "MILLIS"],
        }
    return {}


@OUTPUT_CLASS.method("prettyPrint(json: String) -> String")
def _pretty_print(text: str) -> str:
    """JSON text, indented."""
    parse_json(text)
    pieces, margin = [], "\n"
    for token in re.findall(_TOKEN, text):
        if token in ("}", "]"):
            margin = margin[:-4]
            token = margin + token
        elif token[0] in "{[" and len(token) > 1:
            token = f"{token[0]}{margin}    {margin}{token[-1]}"
        elif token in ("{", "[", ","):
            margin += "" if token == "," else "    "
            token += margin
        elif token[0] == '"':
            token = json.dumps(parse_json(token))
        pieces.append(": " if token == ":" else token)
    return joined("", pieces)


SLURPER.add(
    "parseText(json: String) -> Object", "The maps and lists in JSON text.", lambda _, text: parse_json(text)
)
BUILDER.add("toPrettyString() -> String", "The JSON, indented.", lambda builder: _pretty_print(str(builder)))
BUILDER.statics.add(
    "new(content?) -> JsonBuilder",
    "A writer of this value as JSON.",
    lambda content=None: JsonBuilder(content),
)
SLURPER_CLASS.add("new() -> JsonSlurper", "A reader of JSON.", JsonSlurper)
