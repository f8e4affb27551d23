import csv
import json

import pytest
from support.command import teachflow
from support.course import edit, sample_course

from teachflow.course.progress import Progress

pytestmark = pytest.mark.xdist_group("graded-class")

RIGHT = "%%exercise long_reads\nkept = lengths.filter { it >= 100 }"
BOUNDARY = "%%exercise long_reads\nkept = lengths.filter { it > 100 } // <script>alert(1)</script>"
MENDED = "%%exercise one_task_only\nALIGN(samples, 'hg38')"
HANGS = "%%exercise long_reads\nprocess P {\nscript: 'sleep 600'\n}\nP()"
LOOPS = "%%exercise long_reads\n(1..1000000).each { (1..1000000).each { x -> x } }"
FORMULA = "=1+1 é.ipynb"


def hand_in(path, *cells):
    saved = [{"output_type": "display_data", "data": {"text/plain": "Solved."}, "metadata": {}}]
    path.parent.mkdir(parents=True, exist_ok=True)
    cells = [{"cell_type": "code", "source": text.splitlines(True), "outputs": saved} for text in cells]
    path.write_text(json.dumps({"cells": cells, "nbformat": 4}), encoding="utf-8")


def hand_in_answers(folder, name, *answers):
    progress = Progress(folder)
    for question, answer in answers:
        progress.answer(question, answer, right=True)  # what the file says of its own marks is not believed
    progress.export(name)
    progress.path.unlink()


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("grade")
    course, handins = sample_course(folder), folder / "handins"
    hand_in(
        handins / "ana/01_reads/01_reads.ipynb", MENDED, BOUNDARY, RIGHT, BOUNDARY, f"!touch {folder}/ran"
    )
    hand_in(handins / "ana/02_words/02_words.ipynb", "%lesson 02_words")
    hand_in_answers(
        handins / "ana", "quiz", ("doubled", "2"), ("doubled", "[1,2,1,2]"), ("shortest_queue", 3)
    )
    hand_in(handins / "ben.ipynb", BOUNDARY)
    hand_in_answers(handins, "ben", ("shortest_queue", 1))
    hand_in(handins / FORMULA, "%%exercise long_reads\nkept = lengths.filter { n -> 100 < n }")
    hand_in(handins / "hangs.ipynb", HANGS, LOOPS, MENDED)
    hand_in(handins / "hard_coded.ipynb", "%%exercise long_reads\nkept = channel.of(100, 150)")
    (handins / "<b>broken.ipynb").write_bytes(b'{"cells": [{"cell_ty')
    hand_in_answers(handins, "nobody", ("task_order", "wired\nflow\nebb"))
    done = teachflow(
        handins, "grade", ".", "-o", "../out.csv", "--lessons", str(course.folder), "--time-limit=5"
    )
    assert done.returncode == 0, done.stderr
    with (folder / "out.csv").open(encoding="utf-8-sig", newline="") as stream:
        rows = {row["student"]: row for row in csv.DictReader(stream)}
    return rows, (folder / "out.html").read_text(encoding="utf-8"), folder


def test_each_student_is_marked_by_what_their_exercise_cells_do(graded):
    rows, _, folder = graded
    assert {name: (row["exercises_solved"], row["exercises_set"]) for name, row in rows.items()} == {
        "ana/01_reads/01_reads.ipynb": ("2", "5"),
        "ana/02_words/02_words.ipynb": ("0", "1"),
        "ben.ipynb": ("0", "5"),
        f"'{FORMULA}": ("0", "5"),
        "hangs.ipynb": ("1", "5"),
        "hard_coded.ipynb": ("0", "5"),
        "<b>broken.ipynb": ("0", "0"),
        "nobody.answers.json": ("0", "0"),
    }
    assert rows["<b>broken.ipynb"]["problems"] == "it is not a readable notebook"
    assert not (folder / "ran").exists()


def test_quiz_answers_are_marked_again_and_go_only_to_their_owner(graded):
    rows = graded[0]
    marks = {name: (row["questions_right"], row["questions_right_at_first"]) for name, row in rows.items()}
    assert {name: mark for name, mark in marks.items() if mark != ("", "")} == {
        "ana/01_reads/01_reads.ipynb": ("1", "0"),
        "ana/02_words/02_words.ipynb": ("0", "0"),
        "ben.ipynb": ("1", "1"),
        "nobody.answers.json": ("1", "1"),
    }


def test_the_summary_counts_mistakes_and_keeps_students_text_as_text(graded):
    page = graded[1]
    assert "<b>2: </b>A read of exactly 100 should stay." in page
    assert "did not end within 5 s" in page
    assert "only on unseen inputs" in page
    assert "<script" not in page
    assert "&lt;b&gt;broken.ipynb" in page


def test_bad_input_is_named_and_nothing_is_written(tmp_path):
    course = sample_course(tmp_path)
    hand_in(tmp_path / "ana.ipynb", RIGHT)
    before = (tmp_path / "ana.ipynb").read_bytes()
    assert "must end in .csv" in teachflow(tmp_path, "grade", "ana.ipynb", "-o", "ana.ipynb").stderr
    assert "There is no file or folder ben.ipynb" in teachflow(tmp_path, "grade", "ben.ipynb").stderr
    edit(course.folder / "01_reads/exercises/long_reads.toml", "lengths.filter { n -> n >= 100 }", "nothing")
    assert (
        "its model solution fails" in teachflow(tmp_path, "grade", "ana.ipynb", "--lessons", "lessons").stderr
    )
    assert (tmp_path / "ana.ipynb").read_bytes() == before
    assert not (tmp_path / "grades.csv").exists()
