"""Quiz questions, as `questions.toml` declares them."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from textwrap import indent
from typing import Any, NamedTuple

from teachflow.course.content.claims import ALL_PROCESSES, CLAIM_KEYS, Claims, read_claims
from teachflow.course.content.givens import GIVEN_KEYS, Givens, read_givens
from teachflow.course.content.tables import Table, checked_id, read_toml

BLANK = "____"

_COMMON_KEYS = ("kind", "prompt", "explanation", "code", "given", *CLAIM_KEYS)
_KEYS_BY_KIND = {
    "single": ("options", "shuffle"),
    "multiple": ("options", "shuffle"),
    "operator": ("options", "shuffle"),
    "predict": ("wrong",),
    "tasks": ("wrong", "process"),
    "steps": ("wrong", "steps"),
}
_OPTION_KEYS = ("text", "code", "correct", "feedback", *CLAIM_KEYS)


class Option(NamedTuple):
    text: str
    code: str
    correct: bool
    feedback: str
    claims: Claims

    @property
    def label(self) -> str:
        """What an answer records, so that it outlasts a change in the order of the options."""
        return self.text or self.code


class Slip(NamedTuple):
    """A wrong answer that the writer expects."""

    answer: Any
    feedback: str


class Question(NamedTuple):
    id: str
    kind: str
    prompt: str
    explanation: str
    code: str
    givens: Givens
    claims: Claims
    options: tuple[Option, ...]
    shuffle: bool
    process: str
    steps: tuple[str, ...]
    wrong: tuple[Slip, ...]

    @property
    def has_blank(self) -> bool:
        return BLANK in self.code

    def filled(self, code: str) -> str:
        """The question's code with this in the blank, indented as the blank's line is."""
        line = self.code.partition(BLANK)[0].rpartition("\n")[2]
        margin = line[: len(line) - len(line.lstrip())]
        return self.code.replace(BLANK, indent(code, margin).lstrip(), 1)


def read_questions(path: Path, lesson_files: Mapping[str, Path]) -> dict[str, Question]:
    whole = read_toml(path)
    return {
        name: _question(checked_id(name, whole.where), whole.table(name), lesson_files) for name in whole.data
    }


def _question(name: str, table: Table, lesson_files: Mapping[str, Path]) -> Question:
    kind = table.required("kind")
    if kind not in _KEYS_BY_KIND:
        raise table.error(f"`kind` must be one of {', '.join(_KEYS_BY_KIND)}")
    table.allow((*_COMMON_KEYS, *_KEYS_BY_KIND[kind]))
    question = Question(
        id=name,
        kind=kind,
        prompt=table.required("prompt"),
        explanation=table.text("explanation"),
        code=table.required("code") if kind in ("predict", "tasks", "operator") else table.text("code"),
        givens=read_givens(table.table("given", GIVEN_KEYS), lesson_files),
        claims=read_claims(table),
        options=tuple(map(_option, table.tables("options", _OPTION_KEYS))),
        shuffle=table.get("shuffle", True),
        process=table.get("process", ALL_PROCESSES),
        steps=table.texts("steps"),
        wrong=tuple(_slip(kind, each) for each in table.tables("wrong", ("answer", "feedback"))),
    )
    if problem := _fault_in(question):
        raise table.error(problem)
    return question


def _option(table: Table) -> Option:
    code = table.text("code")
    text = table.text("text") if code else table.required("text")
    return Option(text, code, table.get("correct", False), table.required("feedback"), read_claims(table))


def _slip(kind: str, table: Table) -> Slip:
    if "answer" not in table.data:
        raise table.error("`answer` is missing")
    if kind == "steps":
        return Slip(list(table.texts("answer")), table.required("feedback"))
    return Slip(table.get("answer", 0 if kind == "tasks" else ""), table.required("feedback"))


def _fault_in(question: Question) -> str | None:
    if question.code.count(BLANK) > 1:
        return f"`code` may have only one blank, `{BLANK}`"
    if question.claims.made and not question.code:
        return "claims need `code`"
    if question.kind in ("predict", "tasks"):
        return "this kind of question has no blank" if question.has_blank else None
    if question.kind != "steps":
        return _fault_in_options(question) or _fault_in_deciding(question)
    if len(set(question.steps)) < 2:
        return "`steps` must list at least two steps"
    return (
        f"`code` needs a blank, `{BLANK}`, for the steps"
        if question.code and not question.has_blank
        else None
    )


def _fault_in_options(question: Question) -> str | None:
    options = question.options
    right = sum(option.correct for option in options)
    if len(options) < 2:
        return "`options` must list at least two"
    if len({option.label for option in options}) < len(options):
        return "two options are the same"
    if question.kind == "multiple":
        return None if right else "at least one option must have `correct = true`"
    return None if right == 1 else "exactly one option must have `correct = true`"


def _fault_in_deciding(question: Question) -> str | None:
    options = question.options
    claiming = sum(option.claims.made for option in options)
    if question.has_blank:
        if claiming or not all(option.code for option in options):
            return "where `code` has a blank, every option needs `code` for it and makes no claims"
        if question.kind != "operator" and not question.claims.made:
            return "say with a claim, such as `prints`, what the code must do once the blank is filled"
        return None
    if question.kind == "operator":
        return f"`code` needs a blank, `{BLANK}`, where the operator goes"
    if claiming and (claiming < len(options) or not question.code):
        return "if one option makes claims, every option must, and the question needs `code`"
    if question.code and not claiming and not question.claims.made:
        return "make claims about `code`, or move code that is only to be read into the prompt"
    return None
