"""Operators that cut each file or text into pieces."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

from teachflow.dataflow.call import Call
from teachflow.dataflow.definition import Example, operator
from teachflow.dataflow.structure import Channel
from teachflow.values import Closure, FilePath, Value, as_list, is_list, show
from teachflow.values.model.errors import illegal
from teachflow.values.ops.named_arguments import Option
from teachflow.values.splitters import SPLITTERS, Splitter
from teachflow.values.splitters.chunk_files import ChunkPlace
from teachflow.values.splitters.splitter import SplitRequest

_ELEMENTS = Option(
    "elem",
    "Integer | List",
    "Which element of a tuple to split, or a list of them. The default is its first file.",
)
_PAIRED = Option("pe", "Boolean", "Split the first two files of each tuple in step, as paired-end reads.")


def options_of(name: str) -> list[Option]:
    """An operator, unlike a file's method, can split several elements of a tuple side by side."""
    return [_ELEMENTS if option.name == "elem" else option for option in SPLITTERS[name].options]


@operator(
    "splitCsv",
    returns="queue",
    order="kept",
    options=options_of("splitCsv"),
    example=Example(
        ["channel.of('tree,height\\noak,30\\nelm,12')"],
        "splitCsv(header: true)",
        "[tree:oak, height:30]\n[tree:elm, height:12]",
    ),
)
def split_csv(call: Call) -> Channel:
    """Split CSV files or text into rows.

    A row is a list, or a map if there is a header. Every field is a string. Quotes mean nothing unless you
    give `quote: '"'`, and even then a field cannot span lines. A string is taken as the text itself, never
    as the name of a file.
    """
    return _splitting(call)


@operator(
    "splitText",
    "[each: Closure]",
    returns="queue",
    order="kept",
    options=options_of("splitText"),
    example=Example(["channel.of('oak\\nelm\\nash')"], "splitText { line -> line.trim() }", "oak\nelm\nash"),
)
def split_text(call: Call, each: Closure | None = None) -> Channel:
    """Split files or text into lines, or into chunks of lines.

    Each line keeps its newline. In a tuple, the piece takes the place of the file.
    """
    if each:
        call.options["each"] = each
    return _splitting(call)


@operator(
    "splitFasta",
    returns="queue",
    order="kept",
    options=options_of("splitFasta"),
    example=Example(
        ["channel.of('>one\\nACGT\\nAA\\n>two\\nGGC')"],
        "splitFasta(record: [id: true, seqString: true])",
        "[id:one, seqString:ACGTAA]\n[id:two, seqString:GGC]",
    ),
)
def split_fasta(call: Call) -> Channel:
    """Split FASTA files or text into sequences.

    A piece is text unless you ask for a `record` or a `file`. A `path` input needs `file: true`.
    """
    return _splitting(call)


@operator(
    "splitFastq",
    returns="queue",
    order="kept",
    options=[*options_of("splitFastq"), _PAIRED],
    example=Example(
        ["channel.of('@one\\nACGT\\n+\\nIIII\\n@two\\nGG\\n+\\nII')"],
        "splitFastq(record: [readHeader: true, readString: true])",
        "[readHeader:one, readString:ACGT]\n[readHeader:two, readString:GG]",
    ),
)
def split_fastq(call: Call) -> Channel:
    """Split FASTQ files or text into reads.

    For `pe: true` each tuple must hold its two files directly, as `fromFilePairs(..., flat: true)` gives.
    """
    return _splitting(call)


@operator(
    "splitJson",
    returns="queue",
    order="kept",
    options=options_of("splitJson"),
    example=Example(
        ["""channel.of('{"trees": [{"name": "oak"}, {"name": "elm"}]}')"""],
        "splitJson(path: 'trees')",
        "[name:oak]\n[name:elm]",
    ),
)
def split_json(call: Call) -> Channel:
    """Split a JSON array into its elements, or an object into `[key: ..., value: ...]` maps.

    A negative number, or one with an exponent, arrives as a string.
    """
    return _splitting(call)


def _splitting(call: Call) -> Channel:
    return call.expand(pieces_for(call, SPLITTERS[call.name]), "nothing was found in it to split off")


def pieces_for(call: Call, splitter: Splitter) -> Callable[[Value], Iterator[Value]]:
    """How this call splits one item."""
    options = {name: value for name, value in call.options.items() if name not in ("elem", "pe")}
    splitter.check(options)
    chosen = _chosen_elements(call)
    info = call.graph.trace.info

    def split(source: Value, mark: str = "") -> Iterator[Value]:
        return splitter.pieces(SplitRequest(source, options, ChunkPlace(info.work_dir, info.session, mark)))

    def pieces(value: Value) -> Iterator[Value]:
        if not is_list(value):
            if len(chosen) > 1:
                raise call.bad_item(f"Invalid splitter entry -- offending value={show(value)}", value)
            return split(value)
        elements = as_list(value)
        positions = [_position(call, elements, choice) for choice in chosen]
        columns = [split(elements[at], f"_{at}" if len(chosen) > 1 else "") for at in positions]
        return map(partial(_replaced, elements, positions), *columns)

    if "each" in options:
        return lambda value: map(options["each"].invoke, pieces(value))
    return pieces


def _chosen_elements(call: Call) -> list[int]:
    """Positions. As in Nextflow, -n is the n-th file, and 0 is the first file if there is one."""
    if call.options.get("pe"):
        if call.options.get("elem"):
            raise illegal("Parameter `pe` and `elem` conflicts")
        return [-1, -2]
    chosen = as_list(call.options.get("elem") or 0)
    if not all(type(choice) is int for choice in chosen):
        raise illegal(f"Parameter `elem` must hold positions, not {show(chosen)}")
    return chosen


def _position(call: Call, elements: list[Value], choice: int) -> int:
    files = [position for position, element in enumerate(elements) if isinstance(element, FilePath)]
    if 0 < choice < len(elements):
        return choice
    if choice == 0 and elements:
        return files[0] if files else 0
    if 0 < -choice <= len(files):
        return files[-choice - 1]
    hint = f"The item is {show(elements)}. Files inside a nested list do not count."
    raise call.bad_item(f"Cannot find splittable file (elem={choice})", elements, hint)


def _replaced(elements: list[Value], positions: list[int], *pieces: Value) -> list[Value]:
    result = list(elements)
    for position, piece in zip(positions, pieces, strict=True):
        result[position] = piece
    return result
