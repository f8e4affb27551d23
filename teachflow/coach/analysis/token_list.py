"""A source as tokens with paired brackets, for rewriting code that does not parse."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property

from teachflow.diagnostics import Source, Span
from teachflow.syntax import Token, tokens
from teachflow.syntax.parsing.brackets import CLOSERS, Brackets

LINE_ENDS = ("newline", ";")
_CHAIN = ("name", "number", "string", ".", "?.", "*.")
_CONTINUES = (".", "?.", "|", "?", ":", "?:", "else")
_OPEN_ENDED = ("=", "+", ",", "|", "?", ":", "&&", "||")


class TokenList:
    """Positions are indices of tokens, and a `stop` is exclusive. Comments are left out."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self._tokens = [token for token in tokens(source) if token.kind != "comment"]
        self.partner = Brackets(self._tokens).partner

    def __len__(self) -> int:
        return len(self._tokens)

    def __getitem__(self, index: int) -> Token:
        """Beyond either end, the `end` token."""
        return self._tokens[index if 0 <= index < len(self._tokens) else -1]

    @cached_property
    def opener(self) -> dict[int, int]:
        """Where each closing bracket was opened: the reverse of `partner`."""
        return {closer: opener for opener, closer in self.partner.items()}

    def bracket_around(self, index: int, kind: str = "") -> int:
        """The opening bracket of the innermost pair (of this kind) that holds the token, or -1."""
        around = (opener for opener, closer in self.partner.items() if opener < index < closer)
        return max((opener for opener in around if kind in ("", self[opener].kind)), default=-1)

    def matches(self, start: int, *pattern: str) -> bool:
        """Whether the tokens from `start` fit, as `.into {` fits `(". ?.", "NAME", "{")`.

        Each part lists what its token may be: a text, or a kind in capitals. A bracket must have its partner.
        """
        for at, choices in enumerate(map(str.split, pattern), start):
            token = self[at]
            fits = token.kind.upper() in choices or (token.text in choices and token.kind != "text")
            if not fits or (token.kind in CLOSERS and at not in self.partner):
                return False
        return True

    def search(self, *pattern: str) -> Iterator[int]:
        return (at for at in range(len(self)) if self.matches(at, *pattern))

    def is_member(self, index: int) -> bool:
        return self[index - 1].kind in (".", "?.", "*.")

    def index_at(self, span: Span) -> int:
        return min(bisect_right(self._tokens, span.start, key=lambda token: token.end), len(self) - 1)

    def span(self, start: int, stop: int | None = None) -> Span:
        return Span(self.source, self[start].start, self[start if stop is None else stop - 1].end)

    def gap_after(self, index: int) -> Span:
        return Span(self.source, self[index].end, self[index + 1].start)

    def text(self, start: int, stop: int) -> str:
        return self.span(start, stop).text if start < stop else ""

    def level(self, start: int, stop: int | None = None) -> Iterator[int]:
        """From `start` to the bracket that closes around it, jumping over inner brackets."""
        while start < (len(self) if stop is None else stop):
            yield start
            if self[start].kind == "end" or self[start].kind in CLOSERS.values():
                return
            start = self.partner.get(start, start) + 1

    def find(self, start: int, *wanted: str) -> int:
        """The first token on this level with one of these kinds or texts, or else the level's end."""
        found = start
        for found in self.level(start):
            if self[found].kind in wanted or self[found].text in wanted:
                break
        return found

    def split(self, start: int, stop: int, *separators: str) -> list[tuple[int, int]]:
        cuts = [index for index in self.level(start, stop) if self[index].kind in separators]
        parts = zip([start, *(cut + 1 for cut in cuts)], [*cuts, stop], strict=True)
        return [(first, last) for first, last in parts if first < last]

    def statements(self, start: int) -> Iterator[tuple[int, int]]:
        """The start and stop of each statement on this level, with the lines that continue it."""
        start = self.past_newlines(start)
        for at in self.level(start):
            is_last = self[at].kind in ("end", *CLOSERS.values())
            if at <= start or not (is_last or self[at].kind in LINE_ENDS):
                continue
            following = self.past_newlines(at)
            if is_last or not (self[following].kind in _CONTINUES or self[at - 1].kind in _OPEN_ENDED):
                yield start, at
                start = following

    def past_newlines(self, index: int) -> int:
        while self[index].kind in LINE_ENDS:
            index += 1
        return index

    def starts_statement(self, index: int) -> bool:
        return self[index - 1].kind in (*LINE_ENDS, "{", "->", "end")

    def is_chain(self, start: int, stop: int) -> bool:
        """Whether it can stand before a dot as it is."""
        return all(self[index].kind in (*_CHAIN, *CLOSERS) for index in self.level(start, stop))

    def operand(self, start: int, stop: int) -> str:
        return self.text(start, stop) if self.is_chain(start, stop) else f"({self.text(start, stop)})"
