"""Clicks through the views in real JupyterLab. The tests share one notebook, and each has its own cell."""

import re

import pytest
from playwright.sync_api import expect
from support.kernel import eventually
from support.running import write_files
from support.view_page import OVERFLOWING, click
from support.views import BOOKS, COUNT, MARKUP, SQUARES, quoted

WAITS = """
process waits {
    script:
    "until [ -e '${launchDir}/go' ]; do sleep 0.1; done"
}
workflow { waits() }
"""
NOTED = """%%python
from pathlib import Path
from teachflow.diagnostics import Note, Source
from teachflow.runtime.options import RunOptions
from teachflow.runtime.run import run
from teachflow.views.widget.cell import CellView

trace = run(Source("noted", "workflow { channel.of(1..500) }"), RunOptions(Path.cwd())).trace
CellView().finish(trace, [Note("example", "Two items matter", "They are far apart.", items=(1, 399))])
"""
CELLS = {
    "squares": SQUARES,
    "join": "channel.of(['a', 1], ['b', 2]).join(channel.of(['b', 3], ['c', 4]))",
    "branch": "channel.of(1, 20).branch { n ->\n    small: n < 10\n    large: true\n}",
    "noted": NOTED,
    "process": COUNT,
    "books": "%%channel books\nchannel.fromPath('data/*.txt')",
    "counts": "%%channel counts\ncount(books)",
    "total": "%%channel total\ncounts.map { file -> file.text.toInteger() }.sum()",
    "inspect": "%inspect total",
    "dag": "%dag",
    "tasks": "%tasks",
    "mix": "channel.of(1, 2).mix(channel.of(3, 4)).toList()",
    "many": "channel.of(1..200000).filter { n -> n % 50000 == 0 }.collect()",
    "wide": "\n".join(
        f"channel.of({n}).map {{ n -> n }}.unique().first().set {{ row{n} }}" for n in range(50)
    ),
    "markup": f"""
        process echo {{
            tag {{ text }}
            input:
            val text
            output:
            stdout
            script:
            "cat <<'END'\\n${{text}}\\nEND"
        }}
        workflow {{
            echo(channel.of({quoted(MARKUP)}))
            channel.topic('<img src=x>')
        }}""",
    "explore": "%explore filter",
    "spare": "",
}
PLACES = {name: place for place, name in enumerate(CELLS)}


@pytest.fixture(scope="module")
def notebook(shared_lab):
    expect.set_options(timeout=30_000)
    write_files(shared_lab.folder, BOOKS)
    shared_lab.open(*CELLS.values()).run_all()
    return shared_lab


@pytest.fixture
def cell(notebook):
    return lambda name: notebook.output(PLACES[name])


def run_spare(notebook, text, *, wait=True):
    notebook.set_text(PLACES["spare"], text)
    return notebook.run(PLACES["spare"], wait=wait)


def row(view, start):
    """The row whose label starts so."""
    return (
        view.locator(".tf-body")
        .get_by_role("button", name=re.compile(f"^{re.escape(start)}".replace("/", "\\/")))
        .first
    )


def lit(view):
    return view.locator(".tf-row.tf-lit .tf-content")


def test_each_step_shows_its_items_with_wires_and_drops(cell):
    view = cell("squares")
    expect(view.locator(".tf-code").nth(1)).to_have_text("map { n -> n * n }")
    expect(view.locator(".tf-wire")).to_have_count(4 + 2 + 2)
    expect(view.locator("[data-dropped] .tf-content")).to_have_text(["1", "9"])
    expect(row(view, "9,").locator(".tf-content")).to_have_css("text-decoration-line", "line-through")
    expect(view).to_contain_text("2 dropped: the closure returned a false value")
    expect(view.locator(".tf-lane-head").last).to_have_text("value1 item")


def test_a_join_shows_both_inputs_and_their_keys_and_a_branch_each_outlet(cell):
    expect(cell("join").locator(".tf-role")).to_have_text(["left:", "right:"])
    expect(cell("join").locator(".tf-key")).to_have_text(["'a'", "'b'", "'b'", "'c'"])
    expect(cell("branch").locator(".tf-lane-name")).to_have_text(["small", "large"])


def test_a_note_lights_its_items(cell):
    view = cell("noted")
    expect(view.locator(".tf-note")).to_contain_text("Two items matter")
    click(view, "Show the items")
    expect(lit(view)).to_have_text(["2", "400"])


def test_following_an_item_by_keyboard(cell, notebook):
    view, keys = cell("squares"), notebook.page.keyboard
    row(view, "1,").focus()
    for key in ("ArrowDown", "ArrowRight", "Enter"):
        keys.press(key)
    expect(lit(view)).to_have_text(["2", "4", "4", "[4, 16]"])
    expect(row(view, "4, item 2 of map")).to_be_focused()
    expect(view.get_by_label("Its route").locator("li")).to_have_text(
        ["channel.of2", "map4", "filter evens4", "collect[4, 16]"]
    )
    keys.press("Escape")
    expect(lit(view)).to_have_count(0)
    view.get_by_role("tab", name="Flow").press("ArrowRight")
    view.get_by_role("button", name="operator filter").press("Enter")
    expect(view.locator(".tf-opened .tf-content")).to_have_text(["1", "4", "9", "16", "4", "16"])
    click(view, "Flow", "tab")


def test_jupyters_own_shortcuts_still_work_from_a_view(cell, notebook):
    prompt = notebook.cell(PLACES["branch"]).locator(".jp-InputPrompt")
    before = prompt.inner_text()
    row(cell("branch"), "1,").click()
    notebook.page.keyboard.press("Control+Enter")
    expect(prompt).not_to_have_text(before)


def test_progress_shows_and_replay_works_while_the_kernel_is_busy(cell, notebook):
    busy = run_spare(notebook, WAITS, wait=False)
    expect(busy).to_contain_text("0 of 1")
    view = cell("squares")
    for _ in range(2):
        click(view, "Step forward")
    expect(view.locator(".tf-caption")).to_have_text("2 of 11 · map emits 1, and filter drops it")
    expect(view.locator(".tf-row:not(.tf-ahead)")).to_have_count(2)
    click(view, "Step back")
    expect(view.locator(".tf-row:not(.tf-ahead)")).to_have_count(1)
    view.get_by_label("Position in the run").fill("9")
    click(view, "Play")
    expect(view.locator(".tf-caption")).to_contain_text("Click any item")
    expect(view.locator(".tf-ahead")).to_have_count(0)
    expect(busy).to_contain_text("1 running")
    (notebook.folder / "go").touch()
    expect(busy.locator(".tf-task")).to_have_attribute("data-status", "completed")
    expect(busy).not_to_contain_text("0 of 1")


def test_replay_shows_tasks_starting(cell):
    view = cell("counts")
    view.get_by_label("Position in the run").fill("3")
    expect(view.locator(".tf-caption")).to_contain_text("starts")
    expect(view.locator('.tf-task[data-status="running"]')).to_have_count(1)
    view.get_by_label("Position in the run").press("End")
    expect(view.locator('.tf-task[data-status="completed"]')).to_have_count(2)


def test_another_order_shows_what_changed(cell):
    view = cell("mix")
    expect(view).to_contain_text("order not guaranteed")
    click(view, "⇅ Try another order")
    expect(view.locator(".tf-banner")).to_contain_text("toList now gives")
    expect(view.locator(".tf-moved").first).to_contain_text("was")
    click(view, "Back to the first order")
    expect(view.locator(".tf-content").last).to_have_text("[1, 2, 3, 4]")


def test_another_order_asks_before_it_runs_tasks(cell, notebook):
    def folders():
        return len(list(notebook.folder.glob("work/??/*")))

    view, before = cell("counts"), folders()
    click(view, "⇅ Try another order")
    expect(view).to_contain_text("2 tasks must run again")
    assert folders() == before
    click(view, "Run again")
    click(view, "Back to the first order")
    assert folders() == before + 2


def test_a_file_is_previewed(cell):
    row(cell("books"), "file two.txt").click()
    expect(cell("books").locator(".tf-preview pre")).to_have_text("beta gamma")


def test_a_published_file_is_followed_back_through_the_cells(cell):
    view = cell("inspect")
    click(view, "Results", "tab")
    row(view, "file results/two.n").click()
    expect(view.locator(".tf-result.tf-lit")).to_contain_text("written by count (two)")
    click(view, "Flow", "tab")
    expect(lit(view).first).to_have_text("two.txt")
    expect(view.locator(".tf-task.tf-lit")).to_contain_text("count (two)")


def test_a_task_shows_its_script_files_and_output(cell):
    view = cell("tasks")
    expect(view.locator(".tf-task-row .tf-bar")).to_have_count(2)
    row(view, "count (two)").click()
    expect(view.get_by_label("Script as written")).to_contain_text("wc -w < ${book}")
    expect(view.get_by_label("What bash received")).to_contain_text("wc -w < two.txt")
    expect(view.get_by_label("stderr")).to_have_text("careful")
    expect(view).to_contain_text("*.n → two.n")
    click(view, "Preview two.n")
    expect(view.locator(".tf-preview pre")).to_have_text("2")


def test_the_notebooks_dag_opens_folds_and_saves(cell, notebook):
    view = cell("dag")
    click(view, "process count")
    expect(view.locator(".tf-opened .tf-task")).to_have_count(2)
    expect(view.get_by_role("button", name="operator sum")).to_be_visible()
    click(view, "Fold operators")
    expect(view.get_by_role("button", name="operator sum")).to_have_count(0)
    for name, start in {"SVG": "<svg", "DOT": "digraph", "Mermaid": "flowchart"}.items():
        with notebook.page.expect_download() as download:
            click(view, f"Save as {name}")
        assert download.value.path().read_text(encoding="utf-8").startswith(start)


def test_a_large_channel_is_paged_and_followed(cell):
    view = cell("many")
    expect(view).to_contain_text("200,000 items")
    for last in (33, 58, 83):
        view.get_by_role("button", name="Show more of channel.of").click()
        expect(row(view, f"{last},")).to_be_attached()
    row(view, "[50000").click()
    expect(view.get_by_label("Details")).to_contain_text("channel.of4 items")
    expect(row(view, "200000, item 200000 of channel.of")).to_have_class(re.compile("tf-lit"))


def test_a_dag_of_two_hundred_nodes_can_be_searched(cell, notebook):
    view = cell("wide")
    click(view, "DAG", "tab")
    view.get_by_label("Find a step or channel").press_sequentially("row37")
    notebook.page.keyboard.press("Enter")
    expect(view.locator(".tf-opened .tf-content")).to_have_text(["37", "37"])


def test_markup_stays_text(cell, notebook):
    view = cell("markup")
    view.locator(".tf-task").click()
    expect(view.get_by_role("group", name="stdout")).to_have_text(MARKUP)
    expect(view.get_by_label("Details").locator("h4")).to_contain_text(MARKUP)
    click(view, "DAG", "tab")
    expect(view.locator(".tf-viewport")).to_contain_text("<img src=x>")
    expect(view.locator("img")).to_have_count(0)
    assert notebook.page.evaluate("window.injected") is None


def test_the_explorer_follows_edits(cell):
    view = cell("explore")
    view.get_by_label("Items", exact=True).fill("channel.of(5, 50)")
    view.get_by_label("Call", exact=True).fill("filter { n -> n > 10 }")
    expect(view.locator(".tf-content")).to_have_text(["5", "50", "50"])
    view.get_by_label("Operator", exact=True).select_option("join")
    expect(view.locator(".tf-role")).to_have_text(["left:", "right:"])


def test_a_failed_cell_still_shows_what_flowed(notebook):
    view = run_spare(notebook, "channel.of('1', 'x').map { text -> text.toInteger() }")
    expect(row(view, "'x'")).to_contain_text("error")
    expect(view.locator(".tf-heading[data-failed]")).to_contain_text("map")
    expect(view.locator(".tf-band-frame > .tf-failure")).to_contain_text('For input string: "x"')


def test_views_fit_a_narrow_dark_window_and_every_control_has_a_name(cell, notebook):
    notebook.set_theme("dark")
    notebook.set_size(800)
    view = cell("inspect")
    expect(view.locator(".tf-frame")).to_have_css("background-color", "rgb(33, 33, 33)")
    eventually(lambda: not view.locator(".tf-root").evaluate(OVERFLOWING))
    for role in ("button", "slider", "tab", "searchbox"):
        expect(notebook.page.locator(".tf-root").get_by_role(role, name=re.compile("^$"))).to_have_count(0)
