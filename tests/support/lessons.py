"""The real course's lessons: set out as a learner gets them, exported, and run as projects."""

import shlex
from pathlib import Path

from support.command import teachflow

from teachflow.course.authoring.build import lesson_cells, notebook_text
from teachflow.course.course import Course
from teachflow.course.course_folder import scratch_course_folder
from teachflow.course.files import files_under

COURSE = Course(Path(__file__).parents[2] / "lessons")
LESSONS = [lesson for lesson in COURSE.lessons if lesson.minutes]  # the others are references
EXPORTABLE = [  # one lesson runs only pipelines on disk
    lesson
    for lesson in LESSONS
    if any(cell.text.startswith("%%workflow") for cell in lesson_cells(COURSE, lesson))
]


def set_out(lesson, folder):
    """Returns the notebook, built from its source, with its data beside it."""
    home = scratch_course_folder(folder / "course", COURSE)
    notebook = home.launch_folder(lesson, home.folder) / lesson.notebook.name
    notebook.write_text(notebook_text(lesson_cells(COURSE, lesson), lesson), encoding="utf-8")
    return notebook


def run_cells(kernel, lesson):
    """Quizzes and exercises leave nothing in a notebook, and `teachflow check` proves them."""
    for cell in lesson_cells(COURSE, lesson):
        if cell.is_code and not cell.text.startswith(("%quiz", "%%exercise")):
            reply = kernel.attempt(cell.text)
            assert bool(reply.error) == bool(cell.claims.raises), f"{cell.where}\n{reply.error}"


def succeed(folder, *words, **variables):
    done = teachflow(folder, *words, **variables)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


def export(notebook, project):
    """Returns the words after `nextflow` in the command that the export says will run it."""
    said = succeed(notebook.parent, "export", notebook.name, "-o", str(project)).stdout
    assert "Not exported" not in said
    return shlex.split(said.splitlines()[-1])[1:]


def run_project(project, *words):
    """Returns what the run left outside its work folder."""
    before = files_under(project)
    succeed(project, *words)
    made = files_under(project).keys() - before.keys()
    return contents(project, [name for name in made if not name.startswith(("work/", ".nextflow"))])


def contents(folder, names):
    return {name: _comparable((folder / name).read_bytes(), bytes(folder)) for name in names}


def _comparable(content, folder):
    """An index file holds quoted values and absolute paths, in the order in which the items arrived."""
    is_index = folder in content or content.startswith(b'"')
    return sorted(content.replace(folder, b"").splitlines()) if is_index else content
