"""The built Hello Channels notebook, run from top to bottom in real JupyterLab."""

import nbformat
from playwright.sync_api import expect
from support.lab import TIMEOUT_MS

from teachflow.course.course_folder import install

expect.set_options(timeout=TIMEOUT_MS)


def last_output(lab, holding):
    cells = nbformat.read(lab.path, as_version=4).cells
    places = [at for at, cell in enumerate(cells) if cell.cell_type == "code" and holding in cell.source]
    return lab.output(places[-1])


def test_run_all_shows_the_items_and_the_dag(lab):
    install(lab.folder, None)
    lab.open_path(lab.folder / "02_hello_channels/02_hello_channels.ipynb").run_all()

    expect(last_output(lab, "CARD(channel.of(seen)")).to_contain_text("Missing output file(s)")

    species = last_output(lab, "%%channel species").locator(".tf-row .tf-content")
    expect(species).to_contain_text(["sightings.csv", "['heron', 'marsh', '4']", "'heron'", "'swift'"])

    whole = last_output(lab, "%%workflow")
    whole.get_by_role("tab", name="DAG").click()
    for node in ("operator splitCsv", "operator map", "process CARD"):
        expect(whole.get_by_role("button", name=node)).to_be_visible()
    assert (lab.path.parent / "results/cards/wren.txt").read_text() == "Seen today: wren\n"

    expect(last_output(lab, "%quiz").get_by_role("button", name="Check").first).to_be_visible()
