"""Finds code that a learner is shown in a layout that a cell allows but a Nextflow file does not."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from teachflow.course.authoring.findings import Finding
from teachflow.course.content.fixtures import Fixture
from teachflow.course.content.outline import read_sections
from teachflow.course.lesson import Lesson
from teachflow.diagnostics import ScriptError, Source
from teachflow.syntax import parse_script
from teachflow.syntax.declarations import OutputBlock, ParamsBlock


def check_layout(lesson: Lesson) -> Iterator[Finding]:
    for subject, blocks in _shown_code(lesson):
        if problems := list(dict.fromkeys(_problems(blocks))):
            yield Finding("lesson", subject, problems)


def _shown_code(lesson: Lesson) -> Iterator[tuple[str, Sequence[str]]]:
    """Each script that a learner sees, as the blocks of code that it is shown in."""
    for section in lesson.sections:
        cells = (cell.partition("\n")[2] if cell.startswith("%%nextflow") else cell for cell in section.cells)
        yield from ((f"a cell under {section.title!r}", [cell]) for cell in cells)
    prose = {"lesson.md": lesson.body}
    for question in lesson.questions.values():
        prose[f"question {question.id}"] = "\n\n".join(question.texts())
        yield f"question {question.id}", _around(question.filled(question.fillings()[0]), question.fixture)
    for exercise in map(lesson.exercise, lesson.exercise_ids):
        prose[f"exercise {exercise.id}"] = "\n\n".join(exercise.texts())
        for name, code in (("starter", exercise.starter), ("solution", exercise.solution)):
            blocks = _around("" if exercise.answer_file else code, exercise.cases[0])
            yield f"exercise {exercise.id}, with its {name}", blocks
    for subject, markdown in prose.items():
        listings = (each for section in read_sections(markdown) for each in section.listings)
        yield from (
            (f"a fence in {subject}", [text]) for kind, text in listings if kind in ("groovy", "nextflow")
        )


def _around(code: str, fixture: Fixture) -> list[str]:
    return [fixture.define, fixture.before, code, fixture.after]


def _problems(blocks: Sequence[str]) -> Iterator[str]:
    seen_entry = seen_output = False
    for block in blocks:
        try:
            script = parse_script(Source("shown", block), cell=True)
        except ScriptError:
            continue  # a fragment, another magic, or broken on purpose
        if script.declarations and script.statements:
            yield "a file cannot have statements beside declarations; put them in `workflow { }`"
        for declaration in script.declarations:
            if declaration is script.entry and seen_output:
                yield "in a file, the `output` block must come after the entry workflow"
            if isinstance(declaration, ParamsBlock) and seen_entry:
                yield "in a file, the `params` block must come before the entry workflow"
            seen_entry |= declaration is script.entry
            seen_output |= isinstance(declaration, OutputBlock)
