"""Checks data against a schema: JSON Schema 2020-12 by the jsonschema library, plus the plugin's keywords."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from decimal import Decimal
from functools import partial
from typing import TYPE_CHECKING

from jsonschema import Draft202012Validator, SchemaError, ValidationError, validators
from referencing import Registry
from referencing.exceptions import Unresolvable

from teachflow.diagnostics import ScriptError
from teachflow.plugins.nf_schema.problems import Problem, problem_of, sheet_lines
from teachflow.plugins.nf_schema.schemas import Schema, read_schema
from teachflow.plugins.nf_schema.session import Session, invalid
from teachflow.plugins.nf_schema.sheet_items import PATH_FORMATS
from teachflow.plugins.nf_schema.sheet_reading import read_sheet
from teachflow.values import (
    FUNCTIONS,
    Duration,
    FilePath,
    MemoryUnit,
    Value,
    as_list,
    from_key,
    globs,
    is_collection,
    regex,
    show,
)

if TYPE_CHECKING:
    from jsonschema.protocols import Validator

_DRAFT = "https://json-schema.org/draft/2020-12/schema"
_STANDARD = Draft202012Validator.VALIDATORS
_IN_CLOUD = re.compile(r"(?!file:|https?:)\w+://")  # such a path is taken on trust

Errors = Iterator[ValidationError]


def check(data: Value, path: FilePath, session: Session) -> list[Problem]:
    """What is wrong with `data`, by the schema in this file."""
    schema = _plain(read_schema(path))
    if (draft := schema.pop("$schema", None)) != _DRAFT:
        hint = f'Its `$schema` must be "{_DRAFT}". Schemas for draft 7 belong to the plugin nf-validation.'
        raise invalid(f"nf-schema cannot use {path}, whose `$schema` is {show(draft)}", hint)
    keywords = {**_KEYWORDS, "schema": partial(_nested_file, session)}
    if session.option("lenientMode"):
        keywords["type"] = _lenient_type
    kind = validators.extend(Draft202012Validator, keywords)  # type: ignore[no-untyped-call]
    # With a registry of its own, the library never downloads a `$ref`.
    validator = kind(schema, registry=Registry(), format_checker=Draft202012Validator.FORMAT_CHECKER)
    try:
        return list(dict.fromkeys(map(problem_of, validator.iter_errors(_plain(data)))))
    except Unresolvable as error:
        raise invalid(f"The schema {path} refers to `{error.ref}`, which is not in it") from None


def check_schema(path: FilePath) -> None:
    try:
        Draft202012Validator.check_schema(read_schema(path))
    except SchemaError as error:
        place = "/".join(map(str, error.absolute_path))
        raise invalid(f"The schema {path} is wrong at `{place}`: {error.message}") from None


def _plain(value: Value) -> Value:
    """As JSON would hold it. A key whose value is null counts as absent."""
    if value is None or isinstance(value, (int, float, str)):
        return value
    if isinstance(value, dict):
        return {show(from_key(key)): _plain(each) for key, each in value.items() if each is not None}
    if is_collection(value):
        return list(map(_plain, as_list(value)))
    if isinstance(value, Decimal):
        return float(value)
    if isinstance(value, (Duration, MemoryUnit)):
        return value.amount
    return value.uri if isinstance(value, FilePath) else show(value)


def _files(text: Value) -> list[FilePath] | None:
    """What a path or a glob names. None where that cannot be checked."""
    return as_list(FUNCTIONS["files"](text)) if isinstance(text, str) and not _IN_CLOUD.match(text) else None


def _format(validator: Validator, name: str, value: Value, schema: Schema) -> Errors:
    if name not in PATH_FORMATS:
        yield from _STANDARD["format"](validator, name, value, schema)
        return
    try:
        found = None if "://" in show(value) else _files(value)
    except ScriptError as error:
        yield ValidationError(f"it is not a path: {error.diagnostic.message}")
        return
    if found is None:
        return
    if name != "file-path-pattern" and globs.is_glob(value):
        yield ValidationError("it must be one path, not a glob")
    elif not found:
        yield ValidationError("no file matches it")
    elif name.startswith("file-") and any(map(os.path.isdir, found)):
        yield ValidationError("it must be a file, but is a folder")
    elif name == "directory-path" and os.path.isfile(found[0]):
        yield ValidationError("it must be a folder, but is a file")


def _exists(_validator: Validator, wanted: Value, value: Value, _schema: Schema) -> Errors:
    try:
        found = _files(value)
        if found is not None and any(each.exists() for each in found) != wanted:
            yield ValidationError("it does not exist" if wanted else "it must not exist yet")
    except ScriptError as error:
        if error.diagnostic.code != "offline":  # pipelines default to databases that a run may never use
            yield ValidationError(f"it cannot be looked for: {error.diagnostic.message}")


def _pattern(_validator: Validator, pattern: str, value: Value, _schema: Schema) -> Errors:
    if isinstance(value, str) and not regex(pattern).search(value):  # in Java's syntax
        yield ValidationError(f"it does not match the pattern {pattern}")


def _deprecated(_validator: Validator, deprecated: Value, _value: Value, _schema: Schema) -> Errors:
    if deprecated is True:
        yield ValidationError("it is deprecated")


def _unique_entries(_validator: Validator, names: Value, entries: Value, _schema: Schema) -> Errors:
    first: dict[str, int] = {}
    for place, entry in enumerate(entries if isinstance(entries, list) and isinstance(names, list) else ()):
        given = [name for name in names if isinstance(entry, dict) and name in entry]
        key = ", ".join(f"`{name}` ({show(entry[name])})" for name in given)
        if key and first.setdefault(key, place) != place:
            yield ValidationError(f"it has the same {key} as entry {first[key] + 1}", path=[place])


def _unique_items(_validator: Validator, unique: Value, entries: Value, _schema: Schema) -> Errors:
    """The library's own compares every pair of maps, and does not say which are alike."""
    first: dict[str, int] = {}
    for place, entry in enumerate(entries if unique and isinstance(entries, list) else ()):
        key = repr(sorted(entry.items()) if isinstance(entry, dict) else entry)
        if first.setdefault(key, place) != place:
            yield ValidationError(f"it is the same as entry {first[key] + 1}", path=[place])


def _required(_validator: Validator, names: Value, value: Value, _schema: Schema) -> Errors:
    for name in names if isinstance(value, dict) else ():
        if name not in value:
            yield ValidationError("it is required, but has no value", path=[name], instance=None)


def _lenient_type(validator: Validator, types: Value, value: Value, schema: Schema) -> Errors:
    if "string" not in types or isinstance(value, (list, dict)):
        yield from _STANDARD["type"](validator, types, value, schema)


def _can_be_read(path: FilePath) -> bool:
    try:
        return os.path.isfile(path.fetched())
    except ScriptError as error:
        if error.diagnostic.code not in ("no-such-file", "offline"):
            raise
        return False


def _nested_file(
    session: Session, _validator: Validator, name: Value, value: Value, _schema: Schema
) -> Errors:
    """The keyword `schema`, which checks the file that a value names."""
    found = _files(value) if isinstance(name, str) and value else None
    if found and _can_be_read(found[0]):
        path = session.schema_path(name)
        sheet = read_sheet(found[0], read_schema(path))
        if problems := check(sheet.content, path, session):
            lines = sheet_lines(problems, sheet, session.option("maxErrValSize"))
            yield ValidationError("\n    ".join(["the file does not fit its schema:", *lines]))


_KEYWORDS = {
    "deprecated": _deprecated,
    "exists": _exists,
    "format": _format,
    "pattern": _pattern,
    "required": _required,
    "uniqueEntries": _unique_entries,
    "uniqueItems": _unique_items,
}
