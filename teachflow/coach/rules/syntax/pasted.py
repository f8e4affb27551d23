"""Damage from copying and pasting: characters that only look like code."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator

from teachflow.coach.analysis import bash
from teachflow.coach.context import RuleContext
from teachflow.coach.fixes.edits import occurrences
from teachflow.coach.rule import Notes, note, rule
from teachflow.diagnostics import Edit, Note, Source, Span
from teachflow.support.wording import listed
from teachflow.syntax import Token, tokens
from teachflow.syntax.parsing.mistakes import plain_form

_CLOSING = {'"': '[\u201c\u201d\u2033\u00bb"]', "'": "[\u2018\u2019\u2032\u00b4`'](?![^\\W\\d])"}
_IN_A_COMMAND = "[\u00a0\u200b\u202f\u2018\u2019\u201c\u201d]|(?<=\\s)[\u2013\u2014\u2212](?=\\w)"


@rule("pasted-character", one_per_file=True)
def pasted_character(context: RuleContext) -> Notes:
    for _, span in context.problems("odd-character"):
        edits = list(_plain_edits(span.source))
        if any(not edit.span.text.isascii() or edit.text for edit in edits):
            yield _pasted("The code", "Nextflow", edits)
    for task in context.failed_tasks():
        scripts = bash.scripts_of(task.node)
        said = bash.stderr(task)
        odd = [each for script in scripts for each in occurrences(script.span, _IN_A_COMMAND)]
        # Tools print such a character as it is, as an escape, or as its first byte alone.
        if odd and (any(each.text in said for each in odd) or re.search("\ufffd|\\\\3[04]2", said)):
            yield _pasted("The script", "bash", [Edit(each, _in_string(each)) for each in odd])


def _in_string(odd: Span) -> str:
    plain = plain_form(odd.text)
    if plain == "-":  # an editor makes one dash of two
        return "--" if re.match(r"\w{3}", odd.source.text[odd.end : odd.end + 3]) else "-"
    return f"\\{plain}" if plain in _CLOSING else plain


def _pasted(what: str, reader: str, edits: list[Edit]) -> Note:
    found = dict.fromkeys(edit.span.text for edit in edits)
    named = (f"{unicodedata.name(each, 'control character').lower()} (U+{ord(each):04X})" for each in found)
    return note(
        f"{what} has a character that only looks like code: {listed(named, most=2)}",
        f"Web pages and word processors use special quotes, dashes and spaces that {reader} does not know.",
        edits[0].span,
        "Type them again, as plain characters.",
        edits,
    )


def _plain_edits(source: Source) -> Iterator[Edit]:
    """Text between curly quotes was read as code, so skip to the closing quote and read on from there."""
    text, position = source.text, 0
    while odd := next(filter(_is_odd, tokens(Source("", text[position:]))), None):
        start = position + odd.start
        plain, position = plain_form(odd.text), start + 1
        yield Edit(Span(source, start, position), plain)
        line = text[position:].partition("\n")[0]
        if plain in _CLOSING and (closer := re.search(_CLOSING[plain], line)):
            position += closer.end()
            if closer[0] != plain:
                yield Edit(Span(source, position - 1, position), plain)


def _is_odd(token: Token) -> bool:
    return token.kind == "error" and (token.text == "`" or not " " <= token.text[0] <= "~")
