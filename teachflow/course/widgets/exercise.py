"""An exercise's output: the verdict, hints, the model solution, and the learner's own run."""

from __future__ import annotations

from collections.abc import Container, Iterator

from teachflow.course.content.exercises import Exercise
from teachflow.course.content.instructions import language_of
from teachflow.course.drawing.elements import button, buttons, hide, html
from teachflow.course.drawing.prose import callout, code_block, inline, markdown
from teachflow.course.marking.judge import Judge, LiveVerdict
from teachflow.course.progress import Attempted, Progress
from teachflow.course.widgets.card import Card, printed_by, warnings_of
from teachflow.course.widgets.verdict import verdict_report
from teachflow.diagnostics import Diagnostic, Note, Source
from teachflow.views.static import Static, run_picture
from teachflow.views.static.markup import Content, tag


class ExerciseCard(Card):
    """Judges the answer at once, and records it unless it is the untouched starter."""

    def __init__(
        self, exercise: Exercise, answer: Source, progress: Progress, elsewhere: Container[str] = ()
    ) -> None:
        judge, untouched = Judge(exercise), exercise.is_untouched(answer.text)
        verdict = judge.verdict(answer, recognise=not untouched)
        super().__init__("tf-exercise")
        self._exercise, self._progress = exercise, progress
        self._passed = self._shows_solution = verdict.passed
        if not untouched:
            progress.attempt(exercise.id, answer.text.lstrip(" "), passed=verdict.passed)
        saved = progress.read().exercises.get(exercise.id, Attempted())
        self._hints = saved.hints
        self._is_nextflow = language_of(exercise.answer_file) == "groovy"
        earlier = self._earlier_answer(saved) if saved.solved and not verdict.passed else Static("", "")
        report, trial = verdict_report(exercise, verdict, elsewhere), verdict.trial
        notes = list(_notes_on(exercise, verdict))
        errors = trial.error.diagnostics if trial.error and not verdict.passed else []
        found: list[Diagnostic | Note] = [*errors, *notes]
        self.problems = [each for each in found if each.span and trial.is_in_answer(each.span)]
        picture = run_picture(trial.trace, notes)
        self.static = Static.of(
            [earlier.html, report.html, warnings_of(progress), printed_by(trial), picture.html],
            "\n".join(filter(None, [earlier.text, report.text, *progress.warnings, picture.text])),
        )
        self._help = html()
        self._hint_button = button("", self._give_hint)
        self._solution_button = button("Show the solution", self._give_solution)
        self._buttons = buttons([self._hint_button, self._solution_button])
        self.fill(html(earlier.html, report.html), self._help, self._buttons)
        self._draw()
        self.add_run("Your run", trial, notes)

    def _earlier_answer(self, saved: Attempted) -> Static:
        title = "You solved this earlier."
        code = code_block(saved.code, is_nextflow=self._is_nextflow)
        shown = tag("details", tag("summary", "Your answer then"), code) if saved.code else None
        return Static(callout("right", title, shown), f"{title}\n{saved.code}".strip())

    def _give_hint(self) -> None:
        self._hints += 1
        with self._progress.exercise(self._exercise.id) as entry:
            entry.hints = min(self._hints, len(self._exercise.hints))
        self._draw()

    def _give_solution(self) -> None:
        self._shows_solution = True
        with self._progress.exercise(self._exercise.id) as entry:
            entry.saw_solution = True
        self._draw()

    def _draw(self) -> None:
        hints = self._exercise.hints
        given = () if self._passed else hints[: self._hints]
        content = [
            warnings_of(self._progress),
            [callout("plain", f"Hint {number}.", inline(hint)) for number, hint in enumerate(given, 1)],
            self._solution() if self._shows_solution else None,
        ]
        self._help.value = str(tag("div", content, role="status"))
        self._hint_button.description = f"Hint {self._hints + 1} of {len(hints)}"
        if self._hints >= len(hints):
            hide(self._hint_button)
        if self._shows_solution:
            hide(self._buttons)

    def _solution(self) -> Content:
        exercise = self._exercise
        shown = code_block(exercise.solution, is_nextflow=self._is_nextflow)
        summary = tag("summary", tag("b", "The model solution"))
        return tag(
            "details", summary, shown, markdown(exercise.explanation), open="open", style="margin:8px 0"
        )


def _notes_on(exercise: Exercise, verdict: LiveVerdict) -> Iterator[Note]:
    """The coach does not know what the exercise asks, so some of its advice is held back."""
    trial = verdict.trial
    for note in trial.notes:
        if exercise.cases[verdict.case].raises and note.span and not trial.is_in_answer(note.span):
            continue  # these inputs are bad on purpose
        # A fix may be the whole answer, or contradict the exercise's own feedback, or change the given code.
        is_held_back = (
            exercise.is_untouched(trial.answer.text)
            or verdict.mistake
            or not all(trial.is_in_answer(edit.span) for edit in note.edits)
        )
        yield note._replace(advice="", fix="", edits=(), more="") if is_held_back else note
