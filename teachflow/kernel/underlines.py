"""Finds the span of an error or a note in the cell or file that an editor shows."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from teachflow.diagnostics import Diagnostic, Note, Span

_LONGEST_TEXT = 200_000
_MOST = 20


class Location(NamedTuple):
    cell: str | None  # its id, or None in a file that no cell writes
    text: str  # all of that cell or file
    start: int
    end: int


def utf16(text: str, index: int) -> int:
    """The index as JavaScript counts it."""
    return len(text[:index].encode("utf-16-le", "surrogatepass")) // 2


def locate(span: Span, cells: Iterable[tuple[str, str]]) -> Location | None:
    """In the span's file, or else in the first of the cells (id and text) that holds its source."""
    source = span.source.text
    if span.source.path is not None:
        start, end = (len(source[:at].replace("\r\n", "\n")) for at in (span.start, span.end))
        return Location(None, source.replace("\r\n", "\n"), start, end)
    # What runs keeps a cell's lines and columns, with its magics and `!` lines blanked.
    lines = source.split("\n")
    for cell, text in cells:
        typed = text.split("\n")
        if len(lines) <= len(typed) and all(a == b for a, b in zip(lines, typed, strict=False) if a.strip()):
            return Location(cell, text, *(_moved(at, source, typed) for at in (span.start, span.end)))
    return None


def underlines(problems: Sequence[Diagnostic | Note], cells: Sequence[tuple[str, str]]) -> Iterator[object]:
    """In the form that frontend/lab/editor/underlines.js declares."""
    for problem in problems[:_MOST]:
        found = problem.span and locate(problem.span, cells)
        if not found or len(found.text) > _LONGEST_TEXT:
            continue
        cell, text, start, end = found
        end = start + len(text[start:end].split("\n")[0].rstrip())  # a whole block would drown the code
        if start >= end:  # something is missing here, so point at what stands before
            end = len(text[:start].rstrip())
            start = end - 1
        if start >= 0:
            severity, message = (
                ("note", problem.title) if isinstance(problem, Note) else ("error", problem.message)
            )
            span = {"from": utf16(text, start), "to": utf16(text, end)}
            yield {"cell": cell, "text": text, **span, "severity": severity, "message": message[:500]}


def _moved(at: int, source: str, typed: Sequence[str]) -> int:
    row, column = source.count("\n", 0, at), at - source.rfind("\n", 0, at) - 1
    return sum(len(line) + 1 for line in typed[:row]) + min(column, len(typed[row]))
