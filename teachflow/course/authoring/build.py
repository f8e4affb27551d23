"""Turns Markdown into notebooks: the same bytes for the same source, with no outputs."""

from __future__ import annotations

import re
import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import nbformat
import yaml
from jupytext.myst import MystMetadataParsingError, myst_to_notebook

from teachflow.course.authoring.contents import footer, table_of_contents
from teachflow.course.authoring.gallery import gallery
from teachflow.course.cell_ids import exercise_cell_id, ids_from_text
from teachflow.course.content.claims import CLAIM_KEYS, Claims, read_claims
from teachflow.course.content.exercises import Exercise
from teachflow.course.content.instructions import fixture_blocks
from teachflow.course.content.outline import OPTIONAL, ids_after, is_optional
from teachflow.course.content.tables import LessonError, Table
from teachflow.course.course import CONTENTS, Course
from teachflow.course.files import unused_name
from teachflow.course.lesson import Lesson
from teachflow.course.marking.outcome import declared
from teachflow.course.notebooks import NotANotebook, SavedCell, digest_of, read_notebook
from teachflow.support.atomic import write_atomically
from teachflow.support.language_info import LANGUAGE_INFO

_nbformat: Any = nbformat  # it leaves its functions untyped

_METADATA = {
    "kernelspec": {"name": "teachflow", "display_name": "Nextflow (teachflow)", "language": "nextflow"},
    "language_info": LANGUAGE_INFO,
}


class Cell(NamedTuple):
    is_code: bool
    text: str
    where: str = ""  # the file and line that it came from
    tags: tuple[str, ...] = ()
    claims: Claims = Claims()

    def ids_after(self, magic: str) -> list[str]:
        return ids_after(magic, self.text) if self.is_code else []


def build(course: Course, lessons: Sequence[Lesson]) -> dict[Path, Path | None]:
    """Writes the notebooks of the course's own lessons, and the contents.

    Returns those that changed, each with the file that now holds any edits that it had.
    """
    own = [lesson for lesson in lessons if lesson in course.own_lessons]
    built = {each.built_notebook: notebook_text(lesson_cells(course, each), each) for each in own}
    built[course.notebooks / CONTENTS] = notebook_text(contents_cells(course))
    return {path: _write(path, text) for path, text in built.items() if not holds(path, text)}


def _write(path: Path, text: str) -> Path | None:
    kept = unused_name(path.parent, f"{path.stem}.edited", path.suffix) if _was_edited(path) else None
    if kept:
        path.rename(kept)
    write_atomically(path, text.encode())
    return kept


def _was_edited(path: Path) -> bool:
    try:
        return read_notebook(path.read_bytes()).is_edited
    except FileNotFoundError:
        return False
    except NotANotebook:
        return True


def holds(path: Path, text: str) -> bool:
    return path.is_file() and path.read_bytes().replace(b"\r\n", b"\n") == text.encode()


def lesson_cells(course: Course, lesson: Lesson) -> list[Cell]:
    text = re.sub("^<!-- operators -->$", lambda _: gallery(), lesson.text, flags=re.MULTILINE)
    cells = [each for cell in _read_cells(text, lesson.source) for each in _expanded(cell, lesson)]
    _check_placing(cells, lesson)
    start = next((place + 1 for place, cell in enumerate(cells) if not cell.is_code), 0)
    cells.insert(start, Cell(True, f"%lesson {lesson.name}", str(lesson.source)))
    if not any("parameters" in cell.tags for cell in cells):
        place = next((n for n, cell in enumerate(cells) if _sets_params(cell)), start)
        cells[place] = cells[place]._replace(tags=(*cells[place].tags, "parameters"))
    return [*cells, Cell(False, footer(course, lesson))]


def contents_cells(course: Course) -> list[Cell]:
    text = course.contents_text.replace("<!-- lessons -->", table_of_contents(course.lessons))
    return list(_read_cells(text, course.contents))


def notebook_text(cells: Sequence[Cell], lesson: Lesson | None = None) -> str:
    digest = digest_of(SavedCell("", cell.is_code, cell.text) for cell in cells)
    own = {"digest": digest} | ({"lesson": lesson.name} if lesson else {})
    notebook = _nbformat.v4.new_notebook(metadata=_METADATA | {"teachflow": own})
    for cell, from_text in zip(cells, ids_from_text(cell.text for cell in cells), strict=True):
        new_cell = _nbformat.v4.new_code_cell if cell.is_code else _nbformat.v4.new_markdown_cell
        tags = sorted({*cell.tags, *(["raises-exception"] if cell.claims.raises else [])})
        name = next(map(exercise_cell_id, cell.ids_after("%%exercise")), None) or from_text
        notebook.cells.append(new_cell(cell.text, id=name, metadata={"tags": tags} if tags else {}))
    return f"{_nbformat.writes(notebook)}\n"


def _read_cells(text: str, source: Path) -> Iterator[Cell]:
    try:
        with warnings.catch_warnings(action="ignore"):  # of fences that name several languages
            notebook = myst_to_notebook(text, add_source_map=True)
    except (MystMetadataParsingError, yaml.YAMLError) as error:
        raise LessonError(source, str(error)) from None
    for cell, line in zip(notebook.cells, notebook.metadata["source_map"], strict=True):
        options = Table(dict(cell.metadata), f"{source}:{line}", ("tags", *CLAIM_KEYS))
        is_code = cell.cell_type == "code"
        yield Cell(
            is_code, cell.source.strip("\n"), options.where, options.texts("tags"), read_claims(options)
        )


def _expanded(cell: Cell, lesson: Lesson) -> Iterator[Cell]:
    if not (cell.is_code and cell.text.startswith("%%exercise")):
        yield cell
        return
    words = cell.text.split()
    if len(words) != 2:
        raise LessonError(cell.where, "`%%exercise ID` stands alone; the build adds the starter")
    if words[1] not in lesson.exercise_ids:
        raise LessonError(cell.where, f"there is no exercises/{words[1]}.toml")
    exercise = lesson.exercise(words[1])
    yield Cell(False, _description(exercise, exercise.id in lesson.optional_ids))
    yield cell._replace(text=f"%%exercise {exercise.id}\n{exercise.starter}")


def _description(exercise: Exercise, optional: bool) -> str:
    saved = f"*What you write is saved as* `{exercise.answer_file}`. " if exercise.answer_file else ""
    checked = f"{saved}*What is checked:* {'; '.join(result.title for result in declared(exercise.results))}."
    title = f"### Exercise: {exercise.title}" + f" {OPTIONAL}" * (
        optional and not is_optional(exercise.title)
    )
    return "\n\n".join([title, exercise.prompt, *fixture_blocks(exercise.cases[0]), checked])


def _check_placing(cells: Sequence[Cell], lesson: Lesson) -> None:
    for cell in cells:
        for name in cell.ids_after("%quiz"):
            if name not in lesson.questions:
                raise LessonError(cell.where, f"questions.toml has no question `{name}`")
    for magic, names in (("%quiz", lesson.question_ids), ("%%exercise", lesson.exercise_ids)):
        placed = Counter(name for cell in cells for name in cell.ids_after(magic))
        for name in (name for name in names if placed[name] != 1):
            raise LessonError(lesson.source, f"`{magic} {name}` must appear once, not {placed[name]} times")


def _sets_params(cell: Cell) -> bool:
    return cell.is_code and cell.text.startswith("%%params") and not cell.claims.raises
