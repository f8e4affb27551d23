"""Runs a script, reviews it, and makes the edits that its notes suggest."""

import re

from support.running import run_script

from teachflow.coach import review
from teachflow.coach.fixes.edits import apply_edits
from teachflow.coach.presenting import sentences
from teachflow.diagnostics import Span


def coached(script, folder, *flags, files=None):
    result = run_script(script, folder, *flags, files=files)
    return result, review(result.run)


def apply_fixes(notes, folder):
    """Changes the files in place, and returns the main script."""
    edits = [edit for note in notes for edit in note.edits]
    for source in {edit.span.source for edit in edits}:
        source.path.write_text(apply_edits(Span(source, 0, len(source.text)), edits), encoding="utf-8")
    return (folder / "main.nf").read_text(encoding="utf-8")


def told(notes):
    return "\n".join(note.render(more=True) for note in notes)


def printed(result):
    return sorted(filter(None, result.lines))


def assert_short(note):
    """Three sentences at most, of 25 words each. A piece of code counts as one word."""
    said = [each for text in (note.title, note.cause, note.advice) for each in sentences(text)]
    assert len(said) <= 3, said
    for sentence in said:
        assert len(re.sub(r"`[^`]*`", "code", sentence).split()) <= 25, sentence
