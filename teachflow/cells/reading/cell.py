"""Splits a cell into its magic line and its Nextflow, keeping every position as the learner sees it."""

from __future__ import annotations

import re
import shlex
from typing import NamedTuple

from teachflow.diagnostics import AbortError, Source, Span
from teachflow.support.wording import nearest

NEXTFLOW_MAGICS = ("nextflow", "channel", "process", "workflow", "params", "output", "config")

_MAGIC_LINE = re.compile(r"\s*(?P<line>(?P<magic>%%?\w*)(?P<arguments>[^\r\n]*))(?:\r?\n)?")
_WORD = re.compile(r"""(?:"(?:\\.|[^"\\])*"|'[^']*'|\\.|\S)+""")


class CellSource(Source):
    """A cell with its magic line blanked."""

    __slots__ = ("typed",)

    def __init__(self, typed: Source, start: int, end: int) -> None:
        super().__init__(typed.name, typed.text[:start] + " " * (end - start) + typed.text[end:])
        self.typed = typed


class Cell(NamedTuple):
    magic: str  # `%%process` or `%forget`. A cell without one has `%%nextflow`.
    arguments: Span  # the rest of the magic line
    source: Source  # the cell with its magic line blanked
    body: str

    @property
    def text(self) -> str:
        return self.arguments.source.text

    @property
    def words(self) -> list[str]:
        return [word for word, _ in self.placed_words()]

    def placed_words(self) -> list[tuple[str, Span]]:
        """Quoted as in a shell, with nothing expanded. A `//` on its own starts a comment."""
        line, found = self.arguments, []
        for match in _WORD.finditer(line.source.text, line.start, line.end):
            span = Span(line.source, *match.span())
            if span.text == "//":
                break
            try:
                found.append(("".join(shlex.split(span.text)), span))
            except ValueError as fault:
                raise AbortError(
                    "magic-line", f"Cannot read the `{self.magic}` line: {fault}", span
                ) from None
        return found


def read_cell(text: str, name: str) -> Cell:
    typed = Source(name, text)
    match = _MAGIC_LINE.match(text)
    if not match:
        return Cell("%%nextflow", Span(typed, 0, 0), typed, text)
    blanked = CellSource(typed, *match.span("line"))
    return Cell(match["magic"], Span(typed, *match.span("arguments")), blanked, text[match.end() :])


def misspelt_magic(source: Source) -> tuple[Span, str] | None:
    """The start of a cell such as `%% channel` or `%proces`, and the magic that it stands for."""
    match = re.match(r"\s*(%[% ]*(\w+))", source.text)
    name = match and (match[2] if match[2] in NEXTFLOW_MAGICS else nearest(match[2], NEXTFLOW_MAGICS, 0.8))
    return (Span(source, *match.span(1)), f"%%{name}") if match and name else None
