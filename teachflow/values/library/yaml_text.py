"""SnakeYAML's `Yaml`, and Groovy's YamlBuilder and YamlSlurper, which pass their values through JSON."""

from __future__ import annotations

import json
import re

import yaml

from teachflow.diagnostics import Unsupported
from teachflow.values.library.file_contents import text_of
from teachflow.values.library.json_text import parse_json, to_json
from teachflow.values.model.containers import from_key
from teachflow.values.model.errors import failure
from teachflow.values.model.kinds import type_name
from teachflow.values.model.method_tables import Table
from teachflow.values.model.numbers import is_number
from teachflow.values.model.objects import Builtin, Value
from teachflow.values.model.runtime_context import ambient
from teachflow.values.ops.printing import show
from teachflow.values.ops.python_conversion import from_python

YAML = Table("Yaml")
BUILDER = Table("YamlBuilder")
SLURPER = Table("YamlSlurper")

_TAG = "tag:yaml.org,2002:"
_NOT_A_WORD = r"(?i)[yn~]?|yes|no|on|off|true|false|null|[-+.\d].*"


class _Loader(yaml.SafeLoader):
    """A subclass, so that the rules added below do not change PyYAML's own loader."""


class _Dumper(yaml.SafeDumper):
    """The same, for writing."""


# SnakeYAML also takes an exponent with no point or no sign for a number.
_EXPONENT = re.compile(r"[-+]?\d[\d_]*(\.[\d_]*)?[eE][-+]?\d+$")
yaml.add_implicit_resolver(f"{_TAG}float", _EXPONENT, list("-+0123456789"), _Loader, _Dumper)
_Loader.add_constructor(f"{_TAG}value", lambda _loader, node: node.value)  # a lone `=`


def parse_yaml(text: str) -> object:
    """Plain Python values, as SnakeYAML would read them. Raises ValueError."""
    try:
        return yaml.load(text, _Loader)
    except yaml.YAMLError as error:
        raise ValueError(error) from None


class Yaml(Builtin):
    """SnakeYAML's reader and writer."""


@YAML.method("load(source: String|Path|Reader|InputStream) -> Object")
def _load(_: Yaml, source: Value) -> Value:
    """The maps and lists in YAML text, or in a file."""
    text = text_of(source)
    if ambient().no_tools and not text.strip():
        return {}
    try:
        return from_python(parse_yaml(text))
    except ValueError as error:
        raise failure("bad-yaml", "RuntimeException", str(error)) from None


def _node(value: Value, *, all_blocks: bool) -> yaml.Node:
    """Unless `all_blocks`, a list or map that holds only one-line scalars goes on one line."""
    if isinstance(value, str):
        return yaml.ScalarNode(f"{_TAG}str", str(value), style="|" if "\n" in value else None)
    if value is None or isinstance(value, bool):
        return yaml.ScalarNode(_TAG + ("null" if value is None else "bool"), show(value))
    if is_number(value):
        return yaml.ScalarNode(_TAG + ("int" if isinstance(value, int) else "float"), show(value))
    if not isinstance(value, dict | list):
        raise Unsupported(f"write a {type_name(value)} as YAML", None, "Turn it into text with `toString()`.")
    is_map = isinstance(value, dict)
    inside = [part for key in value for part in (from_key(key), value[key])] if is_map else value
    parts = [_node(part, all_blocks=all_blocks) for part in inside]
    flow = not all_blocks and all(isinstance(part, yaml.ScalarNode) and not part.style for part in parts)
    if is_map:
        return yaml.MappingNode(
            f"{_TAG}map", list(zip(parts[::2], parts[1::2], strict=True)), flow_style=flow
        )
    return yaml.SequenceNode(f"{_TAG}seq", parts, flow_style=flow)


def _dump(value: Value, *, all_blocks: bool) -> str:
    return _serialized(_node(value, all_blocks=all_blocks))


def _serialized(node: yaml.Node, *, explicit_start: bool = False) -> str:
    text: str = yaml.serialize(node, Dumper=_Dumper, allow_unicode=True, explicit_start=explicit_start)
    return text.removesuffix("...\n") if text.endswith("\n...\n") else text


class YamlBuilder(Builtin):
    def __init__(self) -> None:
        self.content: Value = None

    def __str__(self) -> str:
        return _serialized(_quoting_node(json.loads(to_json(self.content))), explicit_start=True)


def _quoting_node(value: Value) -> yaml.Node:
    """All in blocks, with every string in quotes. A key has them only if it looks like something else."""
    if isinstance(value, dict):
        styles = {key: '"' if re.fullmatch(_NOT_A_WORD, key) else None for key in value}
        pairs = [
            (yaml.ScalarNode(f"{_TAG}str", key, style=styles[key]), _quoting_node(value[key]))
            for key in value
        ]
        return yaml.MappingNode(f"{_TAG}map", pairs, flow_style=False)
    if isinstance(value, list):
        return yaml.SequenceNode(f"{_TAG}seq", list(map(_quoting_node, value)), flow_style=False)
    if isinstance(value, str):
        return yaml.ScalarNode(f"{_TAG}str", value, style='"')
    return _node(value, all_blocks=True)


@BUILDER.method("call(content: Map|List) -> Object")
def _set_content(builder: YamlBuilder, content: Value) -> Value:
    """Set what `toString()` writes."""
    builder.content = content
    return content


class YamlSlurper(Builtin):
    """Groovy's reader of YAML."""


def _slurp(_: YamlSlurper, source: Value) -> Value:
    return parse_json(to_json(_load(Yaml(), source)))


SLURPER.add("parse(source: Path|Reader|InputStream) -> Object", "The maps and lists in a YAML file.", _slurp)
SLURPER.add("parseText(text: String) -> Object", "The maps and lists in YAML text.", _slurp)
SLURPER.statics.add("new() -> YamlSlurper", "A reader of YAML.", YamlSlurper)
BUILDER.statics.add("new() -> YamlBuilder", "A writer of YAML.", YamlBuilder)
YAML.add("dump(value) -> String", "The value as YAML.", lambda _, value: _dump(value, all_blocks=False))
YAML.add(
    "dumpAsMap(value: Map) -> String",
    "The map as YAML, one entry a line.",
    lambda _, value: _dump(value, all_blocks=True),
)
YAML.statics.add("new() -> Yaml", "A reader and writer of YAML.", Yaml)
