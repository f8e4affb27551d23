"""Runs cells in a Notebook with no kernel."""

import itertools
from typing import NamedTuple

from teachflow.cells import Notebook, PageCell, Result
from teachflow.cells.cell_traces import cell_traces
from teachflow.dataflow import Transcript
from teachflow.runtime.host import Host
from teachflow.views.model.joined_trace import JoinedTrace

SHOUT = """%%process shout
input:
val word

output:
stdout

script:
"printf %s ${word} | tr a-z A-Z"
"""


class Outcome(NamedTuple):
    result: Result
    lines: list
    ran_first: list  # the names that each such cell makes, and why it ran

    @property
    def codes(self):
        return [note.code for note in self.result.notes]

    @property
    def statuses(self):
        return [task.status for task in self.result.trace.tasks]

    @property
    def offered(self):
        return [int(part.key[0]) for part in self.result.offers]


class Cells:
    """A page of cells. `attempt` and `run` add theirs at the bottom."""

    def __init__(self, folder, *texts, **options):
        self.folder = folder
        self.notebook = Notebook(folder, **options)
        self.page = []
        self._ids = itertools.count()
        self.write(*texts)

    def write(self, *texts):
        """Adds cells without running them."""
        self.page += [PageCell(str(next(self._ids)), text) for text in texts]

    def edit(self, number, text):
        self.page[number] = self.page[number]._replace(text=text)

    def at(self, number):
        """Runs the cell that is now at this place."""
        cell, transcript, ran_first = self.page[number], Transcript(), []

        def runner(plan, work):
            if plan.because:
                names = (name for name in plan.cell_run.place.binds if "." not in name)
                ran_first.append(f"{' '.join(names)}: {plan.because}")
            return work(Host([] if plan.because else [transcript]))

        self.notebook.turn_to(self.page, cell.id)
        result = self.notebook.execute(cell.text, runner)
        return Outcome(result, transcript.stdout.splitlines(), ran_first)

    def attempt(self, text):
        """A cell that fails is then deleted."""
        self.write(text)
        outcome = self.at(-1)
        if not outcome.result.ok:
            self.page.pop()
        self.notebook.turn_to(self.page)
        return outcome

    def run(self, *texts):
        """Every cell must succeed. Gives the last one's outcome."""
        for text in texts:
            outcome = self.attempt(text)
            assert outcome.result.ok, outcome.result.error.render()
        return outcome

    def printed(self, *texts):
        return self.run(*texts).lines

    def error(self, text):
        error = self.attempt(text).result.error
        assert error is not None
        return error.render()

    def stale(self):
        """By place, why each cell is marked."""
        self.notebook.turn_to(self.page)
        reasons = self.notebook.stale_cells()
        return {number: reasons[cell.id] for number, cell in enumerate(self.page) if cell.id in reasons}


def joined(cells):
    """What `%dag` would draw at the bottom of the page."""
    notebook = cells.notebook
    workflow = next(reversed(notebook.runs.workflows()), None)
    return JoinedTrace(cell_traces(notebook, notebook.scope.named(), workflow))
