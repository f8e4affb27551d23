"""Runs some of a lesson's cells in a new shell that sees the whole page."""

import os
import shutil
import sys

from teachflow.cells.reading.part import parts_of
from teachflow.course.authoring.check_cells import page_of, run_in_shell
from teachflow.kernel.headless import new_shell
from teachflow.kernel.state import Reply


def nextflow_cells(cells):
    """By place. `%inspect` is one of them, where it does not look into a workflow."""
    for number, cell in enumerate(cells):
        kinds = {part.kind for part in parts_of("", cell.text, bare=True)} if cell.is_code else set()
        if kinds == {"nextflow"} or (cell.is_code and cell.text.startswith("%inspect")):
            yield number


def problems_of(state, cells, number, folder):
    cell, state.reply = cells[number], Reply()
    evidence = run_in_shell(state, cell.text, str(number), folder)
    accepted = set()
    while offered := list(map(int, state.reply.missing)):  # once one lack is mended, another may show
        said = evidence.error + evidence.output
        assert "never run" in said, said
        assert accepted.isdisjoint(offered), said
        accepted.update(offered)
        for each in offered:
            run_in_shell(state, cells[each].text, str(each), folder)
        state.reply = Reply()
        evidence = run_in_shell(state, cell.text, str(number), folder)
    claims = cell.claims._replace(notes=cell.claims.notes or ())
    if "-resume" in cell.text.partition("\n")[0]:  # what is cached depends on earlier runs, as it should
        claims = claims._replace(tasks={}, cached={}, shows=(), notes=None)
    if state.jobs.stop_all():
        return []
    return [f"{cell.where}: {problem}" for problem in evidence.against(claims)]


def in_new_shell(cells, numbers, original, folder):
    """For a process of its own, which can have only one shell."""
    shutil.copytree(original, folder, symlinks=True)
    os.chdir(folder)
    sys.path.append("")
    os.environ["MPLBACKEND"] = "Agg"
    state = new_shell()
    state.page_sent = page_of(cells)
    return [problem for number in numbers for problem in problems_of(state, cells, number, folder)]
