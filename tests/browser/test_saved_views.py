"""The views with no kernel: a saved notebook, its conversion to HTML, and a run's report."""

import nbformat
from nbconvert import HTMLExporter
from playwright.sync_api import expect
from support.views import SQUARES, counted

from teachflow.views.presave import WIDGET_MIME
from teachflow.views.reports.writing import write_reports


def expect_static_forms(lab):
    expect(lab.output(0).locator("del")).to_have_text(["1", "9"], timeout=30_000)
    expect(lab.output(0).locator("del").first.locator("..")).to_have_css("border-top-left-radius", "12px")
    picture = lab.output(1).get_by_alt_text("The DAG")
    expect(picture).to_be_visible()
    assert picture.evaluate("image => image.decode().then(() => image.naturalWidth)") > 100
    expect(lab.output(2)).to_contain_text("Run this cell")
    expect(lab.page.get_by_text("model not found")).to_have_count(0)


def test_a_saved_notebook_reads_well_trusted_untrusted_and_converted(lab):
    lab.open(SQUARES, "%dag", "%explore map").run_all()
    expect(lab.output(2).locator(".tf-row").first).to_be_visible(timeout=30_000)
    saved = lab.save()
    assert WIDGET_MIME not in nbformat.writes(saved)
    lab.shut_down_kernel()
    lab.reload()
    expect_static_forms(lab)

    saved.cells[0].source += "\n"  # no longer what the server signed
    nbformat.write(saved, lab.folder / "untrusted.ipynb")
    lab.open_path(lab.folder / "untrusted.ipynb")
    assert not lab.page.evaluate("jupyterapp.shell.currentWidget.model.cells.get(0).trusted")
    expect_static_forms(lab)

    html, _ = HTMLExporter(template_name="basic").from_notebook_node(saved)
    assert "the closure returned a false value" in html
    assert "data:image/svg+xml" in html


def test_a_report_works_offline(chromium, tmp_path):
    write_reports(counted(tmp_path), [], report=tmp_path / "report.html", timeline=tmp_path / "timeline.html")
    with chromium.new_context(offline=True, reduced_motion="reduce") as context:
        page, faults = context.new_page(), []
        page.on("pageerror", faults.append)
        page.on("console", lambda message: faults.append(message.text))
        page.goto((tmp_path / "report.html").as_uri())
        page.locator(".tf-task").first.click()
        expect(page.get_by_label("stdout")).to_have_text("counted one.txt")
        page.get_by_role("button", name="Step forward").click()
        assert page.evaluate("document.getAnimations().length") == 0
        page.goto((tmp_path / "timeline.html").as_uri())
        expect(page.locator(".tf-task-row")).to_have_count(2)
    assert not faults
