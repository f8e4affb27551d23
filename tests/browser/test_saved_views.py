"""The views with no kernel: a saved notebook, its conversion to HTML, and a run's report."""

import nbformat
from nbconvert import HTMLExporter
from playwright.sync_api import expect
from support.lab import KERNELS
from support.views import MARKUP, SQUARES, counted, quoted, traced

from teachflow.course.course_folder import install
from teachflow.views.presave import WIDGET_MIME
from teachflow.views.reports.writing import write_reports
from teachflow.views.widget.display import PAYLOAD_MIME
from teachflow.views.widget.view import View


def expect_static_forms(lab):
    expect(lab.output(0).locator("del")).to_have_text(["1", "9"], timeout=30_000)
    expect(lab.output(0).locator("del").first.locator("..")).to_have_css("border-top-left-radius", "12px")
    picture = lab.output(1).get_by_alt_text("The DAG")
    expect(picture).to_be_visible()
    assert picture.evaluate("image => image.decode().then(() => image.naturalWidth)") > 100
    expect(lab.output(2)).to_contain_text("Run this cell")
    expect(lab.page.get_by_text("model not found")).to_have_count(0)


def test_without_the_extension_a_saved_notebook_reads_well_trusted_untrusted_and_converted(lab):
    lab.without_extension().open(SQUARES, "%dag", "%explore map").run_all()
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


def test_views_outlive_a_reload_and_a_restart_and_a_background_run_catches_up(lab):
    waits = "process WAIT {\n  script:\n  'until [ -e ../../../go ]; do sleep 0.1; done'\n}"
    mixed = "channel.of(1, 2).mix(channel.of(3, 4)).toList()"
    lab.open(mixed, "%explore map", waits, "%%workflow -bg\nWAIT()").run_all()
    lab.eventually(lambda: '"execution_count": 4' in lab.path.read_text(encoding="utf-8"))
    lab.reload()
    lab.output(0).get_by_role("button", name="Try another order").click()  # which only the kernel can do
    expect(lab.output(0).locator(".tf-moved").first).to_be_visible()
    expect(lab.output(3)).to_contain_text("0 of 1")
    (lab.folder / "go").touch()
    expect(lab.output(3).get_by_role("tab", name="Tasks")).to_be_visible()
    lab.eventually(lambda: "ended while the page was away" in lab.path.read_text(encoding="utf-8"))

    expect(lab.run(1).get_by_role("button", name="Reset the example")).to_be_visible()
    lab.restart()
    expect(lab.output(1)).to_contain_text("Run this cell")
    expect(lab.page.get_by_role("button", name="another order")).to_have_count(0)
    lab.output(0).locator(".tf-row").first.click()
    expect(lab.output(0).get_by_label("Details")).to_be_visible()


def test_opening_a_hostile_notebook_runs_nothing(lab, tmp_path):
    install(lab.folder, None)
    sprung = lab.folder / "sprung"
    view = View(traced(tmp_path, f"channel.of({quoted(MARKUP)}).map {{ it }}"))
    script = {"text/html": f"{MARKUP}<b>picture</b>", "application/javascript": "window.injected = 1"}
    saved = {
        f"file('{sprung}').text = ''": {PAYLOAD_MIME: view.link.payload, **script},
        f"!touch {sprung}": {PAYLOAD_MIME: '{"version": 99}', **script},
        f"%quiz hello_list_tasks\n!touch {sprung}": script,
        "%lesson 02_hello_channels": script,
    }
    view.close()
    cells = [
        nbformat.v4.new_code_cell(text, outputs=[nbformat.v4.new_output("display_data", data)])
        for text, data in saved.items()
    ]
    cells.append(nbformat.v4.new_markdown_cell(f"## {MARKUP}"))
    metadata = {"kernelspec": KERNELS["teachflow"], "teachflow": {"lesson": "02_hello_channels"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=metadata), lab.folder / "hostile.ipynb")
    lab.open_path(lab.folder / "hostile.ipynb")

    expect(lab.output(3)).to_contain_text("Exercises solved")
    lab.output(0).locator(".tf-row").first.click()
    expect(lab.output(0).get_by_label("Details")).to_contain_text("onerror")
    for place in (1, 2):
        expect(lab.output(place).locator("b")).to_have_text("picture")
    expect(lab.page.locator(".teachflow-section")).to_contain_text("onerror")
    assert lab.page.evaluate("window.injected") is None
    assert not sprung.exists()
    lab.console_errors[:] = [each for each in lab.console_errors if "404" not in each]  # the image `x`


def test_a_report_works_offline(chromium, tmp_path):
    write_reports(counted(tmp_path), [], report=tmp_path / "report.html", timeline=tmp_path / "timeline.html")
    with chromium.new_context(offline=True, reduced_motion="reduce") as context:
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: faults.append(message.text))
        page.goto((tmp_path / "report.html").as_uri())
        page.locator(".tf-task").first.click()
        expect(page.get_by_label("stdout")).to_have_text("counted one.txt")
        page.get_by_role("button", name="Step forward").click()
        assert page.evaluate("document.getAnimations().length") == 0
        page.goto((tmp_path / "timeline.html").as_uri())
        expect(page.locator(".tf-task-row")).to_have_count(2)
    assert not faults
