"""Bytes and input streams, as far as pipelines use them: to peek into a gzipped file, and for Base64."""

from __future__ import annotations

import base64
import binascii
import gzip
import io
import zlib
from array import array
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from teachflow.diagnostics import limits
from teachflow.support.reads import record_read
from teachflow.values.library.file_contents import Reader, encoding_of, lines_in
from teachflow.values.library.strings import each_line
from teachflow.values.model.containers import Array
from teachflow.values.model.errors import check_length, check_size, failure, illegal
from teachflow.values.model.method_tables import Table
from teachflow.values.model.objects import Builtin, Value
from teachflow.values.model.paths import FilePath
from teachflow.values.ops.dispatch import construct

PATH = Table("Path")
STRING = Table("String")
ARRAY = Table("Array")
STREAM = Table("InputStream")
FILE_STREAM_CLASS = Table("FileInputStream").statics
GZIP_CLASS = Table("GZIPInputStream").statics
DECODER_CLASS = Table("InputStreamReader").statics
BUFFERED_CLASS = Table("BufferedReader").statics


class InputStream(Builtin):
    def __init__(self, file: Any) -> None:
        self.file = file

    def __del__(self) -> None:
        self.file.close()  # scripts seldom do


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except (EOFError, ValueError, zlib.error) as fault:
        raise failure("io", "IOException", f"Cannot read the stream: {fault}") from None


@PATH.method("newInputStream() -> InputStream")
def open_stream(path: FilePath) -> InputStream:
    """A stream of the file's bytes."""
    record_read(path)
    return InputStream(open(path.fetched(), "rb"))


@PATH.method("withInputStream(action: Closure) -> Object")
def _with_stream(path: FilePath, action: Callable[[InputStream], Value]) -> Value:
    """Call the closure with a stream of the file's bytes."""
    stream = open_stream(path)
    with stream.file:
        return action(stream)


@GZIP_CLASS.method("new(stream: InputStream) -> InputStream")
def _unpacking(stream: InputStream) -> InputStream:
    """A stream of what gzipped bytes unpack to."""
    unpacked = gzip.GzipFile(fileobj=stream.file)
    vars(unpacked)["source"] = stream  # which would close if it were let go
    return InputStream(unpacked)


@STREAM.method("newReader(charset?: String) -> Reader")
def _reader(stream: InputStream, charset: str = "UTF-8") -> Reader:
    """A reader of the stream's lines."""
    text = io.TextIOWrapper(stream.file, encoding_of(charset), "replace", newline="")

    def lines(_kept_open: InputStream) -> Iterator[str]:
        with _reading():
            yield from lines_in(text)

    return Reader(lines(stream))


@STREAM.method("getText(charset?: String) -> String")
def _text(stream: InputStream, charset: str = "UTF-8") -> str:
    """All that is left, as one string."""
    with _reading(), stream.file:
        raw: bytes = stream.file.read(limits.STRING.value + 1)
    check_length(len(raw))
    return raw.decode(encoding_of(charset), "replace")


def _signed(raw: bytes) -> Array:
    check_size(len(raw))
    return Array(array("b", raw))


def _raw(signed: Array) -> bytes:
    try:
        return array("b", signed).tobytes()
    except (TypeError, OverflowError):
        raise illegal("This needs an array of bytes, such as `text.bytes`") from None


@PATH.method("getBytes|readBytes() -> List")
def _file_bytes(path: FilePath) -> Value:
    """All of the file, as an array of bytes."""
    return _with_stream(path, lambda stream: _signed(stream.file.read(limits.COLLECTION.value + 1)))


@STRING.method("decodeBase64() -> List")
def _decode_base64(text: str) -> Array:
    """The bytes that Base64 text stands for."""
    try:
        return _signed(base64.b64decode(f"{text}==".encode()))
    except binascii.Error:
        raise illegal("The text is not Base64") from None


STRING.add(
    "getBytes(charset?: String) -> List",
    "The text as an array of bytes.",
    lambda text, charset="UTF-8": _signed(text.encode(encoding_of(charset), "replace")),
)
STRING.add("toURL() -> URL", "As an http or https address.", lambda text: construct("URL", [text]))
STRING.statics.add(
    "new(bytes: Array, charset?: String) -> String",
    "The text in these bytes.",
    lambda signed, charset="UTF-8": _raw(signed).decode(encoding_of(charset), "replace"),
)
ARRAY.add("encodeBase64() -> String", "Bytes as Base64.", lambda a: base64.b64encode(_raw(a)).decode())
ARRAY.add("encodeHex() -> String", "Bytes as hexadecimal digits.", lambda signed: _raw(signed).hex())
STREAM.add("readLines() -> List", "The lines that are left.", lambda stream: list(_reader(stream)))
STREAM.add(
    "eachLine(action: Closure)", "Call the closure with each line.", lambda s, f: each_line(_reader(s), f, 1)
)
STREAM.add(
    "withReader(action: Closure) -> Object", "Call the closure with a reader.", lambda s, f: f(_reader(s))
)
STREAM.add("close()", "Stop reading.", lambda stream: stream.file.close())
FILE_STREAM_CLASS.add(
    "new(file: String|File) -> InputStream", "A file's bytes.", lambda name: open_stream(FilePath(str(name)))
)
DECODER_CLASS.add("new(stream: InputStream, charset?: String) -> Reader", "A reader of its lines.", _reader)
BUFFERED_CLASS.add("new(reader: Reader) -> Reader", "The same reader.", lambda reader: reader)
