"""The manual: each example draws its note, and the note's own fix gives the mended code that is shown."""

import shlex
from pathlib import Path

import pytest
from support.coaching import apply_fixes, assert_short, coached, printed, told

from teachflow.coach.manual import entries, notes_page
from teachflow.coach.rules import rules_for

CELL_RULES = {"needs-cell", "not-above", "redefined"}


def side(diff, mark):
    return "".join(line[1:] + "\n" for line in diff.splitlines() if line[:1] in ("", " ", mark))


@pytest.mark.parametrize("entry", [each for each in entries() if each.example], ids=lambda entry: entry.code)
def test_an_example_draws_its_note_and_the_fix_clears_it(entry, tmp_path):
    files = {name: text for _, name, text in entry.blocks if name}
    blocks = {language: text for language, name, text in entry.blocks if not name}
    flags = shlex.split(blocks.get("bash", ""))[3:]
    wrong = side(blocks["diff"], "-") if "diff" in blocks else blocks["groovy"]

    _, notes = coached(wrong, tmp_path, *flags, files=files)
    assert [note.code for note in notes] == [entry.code], told(notes)
    assert_short(notes[0])
    if "diff" not in blocks:
        return

    mended = apply_fixes(notes, tmp_path)
    assert mended == side(blocks["diff"], "+")
    result, notes = coached(mended, tmp_path, *flags)
    assert not result.error, result.error.render()
    assert not notes, told(notes)
    if "console" in blocks:
        assert printed(result) == sorted(blocks["console"].splitlines())
    else:
        assert result.trace.published


def test_every_code_has_one_entry():
    assert sorted(entry.code for entry in entries()) == sorted(
        {code for rule in rules_for() for code in rule.codes} | CELL_RULES
    )


def test_the_page_is_current():
    page = Path(__file__).parents[2] / "docs/notes.md"
    assert page.read_text(encoding="utf-8") == notes_page()
