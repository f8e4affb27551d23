"""A question as it is put, live and in a saved notebook. Nothing here gives its answer away."""

from __future__ import annotations

from string import ascii_uppercase

from teachflow.course.content.briefing import given_blocks
from teachflow.course.content.questions import Option, Question
from teachflow.course.content.tables import LessonError
from teachflow.course.marking.answer_key import AnswerKey
from teachflow.course.widgets.prose import code_block, coloured, inline, markdown
from teachflow.views.static import Static, step_picture
from teachflow.views.static.markup import LINE, Content, code, muted, tag

_TASKS = {
    "single": "Choose one",
    "multiple": "Choose all that apply",
    "predict": "Predict the output",
    "tasks": "Count the tasks",
    "operator": "Pick the operator",
    "steps": "Put the steps in order",
}


def heading(question: Question, number: str) -> str:
    return f"{number} · {_TASKS[question.kind]}"


def statement(key: AnswerKey) -> Static:
    """The prompt, with the code or the picture that it asks about."""
    question = key.question
    givens = "\n\n".join(given_blocks(question.givens, "the code below"))
    shown = Static("", "")
    if question.kind == "operator":
        node = None if key.real_run.error else key.step_at_blank(key.real_run)
        if node is None:
            raise LessonError(
                f"Question `{question.id}`", f"its operator does not run\n{key.real_run.error_text}"
            )
        picture = step_picture(key.real_run.trace, node, hide_name=True)
        givens, shown = "", Static(tag("div", picture.html, style="margin-top:10px"), picture.text)
    elif question.code:
        shown = Static(code_block(question.code), question.code)
    content = [markdown(question.prompt), markdown(givens), shown.html]
    return Static(tag("div", content), "\n\n".join(filter(None, [question.prompt, givens, shown.text])))


def option_html(option: Option) -> Content:
    return inline(option.text) if option.text else _code(option.code)


def step_html(question: Question, step: str) -> Content:
    return _code(step) if question.has_blank else inline(step)


def static_question(key: AnswerKey, number: str) -> Static:
    question, put = key.question, statement(key)
    if question.kind == "steps":
        choices = [(step_html(question, step), step) for step in key.jumbled_steps]
    else:
        choices = [(option_html(option), option.label) for option in key.options]
    lettered = list(zip(ascii_uppercase, choices, strict=False))
    advice = "Run this cell to answer."
    content = [
        muted(heading(question, number)),
        put.html,
        [tag("div", tag("b", f"{letter}. "), shown, style="margin:4px 0") for letter, (shown, _) in lettered],
        tag("div", muted(advice), style="margin-top:6px"),
    ]
    style = (
        f"max-width:860px;margin:4px 0 8px;padding:12px 16px;border:{LINE};border-radius:10px;font-size:14px"
    )
    lines = [
        heading(question, number),
        put.text,
        *(f"{letter}. {text}" for letter, (_, text) in lettered),
        advice,
    ]
    return Static.of(tag("div", content, style=style), "\n".join(lines))


def _code(text: str) -> Content:
    return code(coloured(text), style="font-size:13px;display:inline-block;vertical-align:top")
