"""Cells in real JupyterLab.

Each time runs from the command that Shift-Enter gives to the first frame that shows the output. The two
sides take turns, and each figure is a median. It needs chromium on PATH.
"""

import shutil
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright
from support.lab import Lab
from support.lab_server import running_server

VIEW = "channel.of(1, 2, 3, 4).map { n -> n * n }.filter { n -> n % 2 == 0 }"
WIDGET = "import ipywidgets\nipywidgets.IntSlider()"
PIPELINE = "\n".join(
    ["c0 = channel.of(1, 2)", *(f"c{n + 1} = c{n}.map {{ n -> n + 1 }}" for n in range(499))]
)
TURNS = 15
# JupyterLab goes on making the far cells' editors for some seconds after a notebook opens.
ALL_DRAWN = "jupyterapp.shell.currentWidget.content.widgets.every((cell) => !cell.isPlaceholder())"
TIME_TO_PAINT = """async ([index, selector]) => {
    const { content } = jupyterapp.shell.currentWidget;
    const frame = () => new Promise(requestAnimationFrame);
    await content.scrollToItem(index, "start").catch(() => {});
    content.activeCellIndex = index;
    await new Promise((resolve) => setTimeout(resolve, 400));
    const cell = content.widgets[index].node, old = cell.querySelector(selector), start = performance.now();
    const done = jupyterapp.commands.execute("notebook:run-cell");
    while ([null, old].includes(cell.querySelector(selector))) await frame();
    await frame();
    const took = performance.now() - start;
    await done;
    return took;
}"""


def medians(*sides):
    """Each side is a page, the place of a cell in it, and what that cell draws."""
    times = [[] for _ in sides]
    for _ in range(TURNS + 1):
        for found, (lab, index, selector) in zip(times, sides, strict=True):
            lab.page.bring_to_front()
            found.append(lab.page.evaluate(TIME_TO_PAINT, [index, selector]))
    return [median(found[1:]) for found in times]


def measure(server, browser):
    views = []
    for cells in (30, 300):
        ours = Lab(server, browser).open(*[VIEW] * cells, PIPELINE)
        theirs = Lab(server, browser).open(*[WIDGET] * cells, kernel="python3")
        for lab in (ours, theirs):
            lab.run_all()
            lab.page.wait_for_function(ALL_DRAWN)
        view, widget = medians((ours, cells // 2, ".tf-row"), (theirs, cells // 2, ".noUi-handle"))
        views.append(view)
        yield row(f"Shift-Enter to a painted view, among {cells} cells", view, "An ipywidget", widget)
        if cells == 30:
            [steps] = medians((ours, cells, ".tf-row"))
            yield row("The same for a chain of 500 steps", steps, "A chain of 3", view)
        for lab in (ours, theirs):
            lab.close()
    yield row("The view among 300 cells", views[1], "Among 30", views[0])


def row(work, mine, peer, other):
    return work, f"{mine:.0f} ms", f"{peer}, {other:.0f} ms", f"{mine / other:.1f} times as long"


def painted_views():
    with (
        tempfile.TemporaryDirectory() as home,
        sync_playwright() as playwright,
        running_server(Path(home)) as server,
    ):
        yield from measure(server, playwright.chromium.launch(executable_path=shutil.which("chromium")))
