"""Judges an answer to an exercise against what the model solution does."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from teachflow.course.content.exercises import Exercise, Mistake
from teachflow.course.content.tables import LessonError
from teachflow.course.marking.outcome import Difference, Outcome, alike, differences, outcome_of
from teachflow.course.marking.trial import Trial, trials
from teachflow.diagnostics import Source

_ORDERS = 6
_SEEDS_PER_CASE = 100  # each set of inputs has seeds of its own, so that luck does not repeat
_SEEDS_FOR_A_RACE = range(1, 9)


class Verdict(NamedTuple):
    passed: bool
    trial: Trial  # the run to show: the one that missed, or else the one on the shown inputs
    case: int = 0  # the place of its fixture in `Exercise.cases`
    differences: Sequence[Difference] = ()
    by_order: bool = False  # the same inputs passed under another task order
    mistake: Mistake | None = None


class Judge:
    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise
        self._outcomes: dict[tuple[str, int], Outcome] = {}

    def verdict(self, answer: Source) -> Verdict:
        verdict = self.compare(answer)
        if verdict.passed:
            return verdict
        return verdict._replace(mistake=self._recognise(answer.text, verdict))

    def expected(self, case: int) -> Outcome:
        outcome = self.outcome(self.exercise.solution, case)
        if outcome.error and not self.exercise.cases[case].raises:
            where = f"Exercise `{self.exercise.id}`"
            raise LessonError(where, f"its model solution fails on {case_name(case)}\n{outcome.error}")
        return outcome

    def outcome(self, code: str, case: int) -> Outcome:
        if (code, case) not in self._outcomes:
            trial = Trial(Source("model", code), self.exercise.cases[case], 0, self.exercise.answer_file)
            self._outcomes[code, case] = outcome_of(trial, self.exercise.results)
        return self._outcomes[code, case]

    def compare(self, answer: Source, orders: int = _ORDERS) -> Verdict:
        """The verdict, without looking for a known mistake."""
        exercise, shown = self.exercise, None
        for case, fixture in enumerate(exercise.cases):
            expected = self.expected(case)
            seeds = range(case * _SEEDS_PER_CASE, case * _SEEDS_PER_CASE + orders)
            for tried, trial in enumerate(trials(answer, fixture, seeds, exercise.answer_file)):
                shown = shown or trial
                actual = outcome_of(trial, exercise.results)
                self._outcomes.setdefault((answer.text, case), actual)
                if fixture.raises or actual.error:
                    if not (fixture.raises and fixture.raises in actual.error):
                        return Verdict(False, trial, case, by_order=tried > 0)
                elif found := differences(expected, actual, exercise.strictness):
                    return Verdict(False, trial, case, found, by_order=tried > 0)
        assert shown is not None  # there is always a shown case
        return Verdict(True, shown)

    def _recognise(self, code: str, verdict: Verdict) -> Mistake | None:
        """The known mistake that does the same on every set of inputs."""
        case, failing_code = verdict.case, self.outcome(code, verdict.case).failing_code
        # Of several that fail in the same way, one that fails at the same code comes first.
        wrong = sorted(
            self.exercise.wrong, key=lambda each: self.outcome(each.code, case).failing_code != failing_code
        )
        cases = sorted(range(len(self.exercise.cases)), key=case.__ne__)
        strictness = self.exercise.strictness
        for mistake in () if verdict.by_order else wrong:
            if all(alike(self.outcome(mistake.code, n), self.outcome(code, n), strictness) for n in cases):
                return mistake
        # Two answers that depend on the order of tasks need not agree item by item.
        shape = _shape(self.outcome(code, case))
        like = [each for each in wrong if _shape(self.outcome(each.code, case)) == shape]
        if like and verdict.trial.races and (verdict.by_order or self._depends_on_order(code, case)):
            return next((each for each in like if self._depends_on_order(each.code, case)), None)
        return None

    def _depends_on_order(self, code: str, case: int) -> bool:
        """Whether its items, and not only their order, change with the task order."""
        exercise, first = self.exercise, self.outcome(code, case)
        loose = exercise.strictness._replace(item_order=False)
        runs = trials(Source("model", code), exercise.cases[case], _SEEDS_FOR_A_RACE, exercise.answer_file)
        outcomes = (outcome_of(run, exercise.results) for run in runs)
        return not first.error and any(not alike(first, outcome, loose) for outcome in outcomes)


def _shape(outcome: Outcome) -> list[int]:
    return [len(result.items or ()) for result in outcome.results]


def case_name(case: int) -> str:
    return f"unseen set {case}" if case else "the shown inputs"
