"""Turns bytes into text. Text is UTF-8."""

from __future__ import annotations

import errno
from pathlib import Path

from teachflow.support.reads import record_read


def decode(raw: bytes) -> str:
    """For what a program wrote: a stray byte becomes U+FFFD, as it does in Java."""
    return raw.decode("utf-8", "replace")


def read_text(path: Path, *, strict: bool = True) -> str:
    """For what a person wrote. A byte-order mark is dropped, and every line ends in `\\n`.

    A file that is not UTF-8 is an OSError like any other that cannot be read: `strerror` gives the cause.
    Without `strict`, stray bytes are treated as in `decode`.
    """
    record_read(path)
    try:
        return path.read_text("utf-8-sig", "strict" if strict else "replace")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        cause = f"line {line} is not UTF-8 text, so save the file again with the UTF-8 encoding"
        raise OSError(errno.EILSEQ, cause, str(path)) from None
