"""Judges an answer to an exercise against what the model solution does."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from teachflow.course.content.claims import is_found
from teachflow.course.content.exercises import Exercise, Mistake
from teachflow.course.content.tables import LessonError
from teachflow.course.marking.outcome import Difference, Outcome, alike, differences
from teachflow.course.marking.runs import ORDERS, LiveRuns, Runs
from teachflow.course.marking.trial import Trial
from teachflow.diagnostics import Source

_ORDERS_FOR_A_RACE = 9


@dataclass(frozen=True)
class Verdict:
    """Whether an answer passed, with the first run that missed, or else the first on the shown inputs."""

    passed: bool
    outcome: Outcome
    case: int = 0  # the place of its fixture in `Exercise.cases`
    order: int = 0
    differences: Sequence[Difference] = ()
    mistake: Mistake | None = None

    @property
    def by_order(self) -> bool:
        """Whether the same inputs passed under another order of tasks."""
        return self.order > 0


@dataclass(frozen=True)
class LiveVerdict(Verdict):
    trial: Trial = field(kw_only=True)


class Judge:
    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise
        self._writers_runs: dict[str, LiveRuns] = {}

    def verdict(self, answer: Source, orders: int = ORDERS, *, recognise: bool = True) -> LiveVerdict:
        """Runs the answer here. Without `recognise`, no known mistake is looked for."""
        runs = LiveRuns(self.exercise, answer, keep=True)
        verdict = self.verdict_on(runs, orders) if recognise else self._compare(runs, orders)
        return LiveVerdict(**vars(verdict), trial=runs.trials[verdict.case, verdict.order])

    def verdict_on(self, runs: Runs, orders: int = ORDERS) -> Verdict:
        verdict = self._compare(runs, orders)
        return verdict if verdict.passed else replace(verdict, mistake=self._recognise(runs, verdict))

    def expected(self, case: int) -> Outcome:
        outcome = self.outcome(self.exercise.solution, case)
        if outcome.error and not self.exercise.cases[case].raises:
            where = f"Exercise `{self.exercise.id}`"
            raise LessonError(where, f"its model solution fails on {case_name(case)}\n{outcome.error}")
        return outcome

    def outcome(self, code: str, case: int) -> Outcome:
        """What the writer's code (the solution, or a known mistake) gives on one set of inputs."""
        return _first(self._runs_of(code), case)

    def _runs_of(self, code: str) -> LiveRuns:
        return self._writers_runs.setdefault(code, LiveRuns(self.exercise, Source("model", code)))

    def _compare(self, runs: Runs, orders: int) -> Verdict:
        for case, fixture in enumerate(self.exercise.cases):
            expected = self.expected(case)
            for order, actual in enumerate(runs.on(case, orders)):
                if fixture.raises or actual.error:
                    if not (fixture.raises and actual.error and is_found(fixture.raises, actual.error)):
                        return Verdict(False, actual, case, order)
                elif found := differences(expected, actual, self.exercise.strictness):
                    return Verdict(False, actual, case, order, found)
        return Verdict(True, _first(runs, 0))

    def _recognise(self, runs: Runs, verdict: Verdict) -> Mistake | None:
        """The known mistake that does the same on every set of inputs."""
        exercise, case, first = self.exercise, verdict.case, _first(runs, verdict.case)
        # Of several that fail in the same way, one that fails at the same code comes first.
        wrong = sorted(
            exercise.wrong, key=lambda each: self.outcome(each.code, case).failing_code != first.failing_code
        )
        cases = sorted(range(len(exercise.cases)), key=case.__ne__)
        for mistake in () if verdict.by_order else wrong:
            if all(alike(self.outcome(mistake.code, n), _first(runs, n), exercise.strictness) for n in cases):
                return mistake
        # Two answers that depend on the order of tasks need not agree item by item.
        like = [each for each in wrong if _shape(self.outcome(each.code, case)) == _shape(first)]
        if like and (verdict.by_order or self._depends_on_order(runs, case)):
            return next(
                (each for each in like if self._depends_on_order(self._runs_of(each.code), case)), None
            )
        return None

    def _depends_on_order(self, runs: Runs, case: int) -> bool:
        """Whether its items, and not only their order, change with the order of tasks."""
        first, loose = _first(runs, case), self.exercise.strictness._replace(item_order=False)
        others = runs.on(case, _ORDERS_FOR_A_RACE)
        return not first.error and any(not alike(first, other, loose) for other in others)


def _first(runs: Runs, case: int) -> Outcome:
    return next(runs.on(case, 1))


def _shape(outcome: Outcome) -> list[int]:
    return [len(result.items or ()) for result in outcome.results]


def case_name(case: int) -> str:
    return f"unseen set {case}" if case else "the shown inputs"
