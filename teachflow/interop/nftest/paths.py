"""`path(...)` in a test: a file with nf-test's extra ways to read it."""

from __future__ import annotations

import gzip
import hashlib
import zlib
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import yaml

from teachflow.diagnostics import ScriptError
from teachflow.support.text import decode
from teachflow.values import (
    FilePath,
    HostObject,
    Value,
    call_method,
    construct,
    from_python,
    get_property,
    member_names,
)


def md5_of(path: Path) -> str:
    """As in nf-test, a `.gz` file counts by what it unpacks to."""
    try:
        with gzip.open(path) if path.name.endswith(".gz") else path.open("rb") as stream:
            return hashlib.file_digest(stream, lambda: hashlib.md5(usedforsecurity=False)).hexdigest()
    except (OSError, EOFError, zlib.error) as error:
        raise _unreadable(path, error) from None


def _unreadable(path: object, error: Exception) -> ScriptError:
    return ScriptError("io", f"Cannot read {path}: {error}", exception="IOException")


def _unzipped(path: Path) -> str:
    return decode(gzip.decompress(path.read_bytes()))


_READERS: dict[str, Callable[[Path], Value]] = {
    "md5": md5_of,
    "json": lambda path: call_method(construct("groovy.json.JsonSlurper", []), "parse", [FilePath(path)]),
    "yaml": lambda path: from_python(yaml.safe_load(path.read_bytes())),
    "textGzip": _unzipped,
    "linesGzip": lambda path: _unzipped(path).splitlines(),
}
_METHODS = {
    **{f"get{name[0].upper()}{name[1:]}": reader for name, reader in _READERS.items()},
    "readJSON": _READERS["json"],
    "readLinesGzip": _READERS["linesGzip"],
    "list": lambda path: [TestedPath(FilePath(child)) for child in sorted(path.iterdir())],
}


class TestedPath(HostObject):
    type_name = "Path"

    def __init__(self, path: FilePath) -> None:
        self._path = path

    def get(self, name: str) -> Value:
        return self._read(_READERS[name]) if name in _READERS else _wrapped(get_property(self._path, name))

    def call(self, name: str, args: Sequence[Value]) -> Value:
        if name in _METHODS and not args:
            return self._read(_METHODS[name])
        return _wrapped(call_method(self._path, name, args))

    def names(self) -> Iterable[str]:
        return [*_READERS, *_METHODS, *member_names(self._path)]

    def _read(self, reader: Callable[[Path], Value]) -> Value:
        try:
            return reader(Path(self._path))
        except (OSError, EOFError, zlib.error, yaml.YAMLError) as error:
            raise _unreadable(self._path, error) from None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, TestedPath) and self._path == other._path

    def __hash__(self) -> int:
        return hash(self._path)

    def __str__(self) -> str:
        return str(self._path)


def _wrapped(value: Value) -> Value:
    return TestedPath(value) if type(value) is FilePath else value
