"""Copies of items that hold their files' contents, so that runs in different folders can be compared."""

from __future__ import annotations

import gzip
import hashlib
import zlib
from collections.abc import Mapping
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path

from teachflow.course.files import files_under
from teachflow.course.marking.printout import scrub
from teachflow.dataflow import Trace
from teachflow.diagnostics import AbortError
from teachflow.support.subprocesses import run_command
from teachflow.support.wording import clip
from teachflow.values import (
    Bag,
    FilePath,
    GroupKey,
    MapEntry,
    Record,
    Value,
    ValueSet,
    as_list,
    files_in,
    from_key,
    inspect,
    is_collection,
    is_number,
    show,
)

_LARGEST_READ = 8_000_000
_LONGEST_COMMAND = 30  # seconds
_START_SHOWN = 120


class File(FilePath):
    """Its text is its name alone, or for a published file its path from the launch folder."""

    __slots__ = ("contents", "is_link")
    kind = "Path"

    def __init__(self, name: str, contents: str | None, is_link: bool = False) -> None:
        super().__init__(name)
        self.contents = contents  # None if there is no such file
        self.is_link = is_link


class Snapshots:
    """Takes them from one run. `read_with` has the command that prints a file, by a pattern of its name."""

    def __init__(self, trace: Trace, read_with: Mapping[str, str]) -> None:
        self._trace, self._read_with = trace, read_with

    def of(self, value: Value) -> Value:
        """A Bag stands for any collection whose order is an accident."""
        if isinstance(value, str):
            return scrub(value, self._trace)
        if value is None or isinstance(value, bool) or is_number(value):
            return value
        if isinstance(value, FilePath):
            source = getattr(value, "source", value)
            return File(value.name, self.contents(self._trace.info.launch_dir / source.text))
        if isinstance(value, GroupKey):
            return self.of(value.target)
        if isinstance(value, MapEntry):
            return {show(value.key): self.of(value.value)}
        if isinstance(value, dict):
            entries = {self.of(show(from_key(key))): self.of(item) for key, item in value.items()}
            return Record(entries) if isinstance(value, Record) else entries
        if is_collection(value):
            items = list(map(self.of, as_list(value)))
            return Bag(items) if isinstance(value, Bag | ValueSet) else items
        return show(value)

    def contents(self, path: Path) -> str | None:
        """A folder's are those of its files, under their names. A huge file's are its digest."""
        try:
            if path.is_dir() and not path.resolve().is_relative_to(self._trace.info.launch_dir):
                return ""  # it may be the whole disk
            if path.is_dir():
                return "\n".join(
                    f"{name}:\n{self.contents(each)}" for name, each in files_under(path).items()
                )
            if not path.is_file():
                return None
            command = next(
                (each for glob, each in self._read_with.items() if fnmatchcase(path.name, glob)), ""
            )
            raw = _printed_by(command, path) if command else _bytes_of(path)
        except OSError:
            return None
        return scrub(raw.decode("utf-8", "backslashreplace"), self._trace)


def held_files(snapshot: Value) -> list[File]:
    return [file for file in files_in(snapshot) if isinstance(file, File)]


def summary_line(value: Value) -> str:
    """A snapshot on one line, with the start of each file."""
    held = [
        "missing" if file.contents is None else inspect(clip(file.contents, _START_SHOWN))
        for file in held_files(value)
    ]
    return inspect(value) + (f"  holding {', '.join(held)}" if held else "")


def _bytes_of(path: Path) -> bytes:
    if path.stat().st_size > _LARGEST_READ:
        with path.open("rb") as stream:
            return f"SHA-256 {hashlib.file_digest(stream, 'sha256').hexdigest()}".encode()
    if path.suffix == ".gz":  # its header holds the time
        with suppress(OSError, EOFError, zlib.error), gzip.open(path) as unpacked:
            return unpacked.read(_LARGEST_READ)
    return path.read_bytes()


def _printed_by(command: str, path: Path) -> bytes:
    words = ["bash", "-o", "pipefail", "-c", command, "read_with", str(path)]
    done = run_command(words, path.parent, seconds=_LONGEST_COMMAND, most_bytes=_LARGEST_READ + 1)
    if done.status == 0 and len(done.output) <= _LARGEST_READ:
        return done.output
    why = {0: "it prints too much", None: "it takes too long"}.get(done.status, done.last_error)
    raise AbortError("unreadable-result", f"`{command}` cannot read {path.name}: {why}")
