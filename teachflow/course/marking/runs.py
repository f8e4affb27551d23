"""Runs one answer on each set of an exercise's inputs, under several orders of its tasks."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from teachflow.course.content.exercises import Exercise
from teachflow.course.marking.outcome import Outcome, outcome_of
from teachflow.course.marking.trial import Trial
from teachflow.diagnostics import Source

ORDERS = 6  # how many an answer must be right under

_SEEDS_PER_CASE = 100  # each set of inputs has seeds of its own, so that luck does not repeat


class LiveRuns:
    """Each run is made when it is first asked for. With `keep`, its trial and folder are kept too."""

    def __init__(self, exercise: Exercise, answer: Source, *, keep: bool = False) -> None:
        self._exercise, self._answer, self._keep = exercise, answer, keep
        self._outcomes: dict[tuple[int, int], Outcome] = {}
        self.trials: dict[tuple[int, int], Trial] = {}

    def on(self, case: int, orders: int) -> Iterator[Outcome]:
        """At least one outcome and at most `orders`, on the fixture at this place in `Exercise.cases`."""
        for order in range(orders):
            if (case, order) not in self._outcomes:
                self._run(case, order)
            yield self._outcomes[case, order]
            if not self._outcomes[case, order].races:
                return

    def _run(self, case: int, order: int) -> None:
        exercise, seed = self._exercise, case * _SEEDS_PER_CASE + order
        directives = tuple({name for names in exercise.results.directives.values() for name in names})
        trial = Trial(self._answer, exercise.cases[case], seed, exercise.answer_file, directives)
        self._outcomes[case, order] = outcome_of(trial, exercise.results)
        if self._keep:
            self.trials[case, order] = trial


class RecordedRuns(NamedTuple):
    """Runs that were made in another process."""

    by_case: Sequence[Sequence[Outcome]]

    def on(self, case: int, orders: int) -> Iterator[Outcome]:
        return iter(self.by_case[case][:orders])


Runs: TypeAlias = LiveRuns | RecordedRuns
