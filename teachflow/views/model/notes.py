"""Describes a note for the view model."""

from __future__ import annotations

from collections.abc import Sequence

from teachflow.diagnostics import Note, Span
from teachflow.support.wording import clip
from teachflow.views.model.schema import Explanation, NoteCard

_LONGEST = 6000


def describe_note(note: Note, keys: Sequence[str] = ()) -> NoteCard:
    """`keys` are those of its items that the view has."""
    span = note.span
    return {
        "code": note.code,
        "title": clip(note.title, _LONGEST) + (f" ({note.repeats:,} times)" if note.repeats > 1 else ""),
        "place": clip(f"{span.source.name}, line {span.line}", 400) if span else "",
        "excerpt": clip(_excerpt(span), 100) if span else "",
        "text": clip(f"{note.cause} {note.advice}".strip(), _LONGEST),
        "fix": clip(note.fix, _LONGEST),
        "explanation": _explanation(note),
        "keys": list(keys),
        "steps": list(note.nodes),
    }


def _excerpt(span: Span) -> str:
    """The code itself or, for a sign or a gap, its line."""
    own = span.text.partition("\n")[0].strip()
    return own if len(own) > 2 else span.source.text.split("\n")[span.line - 1].strip()


def _explanation(note: Note) -> Explanation | None:
    """The note's entry travels with it, since a link would break outside the course folder."""
    from teachflow.coach.manual import entry  # only a cell with a note pays for reading the entries

    own = [clip(note.more, _LONGEST)] if note.more else []
    found = entry(note.code)
    if found is None:
        return {"paragraphs": own, "example": ""} if own else None
    elsewhere = f"Also in `teachflow lint --explain {note.code}`."
    return {
        "paragraphs": [*own, *found.paragraphs, f"{found.silencing} {elsewhere}"],
        "example": found.example,
    }
