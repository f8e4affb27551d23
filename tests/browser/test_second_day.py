"""A learner stops the server in mid-lesson, comes back, and carries on."""

import json
import re
import shutil
from pathlib import Path
from zipfile import ZipFile

import nbformat
import pytest
from playwright.sync_api import expect
from support.course import built_course
from support.lab import checked_lab
from support.lab_server import running_server

from teachflow.course.course_folder import install

LESSON = "01_reads/01_reads.ipynb"
ANSWER = "%%exercise long_reads\nkept = lengths.filter { it > 99 }"

# JupyterLab opens the page in its address last of all. This makes it late every time.
SLOW_CONTENTS_PAGE = """{
    const fetchNow = window.fetch, isSlow = (request) => request.url?.includes("contents.ipynb?content=0");
    window.fetch = async (request, ...rest) => {
        if (isSlow(request)) await new Promise((resume) => setTimeout(resume, 2000));
        return fetchNow(request, ...rest);
    };
}"""


def press(place, name):
    place.get_by_role("button", name=name).first.click()


@pytest.mark.parametrize("browser", ["chromium", "firefox"])
def test_the_lesson_is_as_it_was_left(request, tmp_path, browser):
    lessons = built_course(tmp_path / "source").folder
    with (
        running_server(tmp_path, lessons) as server,
        checked_lab(server, request.getfixturevalue(browser)) as lab,
    ):
        panel = lab.come_in().page.locator(".teachflow-panel")
        press(panel, "Start the course")
        lab.wait_for_notebook(LESSON)
        expect(lab.page.locator(".jp-DirListing-item", has_text="01_reads.ipynb")).to_be_visible()
        params, kept, exercise, quiz = map(lab.place_of, ["%%params", "%%channel kept", ANSWER[:21], "%quiz"])
        for place in (params, kept, quiz):
            lab.run(place)
        question = lab.output(quiz).locator(".tf-question").first
        question.get_by_role("radio", name="Beside the notebook").check()
        press(question, "Check")
        expect(panel.get_by_role("button", name="Review")).to_have_text("Review1")
        lab.set_text(exercise, ANSWER)
        lab.run(exercise)
        expect(panel.locator(".teachflow-open")).to_contain_text("1/5 exercises")
        lab.eventually(lambda: "Solved" in lab.path.read_text(encoding="utf-8"))

        lab.page.add_init_script(SLOW_CONTENTS_PAGE)
        lab.come_back()
        press(panel, "Continue where I stopped")
        expect(lab.page.locator(".jp-mod-restoring")).to_have_count(0)
        lab.wait_for_notebook(LESSON)
        expect(lab.page.locator(".jp-Cell.jp-mod-active", has_text="%quiz work_folder")).to_be_in_viewport()
        assert lab.texts()[exercise] == ANSWER
        question = lab.output(quiz).locator(".tf-question").first
        expect(question.get_by_role("radio", name="Beside the notebook")).to_be_checked()
        expect(question).to_contain_text("Not yet")
        question.get_by_role("radio", name="In a new folder").check()
        press(question, "Check")
        expect(lab.output(lab.place_of("%lesson"))).to_contain_text(
            "Exercises solved 1 of 5Questions right 1 of 7"
        )
        assert not lab.page.evaluate("jupyterapp.shell.currentWidget.model.dirty")
        lab.output(kept).locator(".tf-row").first.click()  # yesterday's view
        expect(lab.output(kept).get_by_label("Details")).to_be_visible()
        lab.type_in(kept + 2, "%%channel\nkept.sum().view { n -> 'total ' + n }¦")
        lab.page.keyboard.press("Shift+Enter")
        expect(lab.output(kept + 2)).to_contain_text("total 250")
        expect(lab.cell(kept + 2).locator(".teachflow-code-Operator")).to_have_text(["sum", "view"])
        if browser == "chromium":
            use_the_rest_of_the_panel(lab, panel)


def use_the_rest_of_the_panel(lab, panel):
    press(panel, "Hand in")
    lab.page.locator(".jp-Dialog input").fill("Zoë N.")
    with lab.page.expect_download() as download:
        press(lab.page.locator(".jp-Dialog"), "Download")
    assert download.value.suggested_filename == "Zoë-N.zip"
    assert b"it > 99" in ZipFile(download.value.path()).read(f"Zoë-N/{LESSON}")

    press(panel, "Open a fresh copy")
    lab.wait_for_notebook("01_reads-fresh/01_reads.ipynb")
    assert ANSWER not in lab.texts()
    press(panel, "Quiz")
    expect(lab.page.locator(".jp-Cell.jp-mod-active h2", has_text="Quiz")).to_be_in_viewport()

    press(panel, "Review")
    lab.wait_for_notebook("contents.ipynb")
    expect(lab.page.locator(".tf-question:visible", has_text="Beside the notebook").first).to_be_in_viewport()


def test_a_notebook_and_progress_that_0_1_0_saved_open_whole(lab):
    saved = Path(__file__).with_name("saved_by_0_1_0")
    install(lab.folder, None)
    shutil.copy(saved / "progress.json", lab.folder)
    lab.open_path(Path(shutil.copy(saved / "lesson.ipynb", lab.folder / "02_hello_channels")))
    expect(lab.output(0)).to_contain_text(re.compile("Questions right 1 of .*Optional 1 of"))
    expect(lab.cell(1).locator(".teachflow-code-Qualifier")).to_have_text(["val", "path"])
    expect(lab.output(2)).to_contain_text("'heron'")
    expect(lab.output(3).get_by_role("textbox")).to_have_value("1")
    expect(lab.output(3)).to_contain_text("Right")
    before, after = nbformat.read(saved / "lesson.ipynb", 4), lab.save()
    assert after.cells[1:3] == before.cells[1:3]
    assert json.loads((lab.folder / "progress.json").read_bytes())["exercises"]["hello_route"]["solved"]
