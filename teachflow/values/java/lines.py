"""Lines as Java and Groovy see them: they end only at \\n, \\r or both."""

from __future__ import annotations


def normalized(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def unindented(text: str, columns: int | None = None) -> str:
    """Less this many characters of each line: by default, the indentation of the lines that have text."""
    lines = normalized(text).split("\n")
    if columns is None:
        columns = min((len(line) - len(line.lstrip()) for line in lines if line.strip()), default=0)
    return "\n".join(line[columns:] for line in lines)
