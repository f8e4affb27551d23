"""The magics and their help. Each imports what it needs when it runs, so that the kernel starts at once."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from teachflow.diagnostics import AbortError
from teachflow.kernel.magics import CELL_MAGICS
from teachflow.kernel.state import State

if TYPE_CHECKING:
    from teachflow.cells import Cell


def register(state: State) -> None:
    magics = Magics(state)
    for name, help in CELL_MAGICS.items():
        state.add_magic(name, "cell", magics.nextflow_magic(name, help))
    state.add_magic("writefile", "cell", magics.writefile)
    for method in (
        magics.pipeline,
        magics.dag,
        magics.inspect,
        magics.tasks,
        magics.forget,
        magics.explore,
        magics.jobs,
        magics.export,
    ):
        state.add_magic(method.__name__, "line", method)


class Magics:
    def __init__(self, state: State) -> None:
        self._state = state

    def nextflow_magic(self, name: str, help: str) -> Callable[[str, str], None]:
        def magic(line: str, body: str) -> None:
            from teachflow.kernel.running.cell import run_bare_cell, run_cell

            if name == "nextflow" and not line and self._state.cell_text == body:
                run_bare_cell(self._state, body)
            else:
                run_cell(self._state, self._cell(f"%%{name}", line, body).text)

        magic.__name__, magic.__doc__ = name, help
        return magic

    def writefile(self, line: str, body: str) -> None:
        """%%writefile [-a] FILE

        Writes the cell to a file, or with -a appends it. Makes the folder, and a file in bin/ executable.
        """
        from teachflow.cells.reading.writefile import written_by
        from teachflow.kernel.running.cell import run_cell

        cell = self._cell("%%writefile", line, body)
        file = written_by(cell, self._state.launch_dir)
        verb = "Wrote" if not file.path.exists() else "Appended to" if file.appends else "Overwrote"
        run_cell(self._state, cell.text)
        print(verb, cell.words[-1] if cell.words[0].startswith("-") else cell.words[0])

    def pipeline(self, line: str) -> None:
        """%pipeline PATH [FLAGS]

        Runs a script or a project folder as `nextflow run` would, and shows all its views.
        Then `%inspect A:B:name` reaches any channel or process in it.
        """
        from teachflow.kernel.running.cell import run_cell

        run_cell(self._state, self._cell("%pipeline", line).text)

    def dag(self, line: str) -> None:
        """%dag

        Draws the DAG of the cells above that have run: every named channel, and the last workflow.
        """
        from teachflow.kernel.magics.overviews import show_dag

        self._words("%dag", line, 0)
        with self._state.jobs.paused():
            show_dag(self._state)

    def inspect(self, line: str) -> None:
        """%inspect NAME

        Shows one channel's history: every step that led to it, through all cells.
        Inside a workflow or a pipeline, A:B:name is a channel or a process of workflow B, which A calls.
        """
        from teachflow.kernel.magics.overviews import show_channel

        with self._state.jobs.paused():
            show_channel(self._state, *self._words("%inspect NAME", line, 1))

    def tasks(self, line: str) -> None:
        """%tasks

        Shows the tasks of the named channels and the last workflow above, with their timeline.
        """
        from teachflow.kernel.magics.overviews import show_tasks

        self._words("%tasks", line, 0)
        with self._state.jobs.paused():
            show_tasks(self._state)

    def forget(self, line: str) -> None:
        """%forget NAME...

        Hides channels or definitions from the cells below. `params`, `output` and `config` name the blocks.
        """
        from teachflow.kernel.running.cards import say
        from teachflow.kernel.running.cell import run_cell

        cell = self._cell("%forget", line)
        run_cell(self._state, cell.text)
        for name in cell.words:
            self._state.sharing.push(name, None)
        say(f"Forgot {', '.join(cell.words)}.")

    def explore(self, line: str) -> None:
        """%explore [OPERATOR]

        Opens the operator explorer: pick an operator, edit its items and closure, and see the result.
        """
        from teachflow.views.widget.explorer import show_explorer

        self._state.keep(show_explorer(*self._words("%explore [OPERATOR]", line, 0, 1)))

    def jobs(self, line: str) -> None:
        """%jobs [--tag T] | wait | terminate --tag T | terminate --all

        Lists the tasks of `%%workflow -bg` runs, waits for the runs, or terminates tasks by their `tag`.
        """
        from teachflow.kernel.magics.jobs import run_jobs_magic

        run_jobs_magic(self._state.jobs, self._cell("%jobs", line).words)

    def export(self, line: str) -> None:
        """%export DIR [--force]

        Writes the nearest %%workflow above, and all that it needs, as a project for Nextflow.
        --force replaces files that are already there.
        """
        from teachflow.interop.export import export_project

        words = self._words("%export DIR [--force]", line, 1, 2)
        folders = [word for word in words if word != "--force"]
        if len(folders) != 1:
            raise AbortError("magic-line", "Write `%export DIR [--force]`.")
        self._state.pull_channels()
        print(export_project(self._state.notebook, folders[0], force="--force" in words).render())

    def _cell(self, magic: str, line: str, body: str = "") -> Cell:
        """The cell as it was typed, unless the magic was called in some other way."""
        from teachflow.cells import read_cell

        cell = read_cell(self._state.cell_text, self._state.cell_name)
        if (cell.magic, cell.arguments.text.strip(), cell.body.rstrip()) == (
            magic,
            line.strip(),
            body.rstrip(),
        ):
            return cell
        return read_cell(f"{magic} {line}\n{body}", self._state.cell_name)

    def _words(self, usage: str, line: str, *counts: int) -> list[str]:
        words = self._cell(usage.split()[0], line).words
        if len(words) not in counts:
            raise AbortError("magic-line", f"Write `{usage}`.")
        return words
