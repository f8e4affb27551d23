"""The kernel as a learner meets it in JupyterLab."""

import pytest
from playwright.sync_api import expect
from support.kernel import eventually
from support.notebooks import SHOUT

CELLS = {
    "process": SHOUT,
    "channel": "%%channel words\nchannel.of('hello', 'salut')",
    "workflow": "%%workflow\nshout(words).view()",
    "python": "%%python\nwords.to_pandas()",
    "linger": "%%process linger\ntag 'slow'\nscript:\n\"touch '${launchDir}/began'; sleep 100\"",
    "scratch": "",
    "jobs": "%jobs terminate --tag slow",
}
AT = {name: place for place, name in enumerate(CELLS)}
WAIT_MS = 30_000


@pytest.fixture(scope="module")
def lab(shared_lab):
    shared_lab.open(*CELLS.values()).run_all()
    return shared_lab


def type_in_scratch(lab, text):
    lab.set_text(AT["scratch"], "")
    lab.cell(AT["scratch"]).locator(".cm-content").click()
    lab.page.keyboard.type(text)


def test_run_all_shows_items_and_results(lab):
    expect(lab.output(AT["channel"])).to_contain_text("'salut'", timeout=WAIT_MS)
    expect(lab.output(AT["workflow"])).to_contain_text("HELLO", timeout=WAIT_MS)
    expect(lab.output(AT["python"]).locator("td")).to_have_text(["hello", "salut"], timeout=WAIT_MS)


def test_nextflow_is_highlighted(lab):
    strings = lab.cell(AT["channel"]).locator(".cm-content span", has_text="hello")
    colour = "element => getComputedStyle(element).color"
    assert strings.evaluate(colour) != lab.cell(AT["channel"]).locator(".cm-content").evaluate(colour)


def test_tab_and_shift_tab(lab):
    type_in_scratch(lab, "words.fla")
    lab.page.keyboard.press("Tab")
    expect(lab.page.locator(".jp-Completer-match")).to_have_text(["flatMap", "flatten"], timeout=WAIT_MS)
    lab.page.keyboard.press("Escape")
    type_in_scratch(lab, "words.collate")
    lab.page.keyboard.press("Shift+Tab")
    expect(lab.page.locator(".jp-Tooltip")).to_contain_text("collate(size", timeout=WAIT_MS)
    lab.page.keyboard.press("Escape")


def test_an_error_names_the_cell_by_its_prompt(lab):
    lab.set_text(AT["scratch"], "words\n  .map { w -> v }")
    output = lab.run(AT["scratch"])
    prompt = lab.cell(AT["scratch"]).locator(".jp-InputPrompt").inner_text().rstrip(":")
    expect(output).to_contain_text(f"Error cell {prompt}:2:15: `v` is not defined", timeout=WAIT_MS)


def test_the_stop_button(lab):
    (lab.folder / "began").unlink(missing_ok=True)
    lab.set_text(AT["scratch"], "linger()")
    output = lab.run(AT["scratch"], wait=False)
    eventually((lab.folder / "began").exists)
    lab.interrupt()
    expect(output).to_contain_text("Interrupted.", timeout=WAIT_MS)


def test_a_background_run_reports_in_its_own_cell(lab):
    lab.set_text(AT["scratch"], "%%workflow -bg\nlinger()\nworkflow.onComplete { println 'all over' }")
    output = lab.run(AT["scratch"])
    expect(output).to_contain_text("linger", timeout=WAIT_MS)
    expect(lab.run(AT["jobs"])).to_contain_text("Terminated 1 job: linger (slow)", timeout=WAIT_MS)
    expect(output).to_contain_text("all over", timeout=WAIT_MS)
    expect(lab.output(AT["jobs"])).not_to_contain_text("all over")


def test_resume_survives_a_restart_and_another_run(lab):
    lab.run(AT["workflow"])
    lab.set_text(AT["scratch"], "!echo 'println 1' > other.nf; teachflow run other.nf")
    lab.run(AT["scratch"])
    lab.restart()
    lab.set_text(AT["workflow"], CELLS["workflow"].replace("%%workflow", "%%workflow -resume"))
    for name in ("process", "channel", "workflow"):
        output = lab.run(AT[name])
    expect(output).to_contain_text("Cached process > shout (2)", timeout=WAIT_MS)
