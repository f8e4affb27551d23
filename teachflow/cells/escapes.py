"""Finds the `!command`, `%magic` and `?help` lines of a bare cell, between its pieces of Nextflow."""

from __future__ import annotations

import re
from typing import NamedTuple

from teachflow.diagnostics import Source
from teachflow.syntax import tokens
from teachflow.syntax.parsing.brackets import CLOSERS

_ESCAPE = re.compile(
    r"^[ \t]*((?:!|%%?\w)(?:.*\\\r?\n)*.*|\?[?%\w.]*[ \t\r]*$|[%\w.]+\?\??[ \t\r]*\Z)", re.MULTILINE
)
_OPENERS, _CLOSERS = frozenset(CLOSERS), frozenset(CLOSERS.values())
_ENDS_A_STATEMENT = _CLOSERS | {"name", "number", "string", "true", "false", "null", ";"}


class Piece(NamedTuple):
    text: str  # Nextflow has blank lines in front, to keep its line numbers
    is_nextflow: bool


def pieces(text: str) -> list[Piece]:
    """A line that starts with `!` inside a bracket, a string or an unfinished statement is Nextflow."""
    found: list[Piece] = []
    start = 0

    def add_nextflow(end: int) -> None:
        if _kinds(text[start:end]):
            found.append(Piece("\n" * text.count("\n", 0, start) + text[start:end], True))

    for match in _ESCAPE.finditer(text):
        if _is_complete(_kinds(text[start : match.start()])):
            add_nextflow(match.start())
            found.append(Piece(match[1].rstrip(), False))
            start = match.end()
    if not found:
        return [Piece(text, True)]
    add_nextflow(len(text))
    return found


def _kinds(code: str) -> list[str]:
    kinds = (token.kind for token in tokens(Source("", code)))
    return [kind for kind in kinds if kind not in ("newline", "comment", "end")]


def _is_complete(kinds: list[str]) -> bool:
    depth = sum((kind in _OPENERS) - (kind in _CLOSERS) for kind in kinds)
    return not kinds or (depth <= 0 and kinds[-1] in _ENDS_A_STATEMENT)
