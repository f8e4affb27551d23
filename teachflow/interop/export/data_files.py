"""Matches the file names that code mentions with the files in the launch folder."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from teachflow.diagnostics import Source
from teachflow.interop.export.file_references import ROOT, UNKNOWN
from teachflow.values.java import globs

MAX_SCANNED_BYTES = 5_000_000  # of a file that is searched for the names of others

_SHEETS = frozenset({".csv", ".tsv", ".txt", ".json", ".yaml", ".yml", ".list", ".fofn"})


def matches(root: Path, name: str) -> list[Path]:
    if globs.is_glob(name):
        return [Path(path) for path in globs.find_files(name, root, type="any")]
    path = Path(os.path.normpath(root / globs.unescape(name)))
    return [path] if os.path.exists(path) else []


def candidate_names(root: Path, pattern: str, fillers: Iterable[str]) -> list[str]:
    """The existing files that `fillers` make of a name with an UNKNOWN part, or else a glob for it."""
    template = pattern if pattern.count(UNKNOWN) == 1 else UNKNOWN
    names = (template.replace(UNKNOWN, each).replace(ROOT, ".") for each in fillers)
    found = sorted(name for name in names if _is_likely(root, name))
    if not found and "/" in pattern.partition(UNKNOWN)[0].removeprefix("./"):
        return [re.sub(f"{UNKNOWN}+", "*", pattern)]
    return found


def fields_of(root: Path, files: Iterable[Path]) -> Iterator[str]:
    """The files' own names and each field of a sample sheet, also as seen from the sheet's folder."""
    for path in files:
        yield from (path.name, path.stem, path.name.partition(".")[0])
        if path.suffix in _SHEETS and (root / path).stat().st_size <= MAX_SCANNED_BYTES:
            for field in {
                each.strip() for each in re.split(r"[\r\n,;\t\"']|: |- ", Source.read(root / path).text)
            }:
                if field.strip("./") and UNKNOWN not in field:
                    yield from (field, f"{path.parent}/{field}") if "." in field else (field,)


def _is_likely(root: Path, name: str) -> bool:
    """A plain word that happens to name a folder does not count, nor does a glob that fits anything."""
    if globs.is_glob(name):
        return (
            re.fullmatch(r"[^/\s]\S*\.\S*\w\}?", name) is not None
            and ".." not in name
            and bool(matches(root, name))
        )
    is_path = "/" in name.removeprefix("./") and not name.startswith("/")
    return (os.path.exists if is_path else os.path.isfile)(os.path.normpath(root / name))
