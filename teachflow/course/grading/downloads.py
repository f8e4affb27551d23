"""Lists the files in the folders and zips that an instructor names. A zip is never unpacked to disk."""

from __future__ import annotations

import io
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from teachflow.course.progress import HAND_IN_SUFFIX
from teachflow.diagnostics import AbortError

_MB = 2**20
_LARGEST_FILE = 200 * _MB  # a notebook, or a zip inside a zip
_MOST_FROM_A_ZIP = 1000 * _MB  # read from one student's zip; a whole download may give ten times that
_MOST_FILES_IN_A_ZIP = 100_000
_DEEPEST_ZIP = 3
_WORTH_READING = re.compile(r"\.(ipynb|json)\b|\.zip$", re.IGNORECASE)
_OTHER_ARCHIVE = re.compile(r"\.(7z|rar|tar|tgz|tar\.\w+)$", re.IGNORECASE)
_NO_ONES_WORK = re.compile(r"(^|/)(\.[^./][^/]*|__MACOSX|work(?=/[0-9a-f]{2}/|/conda/))(/|$)")
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError)

NOT_WORK = "it is not a notebook, quiz answers or a zip"
HIDDEN = "it is hidden, or holds the folders of tasks"


class Found(NamedTuple):
    parts: tuple[str, ...]  # its path, from the name of the folder or zip that holds everything
    content: bytes = b""
    reason: str = ""  # why it was not read


class _Refused(Exception):
    """Its text is the reason."""


@dataclass
class _Allowance:
    """How many more bytes may be read from a zip, and from the zips inside it."""

    left: int
    outer: _Allowance | None = None

    @property
    def depth(self) -> int:
        return self.outer.depth + 1 if self.outer else 1

    def spend(self, size: int) -> None:
        if size > self.left:
            raise _Refused("its zip unpacks to more than the limit")
        if self.outer:
            self.outer.spend(size)
        self.left -= size


def files_in(named: Sequence[Path]) -> Iterator[Found]:
    for path in (path for path in named if not os.path.exists(path)):
        raise AbortError("no-such-file", f"There is no file or folder {path}")
    paths = [Path(os.path.abspath(path)) for path in named]
    paths = list(dict.fromkeys([*paths, *(file for path in paths for file in _answers_beside(path))]))
    is_whole = len(paths) == 1 and (paths[0].is_dir() or paths[0].suffix.lower() == ".zip")
    root = paths[0] if is_whole else Path(os.path.commonpath([path.parent for path in paths]))
    for path in paths:
        parts = tuple(map(_printable, (root.name, *path.relative_to(root).parts)))
        if path.is_dir():
            yield from _in_folder(path, parts)
        else:
            yield from _on_disk(path, parts)


def _answers_beside(notebook: Path) -> list[Path]:
    """A notebook that is named by itself brings the answers of its own name, or the only ones near it."""
    if notebook.suffix != ".ipynb":
        return []
    if (own := notebook.with_suffix(HAND_IN_SUFFIX)).is_file():
        return [own]
    folder = notebook.parents[1] if notebook.parent.name == notebook.stem else notebook.parent
    near = list(folder.glob(f"[!.]*{HAND_IN_SUFFIX}"))
    return near if len(near) == 1 else []


def _in_folder(folder: Path, parts: tuple[str, ...]) -> Iterator[Found]:
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        yield Found(parts, reason=f"it cannot be read: {error.strerror}")
        return
    for path in paths:
        inner = (*parts, _printable(path.name))
        if _NO_ONES_WORK.search(path.name) or (path.name == "work" and any(path.glob("[0-9a-f][0-9a-f]/"))):
            yield Found(inner, reason=HIDDEN)
        elif path.is_symlink() or not (path.is_dir() or path.is_file()):
            may_be_work = _WORTH_READING.search(path.name) or path.is_dir()
            yield Found(inner, reason="it is a link, and links are not followed" if may_be_work else NOT_WORK)
        elif path.is_dir():
            yield from _in_folder(path, inner)
        else:
            yield from _on_disk(path, inner)


def _on_disk(path: Path, parts: tuple[str, ...]) -> Iterator[Found]:
    return _in_file(parts, path.stat().st_size, lambda: path.open("rb"), None)


def _in_file(
    parts: tuple[str, ...], size: int, open_it: Callable[[], IO[bytes]], allowance: _Allowance | None
) -> Iterator[Found]:
    """`allowance` is that of the zip that holds it."""
    is_zip = parts[-1].lower().endswith(".zip")
    try:
        if _OTHER_ARCHIVE.search(parts[-1]):
            raise _Refused("only zip archives are opened, so unpack this one yourself")
        if not _WORTH_READING.search(parts[-1]):
            raise _Refused(NOT_WORK)
        if size > _LARGEST_FILE and (allowance or not is_zip):
            raise _Refused(f"it is larger than {_LARGEST_FILE // _MB} MB")
        if allowance:
            allowance.spend(size)
        with open_it() as stream:
            if is_zip:
                yield from _in_zip(io.BytesIO(stream.read(size)) if allowance else stream, parts, allowance)
            else:
                yield Found(parts, stream.read(size))
    except _Refused as refusal:
        yield Found(parts, reason=str(refusal))
    except _ZIP_FAULTS:
        yield Found(parts, reason="the zip is damaged")
    except OSError as error:
        yield Found(parts, reason=f"it cannot be read: {error.strerror}")


def _in_zip(stream: IO[bytes], parts: tuple[str, ...], outer: _Allowance | None) -> Iterator[Found]:
    allowance = _Allowance(_MOST_FROM_A_ZIP * (10 if len(parts) == 1 else 1), outer)
    if allowance.depth > _DEEPEST_ZIP:
        raise _Refused(f"it lies inside {_DEEPEST_ZIP} other zips")
    with zipfile.ZipFile(stream) as archive:
        members = [member for member in archive.infolist() if not member.is_dir()]
        if len(members) > _MOST_FILES_IN_A_ZIP:
            raise _Refused(f"it holds more than {_MOST_FILES_IN_A_ZIP:,} files")
        for member in members:
            name = _name_of(member)
            if hidden := _NO_ONES_WORK.search(name):
                yield Found((*parts, *name[: hidden.end(2)].split("/")), reason=HIDDEN)
            else:
                open_it = partial(_open_member, archive, member)
                yield from _in_file((*parts, *name.split("/")), member.file_size, open_it, allowance)


def _open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    if member.flag_bits & 1:
        raise _Refused("it needs a password")
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # others unpack without bound
        raise _Refused("it is compressed in an unusual way, so unpack its zip yourself")
    return archive.open(member)


def _name_of(member: zipfile.ZipInfo) -> str:
    name = member.filename
    with suppress(UnicodeError):
        if not member.flag_bits & 0x800:  # macOS and `zip` write UTF-8 without saying so
            name = name.encode("cp437").decode()
    return "/".join(part for part in re.split(r"[/\\]", name) if part not in ("", ".", "..")) or "(no name)"


def _printable(name: str) -> str:
    return os.fsencode(name).decode("utf-8", "backslashreplace")
