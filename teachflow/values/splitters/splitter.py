"""What every splitter shares: its options, its limit, and how records become chunks."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import TypeAlias

from teachflow.support.named_tuples import NamedTuple
from teachflow.values.model.errors import illegal
from teachflow.values.model.events import SplitMethodCalled
from teachflow.values.model.objects import Value
from teachflow.values.model.runtime_context import ambient
from teachflow.values.ops.named_arguments import Option, check_options
from teachflow.values.splitters.chunk_files import ChunkPlace, write_chunks
from teachflow.values.splitters.reading import read_lines

Options: TypeAlias = dict[str, Value]

LIMIT = Option("limit", "Integer", "Read at most this many records from each file or text.")
READING = (
    LIMIT,
    Option("elem", "Integer", "Which element of a tuple to split. The default is its first file."),
    Option("each", "Closure", "Changes each piece before it is emitted."),
    Option("charset", "String", "The file's encoding, such as `'ISO-8859-1'`. The default is UTF-8."),
    Option("decompress", "Boolean", "Unpack gzip first. A name that ends in `.gz` needs no option."),
)
WRITING = (
    Option(
        "file",
        "Boolean | Path | String",
        "Emit files instead of text. A string names them, and a path to a folder says where they go.",
    ),
    Option("compress", "Boolean", "With `file`, gzip each piece."),
)


class SplitRequest(NamedTuple):
    """One file or text to split."""

    source: Value
    options: Options
    place: ChunkPlace

    def lines(self) -> Iterator[str]:
        return read_lines(self.source, self.options.get("charset"), self.options.get("decompress"))

    def limited(self, records: Iterator[Value]) -> Iterator[Value]:
        limit = self.options.get("limit", 0)
        return islice(records, limit) if limit > 0 else records

    def in_lists(self, records: Iterator[Value]) -> Iterator[Value]:
        records, size = self.limited(records), self.options.get("by", 0)
        return map(list, _batches(records, size)) if size > 1 else records

    def in_texts(self, records: Iterator[str], header: str = "") -> Iterator[Value]:
        records, size = self.limited(records), self.options.get("by") or 1
        if size == 1 and not self.options.get("file"):
            return records
        return self.saved(chain((header,), batch) for batch in _batches(records, size))

    def saved(self, chunks: Iterator[Iterable[str]]) -> Iterator[Value]:
        if self.options.get("file"):
            return write_chunks(chunks, self.source, self.options, self.place)
        return map("".join, chunks)


def _batches(records: Iterator[Value], size: int) -> Iterator[Iterator[Value]]:
    return (chain((first,), islice(records, size - 1)) for first in records)


class Splitter(NamedTuple):
    name: str
    options: Sequence[Option]
    pieces: Callable[[SplitRequest], Iterator[Value]]

    def __call__(self, source: Value, options: Options) -> Iterator[Value]:
        """Split a path or a string. A string is the content itself, never a file's name."""
        self.check(options)
        ambient().record(SplitMethodCalled(self.name, source, options))
        pieces = self.pieces(SplitRequest(source, options, ChunkPlace()))
        return map(options["each"].invoke, pieces) if "each" in options else pieces

    def check(self, options: Options) -> None:
        check_options(self.name, options, self.options)
        where = f"check operator `{self.name.removeprefix('split')}`"
        for first, second in (("file", "record"), ("by", "size")):
            if options.get(first) and options.get(second):
                raise illegal(f"Parameters `{first}` and `{second}` conflict -- {where}")
        if options.get("compress") and not options.get("file"):
            raise illegal(f"Parameter `compress` requires also the use of parameter `file: true` -- {where}")
        if options.get("by", 0) < 0:
            raise illegal(f"Parameter `by` must be greater than zero -- {where}")
        for character in (options.get("sep", ""), options.get("quote", "")):
            if len(character) > 1:
                raise illegal(f"Not a valid CSV character: {character}", "It must be a single character.")
