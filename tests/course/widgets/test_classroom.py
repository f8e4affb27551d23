"""The course's magics in a real kernel, and its widgets as a learner presses them."""

import json
import re

import ipywidgets
import pytest
from support.course import built_course, edit, question_from
from support.kernel import started_kernel

from teachflow.course.course_folder import CourseFolder, install
from teachflow.course.progress import Progress
from teachflow.course.widgets.exercise import ExerciseCard
from teachflow.course.widgets.quiz import Quiz
from teachflow.diagnostics import Source

pytestmark = pytest.mark.xdist_group("course-kernel")


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("magics") / "-my cöurse"
    install(folder, built_course(folder.parent))
    return CourseFolder.around(folder)


@pytest.fixture(scope="module")
def kernel(home):
    with started_kernel(home.folder / "01_reads") as started:
        yield started


@pytest.mark.parametrize(
    ("answer", "says"),
    [
        ("", "Your turn"),
        ("kept = lengths.filter {", "cell ["),
        ("kept = lengths.map { n -> n.nope() }", "nope"),
        ("kept = mine", "no other cell"),
        ("kept = nobodys", "Your code fails"),
        ("process P {\nscript: 'true'\n}\nkept = P()", "makes `kept` has no output"),
        ("%%channel kept\nlengths", "no second magic"),
        ("lengths = channel.of(100, 150)\nkept = lengths", "sets `lengths` itself"),
        ("def loop = []\nloop.add(loop)\nkept = loop", "levels of nesting"),
        ("exit 3", "exit status 3"),
        ("kept = lengths.filter { it > 100 }", "expected: 100, 150\n  yours: 150"),
    ],
)
def test_a_miss_is_explained_and_is_no_error(kernel, answer, says):
    kernel.run("mine = channel.of(100, 150)")
    reply = kernel.run(f"%%exercise long_reads\n{answer}")
    assert says in reply.shown
    assert "n >= 100" not in json.dumps(reply.displays)


def test_a_note_keeps_its_fix_back_until_the_first_attempt(kernel, home):
    cell = f"%%exercise one_task_only\n{home.course.exercise('one_task_only').starter}"
    untouched, attempted = kernel.run(cell).shown, kernel.run(f"{cell}.view()").shown
    assert "note[" in untouched
    assert not re.search(r"first\(|value\(", untouched)
    assert re.search(r"first\(|value\(", attempted)


def test_a_fix_that_would_change_the_given_code_is_not_shown(kernel, home):
    call = "ALIGN(samples.map { sample -> [sample, 'hg38'] })"
    given = home.course.exercise("one_task_only").cases[0].define
    assert "tuple val(sample)" in kernel.run(f"%%exercise one_task_only\n{given}\n{call}").shown
    in_given_code = kernel.run(f"%%exercise one_task_only\n{call}").shown
    assert "note[argument-count]" in in_given_code
    assert "tuple val(sample)" not in in_given_code


def test_the_real_run_of_a_question_shows_nextflows_warnings(tmp_path):
    code = "log.warn('mind the gap')\nprintln 1"
    card = Quiz(question_from(tmp_path, f"kind = 'predict'\ncode = '''{code}'''"), "", Progress(tmp_path))
    assert "WARN: mind the gap" in press(card, "Show the real run")


def test_an_exercise_leaves_nothing_in_the_notebook_or_its_folder(kernel):
    before = sorted(kernel.folder.rglob("*"))
    assert "Solved" in kernel.run("%%exercise publish_notes\noutput {\nnotes {\npath 'notes'\n}\n}").shown
    assert sorted(kernel.folder.rglob("*")) == before
    assert "`written` is not defined" in kernel.attempt("written.view()").error
    assert "1 of 5" in kernel.run("%progress").shown


def test_an_exercise_of_another_lesson_uses_the_courses_data_and_not_the_learners(kernel, home):
    (home.folder / "02_words/data/rain.txt").write_text("changed", encoding="utf-8")
    assert "['rain.txt', 4]" in kernel.run("%%exercise word_counts\nnamed = channel.empty()").shown


@pytest.mark.parametrize(
    ("cell", "says"),
    [
        ("%quiz work_foldr", "Did you mean `work_folder`?"),
        ("%%exercise nothing_like_it\nx", "has no exercise `nothing_like_it`"),
        ("%%exercise\nx", "takes one ID"),
        ("%progress reset", "`review` or `export"),
        ("%lesson 99", "Choose one of: 01_reads, 02_words"),
    ],
)
def test_a_wrong_magic_line_is_named(kernel, cell, says):
    error = kernel.attempt(cell).error
    assert says in error
    assert "Traceback" not in error


def test_missed_questions_come_back_and_answers_can_be_handed_in(kernel, home):
    assert "nothing to review" in kernel.run("%progress review").shown
    Progress(home.folder).answer("doubled", "2", right=False)
    assert "channel.of([1, 2])" in kernel.run("%progress review").shown
    assert "ana lópez.answers.json" in kernel.run("%progress export ana lópez").shown
    assert "doubled" in json.loads((home.folder / "ana lópez.answers.json").read_bytes())["questions"]


def test_an_exercise_that_lost_its_first_line_says_so(kernel):
    assert (
        "make `%%exercise long_reads` the very first line" in kernel.run("x = 1", "exercise-long_reads").shown
    )
    assert "first line" not in kernel.run("%%exercise long_reads\n", "exercise-long_reads").shown


def test_a_solved_exercise_offers_the_code_that_passed(kernel):
    kernel.run("%%exercise laptop_profile\nparams.chunks = 8\nprofiles { laptop { params.chunks = 2 } }")
    assert (
        "You solved this earlier.\nparams.chunks = 8\nprofiles"
        in kernel.run("%%exercise laptop_profile\n").shown
    )


def test_an_exercise_that_is_itself_broken_does_not_stop_the_notebook(kernel, home):
    edit(home.course.folder / "01_reads/exercises/laptop_profile.toml", "channel.value", "channel.valu")
    assert "its model solution fails" in kernel.run("%%exercise laptop_profile\n").shown


def test_missing_tools_are_explained_by_the_first_cell_and_by_an_exercise(kernel, home):
    lesson = home.course.folder / "01_reads"
    edit(lesson / "lesson.md", "minutes: 20", "tools: {no-such-tool: {apt: its-package}}")
    edit(lesson / "exercises/line_counter.toml", "wc -l < ${text}", "no-such-tool")
    for cell in ("%lesson 01_reads", "%%exercise line_counter\n"):
        assert "sudo apt install its-package" in kernel.run(cell).shown


def test_a_notebook_started_elsewhere_goes_to_its_lessons_folder(home):
    (home.folder / "02_words/speeches/first.txt").unlink()
    with started_kernel(home.folder) as kernel:
        kernel.run("%lesson 02_words")
        assert "first.txt" in kernel.run("!ls speeches").stdout


def parts(widget, kind):
    found = [widget] if isinstance(widget, kind) else []
    return found + [part for child in getattr(widget, "children", ()) for part in parts(child, kind)]


def press(card, label):
    next(each for each in parts(card.widget, ipywidgets.Button) if each.description == label).click()
    return " ".join(each.value for each in parts(card.widget, ipywidgets.HTML))


def test_only_a_right_first_try_takes_a_question_off_the_review(home, tmp_path):
    question, progress = home.course.question("shortest_queue"), Progress(tmp_path)
    assert "It runs 1 task" in press(Quiz(question, "Question", progress), "Show the real run")
    for tries, missed in ((["3", "1"], True), (["one", "1"], False)):
        card = Quiz(question, "Question", progress, in_review=True)
        for typed in tries:
            parts(card.widget, ipywidgets.Text)[0].value = typed
            shown = press(card, "Check")
        assert "The real run" in shown
        assert progress.read().questions[question.id].missed is missed


def test_a_quiz_reopens_with_its_answer_and_marks(home, tmp_path):
    question, progress = home.course.question("shortest_queue"), Progress(tmp_path)
    for answer, says, static in (
        (3, "runs out after one item", "not right yet: 3"),
        (1, "It runs 1 task", "right: 1"),
    ):
        progress.answer(question.id, answer, right=answer == 1)
        card = Quiz(question, "Question", progress)
        assert parts(card.widget, ipywidgets.Text)[0].value == str(answer)
        assert any(says in each.value for each in parts(card.widget, ipywidgets.HTML))
        assert static in card.static.text
    assert progress.read().questions[question.id].attempts == 2
    assert "It runs 1 task" not in press(card, "Answer it again")
    assert parts(card.widget, ipywidgets.Text)[0].value == ""


def test_hints_are_remembered_and_the_solution_comes_on_request(home, tmp_path):
    exercise, progress = home.course.exercise("long_reads"), Progress(tmp_path)
    first, second = (ExerciseCard(exercise, Source("cell", exercise.starter), progress) for _ in range(2))
    shown = press(first, "Hint 1 of 2")
    assert "Which operator" in shown
    assert "tests one length" not in shown
    assert "The model solution" not in shown
    assert "The model solution" in press(second, "Show the solution")
    assert "tests one length" in press(ExerciseCard(exercise, Source("cell", ""), progress), "Hint 2 of 2")
    entry = progress.read().exercises["long_reads"]
    assert (entry.attempts, entry.solved, entry.saw_solution) == (0, False, True)


def test_a_closed_card_leaves_no_widget_behind(home, tmp_path):
    def open_and_close():
        for question in home.course.lessons[0].questions.values():
            card = Quiz(question, "Question", Progress(tmp_path))
            parts(card.widget, ipywidgets.Button)[-1].click()
            card.close()
        return len(ipywidgets.widgets.widget._instances)

    assert open_and_close() == open_and_close()
