"""Carries outcomes out of the sandbox as JSON. A pickle from a student's process could run code here."""

from __future__ import annotations

import json
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from teachflow.course.content.exercises import Exercise
from teachflow.course.marking.outcome import ComparedResult, Outcome, declared
from teachflow.course.marking.runs import RecordedRuns
from teachflow.course.marking.snapshot import File
from teachflow.values import Bag, Record, Value


def to_json(by_case: Sequence[Sequence[Outcome]]) -> str:
    return json.dumps([[_plain_outcome(outcome) for outcome in outcomes] for outcomes in by_case])


def from_json(raw: bytes, exercise: Exercise) -> RecordedRuns:
    """Raises ValueError unless there is an outcome for each set of inputs."""
    try:
        by_case = [[_outcome(plain, exercise) for plain in outcomes] for outcomes in json.loads(raw)]
    except (TypeError, LookupError, AttributeError, ArithmeticError, RecursionError) as error:
        raise ValueError from error
    if len(by_case) != len(exercise.cases) or not all(by_case):
        raise ValueError
    return RecordedRuns(by_case)


def _plain_outcome(outcome: Outcome) -> list[object]:
    results = [[_plain(each.items), each.is_value, each.ordered] for each in outcome.results]
    return [results, *outcome[1:]]


def _outcome(plain: Any, exercise: Exercise) -> Outcome:
    results, races, *texts = plain
    outcome = Outcome((), bool(races), *map(str, texts))
    if outcome.error:
        return outcome
    pairs = zip(declared(exercise.results), results, strict=True)
    return outcome._replace(results=tuple(_result(empty, *each) for empty, each in pairs))


def _result(empty: ComparedResult, items: Any, is_value: Any, ordered: Any) -> ComparedResult:
    found = None if items is None else list(_value(items))
    return empty._replace(items=found, is_value=bool(is_value), ordered=bool(ordered))


def _plain(value: Value) -> object:
    """What JSON has no word for becomes a list whose first element names its type."""
    if isinstance(value, File):
        return ["file", value.text, value.contents, value.is_link]
    if isinstance(value, Decimal):
        return ["decimal", str(value)]
    if isinstance(value, Record):
        return ["record", _plain(dict(value))]
    if isinstance(value, list):
        return ["bag" if isinstance(value, Bag) else "list", *map(_plain, value)]
    return {key: _plain(item) for key, item in value.items()} if isinstance(value, dict) else value


def _value(plain: Any) -> Value:
    match plain:
        case ["file", str(name), str() | None as contents, bool(is_link)]:
            return File(name, contents, is_link)
        case ["decimal", str(text)] if Decimal(text).is_finite():
            return Decimal(text)
        case ["record", dict(fields)]:
            return Record(_value(fields))
        case ["bag" | "list" as kind, *items]:
            return (Bag if kind == "bag" else list)(map(_value, items))
        case list():
            raise ValueError
    return {key: _value(item) for key, item in plain.items()} if isinstance(plain, dict) else plain
