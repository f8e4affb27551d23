"""A small course for tests: the lesson that docs/writing-lessons.md spells out, and one that has data."""

import re
import shutil
from pathlib import Path

from teachflow.course.authoring.build import build
from teachflow.course.content.exercises import read_exercise
from teachflow.course.content.tables import read_toml
from teachflow.course.course import Course
from teachflow.course.questions.kinds import read_questions

ROOT = Path(__file__).parents[2]

_NAMED_FENCE = re.compile(r"^(`{3,})\w+ (\S+)\n(.*?)^\1$", re.DOTALL | re.MULTILINE)


def sample_course(folder):
    """Writes `folder/lessons`, not yet built."""
    lessons = shutil.copytree(ROOT / "tests/course/sample", folder / "lessons")
    (lessons / "01_reads/exercises").mkdir(parents=True)
    for _, name, text in _NAMED_FENCE.findall((ROOT / "docs/writing-lessons.md").read_text(encoding="utf-8")):
        with (lessons / "01_reads" / name).open("a", encoding="utf-8") as file:
            file.write(f"{text}\n")
    return Course(lessons)


def built_course(folder):
    course = sample_course(folder)
    build(course, course.lessons)
    return course


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def exercise_from(folder, text):
    """An exercise from its TOML, with the keys that a test need not repeat filled in."""
    path = folder / "sample.toml"
    path.write_text(f'title = "T"\nprompt = "P"\nhints = ["H"]\n{text}', encoding="utf-8")
    return read_exercise(path, {})


def question_from(folder, text):
    path = folder / "questions.toml"
    path.write_text(f'[sample]\nprompt = "P"\n{text}', encoding="utf-8")
    return read_questions(read_toml(path), {})["sample"]


ECHO = """
process ECHO {
    input:
    val x

    output:
    val x

    exec:
    x
}
"""
