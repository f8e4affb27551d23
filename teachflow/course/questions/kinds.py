"""Reads `questions.toml`, giving each table to the class of its kind."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

from teachflow.course.content.tables import Table, checked_id
from teachflow.course.questions.choice import MultipleChoice, SingleChoice
from teachflow.course.questions.pick_operator import PickOperator
from teachflow.course.questions.prediction import Prediction
from teachflow.course.questions.question import Question
from teachflow.course.questions.step_order import StepOrder
from teachflow.course.questions.task_count import TaskCount

KINDS: dict[str, type[Question]] = {
    each.kind: each for each in (SingleChoice, MultipleChoice, PickOperator, Prediction, TaskCount, StepOrder)
}


def read_questions(whole: Table, lesson_files: Mapping[str, Path]) -> dict[str, Question]:
    return {
        name: _read(checked_id(name, whole.where), whole.table(name), lesson_files) for name in whole.data
    }


def _read(name: str, table: Table, lesson_files: Mapping[str, Path]) -> Question:
    kind = KINDS.get(table.required("kind"))
    if kind is None:
        raise table.error(f"`kind` must be one of {', '.join(KINDS)}")
    return kind(name, table, lesson_files)
