"""Proves that an exercise passes right answers, fails wrong ones, and tells them apart."""

from __future__ import annotations

from collections.abc import Iterator
from textwrap import indent

from teachflow.course.authoring.findings import Finding, listed
from teachflow.course.content.exercises import Exercise
from teachflow.course.marking.judge import Judge, LiveVerdict, case_name
from teachflow.course.marking.outcome import ComparedResult, Outcome, differences
from teachflow.course.marking.snapshot import summary_line
from teachflow.diagnostics import Source

_ORDERS = 8
_SWITCHES_TO_SUGGEST = ("item_order", "group_order", "list_order", "line_order", "word_order", "file_names")


def check_exercise(exercise: Exercise) -> Finding:
    judge = Judge(exercise)
    gave = [
        _outcome_text(f"solution on {case_name(n)}", judge.expected(n)) for n in range(len(exercise.cases))
    ]
    problems = list(_of_solution(judge))
    if not problems:
        problems = [*_of_unseen(judge), *_of_other_answers(judge)]
        answers = [
            ("starter", exercise.starter),
            *((f"wrong.{each.name}", each.code) for each in exercise.wrong),
        ]
        gave += [_outcome_text(name, judge.outcome(code, 0)) for name, code in answers]
    return Finding("exercise", f"exercise {exercise.id}", problems, "\n".join(gave))


def _of_solution(judge: Judge) -> Iterator[str]:
    exercise = judge.exercise
    verdict = judge.verdict(Source("solution", exercise.solution), _ORDERS, recognise=False)
    if not verdict.passed:
        yield f"the solution does not pass: {_miss(judge, verdict)}{_advice(judge, verdict)}"
        return
    for note in verdict.trial.notes:
        yield f"the solution draws a note:\n{note.render()}"
    for result in judge.expected(0).results:
        if result.items is None:
            yield f"the solution leaves no single channel named `{result.name}`"
        elif result.sort == "directives" and not result.items:
            yield f"`directives` names the process `{result.name}`, which runs no task"
        elif exercise.strictness.item_order and not result.ordered:
            yield f"`item_order` is on, but Nextflow does not guarantee the order of {result.title}"
    if not any(result.items for result in judge.expected(0).results):
        yield "the solution gives nothing on the shown inputs"


def _of_unseen(judge: Judge) -> Iterator[str]:
    """Reports results that are the same on every set of inputs, which a hard-coded answer would pass."""
    exercise, shown = judge.exercise, judge.expected(0)
    unseen = [judge.expected(case) for case in range(1, len(exercise.cases))]
    if any(outcome.error for outcome in unseen):
        return
    varied = [
        each.expected for outcome in unseen for each in differences(shown, outcome, exercise.strictness)
    ]
    # To write a directive's value out is no fault.
    content = [result for result in shown.results if result.sort not in ("tasks", "directives")]
    for result in content or [each for each in shown.results if each.sort == "tasks"]:
        if not any(result is each for each in varied):
            yield f"a hard-coded answer would pass: no unseen set changes {result.title}"


def _of_other_answers(judge: Judge) -> Iterator[str]:
    exercise = judge.exercise
    for name, code in (("the starter", exercise.starter), ("an empty cell", "")):
        if judge.verdict(Source("starter", code), recognise=False).passed:
            yield f"{name} passes"
    for number, code in enumerate(exercise.also_right, 1):
        verdict = judge.verdict(Source("also_right", code), _ORDERS, recognise=False)
        if not verdict.passed:
            yield f"`also_right` {number} does not pass: {_miss(judge, verdict)}"
    for mistake in exercise.wrong:
        verdict = judge.verdict(Source(mistake.name, mistake.code))
        if verdict.passed:
            yield f"`wrong.{mistake.name}` passes; add an unseen set on which it goes wrong"
        elif verdict.mistake is None:
            yield f"`wrong.{mistake.name}` is not recognised, since it does not do the same each time"
        elif verdict.mistake is not mistake:
            yield f"`wrong.{mistake.name}` behaves as `wrong.{verdict.mistake.name}`, and gets its feedback"


def _miss(judge: Judge, verdict: LiveVerdict) -> str:
    where = f"on {case_name(verdict.case)}{', under another task order' * verdict.by_order},"
    if verdict.trial.error or not verdict.differences:
        wanted = judge.exercise.cases[verdict.case].raises
        did = f"fails with\n{verdict.trial.error_text}" if verdict.trial.error else "does not fail"
        return f"{where} it {f'must fail with {wanted!r}, but ' if wanted else ''}{did}"
    first = verdict.differences[0]
    texts = [
        _result_text(name, each) for name, each in (("expected", first.expected), ("actual", first.actual))
    ]
    return "\n".join([f"{where} there is a difference in {first.expected.title}. {first.remark}", *texts])


def _advice(judge: Judge, verdict: LiveVerdict) -> str:
    if verdict.trial.error or not verdict.differences:
        return ""
    exercise = judge.exercise
    for switch in _SWITCHES_TO_SUGGEST:
        looser = exercise.strictness._replace(**{switch: False})
        if not differences(judge.expected(verdict.case), verdict.outcome, looser):
            return f"\nMake the solution's result certain, or set `{switch} = false`."
    return "\nThe solution must give the same result each time."


def _outcome_text(title: str, outcome: Outcome) -> str:
    results = [_result_text(result.title, result) for result in outcome.results]
    return f"{title}:\n" + indent(outcome.error or "\n".join(results), "  ")


def _result_text(title: str, result: ComparedResult) -> str:
    return listed(
        title, ["(no such channel)"] if result.items is None else list(map(summary_line, result.items))
    )
