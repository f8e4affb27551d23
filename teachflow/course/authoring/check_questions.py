"""Proves that a quiz question has the answer that its writer says, under any task order."""

from __future__ import annotations

from collections.abc import Iterator

from teachflow.course.authoring.findings import Finding, describe
from teachflow.course.marking.evidence import Evidence
from teachflow.course.questions.question import Question

_ORDERS = 8


def check_question(question: Question) -> Finding:
    problems = [*question.problems(), *_unexpected_notes(question)] or list(_problems_of_order(question))
    gave = [f"answer: {question.answer!r}"]
    for filling in question.fillings() if question.code else ():
        gave += [f"with {filling}"] * bool(filling) + [describe(Evidence.of(question.run_with(filling)))]
    return Finding("question", f"question {question.id}", problems, "\n".join(gave))


def _unexpected_notes(question: Question) -> Iterator[str]:
    """Reports unclaimed notes, since the learner sees the real run's notes after answering."""
    expected = question.expected_notes()
    for note in question.real_run.notes if question.code and "..." not in expected else ():
        if note.code not in expected:
            yield f'its code draws a note; mend it, or claim `notes = ["{note.code}"]`:\n{note.render()}'


def _problems_of_order(question: Question) -> Iterator[str]:
    for other in map(question.with_seed, range(1, _ORDERS) if question.races else ()):
        why = list(Evidence.of(other.real_run).against(question.claims)) if question.claims.made else []
        if not (question.accepts(other.answer) and other.accepts(question.answer)):
            why.append(f"{question.answer!r} under one order, {other.answer!r} under another")
        if why:
            yield f"its answer depends on an order that Nextflow does not guarantee: {why[0]}"
            return
