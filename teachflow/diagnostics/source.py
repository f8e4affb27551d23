"""The text of a cell or file, and positions in it."""

from __future__ import annotations

import errno
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from teachflow.support.named_tuples import NamedTuple
from teachflow.support.reads import record_read
from teachflow.support.text import read_text

_WINDOW = 70
_MAX_LINES = 5
_LARGEST_FILE = 50_000_000  # anything larger is data that was named by mistake
_UNSAVED: ContextVar[Mapping[Path, str] | None] = ContextVar("unsaved", default=None)


class Source:
    """A cell or a file. `path` is None for a cell."""

    __slots__ = ("name", "path", "text")

    def __init__(self, name: str, text: str, path: Path | None = None) -> None:
        self.name = name
        self.text = text
        self.path = path

    @classmethod
    def read(cls, path: Path, name: str | None = None, *, strict: bool = False) -> Source:
        """Raises OSError. Unless `strict`, stray bytes become U+FFFD, as they do in Java."""
        if (unsaved := _UNSAVED.get()) and (text := unsaved.get(path.absolute())) is not None:
            return cls(name or str(path), text, path.absolute())
        record_read(path)  # even one that is missing
        if path.stat().st_size > _LARGEST_FILE:
            raise OSError(errno.EFBIG, "it is too large to be a script", str(path))
        return cls(name or str(path), read_text(path, strict=strict), path.absolute())

    @property
    def is_config(self) -> bool:
        return self.path is not None and self.path.name.endswith(".config")

    @property
    def whole(self) -> Span:
        return Span(self, 0, len(self.text))

    def __repr__(self) -> str:
        return f"Source({self.name!r})"


@contextmanager
def unsaved_files(texts: Mapping[Path, str]) -> Iterator[None]:
    """On this thread, `Source.read` gives these texts in place of what the files hold."""
    token = _UNSAVED.set(texts)
    try:
        yield
    finally:
        _UNSAVED.reset(token)


class Span(NamedTuple):
    source: Source
    start: int
    end: int  # exclusive

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    @property
    def line(self) -> int:
        return self.source.text.count("\n", 0, self.start) + 1

    @property
    def column(self) -> int:
        return self.start - self.source.text.rfind("\n", 0, self.start)

    def to(self, other: Span) -> Span:
        return Span(self.source, self.start, other.end)

    def __str__(self) -> str:
        return f"{self.source.name}:{self.line}:{self.column}"

    def excerpt(self) -> str:
        """The source lines with the span underlined, in Nextflow's layout."""
        first, start = self.line, self.column - 1
        count = min(self.text.rstrip("\n").count("\n") + 1, _MAX_LINES)
        head, *rest = self.source.text[self.start - start :].split("\n", count)[:count]
        end = min(start + self.end - self.start, len(head))
        shift = _window_start(len(head), start, end)
        carets = "^" * max(1, min(end, shift + _WINDOW) - start)
        rows = [
            f"{first:3} | {head[shift : shift + _WINDOW]}",
            f"    | {' ' * (start - shift)}{carets}",
            *(f"{first + n:3} | {line[:_WINDOW]}" for n, line in enumerate(rest, 1)),
        ]
        return "\n".join([*(f"│ {row}" for row in rows[:-1]), f"╰ {rows[-1]}"])


def _window_start(length: int, start: int, end: int) -> int:
    if length <= _WINDOW or start < _WINDOW - 10:
        return 0
    return min(start, length - _WINDOW) if end > length - 10 else start - 30
