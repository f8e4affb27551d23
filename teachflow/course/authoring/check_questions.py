"""Proves that a quiz question has the answer that its writer says, under any task order."""

from __future__ import annotations

from collections.abc import Iterator

from teachflow.course.authoring.findings import Finding, describe
from teachflow.course.content.questions import Question
from teachflow.course.marking.answer_key import AnswerKey
from teachflow.course.marking.evidence import Evidence

_ORDERS = 8


def check_question(question: Question) -> Finding:
    key = AnswerKey(question)
    problems = list(_problems(key)) or list(_problems_of_order(key))
    gave = [f"answer: {key.answer!r}"]
    if question.has_blank and question.options:
        gave += [
            f"with {each.code}\n{describe(Evidence.of(key.run_with(each.code)))}" for each in question.options
        ]
    elif question.code:
        gave.append(describe(Evidence.of(key.real_run)))
    return Finding("question", f"question {question.id}", problems, "\n".join(gave))


def _problems(key: AnswerKey) -> Iterator[str]:
    question = key.question
    if question.claims.made:
        yield from Evidence.of(key.real_run).against(question.claims)
    if question.options:
        yield from _problems_of_options(key)
    elif question.kind == "predict":
        yield from _problems_of_prediction(key)
    elif question.kind == "tasks":
        yield from Evidence.of(key.real_run).against(
            question.claims._replace(tasks={question.process: key.answer})
        )
    elif key.accepts(key.jumbled_steps):
        yield "the steps give the same result in any order; the code must print what they do"
    for slip in question.wrong:
        if key.accepts(slip.answer):
            yield f"the `wrong` answer {slip.answer!r} is right"


def _problems_of_options(key: AnswerKey) -> Iterator[str]:
    question = key.question
    right = key.answer if isinstance(key.answer, list) else [key.answer]
    if question.kind == "operator" and key.step_at_blank(key.real_run) is None:
        yield "the blank must hold an operator"
        return
    for option in question.options:
        if option.correct and option.label not in right:
            trial = key.run_with(option.code) if question.has_blank else key.real_run
            claims = question.claims if question.has_blank else option.claims
            why = "\n".join(Evidence.of(trial).against(claims))
            yield f"the option {option.label!r} is marked correct, but {why}"
        elif not option.correct and option.label in right:
            yield f"the option {option.label!r} is not marked correct, but the engine finds it right"


def _problems_of_prediction(key: AnswerKey) -> Iterator[str]:
    if not key.answer:
        yield "the code prints nothing; ask that as a `single` question"
    if str(key.real_run.folder) in key.real_run.printout.stdout:
        yield "the code prints an absolute path, which nobody can predict; print its `name`"


def _problems_of_order(key: AnswerKey) -> Iterator[str]:
    if not key.races:
        return
    for seed in range(1, _ORDERS):
        other = AnswerKey(key.question, seed)
        why = (
            list(Evidence.of(other.real_run).against(key.question.claims)) if key.question.claims.made else []
        )
        if not (key.accepts(other.answer) and other.accepts(key.answer)):
            why.append(f"{key.answer!r} under one order, {other.answer!r} under another")
        if why:
            yield f"its answer depends on an order that Nextflow does not guarantee: {why[0]}"
            return
