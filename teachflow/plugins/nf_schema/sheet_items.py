"""Turns the entries of a valid sample sheet into items: the meta map, then the rest in schema order."""

from __future__ import annotations

from teachflow.plugins.nf_schema.schemas import Schema, holder_of, properties_of
from teachflow.values import FUNCTIONS, Value, deep_copy, show

PATH_FORMATS = ("file-path", "directory-path", "path", "file-path-pattern")
_EXTENSION_WITHIN = 7  # characters from the end


class ItemMaker:
    def __init__(self) -> None:
        self.unknown_fields: dict[str, list[str]] = {}  # each with the names that were expected in its place
        self._meta: dict[str, Value] = {}

    def item(self, entry: Value, schema: Schema) -> Value:
        self._meta = {}
        rest = self._convert(entry, schema, "", in_meta=False)
        if not self._meta:
            return rest
        return [self._meta, *rest] if isinstance(rest, list) else [self._meta, rest]

    def _convert(self, value: Value, schema: Schema, prefix: str, *, in_meta: bool) -> Value:
        if value is None:
            value = deep_copy(holder_of("default", schema).get("default", []))
        if isinstance(value, list):
            inner = holder_of("items", schema).get("items", {}) if value else {}
            return [
                self._convert(each, inner, f"{prefix}{place}.", in_meta=in_meta)
                for place, each in enumerate(value)
            ]
        if not isinstance(value, dict):
            return FUNCTIONS["file"](value) if _is_path(value, schema) else value
        properties, fields = properties_of(holder_of("properties", schema)), {}
        self.unknown_fields.update(
            {f"{prefix}{key}": [*properties] for key in value if key not in properties}
        )
        for name, field in properties.items():
            keys = [] if in_meta else field.get("meta") or []
            converted = self._convert(
                value.get(name), field, f"{prefix}{name}.", in_meta=in_meta or bool(keys)
            )
            self._meta.update(dict.fromkeys(map(show, keys if isinstance(keys, list) else [keys]), converted))
            if not keys:
                fields[name] = converted
        return fields if in_meta else list(fields.values())


def _is_path(value: Value, schema: Value) -> bool:
    if not (isinstance(value, str) and isinstance(schema, dict)):
        return False
    choices = [schema, *(each for keyword in ("anyOf", "oneOf", "allOf") for each in schema.get(keyword, ()))]
    verdicts = {
        (each.get("format") or schema.get("format")) in PATH_FORMATS
        for each in choices
        if isinstance(each, dict) and each.get("type") == "string"
    }
    if len(verdicts) == 2:  # it may be a path or plain text, so its looks decide
        return "/" in value or "." in value[-_EXTENSION_WITHIN:]
    return True in verdicts
