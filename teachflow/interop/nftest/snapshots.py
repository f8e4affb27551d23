"""`snapshot(...).match()`: compares values with those kept in the test file's `.snap` file."""

from __future__ import annotations

import difflib
import hashlib
import os
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

from teachflow.diagnostics import ScriptError
from teachflow.interop.nftest import NF_TEST_VERSION
from teachflow.interop.nftest.paths import TestedPath, md5_of
from teachflow.interpreter.workflow.outputs.formats import json_text
from teachflow.runtime.metadata import NEXTFLOW_VERSION, Facts
from teachflow.support.atomic import write_atomically
from teachflow.values import (
    FilePath,
    HostObject,
    Value,
    as_list,
    call_method,
    construct,
    from_key,
    is_collection,
    show,
)


class SnapshotFile:
    """With `update`, a snapshot that differs is replaced. With `frozen`, a missing one is not made."""

    def __init__(self, test_file: Path, *, update: bool = False, frozen: bool = False) -> None:
        self.path = Path(f"{test_file}.snap")
        self.written: list[str] = []
        self._update, self._frozen = update and not frozen, frozen
        self._matched: set[str] = set()

    def match(self, name: str, content: Value) -> None:
        if name in self._matched:
            raise ScriptError(
                "snapshot",
                f"A snapshot with id '{name}' already exists. Snapshot ids have to be unique,"
                " and a test can only have one unnamed snapshot.",
            )
        self._matched.add(name)
        kept = self._read()
        if name not in kept and self._frozen:
            raise ScriptError("snapshot", f"CI mode activated and snapshot with id '{name}' not found.")
        if name in kept:
            expected, found = json_text(kept[name].get("content")), json_text(content)
            if expected == found:
                return
            if not self._update:
                lines = difflib.unified_diff(
                    expected.splitlines(), found.splitlines(), "Reference", "Found", lineterm=""
                )
                hint = "If the change is meant, run again with `--update-snapshot`."
                if _lines(expected) == _lines(found):
                    hint = f"Only the order of items or keys differs, which counts in nf-test. {hint}"
                raise ScriptError("snapshot", "\n".join(["Different Snapshot:", *lines]), None, hint)
        meta = {"nf-test": f"{NF_TEST_VERSION} (teachflow)", "nextflow": f"{NEXTFLOW_VERSION} (teachflow)"}
        kept[name] = {"content": content, "timestamp": datetime.now().isoformat(), "meta": meta}
        self._write(kept)
        self.written.append(name)

    def _read(self) -> dict[str, Any]:
        if not self.path.exists():
            return {}
        kept = call_method(construct("JsonSlurper", []), "parse", [FilePath(self.path)])
        if not isinstance(kept, dict) or not all(isinstance(each, dict) for each in kept.values()):
            raise ScriptError("snapshot", f"{self.path} is not a file of snapshots.")
        return kept

    def _write(self, kept: dict[str, Any]) -> None:
        try:
            write_atomically(self.path, json_text(kept).encode())
        except OSError as error:
            raise ScriptError("io", f"Cannot write {self.path}: {error.strerror}") from None


class Snapshot(HostObject):
    type_name = "Snapshot"

    def __init__(self, file: SnapshotFile, test_name: str, values: Sequence[Value]) -> None:
        self._file, self._test_name = file, test_name
        is_null = len(values) == 1 and values[0] is None  # Groovy passes a lone null for the whole array
        self._content = None if is_null else _portable(list(values))

    def call(self, name: str, args: Sequence[Value]) -> Value:
        if name == "match" and len(args) <= 1:
            self._file.match(show(args[0]) if args else self._test_name, self._content)
            return True
        if name == "md5" and not args:
            self._content = hashlib.md5(json_text(self._content).encode(), usedforsecurity=False).hexdigest()
            return self
        raise self.unknown("method", name)

    def names(self) -> Iterable[str]:
        return ("match", "md5")


def _lines(text: str) -> Counter[str]:
    return Counter(line.removesuffix(",") for line in text.splitlines())


def _portable(value: Value) -> Value:
    """A file, or text that names one, becomes its name and checksum, since its folder changes every run."""
    if isinstance(value, Facts):
        if value.type_name == "function":
            hint = "Write `snapshot(function.result)`."
            raise ScriptError("snapshot", "nf-test cannot make a snapshot of `function` itself.", None, hint)
        value = {name: value.get(name) for name in value.facts}
    if isinstance(value, TestedPath | FilePath):
        if not os.path.exists(str(value)):
            raise ScriptError("snapshot", f"Path {value} not found.")
        return _fingerprint(Path(str(value)))
    if isinstance(value, str):
        return _fingerprint(Path(value)) if os.path.exists(value) else value
    if isinstance(value, dict):
        return {show(from_key(key)): _portable(item) for key, item in value.items()}
    return [_portable(item) for item in as_list(value)] if is_collection(value) else value


def _fingerprint(path: Path) -> Value:
    if path.is_dir():
        return [_fingerprint(child) for child in sorted(path.iterdir())]
    return f"{path.name}:md5,{md5_of(path)}"
