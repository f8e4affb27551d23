"""Pairs brackets, and finds the one that was left open, which is often far from where parsing failed."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from teachflow.syntax.parsing.lexer import Token

CLOSERS = {"(": ")", "[": "]", "{": "}", "${": "}", "open-quote": "close-quote"}
BRACKETS = frozenset([*CLOSERS, *CLOSERS.values()])
_MAX_INDENT = 80
_NEAR = 3  # tokens


class Brackets:
    """Pairs the brackets among tokens. A closing bracket ends the innermost open one, whatever its kind."""

    def __init__(self, tokens: Iterable[Token] = ()) -> None:
        self.open: list[int] = []  # token indices, innermost last
        self.partner: dict[int, int] = {}  # where each opening bracket closes
        for index, token in enumerate(tokens):
            self.add(index, token.kind)

    def add(self, index: int, kind: str) -> int | None:
        """Take the next token. Gives the index of the bracket that it closes, if any."""
        if kind in CLOSERS:
            self.open.append(index)
        elif kind in BRACKETS and self.open:
            self.partner[opener := self.open.pop()] = index
            return opener
        return None


def inside_placeholder(tokens: Sequence[Token], index: int) -> bool:
    """Whether the token at `index` stands directly between `${` and `}`."""
    around = Brackets(tokens[:index]).open
    return bool(around) and tokens[around[-1]].kind == "${"


def runaway_string(tokens: Sequence[Token], index: int) -> Token | None:
    """Find a string before `index` that lacks its closing quotes, and so ends where the next one starts."""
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
    brackets = Brackets()
    indents: list[int] = []  # of each token's line
    outdented = None
    indent, starts_line = 0, True
    for index, token in enumerate(tokens):
        if token.kind == "error":
            return None  # it may have swallowed the closing bracket
        if starts_line:
            indent = token.start - text.rfind("\n", max(token.start - _MAX_INDENT, 0), token.start) - 1
        indents.append(indent)
        if (closed := brackets.add(index, token.kind)) is not None:
            opener = tokens[closed]
            if CLOSERS[opener.kind] != token.kind:
                stray = all(CLOSERS[tokens[outer].kind] != token.kind for outer in brackets.open)
                return None if stray else opener
            # A brace further left than its partner's line was probably meant for an outer block.
            if starts_line and indent < indents[closed]:
                outdented = outdented or opener
        starts_line = token.kind == "newline"
    if not brackets.open:
        return None
    innermost = tokens[brackets.open[-1]]
    if outdented and innermost.kind == "{" and outdented.start > innermost.start:
        return outdented
    return innermost
