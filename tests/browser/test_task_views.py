"""A task's failure, files and output, and the timeline."""

import re

from playwright.sync_api import expect
from support.view_page import click
from support.views import traced

FAILS = """
process merge_all {
    input:
    path parts

    script:
    "seq 60000 >&2; echo 'index is missing' >&2; exit 3"
}
"""
FLAKY = """
process flaky {
    errorStrategy 'retry'
    cpus 1
    memory '1 GB'

    script:
    "sleep 0.3; exit ${task.attempt == 1 ? 1 : 0}"
}
"""


def test_a_failure_opens_on_its_cause_and_every_file_and_line_can_be_reached(view_page, tmp_path):
    files = {f"parts/{n:03}.txt": "" for n in range(150)}
    trace = traced(
        tmp_path, "merge_all(channel.fromPath('parts/*').collect())", declarations=FAILS, files=files
    )
    details = view_page.show(trace).get_by_label("Details")
    stderr = details.get_by_role("group", name="stderr")
    expect(details.locator(".tf-problem")).to_contain_text("3")
    expect(stderr).to_have_text(re.compile(r"^59986\s.*index is missing$", re.S))
    for _ in range(2):
        lines = stderr.evaluate("log => log.textContent.length")
        details.get_by_role("button", name="Show earlier lines of stderr").press("Enter")
        view_page.page.wait_for_function(
            f"document.querySelector('[aria-label=stderr]').textContent.length > {lines + 99_999}"
        )
    assert stderr.text_content().split("\n")[:-1] == [str(n) for n in range(1, 60_001)]
    details.get_by_role("button", name="142 more…").press("Enter")
    expect(details.get_by_role("button", name=re.compile(r"Preview \d+.txt"))).to_have_count(150)


def test_the_timelines_colours_are_those_of_its_legend_and_use_stands_beside_the_request(view_page, tmp_path):
    view = view_page.show(traced(tmp_path, "flaky()", declarations=FLAKY))
    click(view, "Tasks", "tab")
    colours = "bars => bars.map((bar) => getComputedStyle(bar).backgroundColor)"
    bars = view.locator(".tf-track .tf-bar").evaluate_all(colours)
    assert bars == view.locator(".tf-legend .tf-bar").evaluate_all(colours)
    assert len(set(bars)) == 2
    expect(view.locator(".tf-legend")).to_have_text("waiting its turnfailedcompleted")
    expect(view.locator(".tf-task-row").last.locator(".tf-usage")).to_have_text(
        [re.compile("of 1 CPU"), re.compile("MB of 1 GB")]
    )
