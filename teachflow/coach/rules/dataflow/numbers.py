"""Text that looks like a number, and is used as one."""

from __future__ import annotations

import re
from collections.abc import Iterator

from teachflow.coach.analysis.code import text_of
from teachflow.coach.context import RuleContext
from teachflow.coach.fixes.edits import insert_map, with_method
from teachflow.coach.rule import Notes, note, rule
from teachflow.coach.wording import shown, values
from teachflow.diagnostics import Edit, Span
from teachflow.syntax import nodes as n
from teachflow.values import Value, is_number
from teachflow.values.model.error_details import FailedMember, NotComparable
from teachflow.values.model.events import TextUsedAsNumber

_WHY = "A value from a file, a task or the command line is text, even if it has only digits."
_EFFECTS = {
    "*": "`*` repeats text, so `'3' * 2` is `'33'`.",
    "+": "`+` joins text, so `'3' + 2` is `'32'`.",
    "-": "`-` takes letters out of text.",
    "==": "Text never equals a number.",
    "!=": "Text never equals a number.",
    "..": "In a range, a character counts as its code, so `1..'3'` runs to 51.",
}


def _mixed_operands(context: RuleContext) -> Iterator[tuple[Span, Value, Value]]:
    for event, span in context.events(TextUsedAsNumber):
        yield span, event.left, event.right
    for error, span in context.problems("not-comparable"):
        compared = error.details_as(NotComparable)
        yield span, compared.left, compared.right
    for error, span in context.problems("unknown-method", "bad-arguments"):
        if isinstance(call := error.details, FailedMember) and len(call.args) == 1:
            yield span, call.receiver, call.args[0]


@rule("text-as-number")
def text_as_number(context: RuleContext) -> Notes:
    if context.has_note("string-param"):
        return
    yield from _text_in_aggregates(context)
    yield from _quoted_thresholds(context)
    for span, left, right in _mixed_operands(context):
        site = context.code.at(span)
        text, number = (left, right) if isinstance(left, str) else (right, left)
        if not (isinstance(site, n.Binary) and isinstance(text, str) and is_number(number)):
            continue
        side = site.left if text is left else site.right
        if isinstance(side, n.Literal) or not _is_digits(text):
            continue
        yield note(
            f"`{side.span.text}` is the text {shown(text)}, and not a number",
            f"{_WHY} {_EFFECTS.get(site.op, 'Text does not compare or divide as a number does.')}",
            span,
            "Convert it first, with `toInteger()` or `toFloat()`.",
            [with_method(side, _conversion([text]))],
        )


def _text_in_aggregates(context: RuleContext) -> Notes:
    for step in context.steps("sum", "mean", "min", "max", "toSortedList"):
        texts = context.sample(step.inputs[0])
        if step.details.closure or not (texts and all(map(_is_digits, texts))):
            continue
        adds = step.name in ("sum", "mean")
        if (step is context.failed_step) if adds else sorted(texts) != sorted(texts, key=float):
            yield note(
                f"`{step.name}` got {values(texts)} as text, and not as numbers",
                _WHY + " As text, `'9'` comes after `'10'`." * (not adds),
                step.span,
                "Convert the items first.",
                insert_map(context.code, step, 0, "text", f"{{0}}.{_conversion(texts)}"),
                items=step.inputs[0].items,
            )


def _quoted_thresholds(context: RuleContext) -> Notes:
    """Comparisons with a quoted number, except a year or a padded number, which may be meant as text."""
    for site in (each for each in context.code.all(n.Binary) if each.op in ("<", "<=", ">", ">=")):
        for side, other in ((site.left, site.right), (site.right, site.left)):
            text = text_of(side) or ""
            is_plain = re.fullmatch(r"(?!(19|20)\d\d$)(0|[1-9]\d{0,4})(\.\d+)?", text)
            if is_plain and isinstance(other, n.Name | n.Property | n.Index) and context.steps_at(site.span):
                yield note(
                    f"`{site.span.text}` compares text, and not numbers",
                    "Text is compared letter by letter, so `'10'` comes before `'2'`.",
                    site.span,
                    "Convert the other side, and write the number without quotes.",
                    [with_method(other, "toFloat()"), Edit(side.span, text)],
                )


def _is_digits(value: Value) -> bool:
    return isinstance(value, str) and re.fullmatch(r"\s*-?\d+(\.\d+)?\s*", value) is not None


def _conversion(texts: list[str]) -> str:
    return "toFloat()" if any("." in text for text in texts) else "toInteger()"
