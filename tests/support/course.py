"""A small course for tests: the lesson that docs/writing-lessons.md spells out, and one that has data."""

import re
import shutil
from pathlib import Path

from teachflow.course.content.course import Course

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
    from teachflow.course.authoring.build import build

    course = sample_course(folder)
    build(course, course.lessons)
    return course


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")
