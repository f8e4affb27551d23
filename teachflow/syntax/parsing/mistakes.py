"""Why the parser could not go on: Nextflow's message, with the likely cause named."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from teachflow.diagnostics import Diagnostic, Source, Span
from teachflow.syntax.parsing.lexer import Token
from teachflow.syntax.parsing.literals import ESCAPE

CLOSERS = {"(": ")", "[": "]", "{": "}", "${": "}", "open-quote": "close-quote"}
_LOOKALIKES = {
    "'": "\u2018\u2019\u201a\u2032\u00b4`",
    '"': "\u201c\u201d\u201e\u2033\u00ab\u00bb",
    "-": "\u2010\u2011\u2012\u2013\u2014\u2212",
    "->": "\u2192",
    "*": "\u00d7\u2217",
}
_MAX_SHOWN = 60


def problem(
    code: str, message: str, span: Span | None, hint: str | None = None, /, **facts: Any
) -> Diagnostic:
    return Diagnostic(code, message, span, hint, facts)


def explain(source: Source, tokens: Sequence[Token], index: int, section: str) -> Diagnostic:
    """The diagnostic for the token at `index`. `section` is the label of the section it stands in."""
    token = tokens[index]
    span = Span(source, token.start, token.end)
    message = f"Unexpected input: '{_shown(token)}'"
    opener = _runaway_string(tokens[:index])
    if opener is None and token.kind == "error":
        return _unreadable(span)
    if opener is None and (habit := _habit(span, message, tokens, index, section)):
        return habit
    opener = opener or _unclosed_bracket(source.text, tokens)
    if opener and opener.start < token.start:
        return _unclosed(message, Span(source, opener.start, opener.end))
    return problem("unexpected-input", message, span, _advice(tokens, index), text=token.text)


def _shown(token: Token) -> str:
    if token.kind == "end":
        return "<EOF>"
    text = token.text if len(token.text) <= _MAX_SHOWN else token.text[:_MAX_SHOWN] + "..."
    return text.replace("\n", "\\n").replace("\r", "\\r").replace("\t", "\\t")


def _unclosed(message: str, opener: Span) -> Diagnostic:
    text = opener.text
    closer = "*/" if text == "/*" else CLOSERS.get(text, text)
    hint = f"Add the `{closer}` that ends it."
    return problem(
        "unclosed", f"{message} -- this `{text}` is never closed", opener, hint, opener=text, closer=closer
    )


def _unreadable(span: Span) -> Diagnostic:
    """A token that the lexer gave up on."""
    text = span.text
    first = span._replace(end=span.start + 1)
    escaped = first.text.replace("'", "\\'")
    message = f"Unexpected character: '{escaped}'"
    if text.startswith("/*"):
        return _unclosed("Unexpected input: '/'", span._replace(end=span.start + 2))
    if text.startswith("#!"):
        hint = (
            "Only a file's first line may start with `#!`. A script's own `#!` line goes inside its quotes."
        )
        return problem(
            "hash-comment", "Shebang comment should appear at the first line", span, hint, text=text
        )
    if text[0] == "#":
        return problem("hash-comment", message, first, "A comment starts with `//`, not `#`.", text=text)
    if text[0] != "'":
        return _odd_character(message, span)
    for match in re.finditer(rf"{ESCAPE}|(\\.)", text):
        if escape := match[1]:
            hint = f"`{escape}` is not an escape. For a backslash write two: `\\{escape}`."
            return problem("bad-escape", message, first, hint, escape=escape)
    return _unclosed(message, span._replace(end=span.start + 3) if text.startswith("'''") else first)


def _odd_character(message: str, span: Span) -> Diagnostic:
    import unicodedata  # only a failing run pays for this import

    character = span.text
    name = unicodedata.name(character, "control character").lower()
    plain = next((plain for plain, odd in _LOOKALIKES.items() if character in odd), " " * character.isspace())
    advice = {"": "Remove it.", " ": "Type a plain space instead."}.get(plain, f"Type `{plain}` instead.")
    hint = f"This is U+{ord(character):04X} ({name}). {advice}"
    return problem("odd-character", message, span, hint, character=character, name=name, replacement=plain)


def _habit(span: Span, message: str, tokens: Sequence[Token], index: int, section: str) -> Diagnostic | None:
    """Syntax from Groovy or from older Nextflow."""
    token = tokens[index]
    first, second, third = (tokens[max(index - back, 0)] for back in (3, 2, 1))
    keyword = next((near.text for near in (token, third) if near.text in ("from", "into")), None)
    if keyword and section in ("input", "output"):
        hint = f"`{keyword}` is DSL1, which Nextflow no longer runs. Connect processes by calling them in a workflow."
        return problem("dsl1", message, span, hint, keyword=keyword, section=section)
    if index > 2 and second.kind == third.kind and third.kind in ("+", "-") and second.end == third.start:
        name, sign = first.text if first.kind == "name" else "x", third.kind
        hint = f"Nextflow has no `{sign * 2}`. Write `{name} {sign}= 1`."
        return problem("increment", message, span, hint, operator=sign * 2, name=name)
    if token.kind == "*" and (second if third.kind == "newline" else third).kind in ("[", "(", ","):
        return problem(
            "spread", message, span, "Nextflow has no spread operator. Join lists or maps with `+`."
        )
    if token.kind == "(" and second.kind == "def" and third.kind == "name":
        hint = "A function is defined at the top level of a script, outside any other block."
        return problem("nested-function", message, span, hint, name=third.text)
    return None


def _advice(tokens: Sequence[Token], index: int) -> str | None:
    token, before = tokens[index], tokens[max(index - 1, 0)]
    if token.kind == "/":
        return "A slashy string needs its closing `/`, and cannot hold `$name` or `${...}`."
    if token.text == "finally":
        return "Nextflow has no `finally`. Put these statements after the `try`."
    if token.text in ("addParams", "params") and before.kind == "string":
        return "An `include` takes no params. Pass the values as inputs of the process or workflow."
    if before.kind == "number" and token.kind == "name":
        return "If this is a unit, join it to the number with a dot, as in `2.GB`."
    return None


def _runaway_string(tokens: Sequence[Token]) -> Token | None:
    """The first `"` whose string ran past the end of its line."""
    quotes = []
    for token in tokens:
        if token.kind == "open-quote":
            quotes.append(token)
        elif token.kind == "close-quote":
            quotes.pop()
        elif token.kind == "dropped" and token.text in ("\n", "\r"):
            return quotes[-1]
    return None


def _unclosed_bracket(text: str, tokens: Sequence[Token]) -> Token | None:
    opened: list[tuple[Token, int]] = []  # each with the indentation of its line
    outdented = None
    indent, starts_line = 0, True
    for token in tokens:
        if token.kind == "error":
            return None  # it may have swallowed the closing bracket
        if starts_line:
            indent = token.start - text.rfind("\n", max(token.start - _MAX_SHOWN, 0), token.start) - 1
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
    return (
        outdented if outdented and innermost.kind == "{" and outdented.start > innermost.start else innermost
    )
