import subprocess

import pytest
from support.command import COMMAND, environment
from support.course import ROOT, built_course, edit


def check(folder, *words):
    done = subprocess.run(
        [*COMMAND, "check", *words],
        cwd=folder,
        env=environment(),
        capture_output=True,
        encoding="utf-8",
        timeout=900,
    )
    assert "Traceback" not in done.stderr, done.stderr
    assert "a fault of its own" not in done.stdout, done.stdout
    return done


def test_the_whole_course_is_sound():
    done = check(ROOT)
    assert done.returncode == 0, done.stdout + done.stderr


def test_a_course_outside_the_repository_passes_and_shows_what_it_gave(tmp_path):
    course = built_course(tmp_path / "my cöurse")
    done = check(tmp_path, "--lessons", str(course.folder), "--show")
    assert done.returncode == 0, done.stdout
    assert done.stdout.endswith("Passed: 8 cells, 8 questions, 6 exercises, 3 notebooks\n")
    assert "answer: '[1, 2, 1, 2]'" in done.stdout
    assert "tasks: {COUNT: 2}" in done.stdout


FAULTS = {
    "`prints` claims": "---\nprints: [2, 1]\n---\nchannel.of(1, 2).view()",
    "`raises` claims a failure": ":raises: anything\nprintln 1",
    "`raises` claims the text 'other words'": ":raises: other words\nerror 'these words'",
    "`notes` claims": "channel.of([1, 0], [2, 0]).join(channel.of([1, 5]))",
    "`publishes` claims": ":publishes: [results/a]\nprintln 1",
    "`one` is a queue channel": ":kinds: {one: value}\none = channel.of(1)",
    "`shows` claims the text 'seven'": ":shows: seven\n%%python\nprint(7)",
    "a command ended with status 2": "!ls no-such-file",
    "under another order": ":prints: '[1, 2, 3]'\nchannel.of(1, 2).mix(channel.of(3)).collect().view()",
    "does not say so with `raises`": "%%python\nraise ValueError('late')",
}
PROSE_FAULTS = {
    "the link to data/none.txt is dead": "[a](data/none.txt) [b](data/rain.txt) [c](../docs/notes.md)",
    "the link to ../nope is dead": "[a](../nope) [b](../01_reads/01_reads.ipynb#Quiz)",
    "the link to #Nowhere is dead": "[a](#Nowhere) [b](#Words) [c](https://example.org/)",
    "the image gone.svg is not among the lesson's files": "![a picture](gone.svg)",
    "the image data/rain.txt needs words": '<img src="data/rain.txt">',
    "cannot have statements beside declarations": "```groovy\ndef f() { 1 }\nf()\n```",
    "`output` block must come after": "```groovy\noutput {\n}\nworkflow {\n println 1\n}\n```",
}


@pytest.fixture(scope="module")
def faulty(tmp_path_factory):
    """What checking one lesson with many faults prints."""
    course = built_course(tmp_path_factory.mktemp("faulty"))
    cells = "".join(f"```{{code-cell}}\n{text}\n```\n\n" for text in FAULTS.values())
    cells += "\n\n".join([*PROSE_FAULTS.values(), ""])
    (course.folder / "contents.md").write_text("---\nchecks: [layout, minutes]\n---\n", encoding="utf-8")
    edit(
        course.folder / "02_words/lesson.md",
        "```{code-cell}\n%%exercise",
        f"{cells}```{{code-cell}}\n%%exercise",
    )
    edit(course.folder / "01_reads/questions.toml", "[work_folder]", "[task_order]")
    done = check(course.folder.parent, "words")
    assert done.returncode == 1
    return done.stdout


@pytest.mark.xdist_group("faulty-lesson")
@pytest.mark.parametrize(
    "says",
    [
        *FAULTS,
        *PROSE_FAULTS,
        "but its core takes",
        "02_words.ipynb: it is not up to date",
        "used more than once: in 01_reads and 02_words",
    ],
)
def test_each_fault_is_reported(faulty, says):
    assert says in faulty


@pytest.mark.xdist_group("faulty-lesson")
def test_papermill_finds_the_wrong_and_the_undeclared_failures_too(faulty):
    assert faulty.count("PROBLEM its notebook, under papermill") == 3


@pytest.mark.xdist_group("faulty-lesson")
def test_sound_links_are_not_reported(faulty):
    assert faulty.count("PROBLEM its links and images") == 5


def test_a_lesson_whose_tools_are_missing_fails_with_how_to_get_them(tmp_path):
    course = built_course(tmp_path)
    edit(course.folder / "01_reads/lesson.md", "minutes: 20", "tools: {no-such-tool: {apt: its-package}}")
    done = check(tmp_path, "01", "--quick")
    assert done.returncode == 1
    assert "sudo apt install its-package" in done.stdout
    assert done.stdout.endswith("Failed: 1 problem\n")


def test_one_exercise_can_be_checked_alone(tmp_path):
    built_course(tmp_path)
    assert check(tmp_path, "--only", "long_reads").stdout.endswith("Passed: 1 exercise\n")
    assert "No question or exercise" in check(tmp_path, "--only", "nope").stderr
    assert "There are no lessons in notebooks" in check(tmp_path, "--lessons", "notebooks").stderr
