import os
import shutil
import subprocess
import sys
import zipfile

import nbformat
import pytest
from jupyterlab_server.config import get_page_config
from support.command import teachflow
from support.course import ROOT, built_course, edit, sample_course

from teachflow.cli.main import main
from teachflow.course.course import Course
from teachflow.course.course_folder import CourseFolder
from teachflow.course.files import files_under


@pytest.fixture
def course(tmp_path):
    return built_course(tmp_path / "source")


def init(folder, course, *words):
    return main(["init", str(folder), "--lessons", str(course.folder), *words])


def test_each_lesson_gets_its_folder_with_its_data_and_without_its_answers(course, tmp_path):
    (course.folder / "02_words/bin/count_words").chmod(0o644)
    assert init(tmp_path / "mine", course) == 0
    lesson = tmp_path / "mine/02_words"
    assert sorted(each.name for each in lesson.iterdir()) == ["02_words.ipynb", "bin", "data", "speeches"]
    assert os.access(lesson / "bin/count_words", os.X_OK)
    assert (tmp_path / "mine/docs/notes.md").read_text(encoding="utf-8").startswith("# Notes")
    assert "Senate" in (lesson / "speeches/first.txt").read_text(encoding="utf-8")


def test_a_second_init_keeps_what_is_the_learners_and_updates_the_questions(course, tmp_path):
    folder = tmp_path / "mine"
    init(folder, course)
    theirs = ["contents.ipynb", "01_reads/01_reads.ipynb", "02_words/data/rain.txt", "progress.json", "notes"]
    for name in theirs:
        (folder / name).write_text("mine", encoding="utf-8")
    (folder / "02_words/data/tide.txt").unlink()
    edit(course.folder / "01_reads/questions.toml", "Where does a task run?", "Where?")
    init(folder, course)
    assert {(folder / name).read_text(encoding="utf-8") for name in theirs} == {"mine"}
    assert (folder / "02_words/data/tide.txt").exists()
    assert CourseFolder.around(folder / "01_reads").course.question("work_folder").prompt == "Where?"


def test_a_course_folder_that_was_handed_on_gives_fresh_copies_by_itself(course, tmp_path):
    init(tmp_path / "made", course)
    folder = (tmp_path / "made").rename(tmp_path / "hände d")
    shutil.rmtree(tmp_path / "source")
    (folder / "02_words/02_words.ipynb").write_text("mine", encoding="utf-8")
    for copy in ("02_words-fresh", "02_words-fresh-2"):
        assert copy in teachflow(folder / "01_reads", "init", "--fresh", "words", LANG="C").stdout
        assert "%lesson 02_words" in (folder / copy / "02_words.ipynb").read_text(encoding="utf-8")
    assert (folder / "02_words/02_words.ipynb").read_text(encoding="utf-8") == "mine"
    assert "already holds the whole course" in teachflow(folder, "init").stdout


def test_what_cannot_be_done_is_named(course, tmp_path, capsys):
    (tmp_path / "file").write_text("mine", encoding="utf-8")
    (tmp_path / "other/.course/lessons/01_other").mkdir(parents=True)
    (tmp_path / "other/.course/lessons/01_other/lesson.md").touch()
    for status, says in [
        (lambda: init(tmp_path / "file", course), "Not a directory"),
        (lambda: init(tmp_path / "new", sample_course(tmp_path / "unbuilt")), "has not been built"),
        (lambda: init(tmp_path / "other", course), "holds another course"),
        (lambda: main(["init", str(tmp_path), "--fresh", "01"]), "is not a course folder"),
    ]:
        assert status() == 1
        assert says in capsys.readouterr().err


def test_the_wheel_carries_the_course_and_the_extension(tmp_path):
    from hatchling.builders.wheel import WheelBuilder

    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    zipfile.ZipFile(wheel).extractall(tmp_path)  # which drops every run bit
    subprocess.run([sys.executable, "-m", "teachflow", "init"], cwd=tmp_path, check=True, timeout=60)
    packed = Course(tmp_path / "teachflow/course/built_in/lessons")
    assert [each.name for each in packed.lessons] == [each.name for each in Course.built_in().lessons]
    for lesson in Course.built_in().lessons:
        folder = tmp_path / "teachflow-course" / lesson.name
        assert all((folder / name).is_file() for name in (*lesson.files, lesson.notebook.name))
        assert all(os.access(path, os.X_OK) for path in folder.glob("bin/*"))
    (prefix,) = tmp_path.glob("teachflow-*.data/data")
    (extension,) = get_page_config([str(prefix / "share/jupyter/labextensions")])["federated_extensions"]
    installed = prefix / "share/jupyter/labextensions" / extension["name"]
    assert extension["load"] in files_under(installed)
    assert files_under(installed).keys() == files_under(ROOT / "teachflow/frontend").keys()
    assert (prefix / "etc/jupyter/jupyter_server_config.d/teachflow.json").is_file()


def test_a_lesson_takes_papermills_parameters_and_a_built_notebook_runs_in_place(course):
    folder = course.notebooks / "02_words"
    words = ["02_words.ipynb", "out.ipynb", "-p", "texts", "data/rain.txt", "--no-progress-bar"]
    subprocess.run([sys.executable, "-m", "papermill", *words], cwd=folder, check=True, timeout=120)
    outputs = [
        each for cell in nbformat.read(folder / "out.ipynb", 4).cells for each in cell.get("outputs", ())
    ]
    assert "total 4" in "".join(each.get("text", "") for each in outputs)
