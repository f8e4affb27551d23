"""Every lesson's Nextflow cells, each alone in a new shell, and all in reverse order.

Each gives what its text says, or names the cells that never run unasked, and then does.
"""

import multiprocessing

import nbformat
import pytest
from support.any_order import in_new_shell, nextflow_cells
from support.kernel import started_kernel
from support.lessons import COURSE, LESSONS, set_out

from teachflow.course.authoring.build import lesson_cells


@pytest.fixture(scope="module")
def shells():
    context = multiprocessing.get_context("forkserver")
    modules = "kernel.headless kernel.running.cell interpreter.process.tasks course.authoring.check_cells"
    context.set_forkserver_preload(["pytest", *(f"teachflow.{each}" for each in modules.split())])
    with context.Pool(2, maxtasksperchild=1) as pool:
        yield pool


@pytest.mark.xdist_group("any-order")
@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)
def test_each_cell_alone_and_all_in_reverse(lesson, shells, tmp_path):
    if missing := lesson.missing_tools():
        pytest.skip(f"needs {missing}")
    cells, original = lesson_cells(COURSE, lesson), set_out(lesson, tmp_path).parent
    numbers = list(nextflow_cells(cells))
    orders = [numbers[::-1], *([number] for number in numbers)]
    jobs = [(cells, order, original, tmp_path / str(place)) for place, order in enumerate(orders)]
    found = shells.starmap(in_new_shell, jobs, chunksize=1)
    assert not [problem for problems in found for problem in problems]


@pytest.mark.parametrize("lesson", LESSONS[1:6:2], ids=lambda lesson: lesson.name)
def test_the_last_channel_cell_in_a_real_kernel_from_the_saved_notebook(lesson, tmp_path):
    notebook = set_out(lesson, tmp_path)
    saved = nbformat.read(notebook, 4).cells
    cell = next(
        each
        for each in reversed(saved)
        if each.source.startswith("%%channel") and not each.metadata.get("tags")
    )
    with started_kernel(notebook.parent, JPY_SESSION_NAME=str(notebook)) as kernel:
        assert kernel.run(cell.source, cell.id).displays
