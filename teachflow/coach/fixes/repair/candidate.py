"""An edit that may mend an error, and the place where such edits are looked for."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from teachflow.coach.analysis.token_list import LINE_ENDS, TokenList
from teachflow.coach.fixes.edits import whole_lines
from teachflow.diagnostics import Diagnostic, Edit, Span
from teachflow.support.wording import one_line

CERTAIN, EVIDENT, LIKELY, POSSIBLE, UNLIKELY = range(5)

_BEFORE, _AFTER = 30, 20  # tokens


class Candidate(NamedTuple):
    edits: Sequence[Edit]
    title: str
    cause: str  # also tells which candidates are of one kind
    rank: int = LIKELY  # a later rank is tried only if no earlier one works
    code: str = "punctuation"  # of the note


class Site:
    """An error, with the tokens of its source."""

    def __init__(self, error: Diagnostic, span: Span) -> None:
        self.error, self.span, self.source = error, span, span.source
        self.tokens = TokenList(span.source)
        self.at = self.tokens.index_at(span)

    @cached_property
    def near(self) -> list[int]:
        """The tokens of the error's line and of the two above it. For a whole block, each line's first."""
        tokens, at = self.tokens, self.at
        above = range(at - 1, max(at - _BEFORE, 0) - 1, -1)
        breaks = [each for each in above if tokens[each].kind == "newline" != tokens[each - 1].kind]
        start = breaks[2] if len(breaks) > 2 else max(at - _BEFORE, 0)
        ahead = range(at, min(at + _AFTER, len(tokens)))
        stop = next((each for each in ahead if tokens[each].kind == "newline"), ahead[-1])
        inside = range(at, tokens.index_at(self.span._replace(start=self.span.end)))
        firsts = (each for each in inside if tokens[each - 1].kind in LINE_ENDS)
        found = {*range(start, stop + 1), *(first + step for first in firsts for step in (-1, 0, 1))}
        return sorted(found, key=lambda each: abs(each - at))

    @cached_property
    def region(self) -> Span:
        """The whole lines that hold the tokens that are near."""
        first, last = self.tokens[min(self.near)], self.tokens[max(self.near)]
        lines = whole_lines(Span(self.source, first.end, last.start))
        return lines._replace(start=min(lines.start, self.span.start))


def shown(tokens: TokenList, at: int) -> str:
    """The token for a title, with its partner and what lies between if that is short."""
    text = tokens.text(tokens.opener.get(at, at), at + 1)
    return f"`{one_line(text if len(text) < 30 and '`' not in text else tokens[at].text[-20:].strip('`'))}`"
