"""A long source cut down to what surrounds an error, so that most candidates fail at little cost."""

from __future__ import annotations

from collections.abc import Sequence

from teachflow.coach.analysis.code import parse_errors
from teachflow.coach.analysis.token_list import TokenList
from teachflow.coach.fixes.edits import apply_edits
from teachflow.diagnostics import Edit, Source, Span
from teachflow.syntax import tokens
from teachflow.syntax.parsing.brackets import CLOSERS, Brackets

_MARGIN = 300  # characters on each side


class Excerpt:
    """The region, and the lines that open the blocks around it. No bracket after the region is trusted."""

    def __init__(self, region: Span) -> None:
        source, text = region.source, region.source.text
        start, end = max(region.start - _MARGIN, 0), _line_end(text, region.end + _MARGIN)
        for quotes in ('"""', "'''"):
            if text.count(quotes, 0, end) % 2 and quotes in text[end:]:
                end = _line_end(text, text.index(quotes, end))
        above = TokenList(Source("", text[: region.start]))
        self._kept, self._whole = Span(source, start, end), Span(source, 0, end)
        self._cuts = [
            Edit(above.span(head, stop)._replace(source=source), "")
            for head, stop in above.statements(0)
            if above[stop].start < start and _stands_alone(above, head, stop)
        ]
        self.size = len(apply_edits(self._whole, self._cuts))

    def rules_out(self, edits: Sequence[Edit]) -> bool:
        """Whether the parser still stops here once the edits are made."""
        if not all(self._kept.start <= each.span.start and each.span.end <= self._kept.end for each in edits):
            return False
        text = apply_edits(self._whole, [*self._cuts, *edits])
        found = tokens(Source("", text))
        closers = "".join(f"\n{CLOSERS[found[at].kind]}" for at in reversed(Brackets(found).open))
        errors = parse_errors(Source("", text + closers, self._whole.source.path))
        stops = (each.span for each in errors if each.code in ("unexpected-input", "unclosed"))
        return any(span and span.start < len(text.rstrip()) for span in stops)


def _line_end(text: str, position: int) -> int:
    return len(text) if (found := text.find("\n", position)) < 0 else found


def _stands_alone(code: TokenList, head: int, stop: int) -> bool:
    opens_a_block = any(code[at].kind in CLOSERS and at not in code.partner for at in code.level(head, stop))
    return not opens_a_block and code[head + 1].kind != ":"
