"""Upgrades of a learner's course folder, and courses that add to the built-in one."""

import nbformat
import pytest
from support.course import built_course, edit

from teachflow.course.authoring.build import build
from teachflow.course.course import Course
from teachflow.course.course_folder import CourseFolder, install, install_fresh

READS, WORDS = "01_reads/01_reads.ipynb", "02_words/02_words.ipynb"


def next_version(course):
    for name in (
        "01_reads/lesson.md",
        "02_words/lesson.md",
        "02_words/bin/count_words",
        "02_words/data/rain.txt",
    ):
        with (course.folder / name).open("a", encoding="utf-8") as file:
            file.write("\n# Newer\n")
    newer = Course(course.folder)
    build(newer, newer.lessons)
    return newer


@pytest.mark.parametrize("has_record", [True, False], ids=["today's folder", "a folder of 0.1.0"])
def test_an_upgrade_updates_what_was_not_edited_and_names_the_rest(tmp_path, has_record):
    course, folder = built_course(tmp_path), tmp_path / "mine"
    install(folder, course)
    if not has_record:
        (folder / ".course/versions.json").unlink()
    only_run = nbformat.read(folder / WORDS, 4)
    only_run.cells[1].outputs = [nbformat.v4.new_output("stream", text="my output")]
    only_run.cells.append(nbformat.v4.new_code_cell(""))
    nbformat.write(only_run, folder / WORDS)
    edit(folder / READS, "add one operator", "my answer")
    for name in ("rain", "tide"):
        (folder / f"02_words/data/{name}.txt").write_text("mine", encoding="utf-8")
    newer = next_version(course)
    install_fresh(folder, newer, "words")  # it refreshes teachflow's own copy first

    changes = install(folder, newer)
    assert sorted(changes.updated) == [WORDS, "02_words/bin/count_words"]
    assert changes.outdated == [READS, "02_words/data/rain.txt"]
    assert all("# Newer" in (folder / name).read_text(encoding="utf-8") for name in changes.updated)
    assert "my answer" in (folder / READS).read_text(encoding="utf-8")
    assert "my output" in (folder / ".course/replaced/02_words.ipynb").read_text(encoding="utf-8")
    home = CourseFolder.around(folder)
    assert [home.has_newer_notebook(lesson) for lesson in home.course.lessons] == [True, False]

    (folder / READS).rename(folder / "01_reads/old.ipynb")
    assert install(folder, None) == ([READS], [], ["02_words/data/rain.txt"])


def test_an_authors_lessons_join_a_built_in_course_that_was_begun(tmp_path):
    folder, lessons = tmp_path / "mine", built_course(tmp_path).folder
    install(folder, None)
    (lessons / "contents.md").write_text("---\nextends: built-in\n---\n<!-- lessons -->\n", encoding="utf-8")
    course = Course(lessons)
    build(course, course.lessons)
    assert sorted(each.name for each in course.notebooks.iterdir()) == [
        "01_reads",
        "02_words",
        "contents.ipynb",
    ]
    assert install(folder, course).updated == ["contents.ipynb"]
    assert install(folder, None) == ([], [], [])
    theirs = CourseFolder.around(folder).course
    assert len(theirs.lessons) == len(Course.built_in().lessons) + 2
    assert theirs.exercise("long_reads").id == "long_reads"
    assert theirs.exercise("zipf_find").id == "zipf_find"
    contents = (folder / "contents.ipynb").read_text(encoding="utf-8")
    assert contents.index(READS) < contents.index("04_zipf")
