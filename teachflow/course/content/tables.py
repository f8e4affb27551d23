"""Reads a table of TOML or YAML strictly, so that a writer's slip is named and never ignored."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Collection
from pathlib import Path, PurePosixPath
from typing import Any, TypeVar

import yaml

from teachflow.diagnostics import AbortError, did_you_mean
from teachflow.support import text

_T = TypeVar("_T")

_FRONT_MATTER = re.compile(r"---\n(.*?)^---$", re.DOTALL | re.MULTILINE)
_TYPE_NAMES = {str: "text", bool: "true or false", int: "a whole number", list: "a list", dict: "a table"}


class LessonError(AbortError):
    """A fault in a lesson's source."""

    def __init__(self, where: object, problem: str, hint: str | None = None) -> None:
        super().__init__("bad-lesson", f"{where}: {problem}", None, hint)


class Table:
    def __init__(self, data: Any, where: str, keys: Collection[str] | None = None) -> None:
        """Without `keys`, any key is allowed."""
        if not isinstance(data, dict):
            raise LessonError(where, "this must be a table of keys and values")
        self.data: dict[str, Any] = data
        self.where = where
        if keys is not None:
            self.allow(keys)

    def allow(self, keys: Collection[str]) -> None:
        for key in self.data:
            if key not in keys:
                hint = did_you_mean(str(key), keys) or f"The keys here are: {', '.join(keys)}."
                raise LessonError(self.where, f"`{key}` has no meaning here", hint)

    def error(self, problem: str) -> LessonError:
        return LessonError(self.where, problem)

    def get(self, key: str, default: _T) -> _T:
        """The value, which must have the type of `default`."""
        value: _T = self.data.get(key, default)
        if type(value) is not type(default):
            raise self.error(f"`{key}` must be {_TYPE_NAMES[type(default)]}")
        return value

    def text(self, key: str) -> str:
        return self.get(key, "").strip("\n")

    def required(self, key: str) -> str:
        if not self.text(key).strip():
            raise self.error(f"`{key}` is missing")
        return self.text(key)

    def texts(self, key: str) -> tuple[str, ...]:
        """A list of texts. One text counts as a list of one."""
        value = self.data.get(key, [])
        values = value if isinstance(value, list) else [value]
        if not all(isinstance(each, str) for each in values):
            raise self.error(f"`{key}` must be text, or a list of texts")
        return tuple(each.strip("\n") for each in values)

    def table(self, key: str, keys: Collection[str] | None = None) -> Table:
        return Table(self.data.get(key, {}), f"{self.where}, {key}", keys)

    def tables(self, key: str, keys: Collection[str]) -> list[Table]:
        listed: list[Any] = self.get(key, [])
        return [Table(each, f"{self.where}, {key} {n}", keys) for n, each in enumerate(listed, 1)]

    def inner_path(self, path: str) -> str:
        parsed = PurePosixPath(path)
        if parsed.is_absolute() or ".." in parsed.parts or not parsed.parts:
            raise self.error(f"`{path}` must be a path inside the launch folder")
        return str(parsed)


def read_text(path: Path) -> str:
    try:
        return text.read_text(path)
    except OSError as error:
        raise LessonError(path, str(error.strerror)) from None


def read_toml(path: Path) -> Table:
    try:
        return Table(tomllib.loads(read_text(path)), str(path))
    except tomllib.TOMLDecodeError as error:
        raise LessonError(path, f"this is not valid TOML: {error}") from None


def front_matter(markdown: str, path: Path, keys: Collection[str]) -> Table:
    found = _FRONT_MATTER.match(markdown)
    try:
        return Table((found and yaml.safe_load(found[1])) or {}, str(path), keys)
    except yaml.YAMLError as error:
        raise LessonError(path, f"the front matter is not valid YAML: {error}") from None


def without_front_matter(markdown: str) -> str:
    found = _FRONT_MATTER.match(markdown)
    return markdown[found.end() :] if found else markdown


def checked_id(name: str, where: str) -> str:
    if not re.fullmatch(r"[\w-]+", name):
        raise LessonError(where, f"the ID `{name}` may hold only letters, digits, `_` and `-`")
    return name
