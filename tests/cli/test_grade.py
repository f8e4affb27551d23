import csv
import os
import shutil

import pytest
from support.command import teachflow
from support.course import edit, sample_course
from support.hand_ins import RIGHT, answers, notebook, write, zipped

pytestmark = pytest.mark.xdist_group("graded-class")

BOUNDARY = "%%exercise long_reads\nkept = lengths.filter { it > 100 } // <script>alert(1)</script>"
MENDED = "%%exercise one_task_only\nALIGN(samples, 'hg38')"
HANGS = "%%exercise long_reads\nprocess P {\nscript: 'sleep 600'\n}\nP()"
LOOPS = "%%exercise long_reads\n(1..1000000).each { (1..1000000).each { x -> x } }"
TRUST = () if shutil.which("bwrap") or os.environ.get("CI") else ("--trusted",)


def grade(folder, *words):
    return teachflow(folder, "grade", *words, "--lessons", "lessons", *TRUST)


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return {row["student"]: row for row in csv.DictReader(stream)}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("grade")
    course = sample_course(folder)
    edit(course.folder / "01_reads/exercises/one_task_only.toml", "samples go?", "samples go? (optional)")
    files = {
        "ana/01_reads/01_reads.ipynb": notebook(MENDED, BOUNDARY, RIGHT, BOUNDARY, f"!touch {folder}/ran"),
        "ana/02_words/02_words.ipynb": notebook("%lesson 02_words"),
        "ana/quiz.answers.json": answers(doubled=["2", "[1,2,1,2]"], shortest_queue=[3]),
        "ben.ipynb": notebook(BOUNDARY),
        "ben.answers.json": answers(shortest_queue=[1]),
        "=1+1 é.ipynb": notebook("%%exercise long_reads\nkept = lengths.filter { n -> 100 < n }"),
        "hangs.ipynb": notebook(HANGS, LOOPS, MENDED),
        "hard_coded.ipynb": notebook("%%exercise long_reads\nkept = channel.of(100, 150)"),
        "lost_line.ipynb": notebook(RIGHT.partition("\n")[2], id="exercise-long_reads"),
        "cy.answers.json": answers(code={"long_reads": RIGHT.partition("\n")[2], "line_counter": "1"}),
        "<b>broken.ipynb": b'{"cells": [{"cell_ty',
    }
    write(folder, {"download.zip": zipped(files)})
    done = grade(folder, "download.zip", "-o", "out.csv", "--time-limit=3")
    assert done.returncode == 0, done.stderr
    return rows_of(folder / "out.csv"), (folder / "out.html").read_text(encoding="utf-8"), folder


def test_each_student_is_marked_by_what_their_code_does(graded):
    rows, _, folder = graded
    columns = ("exercises_solved", "optional_exercises_solved", "01_reads %")
    assert {name: " ".join(row[each] for each in columns) for name, row in rows.items()} == {
        "ana": "1 1 25",
        "ben": "0 0 0",
        "'=1+1 é": "0 0 0",
        "hangs": "0 1 0",
        "hard_coded": "0 0 0",
        "lost_line": "1 0 25",
        "cy": "1 0 25",
        "<b>broken": "0 0 0",
    }
    assert rows["<b>broken"]["problems"] == "<b>broken.ipynb: it is not a readable notebook"
    assert not (folder / "ran").exists()


def test_a_lesson_that_nobody_touched_is_not_set(graded):
    assert {(row["exercises_set"], row["optional_exercises_set"]) for row in graded[0].values()} == {
        ("4", "1")
    }
    assert "word_counts" not in graded[0]["ana"]


def test_quiz_answers_are_marked_again_and_go_only_to_their_owner(graded):
    marks = {
        name: (row["questions_right"], row["questions_right_at_first"]) for name, row in graded[0].items()
    }
    assert {name: mark for name, mark in marks.items() if mark != ("", "")} == {
        "ana": ("1", "0"),
        "ben": ("1", "1"),
        "cy": ("0", "0"),
    }


def test_the_summary_opens_on_the_weakest_and_keeps_students_text_as_text(graded):
    page = graded[1]
    assert page.index(">hard_coded<") < page.index(">ana<") < page.index("The commonest mistakes")
    assert "A read of exactly 100 should stay.</div><details><summary" in page
    assert ">=1+1 é, ben</summary>" in page
    assert "did not end within 3 s" in page
    assert "only on unseen inputs" in page
    assert "<script" not in page
    assert "&lt;b&gt;broken.ipynb" in page


def test_an_exercise_whose_tool_is_missing_is_left_out_and_reported(tmp_path):
    lesson = sample_course(tmp_path).folder / "01_reads"
    edit(lesson / "lesson.md", "minutes: 20", "tools: {no-such-tool: {apt: it}}")
    edit(lesson / "exercises/one_task_only.toml", "echo ${sample}", "no-such-tool ${sample}")
    write(tmp_path, {"ana.ipynb": notebook(MENDED)})
    done = grade(tmp_path, "ana.ipynb", "--only", "reads,words")
    assert done.returncode == 1
    assert "one_task_only was not marked: this computer lacks `no-such-tool`" in done.stderr
    ana = rows_of(tmp_path / "grades.csv")["ana"]
    assert (ana["exercises_set"], ana["one_task_only"], ana["word_counts"]) == ("5", "", "0")
    assert grade(tmp_path, "ana.ipynb", "--only", "words").returncode == 0  # it replaces its own files


def test_bad_input_is_named_and_nothing_is_written(tmp_path):
    course = sample_course(tmp_path)
    theirs = {
        "ana.ipynb": notebook(RIGHT),
        "index.html": b"<h1>Our class</h1>",
        "roster.csv": b"student,email",
    }
    write(tmp_path, theirs)
    assert "must end in .csv" in grade(tmp_path, "ana.ipynb", "-o", "ana.ipynb").stderr
    assert "index.html is there already" in grade(tmp_path, "ana.ipynb", "-o", "index.csv").stderr
    assert "roster.csv is there already" in grade(tmp_path, "ana.ipynb", "-o", "roster.csv").stderr
    assert "There is no file or folder ben.ipynb" in grade(tmp_path, "ben.ipynb").stderr
    edit(course.folder / "01_reads/exercises/long_reads.toml", "lengths.filter { n -> n >= 100 }", "nothing")
    assert "its model solution fails" in grade(tmp_path, "ana.ipynb").stderr
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir() if path.is_file()} == theirs
