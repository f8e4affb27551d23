"""Copies of items that hold their files' contents, so that runs in different folders can be compared."""

from __future__ import annotations

import gzip
import hashlib
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from teachflow.course.files import files_under
from teachflow.course.marking.printout import scrub
from teachflow.dataflow import Trace
from teachflow.support.wording import clip
from teachflow.values import (
    Bag,
    FilePath,
    GroupKey,
    MapEntry,
    Value,
    ValueSet,
    as_list,
    from_key,
    inspect,
    is_collection,
    is_number,
    show,
)

_LARGEST_READ = 8_000_000
_SPELT_LENGTH = 120


class File(FilePath):
    """Its text is its name alone, or for a published file its path from the launch folder."""

    __slots__ = ("contents", "is_link")

    def __init__(self, name: str, contents: str | None, is_link: bool = False) -> None:
        super().__init__(name)
        self.contents = contents  # None if there is no such file
        self.is_link = is_link


def snapshot(value: Value, trace: Trace) -> Value:
    """A Bag stands for any collection whose order is an accident."""
    if isinstance(value, str):
        return scrub(value, trace)
    if value is None or isinstance(value, bool) or is_number(value):
        return value
    if isinstance(value, FilePath):
        source = getattr(value, "source", value)
        return File(value.name, contents_of(trace.info.launch_dir / source.text, trace))
    if isinstance(value, GroupKey):
        return snapshot(value.target, trace)
    if isinstance(value, MapEntry):
        return {show(value.key): snapshot(value.value, trace)}
    if isinstance(value, dict):
        return {scrub(show(from_key(key)), trace): snapshot(item, trace) for key, item in value.items()}
    if is_collection(value):
        items = [snapshot(item, trace) for item in as_list(value)]
        return Bag(items) if isinstance(value, Bag | ValueSet) else items
    return show(value)


def files_in(value: Value) -> Iterator[File]:
    if isinstance(value, File):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from files_in(item)


def summary_line(value: Value) -> str:
    """A snapshot on one line, with the start of each file."""
    held = [
        "missing" if file.contents is None else inspect(clip(file.contents, _SPELT_LENGTH))
        for file in files_in(value)
    ]
    return inspect(value) + (f"  holding {', '.join(held)}" if held else "")


def contents_of(path: Path, trace: Trace) -> str | None:
    """A folder's contents are those of its files, under their names. A huge file's are its digest."""
    try:
        if path.is_dir() and not path.resolve().is_relative_to(trace.info.launch_dir):
            return ""  # it may be the whole disk
        if path.is_dir():
            return "\n".join(
                f"{name}:\n{contents_of(each, trace)}" for name, each in files_under(path).items()
            )
        if not path.is_file():
            return None
        if path.stat().st_size > _LARGEST_READ:
            with path.open("rb") as stream:
                return f"SHA-256 {hashlib.file_digest(stream, 'sha256').hexdigest()}"
        raw = path.read_bytes()
    except OSError:
        return None
    if path.suffix == ".gz":  # its header holds the time
        with suppress(OSError, EOFError, zlib.error), gzip.open(path) as unpacked:
            raw = unpacked.read(_LARGEST_READ)
    return scrub(raw.decode("utf-8", "backslashreplace"), trace)
