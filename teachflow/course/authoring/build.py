"""Turns Markdown into notebooks: the same bytes for the same source, with no outputs."""

from __future__ import annotations

import hashlib
import re
import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

import nbformat
import yaml
from jupytext.myst import MystMetadataParsingError, myst_to_notebook

from teachflow.course.authoring.gallery import gallery
from teachflow.course.content.claims import CLAIM_KEYS, Claims, read_claims
from teachflow.course.content.exercises import Exercise
from teachflow.course.content.instructions import fixture_blocks
from teachflow.course.content.tables import LessonError, Table, read_text
from teachflow.course.course import CONTENTS, Course
from teachflow.course.lesson import Lesson
from teachflow.course.marking.outcome import declared
from teachflow.support.atomic import write_atomically

_nbformat: Any = nbformat  # it leaves its functions untyped

_METADATA = {
    "kernelspec": {"name": "teachflow", "display_name": "Nextflow (teachflow)", "language": "nextflow"},
    "language_info": {
        "name": "nextflow",
        "mimetype": "text/x-groovy",
        "file_extension": ".nf",
        "codemirror_mode": "groovy",
        "pygments_lexer": "groovy",
    },
}
_PLAIN_CONTENTS = "# Contents\n\n<!-- lessons -->\n\n```{code-cell}\n%progress\n```\n"


class Cell(NamedTuple):
    is_code: bool
    text: str
    where: str = ""  # the file and line that it came from
    tags: tuple[str, ...] = ()
    claims: Claims = Claims()

    def ids_after(self, magic: str) -> list[str]:
        lines = re.findall(rf"^{magic}\b(.*)", self.text, re.MULTILINE) if self.is_code else []
        return [name for line in lines for name in line.split()]


def build(course: Course, lessons: Sequence[Lesson]) -> list[Path]:
    """Writes the lessons' notebooks and the contents, and returns those that changed."""
    built = {
        course.notebooks / each.notebook: notebook_text(lesson_cells(course, each), each) for each in lessons
    }
    built[course.notebooks / CONTENTS] = notebook_text(contents_cells(course))
    changed = [path for path, text in built.items() if not holds(path, text)]
    for path in changed:
        write_atomically(path, built[path].encode())
    return changed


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
    return [*cells, Cell(False, _footer(course, lesson))]


def contents_cells(course: Course) -> list[Cell]:
    source = course.folder / "contents.md"
    text = read_text(source) if source.exists() else _PLAIN_CONTENTS
    return list(_read_cells(text.replace("<!-- lessons -->", _table_of(course.lessons)), source))


def notebook_text(cells: Sequence[Cell], lesson: Lesson | None = None) -> str:
    notebook = _nbformat.v4.new_notebook(
        metadata=_METADATA | ({"teachflow": {"lesson": lesson.name}} if lesson else {})
    )
    seen: Counter[str] = Counter()
    for cell in cells:
        # From its own text, so that editing one cell changes no other's id.
        seen[cell.text] += 1
        digest = hashlib.sha256(f"{seen[cell.text]} {cell.text}".encode()).hexdigest()[:10]
        new_cell = _nbformat.v4.new_code_cell if cell.is_code else _nbformat.v4.new_markdown_cell
        tags = sorted({*cell.tags, *(["raises-exception"] if cell.claims.raises else [])})
        notebook.cells.append(new_cell(cell.text, id=digest, metadata={"tags": tags} if tags else {}))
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
    yield Cell(False, _brief(exercise))
    yield cell._replace(text=f"%%exercise {exercise.id}\n{exercise.starter}")


def _brief(exercise: Exercise) -> str:
    saved = f"*What you write is saved as* `{exercise.answer_file}`. " if exercise.answer_file else ""
    checked = f"{saved}*What is checked:* {'; '.join(result.title for result in declared(exercise.results))}."
    title = f"### Exercise: {exercise.title}"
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


def _footer(course: Course, lesson: Lesson) -> str:
    links = [f"[Contents](../{CONTENTS})"]
    later = [each for each in course.lessons if each.name > lesson.name]
    following = next((each for each in later if each.minutes), None) if lesson.minutes else None
    if following:
        links.append(f"Next: {_link(following, '../')}")
    return f"---\n\n{' · '.join(links)}"


def _table_of(lessons: Sequence[Lesson]) -> str:
    rows = [
        f"| {number} | {_link(lesson)} | {_in_table(lesson.summary)} | {lesson.minutes} |"
        for number, lesson in enumerate((each for each in lessons if each.minutes), 1)
    ]
    table = "\n".join(["| | Lesson | What you learn | Minutes |", "|--:|:--|:--|--:|", *rows])
    references = [f"{_link(lesson)}: {lesson.summary}" for lesson in lessons if not lesson.minutes]
    return "\n\n".join([table, *references] if rows else references)


def _link(lesson: Lesson, prefix: str = "") -> str:
    return f"[{_in_table(lesson.title)}]({prefix}{quote(lesson.notebook.as_posix())})"


def _in_table(text: str) -> str:
    return " ".join(text.replace("|", r"\|").split())
