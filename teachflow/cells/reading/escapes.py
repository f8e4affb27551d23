"""Finds the `!command`, `%magic` and `?help` lines of a bare cell, between its pieces of Nextflow."""

from __future__ import annotations

import re
from typing import NamedTuple

from teachflow.diagnostics import Source
from teachflow.syntax import Token, tokens
from teachflow.syntax.parsing.brackets import CLOSERS, Brackets

_ESCAPE = re.compile(
    r"^[ \t]*((?:!|%%?\w)(?:.*\\\r?\n)*.*|\?[?%\w.]*[ \t\r]*$|[%\w.]+\?\??[ \t\r]*\Z)", re.MULTILINE
)
_ENDS_A_STATEMENT = {*CLOSERS.values(), "name", "number", "string", "true", "false", "null", ";"}


class Piece(NamedTuple):
    text: str  # Nextflow has blank lines in front, to keep its line numbers
    is_nextflow: bool


def pieces(text: str) -> list[Piece]:
    """A line that starts with `!` inside a bracket, a string or an unfinished statement is Nextflow."""
    found: list[Piece] = []
    start = 0

    def add_nextflow(end: int) -> None:
        if _code_tokens(text[start:end]):
            found.append(Piece("\n" * text.count("\n", 0, start) + text[start:end], True))

    for match in _ESCAPE.finditer(text):
        if _is_complete(_code_tokens(text[start : match.start()])):
            add_nextflow(match.start())
            found.append(Piece(match[1].rstrip(), False))
            start = match.end()
    if not found:
        return [Piece(text, True)]
    add_nextflow(len(text))
    return found


def has_open_bracket(code: str) -> bool:
    return bool(Brackets(_code_tokens(code)).open)


def _code_tokens(code: str) -> list[Token]:
    return [token for token in tokens(Source("", code)) if token.kind not in ("newline", "comment", "end")]


def _is_complete(found: list[Token]) -> bool:
    return not found or (not Brackets(found).open and found[-1].kind in _ENDS_A_STATEMENT)
