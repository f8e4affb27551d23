"""Nextflow's CSV reader. Unlike Python's, it has no quote character by default and no escapes."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice, starmap

from teachflow.diagnostics import ScriptError
from teachflow.values.model.containers import to_key
from teachflow.values.model.errors import failure
from teachflow.values.model.numbers import SPACES
from teachflow.values.model.objects import Value
from teachflow.values.model.runtime_context import ambient
from teachflow.values.ops.named_arguments import Option
from teachflow.values.splitters.splitter import READING, SplitRequest, Splitter


def _rows(request: SplitRequest) -> Iterator[Value]:
    options = request.options
    parse = field_parser(options.get("sep") or ",", options.get("quote", ""), options.get("strip", False))
    lines = islice(request.lines(), max(options.get("skip", 0), 0), None)
    header = options.get("header")
    if header is True:
        first = next(lines, "")
        header = _header(first, parse) if first or not ambient().no_tools else None
    rows = map(parse, filter(None, lines))
    return request.in_lists(_named(rows, list(map(to_key, header))) if header else rows)


def _header(line: str, parse: Callable[[str], list[Value]]) -> list[str]:
    if not line:
        raise _malformed("Missing 'header' in CSV file")
    names = parse(line)
    if not all(names):
        raise _malformed("Empty header columns are not allowed in CSV file")
    return names


def _named(rows: Iterator[list[Value]], names: list[Value]) -> Iterator[dict[Value, Value]]:
    """A missing field is null, and an extra one is dropped."""
    # A function written for this many columns takes half the time of `dict(zip(...))`.
    places = range(len(names))
    fields, entries = "".join(f"f{n}=None, " for n in places), "".join(f"k{n}: f{n}, " for n in places)
    return starmap(eval(f"lambda {fields}*_: {{{entries}}}", {f"k{n}": names[n] for n in places}), rows)


def field_parser(separator: str, quote: str, strip: bool) -> Callable[[str], list[Value]]:
    if quote:
        return partial(_quoted_fields, separator, quote, SPACES if strip else "")
    if strip:
        return lambda line: [field.strip(SPACES) for field in line.split(separator)]
    return lambda line: line.split(separator)


def _quoted_fields(separator: str, quote: str, blanks: str, line: str) -> list[Value]:
    fields = []
    start = 0
    while start <= len(line):
        if line.startswith(quote, start):
            end = line.find(quote, start + 1) + 1
            if not end:
                message = f"Missing double-quote termination in CSV value -- offending line: {line[start:]}"
                raise _malformed(message)
            if end < len(line) and line[end] != separator:
                raise _malformed(f"Invalid CSV value -- offending line: {line[start:]}")
            fields.append(line[start + 1 : end - 1].strip(blanks))
        else:
            end = line.find(separator, start)
            end = len(line) if end < 0 else end
            field = line[start:end].strip(blanks)
            fields.append(field[1:-1] if len(field) > 1 and field[0] == field[-1] == quote else field)
        start = end + 1
    return fields


def _malformed(message: str) -> ScriptError:
    return failure("bad-csv", "IllegalStateException", message)


CSV = Splitter(
    "splitCsv",
    (
        Option(
            "header",
            "Boolean | List",
            "Emit maps. `true` takes the column names from the first line; a list gives them.",
        ),
        Option("sep", "String", "The character between fields. The default is a comma."),
        Option("quote", "String", "The character that may enclose a field. By default there is none."),
        Option("skip", "Integer", "How many lines to pass over, before any header."),
        Option("strip", "Boolean", "Remove the blanks around each field."),
        Option("by", "Integer", "Emit lists of this many rows."),
        *READING,
    ),
    _rows,
)
