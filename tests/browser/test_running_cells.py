"""What the extension does as cells run: it sends the page, marks cells, saves and scrolls."""

import pytest
from playwright.sync_api import expect

CELLS = 300
UNRUN = "// only-on-the-page"
LONG = "(1..200).each { n -> println n }"
SENT = """() => {
    window.sent = [];
    jupyterapp.shell.currentWidget.sessionContext.session.kernel.anyMessage.connect((_, {msg}) => {
        if (msg.metadata.teachflow && "code" in msg.content)
            sent.push({ ...msg.metadata.teachflow, silent: msg.content.silent });
    });
    return new Promise((resolve) => setTimeout(resolve, 300));  // until no earlier page counts as just sent
}"""


@pytest.fixture(scope="module")
def page(shared_lab):
    return shared_lab.open("", "", "", UNRUN, *[f"// cell {n}" for n in range(4, CELLS)])


def saved(page):
    return page.path.read_text(encoding="utf-8")


def test_cells_that_run_together_send_the_page_once_and_it_is_kept_nowhere(page, lab_server):
    page.page.evaluate(SENT)
    page.select(20)
    page.page.evaluate("jupyterapp.shell.currentWidget.content.extendContiguousSelectionTo(39)")
    page.command("notebook:run-cell")
    sent = page.page.evaluate("sent")
    # A silent question about stale cells may be the first to carry the page.
    assert [text for _, text, _ in sent[0]["page"]] == page.texts()
    _, *others = (each["page"] for each in sent if not each["silent"])
    assert others == [None] * 19
    page.command("notebook:deselect-all")
    page.eventually(lambda: '"execution_count": 20' in saved(page))
    assert saved(page).count(UNRUN) == 1
    written = (
        path for path in lab_server.log.parent.rglob("*") if path.is_file() and path.suffix != ".ipynb"
    )
    assert not [path for path in written if UNRUN.encode() in path.read_bytes()]


@pytest.mark.parametrize(
    ("text", "start"), [(LONG, "pre"), (f"{LONG}\nerror 'late'", "[data-mime-type$=stderr]")]
)
def test_the_start_of_a_long_output_or_of_its_error_stays_in_sight(page, text, start):
    page.type_in(0, text)
    page.page.keyboard.press("Shift+Enter")
    shown = page.output(0).locator(start).first
    expect(shown).to_be_attached()
    top = page.page.locator(".jp-WindowedPanel-outer").bounding_box()["y"]
    page.page.wait_for_function("jupyterapp.shell.currentWidget.model.cells.get(0).executionState === 'idle'")
    page.eventually(lambda: 0 <= shown.bounding_box()["y"] - top < 760)


def test_a_missing_cell_is_offered_and_a_stale_one_is_marked(page):
    page.restart()  # after which the kernel must still be sent the page
    rows = "%%channel rows\nchannel.fromPath('s.csv', checkIfExists: true).splitCsv()"
    for place, text in enumerate(["%%writefile s.csv\na,b", rows, "rows.count().view { n -> 'rows: ' + n }"]):
        page.set_text(place, text)
    page.run(2)
    notice = page.cell(2).locator(".teachflow-notice")
    expect(notice).to_contain_text("%%writefile s.csv")
    assert not (page.folder / "s.csv").exists()
    notice.get_by_role("button", name="Run it, then this cell").click()
    expect(page.output(2)).to_contain_text("rows: 1")
    expect(notice).to_have_count(0)

    page.set_text(1, f"{rows}.flatten()")
    expect(notice).to_contain_text("Out of date")
    page.select(2)
    page.command("notebook:move-cell-down")  # which makes the cell's widget anew
    page.cell(3).get_by_role("button", name="Run again").click()
    expect(page.output(3)).to_contain_text("rows: 2")
    expect(page.cell(3).locator(".teachflow-notice")).to_have_count(0)


def test_the_offer_of_a_far_cell_leads_to_it(page):
    far = CELLS - 20
    page.set_text(10, "%%writefile far.txt\nheron")
    page.set_text(far, "channel.fromPath('far.txt', checkIfExists: true).splitText()")
    page.run(far)
    page.cell(far).locator(".teachflow-notice .teachflow-link").last.click()
    expect(page.page.locator(".jp-Cell.jp-mod-active", has_text="%%writefile far.txt")).to_be_in_viewport()


def test_saving_by_hand_just_after_a_run_asks_nothing(page):
    page.set_text(0, "'kept'")
    page.run(0)
    page.page.evaluate("""async () => {
        const { context } = jupyterapp.shell.currentWidget;
        await Promise.all([0, 100, 200, 210, 220, 300].map(async ms => {
            await new Promise(resolve => setTimeout(resolve, ms));
            context.model.setMetadata("touched", ms);
            await context.save();
        }));
    }""")
    assert "'kept'" in saved(page)
    expect(page.page.locator(".jp-Dialog")).to_have_count(0)


def test_a_file_that_changed_on_disk_is_not_overwritten_and_the_learner_is_told_once(page):
    page.path.write_text(theirs := saved(page).replace("'kept'", "'theirs'"), encoding="utf-8")
    for _ in range(2):
        page.run(0)
        expect(page.page.locator(".jp-toast-message")).to_contain_text("has changed on disk")
    page.page.wait_for_timeout(1000)
    expect(page.page.locator(".jp-toast-message")).to_have_count(1)
    expect(page.page.locator(".jp-Dialog")).to_have_count(0)
    assert saved(page) == theirs
