"""Views as plain HTML and text, which need no kernel and no script.

An untrusted notebook keeps only inline styles and loses CSS variables, so colours are translucent or
of middle lightness, and read on either theme.
"""

from teachflow.views.static.cards import definition_card, table
from teachflow.views.static.chips import chip
from teachflow.views.static.markup import Static, tag
from teachflow.views.static.notes import note_cards
from teachflow.views.static.pictures import run_picture, step_picture
from teachflow.views.static.timelines import timeline

__all__ = [
    "Static",
    "chip",
    "definition_card",
    "note_cards",
    "run_picture",
    "step_picture",
    "table",
    "tag",
    "timeline",
]
