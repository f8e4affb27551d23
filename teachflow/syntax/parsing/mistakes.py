"""Builds the diagnostic for a syntax error: Nextflow's message, and a hint at the likely cause."""

from __future__ import annotations

import re
from collections.abc import Sequence

from teachflow.diagnostics import Diagnostic, Source, Span
from teachflow.syntax.error_details import Unclosed
from teachflow.syntax.parsing.brackets import CLOSERS, inside_placeholder, runaway_string, unclosed_bracket
from teachflow.syntax.parsing.lexer import Token, end_of
from teachflow.syntax.parsing.literals import ESCAPE

_BASH_SYMBOLS = frozenset("#@%:./,^")
_LOOKALIKES = {
    "'": "\u2018\u2019\u201a\u2032\u00b4`",
    '"': "\u201c\u201d\u201e\u2033\u00ab\u00bb",
    "-": "\u2010\u2011\u2012\u2013\u2014\u2212",
    "->": "\u2192",
    "*": "\u00d7\u2217",
}
_SECTION_LABELS = {
    **dict.fromkeys(("input", "output", "when", "script", "exec", "stub"), "process"),
    **dict.fromkeys(("take", "main", "emit", "publish"), "workflow"),
}
_MAX_SHOWN = 60


def explain(source: Source, tokens: Sequence[Token], index: int, section: str) -> Diagnostic:
    """The diagnostic for the token at `index`. `section` is the label of the section it stands in."""
    token = tokens[index]
    span = Span(source, token.start, token.end)
    message = unexpected_input(token)
    opener = runaway_string(tokens, index)
    if opener is None:
        if inside_placeholder(tokens, index) and token.text[:1] in _BASH_SYMBOLS:
            hint = "Nextflow reads `${...}` as its own code. If this is meant for bash, write `\\${...}`."
            if token.kind == "error":
                message, span = _unexpected_character(span)
            return Diagnostic("bash-placeholder", message, span, hint)
        if token.kind == "error":
            return _unreadable(span)
        if habit := _habit(span, message, tokens, index, section):
            return habit
        opener = unclosed_bracket(source.text, tokens)
    if opener and opener.start < token.start:
        return _unclosed(message, Span(source, opener.start, opener.start + len(_opening(opener))))
    return Diagnostic("unexpected-input", message, span, _advice(tokens, index))


def _opening(token: Token) -> str:
    return token.text[:3] if token.kind == "string" else token.text


def unexpected_input(token: Token) -> str:
    text = token.text if len(token.text) <= _MAX_SHOWN else token.text[:_MAX_SHOWN] + "..."
    text = text.replace("\n", "\\n").replace("\r", "\\r").replace("\t", "\\t")
    return f"Unexpected input: '{'<EOF>' if token.kind == 'end' else text}'"


def _unexpected_character(span: Span) -> tuple[str, Span]:
    first = span._replace(end=span.start + 1)
    escaped = first.text.replace("'", "\\'")
    return f"Unexpected character: '{escaped}'", first


def _unclosed(message: str, opener: Span) -> Diagnostic:
    text = opener.text
    closer = "*/" if text == "/*" else CLOSERS.get(text, text)
    hint = f"Add the `{closer}` that ends it."
    if text == '"' and end_of(r'[^\n]*?(?<!\\)\$"', opener.source.text, opener.end) > opener.end:
        hint = 'The `$` swallows the `"` after it. For a dollar sign, write `\\$`.'
    return Diagnostic(
        "unclosed",
        f"{message} -- this `{text}` is never closed",
        opener,
        hint,
        details=Unclosed(text, closer),
    )


def _unreadable(span: Span) -> Diagnostic:
    """A token that the lexer gave up on."""
    text = span.text
    message, first = _unexpected_character(span)
    if text.startswith("/*"):
        return _unclosed("Unexpected input: '/'", span._replace(end=span.start + 2))
    if text.startswith("#!"):
        hint = (
            "Only a file's first line may start with `#!`. A script's own `#!` line goes inside its quotes."
        )
        return Diagnostic("hash-comment", "Shebang comment should appear at the first line", span, hint)
    if text[0] == "#":
        return Diagnostic("hash-comment", message, first, "A comment starts with `//`, not `#`.")
    if text[0] != "'":
        return _odd_character(message, span)
    for match in re.finditer(rf"{ESCAPE}|(\\.)", text):
        if escape := match[1]:
            hint = f"`{escape}` is not an escape. For a backslash write two: `\\{escape}`."
            return Diagnostic("bad-escape", message, first, hint, name=escape)
    return _unclosed(message, span._replace(end=span.start + 3) if text.startswith("'''") else first)


def plain_form(character: str) -> str:
    """What to type in place of a character that only looks like code. Empty if there is no such thing."""
    return next((plain for plain, odd in _LOOKALIKES.items() if character in odd), " " * character.isspace())


def _odd_character(message: str, span: Span) -> Diagnostic:
    import unicodedata  # only a failing run pays for this import

    character = span.text
    name = unicodedata.name(character, "control character").lower()
    plain = plain_form(character)
    advice = {"": "Remove it.", " ": "Type a plain space instead."}.get(plain, f"Type `{plain}` instead.")
    hint = f"This is U+{ord(character):04X} ({name}). {advice}"
    return Diagnostic("odd-character", message, span, hint, name=name)


def _habit(span: Span, message: str, tokens: Sequence[Token], index: int, section: str) -> Diagnostic | None:
    """Syntax from Groovy or from older Nextflow."""
    token = tokens[index]
    first, second, third = (tokens[max(index - back, 0)] for back in (3, 2, 1))
    keyword = next((near.text for near in (token, third) if near.text in ("from", "into")), None)
    if keyword and section in ("input", "output"):
        hint = f"`{keyword}` is DSL1, which Nextflow no longer runs. Call the process in a workflow."
        return Diagnostic("dsl1", message, span, hint)
    if index > 2 and second.kind == third.kind and third.kind in ("+", "-") and second.end == third.start:
        name, sign = first.text if first.kind == "name" else "x", third.kind
        hint = f"Nextflow has no `{sign * 2}`. Write `{name} {sign}= 1`."
        return Diagnostic("increment", message, span, hint, name=sign * 2)
    if token.kind == "*" and (second if third.kind == "newline" else third).kind in ("[", "(", ","):
        return Diagnostic(
            "spread", message, span, "Nextflow has no spread operator. Join lists or maps with `+`."
        )
    if token.kind == "(" and second.kind == "def" and third.kind == "name":
        hint = "A function is defined at the top level of a script, outside any other block."
        return Diagnostic("nested-function", message, span, hint, name=third.text)
    return None


def _advice(tokens: Sequence[Token], index: int) -> str | None:
    token, before = tokens[index], tokens[max(index - 1, 0)]
    if token.kind == "/":
        return "A slashy string needs its closing `/`, and cannot hold `$name` or `${...}`."
    if token.kind == "string" and token.text[0] == "/" and before.kind == "name":
        return f"After `{before.text}`, Nextflow reads `/` as the start of a string. Write `(...) / x`."
    if token.kind in (")", "->") and "," in (
        before.kind,
        before.kind == "newline" and tokens[index - 2].kind,
    ):
        return "No comma may follow the last parameter."
    if token.kind == "->":
        return "A closure stands between braces, as in `map { item -> ... }`."
    if token.kind == "include":
        return "An `include` stands at the top level of a script, outside any workflow or other block."
    if token.text == "finally":
        return "Nextflow has no `finally`. Put these statements after the `try`."
    if token.text in ("addParams", "params") and before.kind == "string":
        return "An `include` takes no params. Pass the values as inputs of the process or workflow."
    if token.kind == ":" and before.text in _SECTION_LABELS:
        return f"The `{before.text}:` section stands directly inside a {_SECTION_LABELS[before.text]}."
    if before.kind == "number" and token.kind == "name":
        return "If this is a unit, join it to the number with a dot, as in `2.GB`."
    return None
