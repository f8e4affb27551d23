"""Finds the bracket or string that was left open, which is often far from where parsing failed."""

from __future__ import annotations

import re
from collections.abc import Sequence

from teachflow.syntax.parsing.lexer import Token

CLOSERS = {"(": ")", "[": "]", "{": "}", "${": "}", "open-quote": "close-quote"}
_MAX_INDENT = 80
_NEAR = 3  # tokens


def inside_placeholder(tokens: Sequence[Token], index: int) -> bool:
    """Whether the token at `index` stands directly between `${` and `}`."""
    opened = []
    for token in tokens[:index]:
        if token.kind in CLOSERS:
            opened.append(token.kind)
        elif token.kind in CLOSERS.values() and opened:
            opened.pop()
    return opened[-1:] == ["${"]


def runaway_string(tokens: Sequence[Token], index: int) -> Token | None:
    """The start of a string before `index` that ran on until another string's opening quotes closed it."""
    kinds = [token.kind for token in tokens]
    ends_in_string = kinds.count("open-quote") > kinds.count("close-quote")
    quotes: list[Token] = []
    runaway = None
    for position, token in enumerate(tokens[:index]):
        if token.kind == "open-quote":
            quotes.append(token)
        elif token.kind == "close-quote":
            # A `"` string may span lines in Nextflow, so this alone is no proof.
            if quotes.pop() is runaway and index - position <= _NEAR:
                return runaway
        elif token.kind == "dropped" and token.text in ("\n", "\r"):
            runaway = quotes[-1]
            if ends_in_string:
                return runaway
        elif token.kind in ("string", "text") and _ends_at_script_label(token.text):
            return token if token.kind == "string" else quotes[-1]
    return None


def _ends_at_script_label(text: str) -> bool:
    last_line = text.rstrip("'\"").rstrip().rpartition("\n")
    return bool(last_line[1] and re.fullmatch(r"(script|shell|stub):", last_line[2].strip()))


def unclosed_bracket(text: str, tokens: Sequence[Token]) -> Token | None:
    opened: list[tuple[Token, int]] = []  # each with the indentation of its line
    outdented = None
    indent, starts_line = 0, True
    for token in tokens:
        if token.kind == "error":
            return None  # it may have swallowed the closing bracket
        if starts_line:
            indent = token.start - text.rfind("\n", max(token.start - _MAX_INDENT, 0), token.start) - 1
        if token.kind in CLOSERS:
            opened.append((token, indent))
        elif token.kind in CLOSERS.values() and opened:
            opener, opener_indent = opened.pop()
            if CLOSERS[opener.kind] != token.kind:
                stray = all(CLOSERS[outer.kind] != token.kind for outer, _ in opened)
                return None if stray else opener
            # A brace further left than its partner's line was probably meant for an outer block.
            if starts_line and indent < opener_indent:
                outdented = outdented or opener
        starts_line = token.kind == "newline"
    if not opened:
        return None
    innermost = opened[-1][0]
    if outdented and innermost.kind == "{" and outdented.start > innermost.start:
        return outdented
    return innermost
