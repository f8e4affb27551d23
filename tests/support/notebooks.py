"""Runs cells in a Notebook with no kernel."""

from typing import NamedTuple

from teachflow.cells import Notebook, Result
from teachflow.dataflow import Transcript
from teachflow.runtime.host import Host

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

    @property
    def codes(self):
        return [note.code for note in self.result.notes]

    @property
    def statuses(self):
        return [task.status for task in self.result.trace.tasks]


class Cells:
    def __init__(self, folder, **options):
        self.folder = folder
        self.notebook = Notebook(folder, **options)

    def attempt(self, text):
        transcript = Transcript()
        result = self.notebook.execute(text, lambda _plan, work: work(Host([transcript])))
        return Outcome(result, transcript.stdout.splitlines())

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

    def is_stale(self, name):
        return bool(self.notebook.variables[name].cell_run.stale)
