"""A note as HTML. frontend/views/notes.js draws the same card in the live view."""

from __future__ import annotations

from collections.abc import Sequence

from markupsafe import Markup

from teachflow.diagnostics import Note
from teachflow.views.model.notes import describe_note
from teachflow.views.model.schema import NoteCard
from teachflow.views.static.markup import AMBER, MUTED, Static, block, code, muted, prose, tag, tinted


def note_cards(notes: Sequence[Note]) -> Static:
    cards = [note_card(describe_note(note)) for note in notes]
    return Static.of(cards, "\n".join(note.render() for note in notes))


def note_card(note: NoteCard) -> Markup:
    more = note["explanation"] and tag(
        "details",
        tag("summary", f"More about {note['code']}", style=f"{MUTED};padding:3px 0;cursor:pointer"),
        [tag("div", prose(text), style="margin:4px 0") for text in note["explanation"]["paragraphs"]],
        block(note["explanation"]["example"]) if note["explanation"]["example"] else None,
    )
    return tag(
        "div",
        tag("div", tag("b", tinted(AMBER, f"note[{note['code']}] "), prose(note["title"]))),
        tag("div", muted(f"{note['place']}: "), code(note["excerpt"])) if note["place"] else None,
        tag("div", prose(note["text"]), style="margin:3px 0"),
        block(note["fix"]) if note["fix"] else None,
        more or None,
        style="margin:0 0 8px;padding:9px 14px;border:1px solid rgba(224,150,20,0.5);border-radius:10px;"
        "background-color:rgba(240,170,30,0.08)",
    )
