"""Operators that count what a splitter would emit."""

from __future__ import annotations

from teachflow.dataflow.call import Call
from teachflow.dataflow.definition import Example, operator
from teachflow.dataflow.operators.splitting import pieces_for
from teachflow.dataflow.structure import Channel
from teachflow.dataflow.trace import Item
from teachflow.values import Long, Value
from teachflow.values.splitters import SPLITTERS


@operator(
    "countLines",
    returns="value",
    order="none",
    options=SPLITTERS["splitText"].options,
    example=Example(["channel.of('oak\\nelm', 'ash')"], "countLines()", "3"),
)
def count_lines(call: Call) -> Channel:
    """Count the lines in all the files or texts. It takes the options of `splitText`."""
    return _counting(call, "splitText")


@operator(
    "countFasta",
    returns="value",
    order="none",
    options=SPLITTERS["splitFasta"].options,
    example=Example(["channel.of('>one\\nACGT\\n>two\\nGGC')"], "countFasta()", "2"),
)
def count_fasta(call: Call) -> Channel:
    """Count the sequences in all the FASTA files or texts. It takes the options of `splitFasta`."""
    return _counting(call, "splitFasta")


@operator(
    "countFastq",
    returns="value",
    order="none",
    options=SPLITTERS["splitFastq"].options,
    example=Example(["channel.of('@one\\nACGT\\n+\\nIIII')"], "countFastq()", "1"),
)
def count_fastq(call: Call) -> Channel:
    """Count the reads in all the FASTQ files or texts. It takes the options of `splitFastq`."""
    return _counting(call, "splitFastq")


@operator(
    "countJson",
    returns="value",
    order="none",
    options=SPLITTERS["splitJson"].options,
    example=Example(["channel.of('[4, 7, 9]')"], "countJson()", "3"),
)
def count_json(call: Call) -> Channel:
    """Count the entries in all the JSON files or texts. It takes the options of `splitJson`."""
    return _counting(call, "splitJson")


def _counting(call: Call, splitter: str) -> Channel:
    pieces = pieces_for(call, SPLITTERS[splitter])
    out = call.value()
    counts: dict[Item, int] = {}

    def on_item(value: Value, item: Item) -> None:
        counts[item] = sum(1 for _ in pieces(value))

    call.read(on_item, lambda: out.emit(Long(sum(counts.values())), tuple(counts)))
    return out.channel
