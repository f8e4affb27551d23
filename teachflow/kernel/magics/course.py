"""The course's magics: `%lesson`, `%quiz`, `%%exercise` and `%progress`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from teachflow.course.cell_ids import EXERCISE_CELL

if TYPE_CHECKING:
    from teachflow.course.widgets.card import Card
    from teachflow.course.widgets.classroom import Classroom
    from teachflow.kernel.state import State


def register(state: State) -> None:
    def keep(card: Card) -> None:
        state.keep(card)
        state.reply.problems += card.problems

    def classroom() -> Classroom:
        from teachflow.course.widgets.classroom import Classroom  # a kernel starts without the course

        return Classroom(state.launch_dir, keep)

    def lesson(line: str) -> None:
        """%lesson NAME

        Show your progress in a lesson, and go to its folder, putting its data there if need be.
        """
        classroom().lesson(line)

    def quiz(line: str) -> None:
        """%quiz ID [ID ...]

        Ask the course's questions with these IDs.
        """
        classroom().quiz(line)

    def exercise(line: str, body: str) -> None:
        """%%exercise ID

        Check the Nextflow below against an exercise. It runs in a fresh folder, and sees no other cell.
        """
        as_typed = state.cell_text.lstrip().startswith("%%exercise")  # and not called from Python
        text = state.cell_text if as_typed else f"%%exercise {line}\n{body}"
        scope = state.notebook.scope
        classroom().exercise(text, state.cell_name, {*scope.variables, *scope.library.definitions})

    def progress(line: str) -> None:
        """%progress [review | export [NAME]]

        Show how far you have come. `review` asks the questions that you missed again.
        `export` writes your quiz answers to a file to hand in.
        """
        classroom().progress(line)

    def notice_lost_exercise_line(cell: Any) -> None:
        """A built notebook gives an exercise's cell an ID that names the exercise."""
        cell_id = getattr(cell, "cell_id", None) or ""
        if cell_id.startswith(EXERCISE_CELL) and not cell.raw_cell.lstrip().startswith("%%exercise"):
            from teachflow.course.widgets.classroom import lost_exercise_line  # as above

            lost_exercise_line(cell_id.removeprefix(EXERCISE_CELL))

    state.shell.events.register("pre_run_cell", notice_lost_exercise_line)
    for magic in (lesson, quiz, progress):
        state.add_magic(magic.__name__, "line", magic)
    state.add_magic("exercise", "cell", exercise)
