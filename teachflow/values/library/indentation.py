"""String methods that work on the indentation of each line."""

from __future__ import annotations

import re

from teachflow.values.java.lines import normalized, unindented
from teachflow.values.library.strings import lines_of, padding
from teachflow.values.model.method_tables import Table
from teachflow.values.ops.printing import joined

STRING = Table("String")


@STRING.method("stripIndent() -> String")
def strip_indent(text: str) -> str:
    """Remove the indentation that all lines share, and blanks at their ends."""
    lines = lines_of(text + " ")
    lines[-1] = lines[-1][:-1]
    # The last line counts even when blank, so closing quotes at the margin keep the indentation.
    counted = [line for line in lines[:-1] if line.strip()] + lines[-1:]
    indent = min(len(line) - len(line.lstrip()) for line in counted)
    return "\n".join(line[indent:].rstrip() for line in lines)


@STRING.method("stripIndent(columns: Integer|Boolean) -> String")
def _strip_columns(text: str, columns: int | bool) -> str:
    """Remove this many characters from each line. With true, the indentation of the lines that have text."""
    if columns is False:
        return strip_indent(text)
    return unindented(text, None if columns is True else max(columns, 0))


@STRING.method("stripMargin(margin?: String) -> String")
def _strip_margin(text: str, margin: str = "|") -> str:
    """Remove the blanks and the `|` that start each line."""
    return re.sub(rf"(?m)^[\x00-\x09\x0b- ]*{re.escape(margin[:1])}", "", normalized(text))


@STRING.method("indent(prefix?: String|Integer) -> String")
def _indent(text: str, prefix: str | int = " ") -> str:
    """Put a prefix, or this many spaces, before each line."""
    start = prefix if isinstance(prefix, str) else padding(" ", prefix)
    return joined("", (f"{start}{line}\n" for line in lines_of(text)))


STRING.add("normalize() -> String", "End every line with a plain newline.", normalized)
