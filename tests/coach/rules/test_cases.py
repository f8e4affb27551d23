"""Every route to a note, and the near misses that must draw none.

Each rule module has a case file of the same name in these folders.
The cases use the directives of tests/support/cases.py, and these:

    //note code words       the only note, whose text holds the words
    //quiet code            a near miss for that code: no note at all
    //then code             the note that the fix uncovers
    //edited file           run it, date the file later, and review a second run with -resume
    //again flags           review a second run, with these flags
    //lint                  lint the script instead of running it

Where the note has a fix, it is applied and run. `//out` is then what the mended script must print, in any
order, and `//error` how it must fail.
"""

import os
import re
import time
from pathlib import Path

import pytest
from support.cases import read_cases
from support.coaching import apply_fixes, assert_short, coached, printed, told
from support.running import write_files

from teachflow.coach.linting import lint
from teachflow.coach.rules import rules_for

[SHARED] = read_cases(Path(__file__).with_name("shared_files.nf"))
CASES = [
    (f"{path.parent.name}/{path.stem}", case)
    for path in sorted(Path(__file__).parent.glob("*/*.nf"))
    for case in read_cases(path)
]


def claims(case, kind):
    return [
        found.groups("") for line in case.lines if (found := re.match(rf"//{kind} ([\w-]+)(?: (.*))?$", line))
    ]


def notes_on(case, script, folder):
    result, notes = coached(script, folder, *case.args)
    for name in re.findall(r"(?m)^//edited (.*)", "\n".join(case.lines)):
        os.utime(folder / name, (time.time() + 60,) * 2)
        result, notes = coached(script, folder, "-resume")
    for flags in re.findall(r"(?m)^//again (.*)", "\n".join(case.lines)):
        result, notes = coached(script, folder, *flags.split())
    if "//lint" in case.lines:
        assert not notes, "a risk is left to lint"
        notes = [note for report in lint([Path("main.nf")], folder) for note in report.notes]
    return result, notes


@pytest.mark.parametrize("case", [pytest.param(case, id=f"{topic}: {case.name}") for topic, case in CASES])
def test_case(case, tmp_path):
    write_files(tmp_path, {name: "".join(lines) for name, lines in (SHARED.files | case.files).items()})
    script = "\n".join(line for line in case.lines if not re.match(r"//[a-z|]", line)).strip() + "\n"
    expected = claims(case, "note")
    assert expected or claims(case, "quiet"), "expects nothing"

    result, notes = notes_on(case, script, tmp_path)
    assert [note.code for note in notes] == [code for code, _ in expected], told(notes) or result.error
    for note, (_, words) in zip(notes, expected, strict=True):
        assert words in note.render(more=True)
        assert_short(note)
        assert bool(note.fix) == bool(note.edits)
    if any(note.edits for note in notes):
        assert case.out or case.error, f"the fix must be seen to work:\n{told(notes)}"
        result, notes = notes_on(case, mended := apply_fixes(notes, tmp_path), tmp_path)
        assert [note.code for note in notes] == [code for code, _ in claims(case, "then")], (
            f"{mended}\n{told(notes)}"
        )
    elif expected:
        assert not case.out, f"expected a fix:\n{told(notes)}"
        return
    assert (result.error and result.error.diagnostic.code) == (case.error and case.error[0]), result.error
    if case.out:
        assert printed(result) == sorted(case.out)


def test_every_code_has_a_case_that_fires_and_a_near_miss():
    codes = {code for rule in rules_for() for code in rule.codes}
    for kind in ("note", "quiet"):
        assert {code for _, case in CASES for code, _ in claims(case, kind)} == codes
