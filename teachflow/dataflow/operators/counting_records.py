"""Operators that count what a splitter would emit."""

from __future__ import annotations

from teachflow.dataflow.call import Call
from teachflow.dataflow.definition import Example, Operator, operator
from teachflow.dataflow.operators.splitting import pieces_for
from teachflow.dataflow.structure import Channel
from teachflow.dataflow.trace import Item
from teachflow.values import Long, Value
from teachflow.values.splitters import SPLITTERS


def _counter(name: str, splitter: str, counted: str, items: str, output: str) -> Operator:
    def count(call: Call) -> Channel:
        pieces = pieces_for(call, SPLITTERS[splitter])
        out = call.value()
        counts: dict[Item, int] = {}

        def on_item(value: Value, item: Item) -> None:
            counts[item] = sum(1 for _ in pieces(value))

        call.read(on_item, lambda: out.emit(Long(sum(counts.values())), tuple(counts)))
        return out.channel

    count.__doc__ = f"Count the {counted} files or texts. It takes the options of `{splitter}`."
    example, options = Example([f"channel.of({items})"], f"{name}()", output), SPLITTERS[splitter].options
    return operator(name, returns="value", order="none", options=options, example=example)(count)


lines = _counter("countLines", "splitText", "lines in all the", r"'oak\nelm', 'ash'", "3")
fasta = _counter("countFasta", "splitFasta", "sequences in all the FASTA", r"'>one\nACGT\n>two\nGGC'", "2")
fastq = _counter("countFastq", "splitFastq", "reads in all the FASTQ", r"'@one\nACGT\n+\nIIII'", "1")
json = _counter("countJson", "splitJson", "entries in all the JSON", "'[4, 7, 9]'", "3")
