"""In JupyterLab, a cell's meaning depends on the page, with the extension and without it."""

import nbformat
import pytest
from playwright.sync_api import expect
from support.lessons import COURSE, set_out
from support.notebooks import SHOUT


@pytest.mark.parametrize("has_extension", [True, False])
def test_hello_channels_goes_on_from_any_cell_in_a_new_kernel(lab, has_extension):
    notebook = set_out(COURSE.lesson("02_hello_channels"), lab.folder)
    cells = nbformat.read(notebook, 4).cells
    workflows = [place for place, cell in enumerate(cells) if cell.source.startswith("%%workflow")]
    (lab if has_extension else lab.without_extension()).open_path(notebook)
    expect(lab.run(workflows[-1])).to_contain_text("Submitted process > CARD")
    lab.run(max(place for place, cell in enumerate(cells) if cell.source.startswith("%%params")))
    expect(lab.run(workflows[0])).to_contain_text("Submitted process > CARD")
    lab.run(workflows[1])
    assert len(list(notebook.parent.glob("trials/three/**/*.txt"))) == 1  # the earlier CARD loses two cards


def test_stale_cells_are_marked_and_a_missing_one_is_offered(lab):
    sheet, words = (
        "%%writefile words.txt\nhi",
        "%%channel words\nchannel.fromPath('words.txt').splitCsv().flatten()",
    )
    lab.open(sheet, SHOUT, words, "%%channel loud\nshout(words)", 'loud.view { word -> "got $word" }')
    expect(lab.run(4)).to_contain_text("does not exist until the cell %%writefile words.txt has run")
    lab.cell(4).get_by_role("button", name="Run it, then this cell").click()
    expect(lab.output(4)).to_contain_text("got HI")
    expect(lab.output(4)).to_contain_text("Ran first: the cell that makes loud")
    lab.type_in(1, SHOUT.replace("a-z A-Z", "h y") + "¦")
    expect(lab.cell(4).locator(".teachflow-notice")).to_contain_text("Out of date: loud is stale")
    lab.cell(4).get_by_role("button", name="Run again").click()
    expect(lab.output(4)).to_contain_text("got yi")
    expect(lab.cell(4).locator(".teachflow-notice")).to_have_count(0)
