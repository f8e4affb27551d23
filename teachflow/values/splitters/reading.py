"""Reads a file or a string as lines, a block at a time."""

from __future__ import annotations

import io
from collections.abc import Iterator
from itertools import chain
from typing import IO

from teachflow.diagnostics import ScriptError, limits
from teachflow.support.reads import record_read
from teachflow.values.model.errors import FAULTS, check_length, failure, translated
from teachflow.values.model.kinds import java_name
from teachflow.values.model.objects import Value
from teachflow.values.model.paths import FilePath
from teachflow.values.model.runtime_context import ambient

_BLOCK = 1 << 16  # characters


def encoding_named(charset: str | None) -> str:
    try:
        "a".encode(charset or "utf-8")
    except (LookupError, ValueError):
        ambient().warn(f"Invalid charset object: {charset} -- using default: UTF-8")
        return "utf-8"
    return charset or "utf-8"


def read_lines(source: Value, charset: str | None, decompress: bool | None) -> Iterator[str]:
    """Lines without their ends, which may be LF, CRLF or CR. A leading byte-order mark is dropped."""
    if not isinstance(source, (str, FilePath)):
        message = f"Object of class '{java_name(source)}' does not support 'splitter' methods"
        hint = "Only a file or a string can be split."
        raise failure("not-splittable", "IllegalArgumentException", message, hint)
    return chain.from_iterable(_blocks(source, charset, decompress))


def _blocks(source: str | FilePath, charset: str | None, decompress: bool | None) -> Iterator[list[str]]:
    import zlib

    longest = limits.STRING.value
    try:
        with _opened(source, charset, decompress) as reader:
            block = reader.read(_BLOCK).removeprefix("\ufeff").removeprefix("\ufffe")
            while block:
                rest = reader.readline(longest + 1)
                check_length(len(rest))
                yield (block + rest).removesuffix("\n").split("\n")
                ambient().checkpoint()
                block = reader.read(_BLOCK)
    except (EOFError, zlib.error) as fault:
        raise failure("io", "IOException", f"{source} is a damaged gzip file: {fault}") from None
    except UnicodeDecodeError as fault:
        raise _undecodable(source, charset, fault) from None
    except FAULTS as fault:
        if isinstance(fault, OSError) and fault.filename is None:
            fault = OSError(fault.errno, fault.strerror or str(fault), str(source))
        raise translated(fault) from None


def _undecodable(source: str | FilePath, charset: str | None, fault: UnicodeDecodeError) -> ScriptError:
    hint = (
        f"{source} is not {charset or 'UTF-8'} text: it holds the byte 0x{fault.object[fault.start]:02X}. "
        "Save it as UTF-8, or name its encoding, as in `charset: 'windows-1252'` or `charset: 'UTF-16'`."
    )
    message = f"Input length = {fault.end - fault.start}"
    return failure("not-utf8", "IOException", message, hint)


def _opened(source: str | FilePath, charset: str | None, decompress: bool | None) -> IO[str]:
    if isinstance(source, str):
        return io.StringIO(source, newline=None)
    record_read(source)
    source = source.fetched()
    if source.name.endswith(".gz") if decompress is None else decompress:
        import gzip

        return gzip.open(source, "rt", encoding=encoding_named(charset))
    return open(source, encoding=encoding_named(charset))
