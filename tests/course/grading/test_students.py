"""Whose each file is, in the layouts that hand-ins come in."""

import zipfile

import pytest
from support.course import sample_course
from support.hand_ins import RIGHT, answers, notebook, write, zipped

from teachflow.course.grading import downloads
from teachflow.course.grading.students import read_download

READS, WORDS, QUIZ = notebook(RIGHT), notebook("%lesson 02_words"), answers(doubled=["2"])
COURSE_FOLDER = {
    "teachflow-course/01_reads/01_reads.ipynb": READS,
    "teachflow-course/01_reads/.ipynb_checkpoints/01_reads-checkpoint.ipynb": READS,
    "teachflow-course/01_reads/work/4f/a91c/out.json": b"{}",
    "teachflow-course/01_reads-fresh/01_reads.ipynb": READS,
    "teachflow-course/02_words/my try.ipynb": WORDS,
    "teachflow-course/02_words/data/rain.txt": b"rain",
    "teachflow-course/.course/notebooks/01_reads/01_reads.ipynb": READS,
    "teachflow-course/contents.ipynb": notebook("%progress"),
    "teachflow-course/progress.json": QUIZ,
}
LAYOUTS = {
    "Moodle, nested": (
        {
            "Ana López_11_assignsubmission_file_/01_reads.ipynb": READS,
            "Ana López_11_assignsubmission_file_/quiz.answers.json": QUIZ,
            "Ben_12_assignsubmission_file/teachflow-course.zip": zipped(COURSE_FOLDER),
            "Cy_13_assignsubmission_onlinetext_/onlinetext.html": b"sorry",
        },
        {"Ana López": 2, "Ben": 4, "Cy": 0},
    ),
    "Moodle, flat, with two of one name": (
        {
            "Ana_11_assignsubmission_file_01_reads (1).ipynb": READS,
            "Ana_14_assignsubmission_file_02_words.ipynb.json": WORDS,
            "Ben_12_assignsubmission_file_quiz.answers.json": QUIZ,
        },
        {"Ana (11)": 1, "Ana (14)": 1, "Ben": 1},
    ),
    "Moodle, two assignments": (
        {
            "week1.zip": zipped({"Ana_11_assignsubmission_file_/01_reads.ipynb": READS}),
            "week2.zip": zipped({"Ana_57_assignsubmission_file_/02_words.ipynb": WORDS}),
        },
        {"Ana": 2},
    ),
    "Canvas": (
        {
            "lopezana_4711_90210_01_reads-1.ipynb": READS,
            "lopezana_4711_90211_quiz.answers-1.json": QUIZ,
            "ngben_LATE_4712_90300_work.zip": zipped({"__MACOSX/._a.ipynb": b"x", "a.ipynb": READS}),
        },
        {"lopezana": 2, "ngben": 1},
    ),
    "a folder or zip for each, inside a wrapper": (
        {
            "week 1/ana/01_reads-Copy1.ipynb": READS,
            "week 1/ana/01_reads final.ipynb": READS,
            "week 1/ana/quiz.answers (1).json": QUIZ,
            "week 1/ben.zip": zipped(COURSE_FOLDER),
            "week 1/cy/essay.pdf": b"%PDF",
            "README.txt": b"not a student",
        },
        {"ana": 3, "ben": 4, "cy": 0},
    ),
    "flat, by name": (
        {
            "ana_01_reads.ipynb": READS,
            "02_words-Ana.ipynb": WORDS,
            "ana.answers.json": QUIZ,
            "ben.ipynb": READS,
        },
        {"Ana": 3, "ben": 1},
    ),
    "flat, with answers that could be anyone's": (
        {"ana.ipynb": READS, "ben.ipynb": WORDS, "quiz.answers.json": QUIZ},
        {"ana": 1, "ben": 1, "(unknown) quiz.answers.json": 1},
    ),
    "flat, with no names": (
        {"01_reads.ipynb": READS, "01_reads (1).ipynb": READS},
        {"(unknown) 01_reads.ipynb": 1, "(unknown) 01_reads (1).ipynb": 1},
    ),
    "course folders with no names": (
        {"teachflow-course.zip": zipped(COURSE_FOLDER), "teachflow-course (1).zip": zipped(COURSE_FOLDER)},
        {"(unknown) teachflow-course.zip": 4, "(unknown) teachflow-course (1).zip": 4},
    ),
    "by lesson": (
        {"01_reads/ana.ipynb": READS, "01_reads/ben.ipynb": READS, "02_words/ana.ipynb": WORDS},
        {"ana": 2, "ben": 1},
    ),
    "by group": (
        {"a/ana.ipynb": READS, "a/ben.ipynb": READS, "b/cy.ipynb": READS, "b/di.ipynb": READS},
        {"a/ana": 1, "a/ben": 1, "b/cy": 1, "b/di": 1},
    ),
    "one student": ({f"ana/{name}": content for name, content in COURSE_FOLDER.items()}, {"ana": 4}),
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return sample_course(tmp_path_factory.mktemp("course"))


def marked_files(download):
    return {each.name: sum(not file.reason for file in each.files) for each in download.students}


def reasons(download):
    files = [*download.strays, *(file for each in download.students for file in each.files)]
    return {file.path: file.reason for file in files}


@pytest.mark.parametrize("as_zip", [False, True])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_file_goes_to_its_owner_or_is_listed(course, tmp_path, layout, as_zip):
    files, expected = LAYOUTS[layout]
    path = write(tmp_path, {"in.zip": zipped(files)}) / "in.zip" if as_zip else write(tmp_path / "in", files)
    download = read_download([path], course)
    assert marked_files(download) == expected
    listed = list(reasons(download))
    assert all(any(name.startswith(each) or each.startswith(name) for each in listed) for name in files)
    assert all(each.problems for each in download.students if "(" in each.name or "/" in each.name)


def test_a_notebook_named_by_itself_brings_its_own_answers_and_no_others(course, tmp_path):
    write(tmp_path, {"ana.ipynb": READS, "ana.answers.json": QUIZ, "ben.answers.json": QUIZ})
    assert marked_files(read_download([tmp_path / "ana.ipynb"], course)) == {"ana": 2}


def test_a_second_download_of_one_name_is_counted_and_pointed_out(course, tmp_path):
    (ana,) = read_download([write(tmp_path, {"ana.ipynb": READS, "ana (1).ipynb": READS})], course).students
    assert (ana.name, len(ana.files)) == ("ana", 2)
    assert "if it is someone else's" in ana.problems[0]


def test_what_cannot_be_read_costs_only_itself_and_nothing_is_unpacked(course, tmp_path, monkeypatch):
    monkeypatch.setattr(downloads, "_LARGEST_FILE", 50_000)
    monkeypatch.setattr(downloads, "_MOST_FROM_A_ZIP", 100_000)
    files = {
        "ana.zip": zipped({"../../escape.ipynb": READS, "huge.ipynb": b" " * 60_000}),
        "ben.zip": zipped({f"{n}.json": b" " * 40_000 for n in range(3)}),
        "cy.zip": zipped({"a.zip": zipped({"b.zip": zipped({"c.zip": zipped({"d.ipynb": READS})})})}),
        "di.zip": b"PK broken",
        "ed.zip": zipped({"a.ipynb": READS}, zipfile.ZIP_BZIP2),
        "flo.tar.gz": b"",
        "gus.ipynb": READS[:-20],
        "hal.ipynb": notebook("print(1)"),
    }
    folder = write(tmp_path / "a/b", files)
    (folder / "ivy.ipynb").symlink_to("gus.ipynb")
    before = sorted(tmp_path.rglob("*"))
    found = reasons(read_download([folder], course))
    assert found["ana.zip/escape.ipynb"] == ""
    for path, says in {
        "ana.zip/huge.ipynb": "larger than",
        "ben.zip/2.json": "more than the limit",
        "cy.zip/a.zip/b.zip/c.zip": "inside 3 other zips",
        "di.zip": "damaged",
        "ed.zip/a.ipynb": "unusual way",
        "flo.tar.gz": "only zip archives",
        "gus.ipynb": "not a readable notebook",
        "hal.ipynb": "no exercise of this course",
        "ivy.ipynb": "links are not followed",
    }.items():
        assert says in found[path]
    assert sorted(tmp_path.rglob("*")) == before
