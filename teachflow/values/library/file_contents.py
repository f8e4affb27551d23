"""Reading and writing files."""

from __future__ import annotations

import codecs
import os
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice, repeat
from typing import TextIO

from teachflow.diagnostics import limits
from teachflow.support.reads import record_read
from teachflow.values.library.functions import sprintf
from teachflow.values.library.strings import each_line
from teachflow.values.model.containers import Array
from teachflow.values.model.errors import check_length, failure
from teachflow.values.model.events import ByteOrderMarkKept
from teachflow.values.model.kinds import is_instance
from teachflow.values.model.method_tables import Table, void
from teachflow.values.model.numbers import Long
from teachflow.values.model.objects import Builtin, Closure, Value
from teachflow.values.model.paths import FilePath, JavaFile
from teachflow.values.model.patterns import Pattern
from teachflow.values.model.runtime_context import ambient
from teachflow.values.ops.dispatch import get_property
from teachflow.values.ops.iteration import bounded, cancellable
from teachflow.values.ops.printing import joined, show

PATH = Table("Path")
READER = Table("BufferedReader")
WRITER = Table("Writer")


def encoding_of(charset: str) -> str:
    try:
        "".encode(codecs.lookup(charset).name)
    except (LookupError, ValueError):
        raise failure("bad-charset", "IOException", f"Unknown character set: {charset}") from None
    return charset


@contextmanager
def _reading(path: FilePath, charset: str) -> Iterator[TextIO]:
    # Groovy forgives a File its byte order mark and stray bytes, but not a Path.
    lenient = type(path) is JavaFile
    encoding = "utf-8-sig" if lenient and charset == "UTF-8" else encoding_of(charset)
    record_read(path)
    try:
        with open(
            path.fetched(), encoding=encoding, errors="replace" if lenient else "strict", newline=""
        ) as stream:
            yield stream
    except UnicodeDecodeError:
        hint = "Unpack it if it is compressed. Otherwise save it as UTF-8, or name its character set."
        raise failure("not-text", "IOException", f"{path} is not {charset} text", hint) from None


def _noticing_mark(path: FilePath, text: str) -> str:
    if text.startswith("\ufeff"):
        ambient().record(ByteOrderMarkKept(path))
    return text


@PATH.method("getText(charset?: String) -> String")
def read_text(path: FilePath, charset: str = "UTF-8") -> str:
    """All of the file, as one string."""
    with _reading(path, charset) as stream:
        text = joined("", iter(partial(stream.read, 2**20), ""))
    return _noticing_mark(path, text)


class Reader(Builtin):
    """`rest` gives the lines that are left, each with its end."""

    kind = "BufferedReader"

    def __init__(self, rest: Iterator[str]) -> None:
        self.rest = rest

    def __iter__(self) -> Iterator[str]:
        return map(str.rstrip, self.rest, repeat("\r\n"))


def lines_in(stream: TextIO) -> Iterator[str]:
    """With their ends."""
    longest = limits.STRING.value
    for line in cancellable(iter(partial(stream.readline, longest + 2), "")):
        if len(line) > longest:
            check_length(len(line.rstrip("\r\n")))
        yield line


def _lines(path: FilePath, charset: str = "UTF-8") -> Reader:
    def read() -> Iterator[str]:
        with _reading(path, charset) as stream:
            lines = lines_in(stream)
            for first in lines:
                yield _noticing_mark(path, first)
                yield from lines

    return Reader(read())


def text_of(source: Value, charset: str = "UTF-8") -> str:
    """All of a string, a file, a reader or an input stream."""
    if isinstance(source, FilePath):
        return read_text(source, charset)
    return source if isinstance(source, str) else str(get_property(source, "text"))


def _write(mode: str, path: FilePath, content: Value, charset: str = "UTF-8") -> None:
    if type(content) is Array and all(type(each) is int for each in content):
        data = bytes(each & 0xFF for each in content)
    elif is_instance(content, "InputStream"):
        data = content.file.read()
    else:
        text = text_of(content) if isinstance(content, Reader) else show(content)
        data = text.encode(encoding_of(charset), "replace")
    with open(path, mode) as stream:
        stream.write(data)


@PATH.method("leftShift(text) -> Path")
def _append(path: FilePath, content: Value) -> FilePath:
    """Add text to the end of the file: the `<<` operator."""
    _write("ab", path, content)
    return path


@PATH.method("splitEachLine(regex: Regex, action: Closure)")
def _split_each_line(path: FilePath, pattern: str | Pattern, action: Closure) -> Value:
    """Call the closure with the fields of each line."""
    from teachflow.values.library.regexes import split

    return each_line((list(split(line, pattern)) for line in _lines(path)), Closure(action.invoke, 1), 1)


add = PATH.add
add("readLines(charset?: String) -> List", "The file's lines.", lambda *args: bounded(_lines(*args)))
add(
    "eachLine(action: Closure)",
    "Call the closure with each line.",
    lambda p, action: each_line(_lines(p), action, 1),
)
add(
    "eachLine(charset: String, action: Closure)",
    "The same, in another character set.",
    lambda path, charset, action: each_line(_lines(path, charset), action, 1),
)
add(
    "head(n: Integer) -> String",
    "The first n lines.",
    lambda path, n: "\n".join(islice(_lines(path), max(n, 0))),
)
add(
    "tail(n: Integer) -> String",
    "The last n lines.",
    lambda path, n: "\n".join(deque(_lines(path), max(n, 0))),
)
for _signature in (
    "write(text: String, charset?: String)",
    "setText(text, charset?: String)",
    "setBytes(bytes: Array)",
):
    add(_signature, "Replace what the file holds.", partial(_write, "wb"))
add("append(text, charset?: String)", "Add text to the end of the file.", partial(_write, "ab"))


def _pieces(operator: str, path: FilePath, options: dict[str, Value] | None = None) -> Iterator[Value]:
    from teachflow.values.splitters import SPLITTERS

    return SPLITTERS[operator](path, dict(options or {}))


def _split(operator: str, *args: Value) -> list[Value]:
    return bounded(_pieces(operator, *args))


def _count(operator: str, *args: Value) -> Long:
    return Long(sum(1 for _ in cancellable(_pieces(operator, *args))))


for _format, _what in (
    ("Csv", "rows"),
    ("Text", "lines"),
    ("Fasta", "records"),
    ("Fastq", "reads"),
    ("Json", "items"),
):
    _operator = f"split{_format}"
    add(
        f"{_operator}(options?: Map) -> List",
        f"Its {_what}, as the operator gives them.",
        partial(_split, _operator),
    )
    if _format != "Csv":
        _name = "countLines" if _format == "Text" else f"count{_format}"
        add(f"{_name}(options?: Map) -> Integer", f"How many {_what} it has.", partial(_count, _operator))


@PATH.method("newReader(charset?: String) -> Reader")
def _new_reader(path: FilePath, charset: str = "UTF-8") -> Reader:
    """A reader of the file's lines."""
    os.stat(path.fetched())
    return _lines(path, charset)


add(
    "withReader(action: Closure) -> Object",
    "Call the closure with a reader.",
    lambda p, action: action(_new_reader(p)),
)
add(
    "withReader(charset: String, action: Closure) -> Object",
    "The same, in another character set.",
    lambda path, charset, action: action(_new_reader(path, charset)),
)

add = READER.add
add("readLine() -> String", "The next line, or null at the end.", lambda reader: next(iter(reader), None))
add("readLines() -> List", "The lines that are left.", bounded)
add("getText() -> String", "The text that is left.", lambda reader: joined("", reader.rest))
add(
    "eachLine(action: Closure)", "Call the closure with each line.", lambda reader, f: each_line(reader, f, 1)
)
add("close()", "Stop reading.", lambda reader: setattr(reader, "rest", iter(())))


class Writer(Builtin):
    """Each write reaches the file at once, so one that is never closed loses nothing."""

    def __init__(self, write: Value) -> None:
        self.write = write


@PATH.method("newWriter|newPrintWriter(append?: Boolean) -> Writer")
def _new_writer(path: FilePath, append: bool = False) -> Writer:
    """A writer to the file."""
    _write("ab" if append else "wb", path, "")
    return Writer(partial(_write, "ab", path))


@WRITER.method("leftShift|append(value) -> Writer")
def _put(writer: Writer, value: Value) -> Writer:
    """Write a value: the `<<` operator."""
    writer.write(show(value))
    return writer


PATH.add(
    "withWriter|withPrintWriter(action: Closure)",
    "Call the closure with a writer.",
    lambda p, f: f(_new_writer(p)),
)
PATH.add(
    "withWriterAppend(action: Closure)", "The same, adding to the end.", lambda p, f: f(_new_writer(p, True))
)
add = WRITER.add
add("write|print(value)", "Write a value.", void(_put))
add(
    "println|writeLine|newLine(value?)",
    "Write a line.",
    void(lambda writer, value="": _put(writer, show(value) + "\n")),
)
add(
    "printf(format: String, values...)",
    "Write a filled format.",
    lambda writer, *args: _put(writer, sprintf(*args)),
)
add("flush|close()", "Nothing is held back, so there is nothing to do.", lambda _: None)
