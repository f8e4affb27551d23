"""Reads a schema file, and finds its parts."""

from __future__ import annotations

from typing import TypeAlias

from teachflow.diagnostics import ScriptError
from teachflow.plugins.nf_schema.session import invalid
from teachflow.values import FilePath, Value, call_method, construct

Schema: TypeAlias = dict[str, Value]

UNGROUPED = "Other parameters"


def read_schema(path: FilePath) -> Schema:
    try:
        schema = call_method(construct("JsonSlurper", []), "parse", [path])
    except ScriptError as error:
        raise invalid(f"Cannot read the schema {path}: {error.diagnostic.message}") from None
    if not isinstance(schema, dict):
        raise invalid(f"Cannot read the schema {path}: it is not a JSON object")
    return schema


def param_groups(schema: Schema) -> dict[str, dict[str, Schema]]:
    """The params under each group's title."""
    definitions = schema.get("$defs") or schema.get("defs") or {}
    groups = {group.get("title") or key: properties_of(group) for key, group in definitions.items()}
    return groups | ({UNGROUPED: ungrouped} if (ungrouped := properties_of(schema)) else {})


def properties_of(schema: Value) -> dict[str, Schema]:
    properties = schema.get("properties") if isinstance(schema, dict) else None
    return {name: each if isinstance(each, dict) else {} for name, each in (properties or {}).items()}


def holder_of(keyword: str, schema: Value) -> Schema:
    """The first part of a schema that has this keyword, as in a branch of `anyOf`. Empty if none has."""
    if isinstance(schema, dict) and keyword in schema:
        return schema
    parts = schema.values() if isinstance(schema, dict) else schema if isinstance(schema, list) else ()
    return next(filter(None, (holder_of(keyword, part) for part in parts)), {})
