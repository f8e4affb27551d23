"""Splits FASTA and FASTQ into sequences."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import zip_longest

from teachflow.diagnostics import Unsupported
from teachflow.values.model.errors import failure, illegal
from teachflow.values.model.numbers import is_number, to_whole
from teachflow.values.model.objects import Value
from teachflow.values.model.paths import FilePath
from teachflow.values.model.quantities import MemoryUnit
from teachflow.values.ops.named_arguments import Option
from teachflow.values.ops.printing import show
from teachflow.values.splitters.splitter import READING, WRITING, SplitRequest, Splitter

_BY = Option("by", "Integer", "How many sequences each piece holds. The default is 1.")
_FASTQ_FIELDS = ("readHeader", "readString", "qualityHeader", "qualityString")


def _fasta(request: SplitRequest) -> Iterator[Value]:
    texts, fields, size = (
        _fasta_texts(request.lines()),
        request.options.get("record"),
        request.options.get("size"),
    )
    if fields is True or fields == {}:
        return iter(())  # Nextflow finds no record when no field is named
    if size:
        letters = to_whole(size) if is_number(size) else MemoryUnit.of(size).bytes
        groups = _by_letters(request.limited(texts), letters)
        if fields:
            return ([_fasta_record(text, fields) for text in group] for group in groups)
        return request.saved(groups)
    return (
        request.in_lists(_fasta_record(text, fields) for text in texts) if fields else request.in_texts(texts)
    )


def _fasta_texts(lines: Iterator[str]) -> Iterator[str]:
    held: list[str] = []
    opened = False
    for line in lines:
        if line.startswith(">"):
            if opened:
                yield "\n".join(held) + "\n"
                held = []
            opened = True
        if not line.startswith(";"):
            held.append(line)
    if held:
        yield "\n".join(held) + "\n"


def _by_letters(texts: Iterator[str], wanted: int) -> Iterator[list[str]]:
    group: list[str] = []
    letters = 0
    for text in texts:
        group.append(text)
        letters += sum(len(line) for line in text.split("\n") if not line.startswith(">"))
        if letters >= wanted:
            yield group
            group, letters = [], 0
    if group:
        yield group


def _fasta_record(text: str, fields: dict[Value, Value]) -> dict[Value, Value]:
    for name in ("uuid", "hash"):
        if fields.get(name):
            raise Unsupported(f"give FASTA records a `{name}` field")
    lines = (line for line in map(str.strip, text.split("\n")) if line and line[0] != ";")
    header = next((line[1:] for line in lines if line[0] == ">" and line[1:]), None)
    body = list(lines)
    known: dict[str, Value] = {}
    if header:
        words = header.split(None, 1)
        known = {"id": header.partition(" ")[0], "desc": words[1] if words[1:] and header[0] != " " else None}
    known |= {"header": header, "text": text, "seqString": "".join(body)}
    if fields.get("sequence"):
        known["sequence"] = "".join(f"{line}\n" for line in _rewrapped(body, fields.get("width")))
    return {name: value for name, value in known.items() if fields.get(name)}


def _rewrapped(lines: list[str], width: Value) -> list[str]:
    if width is None:
        return lines
    if not show(width).isdecimal() or not int(show(width)):
        raise illegal(f"Invalid 'width' argument value: {show(width)} -- it must be a value greater than 0")
    letters, step = "".join(lines), int(show(width))
    return [letters[start : start + step] for start in range(0, len(letters), step)]


def _fastq(request: SplitRequest) -> Iterator[Value]:
    reads, fields = _reads(request), request.options.get("record", False)
    if fields is False:
        return request.in_texts("\n".join(read) + "\n" for read in reads)
    wanted = [name for name in _FASTQ_FIELDS if fields is True or not fields or name in fields]
    records = (dict(zip(_FASTQ_FIELDS, (a[1:], b, c[1:], d), strict=True)) for a, b, c, d in reads)
    return request.in_lists({name: record[name] for name in wanted} for record in records)


def _reads(request: SplitRequest) -> Iterator[tuple[str, ...]]:
    for number, read in enumerate(zip_longest(*[request.lines()] * 4, fillvalue="")):
        if not any(read):
            return
        if not (all(read) and read[0][0] == "@" and read[2][0] == "+"):
            where = f" for file: {request.source}" if isinstance(request.source, FilePath) else ""
            hint = (
                f"The read at line {4 * number + 1} is not four lines: `@name`, letters, `+` and qualities."
            )
            raise failure("bad-fastq", "IllegalStateException", f"Invalid FASTQ format{where}", hint)
        yield read


FASTA = Splitter(
    "splitFasta",
    (
        _BY,
        Option(
            "record",
            "Boolean | Map",
            "Emit maps with the chosen fields, as in `[id: true, seqString: true]`. The fields are `id`, "
            "`desc`, `header`, `text`, `seqString` and `sequence`, whose lines `width` can set.",
        ),
        Option("size", "String | MemoryUnit | Number", "End each piece once it holds this much, as `1.MB`."),
        *WRITING,
        *READING,
    ),
    _fasta,
)
FASTQ = Splitter(
    "splitFastq",
    (
        _BY,
        Option(
            "record",
            "Boolean | Map",
            "Emit maps of `readHeader`, `readString`, `qualityHeader` and `qualityString`, or those named.",
        ),
        *WRITING,
        *READING,
    ),
    _fastq,
)
