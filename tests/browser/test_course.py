"""A learner takes a lesson in real JupyterLab."""

import nbformat
import pytest
from playwright.sync_api import expect
from support.course import built_course
from support.kernel import eventually
from support.lab import TIMEOUT_MS

from teachflow.course.course_folder import install

expect.set_options(timeout=TIMEOUT_MS)


@pytest.fixture
def lesson(lab, tmp_path):
    install(lab.folder, built_course(tmp_path))
    return lab.open_path(lab.folder / "01_reads/01_reads.ipynb")


def place_of(lab, start):
    cells = nbformat.read(lab.path, as_version=4).cells
    return next(place for place, cell in enumerate(cells) if cell.source.startswith(start))


def press(card, label):
    card.get_by_role("button", name=label, exact=True).click()


def verdict(card):
    return card.get_by_role("status").first  # the view of the real run, once drawn, has one too


def check(card, says):
    press(card, "Check")
    expect(verdict(card)).to_contain_text(says)


def test_a_learner_answers_solves_restarts_and_finds_their_progress(lesson):
    lesson.run_all()
    first_quiz, second_quiz = place_of(lesson, "%quiz work_folder"), place_of(lesson, "%quiz shortest_queue")
    single, multiple, _, predict = (
        lesson.output(first_quiz).locator(".tf-question").nth(n) for n in range(4)
    )
    tasks, operator, steps = (lesson.output(second_quiz).locator(".tf-question").nth(n) for n in range(3))

    single.get_by_role("radio", name="Beside the notebook").check()
    check(single, "Not yet")
    expect(single).to_contain_text("That is the launch folder")
    expect(single).not_to_contain_text("Each task has a folder of its own")
    chosen = single.get_by_role("radio", name="Beside the notebook")
    lesson.page.wait_for_function("window.teachflowQuizKeys")
    chosen.press("ArrowDown")
    expect(single.get_by_role("radio", name="In a new folder")).to_be_checked()
    lesson.page.keyboard.press("Enter")
    expect(verdict(single)).to_contain_text("Right")

    multiple.get_by_role("checkbox", name="all is a value channel").check()
    check(multiple, "there is more")
    multiple.get_by_role("checkbox", name="all holds one item").check()
    check(multiple, "Right")

    predict.get_by_role("textbox").press_sequentially("1,2,1,2\n")
    expect(predict.get_by_role("textbox")).to_have_value("1,2,1,2\n")
    lesson.page.keyboard.press("Enter")
    expect(verdict(predict)).to_contain_text("look at the brackets")
    predict.get_by_role("textbox").fill("[1,2,1,2]")
    check(predict, "Right")
    expect(predict).to_contain_text("The real run")
    expect(predict).to_contain_text("[1, 2, 1, 2]")

    tasks.get_by_role("textbox").press_sequentially("1\n")
    expect(verdict(tasks)).to_contain_text("It runs 1 task.")

    operator.get_by_role("radio", name="flatten()").check()
    check(operator, "Right")

    rows = steps.locator(".tf-step")
    for goal, step in enumerate([".flatten()", ".map"]):
        start = next(place for place, text in enumerate(rows.all_inner_texts()) if step in text)
        for place in range(start, goal, -1):
            press(rows.nth(place), "↑ Up")
            expect(rows.nth(place - 1)).to_contain_text(step)
    check(steps, "Right")

    place = place_of(lesson, "%%exercise long_reads")
    exercise = lesson.output(place)
    expect(exercise).to_contain_text("Your turn")
    press(exercise, "Hint 1 of 2")
    expect(exercise).to_contain_text("Which operator lets only some items through?")
    expect(exercise).not_to_contain_text("tests one length")
    lesson.set_text(place, "%%exercise long_reads\nkept = lengths.filter { it > 100 }")
    expect(lesson.run(place)).to_contain_text("A read of exactly 100 should stay")
    lesson.set_text(place, "%%exercise long_reads\nkept = lengths.filter { it > 99 }")
    expect(lesson.run(place)).to_contain_text("Solved")
    expect(exercise).to_contain_text("n >= 100")

    lesson.save()
    lesson.restart()
    lesson.reload()
    expect(lesson.run(place_of(lesson, "%lesson"))).to_contain_text("6 of 7")
    predict = lesson.run(first_quiz).locator(".tf-question").nth(3)
    expect(predict.get_by_role("textbox")).to_have_value("[1,2,1,2]")
    expect(verdict(predict)).to_contain_text("Right")

    lesson.open_path(lesson.folder / "contents.ipynb")
    place = place_of(lesson, "%progress")
    expect(lesson.run(place).get_by_role("row", name="Reads")).to_have_text("Reads1 of 56 of 73")


def test_a_hanging_answer_is_stopped_by_the_interrupt_button(lesson):
    place, started = place_of(lesson, "%%exercise long_reads"), lesson.folder / "started"
    lesson.set_text(
        place, f"%%exercise long_reads\nprocess P {{\nscript: 'touch {started}; sleep 600'\n}}\nP()"
    )
    lesson.run(place, wait=False)
    eventually(started.exists)
    lesson.interrupt()
    expect(lesson.output(place)).to_have_text("Interrupted.")
    lesson.set_text(place, "%%exercise long_reads\nkept = lengths.filter { it > 99 }")
    expect(lesson.run(place)).to_contain_text("Solved")
