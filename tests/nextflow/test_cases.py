"""Every case gives on Nextflow what it gives here, unless it says why not."""

import re
from pathlib import Path

import pytest
from support.cases import CASES
from support.nextflow import assert_agreement, compare_script, needs_nextflow

COMPATIBILITY = Path(__file__).parents[2] / "docs" / "compatibility.md"


def compared(case, folder, **options):
    if case.error and case.error[0] == "unsupported":
        pytest.skip("teachflow refuses it by name")
    files = {name: "".join(lines) for name, lines in case.files.items()}
    return compare_script("\n".join(case.lines) + "\n", folder, *case.args, files=files, **options)


def each(cases):
    params = [pytest.param(case, id=case.id, marks=needs_nextflow) for case in cases]
    return pytest.mark.parametrize("case", params)


@each(case for case in CASES if not case.differs)
def test_nextflow_agrees(case, tmp_path):
    comparison = compared(case, tmp_path)
    assert_agreement(comparison, races=case.races)
    if not (case.unordered or case.races or case.error):
        assert comparison.nextflow.printed == comparison.teachflow.printed


@each(case for case in CASES if case.differs)
def test_a_listed_difference_is_real(case, tmp_path):
    hangs = case.differs.startswith("Nextflow hangs")
    comparison = compared(case, tmp_path, seconds=20 if hangs else 120)
    assert comparison.differences or case.races
    assert (comparison.nextflow.status is None) == hangs
    works_only_here = comparison.teachflow.status == 0 and comparison.nextflow.status not in (0, None)
    assert not works_only_here, comparison.render()


def test_the_docs_list_the_cases_that_differ_and_nothing_else():
    section = COMPATIBILITY.read_text(encoding="utf-8").partition("## Known differences")[2]
    listed = re.findall(r"^\| `(\w+)`: (.*?) \| (.*) \|$", section, re.MULTILINE)
    assert listed == [(case.file, case.name, case.differs) for case in CASES if case.differs]
    assert len(re.findall(r"^[|*-]", section, re.MULTILINE)) == len(listed) + 2  # and the table's heading
