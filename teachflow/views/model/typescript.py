"""Writes the view model's schema as TypeScript, so that one declaration checks both sides.

python -m teachflow.views.model.typescript > teachflow/frontend/views/schema.d.ts
"""

from __future__ import annotations

import json
from types import NoneType, UnionType
from typing import Any, Literal, NotRequired, Union, get_args, get_origin, get_type_hints, is_typeddict

from teachflow.views.model import schema

_ALIASES = {name: getattr(schema, name) for name in ("Path", "Role", "Tab", "Link")}
_PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null"}


def declarations() -> str:
    parts = ["// Made from teachflow/views/model/schema.py, which explains it. Do not edit.\n"]
    parts += [f"export type {name} = {_spelled_out(hint)};\n" for name, hint in _ALIASES.items()]
    for record in filter(is_typeddict, vars(schema).values()):
        fields = (
            f"  {name}{'?' * (get_origin(hint) is NotRequired)}: {_type(hint)};\n"
            for name, hint in get_type_hints(record, include_extras=True).items()
        )
        parts.append(f"export interface {record.__name__} {{\n{''.join(fields)}}}\n")
    return "\n".join(parts)


def _type(hint: Any) -> str:
    return next((name for name, alias in _ALIASES.items() if alias == hint), None) or _spelled_out(hint)


def _spelled_out(hint: Any) -> str:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Literal:
        return " | ".join(map(json.dumps, arguments))
    if origin in (Union, UnionType, NotRequired):
        return " | ".join(map(_type, arguments))
    if origin is None:
        return _PLAIN.get(hint) or str(hint.__name__)
    inside = ", ".join(map(_type, arguments))
    return {list: f"Array<{inside}>", dict: f"Record<{inside}>", tuple: f"[{inside}]"}[origin]


if __name__ == "__main__":
    print(declarations(), end="")
