"""A real kernel sees the page: from the extension, from the saved notebook, or from the cells that ran."""

import os

import nbformat
import pytest
from support.kernel import eventually, started_kernel
from support.notebooks import SHOUT

from teachflow.kernel.page_sources import PageSources

pytestmark = pytest.mark.xdist_group("kernel-page")

CELLS = {
    "shout": SHOUT,
    "words": "%%channel words\nchannel.of('Hi').view()",
    "loud": "%%channel loud\nshout(words)",
    "show": "loud.view()",
    "python": "%%python\nprint(list(loud))",
    "inspect": "%inspect loud",
    "dag": "%dag",
    "later": "words = channel.of('later')",
}


def save(path, cells):
    made = [nbformat.v4.new_code_cell(text, id=name) for name, text in cells.items()]
    nbformat.write(nbformat.v4.new_notebook(cells=made), path)


def run_on(kernel, cells, name):
    return kernel.attempt(cells[name], name, teachflow={"page": list(cells.items())})


def renamed(cells, prefix):
    """Under other ids, a page has not run."""
    return {prefix + name: text for name, text in cells.items()}


def test_from_the_saved_notebook_and_the_cells_run_since(tmp_path):
    path = tmp_path / "mine.ipynb"
    save(path, CELLS)
    with started_kernel(tmp_path, JPY_SESSION_NAME=str(path)) as kernel:
        kernel.run(CELLS["later"], "later")
        reply = kernel.run(CELLS["show"], "show")
        assert reply.stdout == "HI\n"
        assert "Ran first: the cell that makes `loud`. Reason: It had not run in this kernel." in reply.shown
        kernel.run(CELLS["words"].replace("Hi", "edited"), "words")
        assert kernel.run("words.view()", "unsaved").stdout == "edited\n"
        assert kernel.run(CELLS["show"], "show").stdout == "EDITED\n"
        save(path, CELLS | {"words": "words = channel.of('saved')"})
        assert kernel.run(CELLS["show"], "show").stdout == "SAVED\n"


def test_python_and_inspect_have_their_channel_made_but_the_dag_runs_nothing(kernel):
    assert "have not run: words and loud" in run_on(kernel, CELLS, "dag").shown
    assert run_on(kernel, CELLS, "python").stdout == "['HI']\n"
    cells = CELLS | {"words": "words = channel.of('new')"}
    assert "stale" in run_on(kernel, cells, "dag").shown
    assert "NEW" in run_on(kernel, cells, "inspect").shown
    assert run_on(kernel, cells, "python").stdout == "['NEW']\n"
    reply = run_on(kernel, CELLS | {"words": "words = channel.of(1 / 0)"}, "python")
    assert ("Division by zero" in reply.error, "Traceback" in reply.error, reply.stdout) == (True, False, "")


def test_pythons_own_variables_are_left_alone(kernel):
    cells = {
        "n": "n = 1 / 0\nlist = []",
        "own": "%%python\nn = 2\nprint(list([n]))",
        "again": "%%python\nprint(n)",
    }
    assert [run_on(kernel, cells, name).stdout for name in ("own", "again")] == ["[2]\n", "2\n"]


def test_a_channel_from_python_is_followed(kernel):
    cells = {"p": "%%python\ngiven = teachflow.channel([1])", "t": "total = given.sum()", "s": "total.view()"}
    assert "comes from the Python cell" in run_on(kernel, cells, "s").error
    for number in "12":
        cells["p"] = cells["p"].replace("1", number)
        run_on(kernel, cells, "p")
        assert run_on(kernel, cells, "s").stdout == f"{number}\n"


def test_the_pieces_of_a_cell_run_in_turn_and_no_command_runs_unasked(kernel):
    cells = {"mixed": "!echo x >> log\nk = 1\n!true\nk = k + 1\n%forget k\nk = 5", "print": "println k"}
    assert run_on(kernel, cells, "print").stdout == "5\n"
    assert not (kernel.folder / "log").exists()
    assert run_on(kernel, cells, "mixed").status == "ok"


def test_an_interrupt_stops_a_cell_that_runs_first(kernel):
    slow = 'process SLOW {\noutput: stdout\nscript: "touch ../../../started; sleep 60"\n}\nslow = SLOW()'
    cells = {"quick": "quick = channel.of(1)", "slow": slow, "both": "quick.mix(slow)", "one": "quick.view()"}
    request = kernel.send(cells["both"], "both", teachflow={"page": list(cells.items())})
    eventually((kernel.folder / "started").exists)
    kernel.manager.interrupt_kernel()
    assert kernel.collect(request).error == "Interrupted."
    assert "Ran first" not in run_on(kernel, cells, "one").shown


def test_a_background_workflow_needs_no_cell_to_have_run(kernel):
    cells = renamed(CELLS, "bg-") | {"bg": "%%workflow -bg\nloud.view()", "wait": "%jobs wait\n%tasks"}
    assert run_on(kernel, cells, "bg").status == "ok"
    assert "shout" in run_on(kernel, cells, "wait").shown


def test_vs_codes_ids_are_matched_with_saved_cells_by_their_text(tmp_path):
    path, sources, uri = tmp_path / "mine.ipynb", PageSources(), "vscode-notebook-cell:/mine.ipynb#W"
    save(path, CELLS)

    def run(number, text):
        sources.read_saved(path, f"{uri}{number}")
        sources.begin(f"{uri}{number}", text, ())
        return [(place, cell.id[-1]) for place, cell in enumerate(sources.cells) if cell.id.startswith(uri)]

    assert run(1, CELLS["loud"]) == [(2, "1")]
    assert run(2, CELLS["words"].replace("Hi", "Ho")) == [(1, "2"), (2, "1")]
    assert run(3, "println 'new'") == [(1, "2"), (2, "3"), (3, "1")]
    save(path, {"first": "1"} | {f"c{place}": cell.text for place, cell in enumerate(sources.cells)})
    os.utime(path, (2**31, 2**31))
    assert run(1, CELLS["loud"]) == [(2, "2"), (3, "3"), (4, "1")]
