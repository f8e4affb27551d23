"""Paths as values: a thin wrapper of normalised text, as Java's Path is."""

from __future__ import annotations

import os
import re
from posixpath import normpath

from teachflow.values.model.errors import failure
from teachflow.values.model.objects import Builtin
from teachflow.values.model.runtime_context import ambient


class FilePath(Builtin):
    """Repeated and trailing slashes go, but `.` and `..` stay until `absolute()` is asked for."""

    __slots__ = ("text",)
    kind = "Path"

    def __init__(self, text: str | os.PathLike[str]) -> None:
        text = os.fspath(text)
        if "//" in text:
            text = re.sub("//+", "/", text)
        self.text: str = text[:-1] if len(text) > 1 and text[-1] == "/" else text

    @property
    def name(self) -> str:
        return self.text.rpartition("/")[2]

    @property
    def parent(self) -> FilePath | None:
        folder, slash, name = self.text.rpartition("/")
        return FilePath(folder or "/") if slash and name else None

    @property
    def parts(self) -> list[str]:
        return [part for part in self.text.split("/") if part] if self.text else [""]

    def resolve(self, other: str) -> FilePath:
        return FilePath(other if other.startswith("/") or not self.text else f"{self.text}/{other}")

    def absolute(self) -> FilePath:
        return FilePath(normpath(self.__fspath__()))

    @property
    def uri(self) -> str:
        """As `toUriString` gives it."""
        return self.text

    def exists(self) -> bool:
        return os.path.exists(self)

    def fetched(self) -> FilePath:
        """The file on this machine that holds its content, which for a remote one is a download."""
        return self

    def to_stage(self) -> FilePath:
        """The file on this machine that a task is given for it."""
        return FilePath(self.absolute())

    def __fspath__(self) -> str:
        if "\0" in self.text:
            raise failure("bad-path", "InvalidPathException", "Nul character not allowed in a path")
        return self.text if self.text.startswith("/") else os.path.join(ambient().launch_dir, self.text)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, FilePath) and type(other) is type(self) and other.text == self.text

    def __hash__(self) -> int:
        return hash(self.text)

    def __str__(self) -> str:
        return self.text


class JavaFile(FilePath):
    """What `new File(...)` makes."""

    __slots__ = ()
    kind = "File"


class StagedPath(FilePath):
    """A task's `path` input. It prints as its staged name, and reads go to its source."""

    __slots__ = ("source",)
    kind = "TaskPath"

    def __init__(self, source: FilePath, name: str | None = None) -> None:
        self.source: FilePath = source.source if isinstance(source, StagedPath) else source
        self.text = name or self.source.name

    @property
    def name(self) -> str:
        return self.text

    @property
    def parent(self) -> None:
        return None

    def __fspath__(self) -> str:
        return self.source.__fspath__()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, StagedPath) and (other.text, other.source) == (self.text, self.source)

    def __hash__(self) -> int:
        return hash(self.text)


def escape_path(text: str) -> str:
    """Put a backslash before what bash would misread, as Nextflow does for staged names."""
    return re.sub(r"""['" ()\\&|<>`:;]|(?<!\[)!|!(?!.*\])""", r"\\\g<0>", text)
