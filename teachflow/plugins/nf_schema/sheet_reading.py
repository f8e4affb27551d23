"""Reads a sample sheet in CSV, TSV, JSON or YAML, as the plugin does before it checks one."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal

from teachflow.diagnostics import ScriptError
from teachflow.plugins.nf_schema.schemas import Schema, properties_of
from teachflow.plugins.nf_schema.session import invalid
from teachflow.support.named_tuples import NamedTuple
from teachflow.support.wording import listed, plural
from teachflow.values import FilePath, Value, call_method, construct, narrowest, show
from teachflow.values.splitters.csv_rows import field_parser
from teachflow.values.splitters.reading import read_lines

_SEPARATORS = {"csv": ",", "tsv": "\t"}
_READERS = {"json": ("JsonSlurper", "parse"), "yaml": ("Yaml", "load"), "yml": ("Yaml", "load")}
_WHOLE = re.compile(r"0|-?[1-9][0-9]{0,999}")
_DECIMAL = re.compile(r"(-?[0-9]+\.[0-9]*|-\.[0-9]+)([eE][-+]?[0-9]{1,9})?|-?[0-9]+[eE][-+]?[0-9]{1,9}")


class Sheet(NamedTuple):
    content: Value
    header: Sequence[str] = ()  # of a table, as are the lines
    lines: Sequence[int] = ()  # on which each entry stands
    losses: Sequence[str] = ()  # what the plugin passes over without a word

    def place(self, entry: int) -> str:
        return f"Entry {entry + 1}" + (f" (line {self.lines[entry]})" if self.lines else "")


def read_sheet(path: FilePath, schema: Schema) -> Sheet:
    if not os.path.isfile(path.fetched()):
        raise invalid(f"The sample sheet {path.absolute()} does not exist, or is not a file")
    extension = path.name.rpartition(".")[2]
    try:
        if extension in _READERS:
            reader, method = _READERS[extension]
            return Sheet(call_method(construct(reader, []), method, [path]))
        lines = list(read_lines(path, None, False))
    except ScriptError as error:
        found = error.diagnostic
        cause = "it is not UTF-8 text. Save it as `CSV UTF-8`" if found.code == "not-utf8" else found.message
        raise invalid(f"Cannot read the sample sheet {path}: {cause}") from None
    columns = properties_of(schema.get("items"))
    if schema.get("type") == "object" or any(
        column.get("type") in ("array", "object") for column in columns.values()
    ):
        raise invalid(f"{path} is a table, but its schema asks for nested values", "Use JSON or YAML.")
    first = lines[0] if lines else ""
    separator = _SEPARATORS.get(extension) or ("," if first.count(",") > first.count("\t") else "\t")
    return _table(path, lines, separator, has_header=bool(columns))


def _table(path: FilePath, lines: list[str], separator: str, *, has_header: bool) -> Sheet:
    losses = []
    if has_header and not any(lines):
        raise invalid(f"The sample sheet {path} is empty")
    if has_header and lines and lines[0].endswith((",", "\t")):
        end = lines.index("") if "" in lines else len(lines)
        if any(lines[end:]):
            losses.append(
                f"Nothing is read after line {end + 1}, which is empty, since the header ends in a separator"
            )
        lines = [line.rstrip(",\t") for line in lines[:end]]
    parse, rows = field_parser(separator, '"', True), {}
    for number, line in enumerate(lines, 1):
        try:
            if line:
                rows[number] = parse(line)
        except ScriptError as error:
            hint = "A quoted value cannot hold a quote or a line break."
            raise invalid(f"Line {number} of {path}: {error.diagnostic.message}", hint) from None
    if not has_header:
        entries = [_typed(row[0]) if len(row) == 1 else list(map(_typed, row)) for row in rows.values()]
        return Sheet(entries, (), list(rows))
    header = rows.pop(1, [""])
    if "" in header:
        raise invalid(
            f"Line 1 of {path} must name every column, but column {header.index('') + 1} has no name"
        )
    losses += [f"Only the last column named `{name}` is read" for name, n in Counter(header).items() if n > 1]
    if long := [str(number) for number, row in rows.items() if any(row[len(header) :])]:
        losses.append(
            f"Values past the header's {plural(len(header), 'column')} are dropped: line {listed(long)}"
        )
    if not rows:
        losses.append("It has a header, but no rows")
    maps = [{name: _typed(text) for name, text in zip(header, row, strict=False)} for row in rows.values()]
    respelt = [
        f"`{text}` as {show(entry[name])} (line {number}, column `{name}`)"
        for (number, row), entry in zip(rows.items(), maps, strict=True)
        for name, text in dict(zip(header, row, strict=False)).items()
        if isinstance(entry[name], Decimal | float) and show(entry[name]) != text
    ]
    losses += [f"It reads {listed(respelt)}"] * bool(respelt)
    return Sheet(maps, header, list(rows), losses)


def _typed(text: str) -> Value:
    """A cell's type comes from how it looks, whatever the schema says. `007` stays text."""
    if _WHOLE.fullmatch(text):
        return narrowest(int(text))
    if _DECIMAL.fullmatch(text):
        return Decimal(text)
    if text[-1:] in ("d", "D", "f", "F") and _DECIMAL.fullmatch(text[:-1]):  # as Java reads `1.5d`
        return float(text[:-1])
    return {"": None, "true": True, "false": False}.get(text.lower(), text)
