"""Sample sheets that `splitCsv` reads otherwise than their author meant."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from teachflow.coach.analysis.code import is_tested, param_read
from teachflow.coach.analysis.flow import downstream, effect_on_processes, expects_empty, is_empty
from teachflow.coach.analysis.sheet_reading import sheet_faults
from teachflow.coach.context import RuleContext
from teachflow.coach.fixes.edits import with_method, with_options
from teachflow.coach.rule import Notes, note, rule
from teachflow.coach.wording import from_launch
from teachflow.dataflow import Node
from teachflow.diagnostics import ScriptError, Span
from teachflow.support.wording import one_line
from teachflow.syntax import nodes as n
from teachflow.values import FilePath, Value, as_list, is_list, show
from teachflow.values.model.events import SplitMethodCalled
from teachflow.values.splitters.csv_rows import field_parser
from teachflow.values.splitters.reading import read_lines

_TEXTS = 20  # of a channel that holds the text itself, where each line may be an item


def _csv_reads(
    context: RuleContext,
) -> Iterator[tuple[Value, Mapping[str, Value], Span | None, Node | None, list[int]]]:
    for step in context.steps("splitCsv"):
        options = step.details.options
        for place, item in enumerate(step.inputs[0].items):
            source = _to_split(context.trace.values[item], options.get("elem"))
            if isinstance(source, FilePath) or place < _TEXTS:
                yield source, options, step.span, step, [item]
    for split, span in context.events(SplitMethodCalled):
        if split.name == "splitCsv":
            yield split.source, split.options, span, None, []


def _to_split(value: Value, elem: Value) -> Value:
    if not is_list(value):
        return value
    parts = as_list(value)
    if isinstance(elem, int) and 0 < elem < len(parts):
        return parts[elem]
    return next((part for part in parts if isinstance(part, FilePath)), parts[0] if parts else None)


@rule("csv-format")
def csv_format(context: RuleContext) -> Notes:
    for source, options, span, step, items in _csv_reads(context):
        if not (isinstance(source, str) or (isinstance(source, FilePath) and os.path.isfile(source))):
            continue
        later = downstream(step.outputs[0]) if step else ()
        is_filtered = any(node.name in ("filter", "branch") and node.drops for node in later)
        troubles = [each for each in sheet_faults(source, options) if not (each.in_rows and is_filtered)]
        if not troubles:
            continue
        first, *others = troubles
        needed = {name: value for each in troubles for name, value in each.options.items()}
        given = ", ".join(f"{name}: {value}" for name, value in needed.items())
        advice = [f"Add `{given}` to the options."] if given else []
        name = "The text" if isinstance(source, str) else f"`{from_launch(source)}`"
        yield note(
            f"{name} {first.what}",
            " ".join([first.cause, *(f"It also {each.what}. {each.cause}" for each in others)]),
            span,
            " ".join([*advice, *(each.advice for each in troubles)]),
            with_options(context.code.at(span), **needed) if needed else [],
            items=[*items, *(step.outputs[0].items[:5] if step else ())],
            nodes=[step] if step else [],
        )


@rule("csv-format")
def no_rows(context: RuleContext) -> Notes:
    """A table that a task wrote may well be empty, but a sheet that someone brought should not be."""
    for source, _, span, step, items in _csv_reads(context):
        if not (step and isinstance(source, FilePath)) or context.is_explained(step):
            continue
        rows, is_result = step.outputs[0], source.text.startswith(f"{context.trace.info.work_dir}/")
        if is_empty(rows) and not (is_result or expects_empty(rows)):
            title = f"`{from_launch(source)}` has no rows"
            cause = f"It is empty, or holds only its header.{effect_on_processes(rows)}"
            yield note(title, cause, span, "Check how it was saved.", items=items)


@rule("bad-number")
def bad_number(context: RuleContext) -> Notes:
    for error, span in context.problems("number-format") if not context.has_note("csv-format") else ():
        cells = [
            cell
            for source, options, *_ in _csv_reads(context)
            if isinstance(source, FilePath) and os.path.isfile(source)
            for cell in _cells_holding(error.name, source, options)
        ]
        # The same text may stand in other rows and columns, where it does no harm.
        item = context.failed_item
        words = set(re.findall(r"[\w.-]+", "" if item is None else show(context.trace.value(item))))
        code = context.code.around(span, n.Stmt)
        read = set(re.findall(r"\w+", span.text + (code.span.text if code else "")))
        cells.sort(key=lambda cell: (cell.column not in read, -len(words.intersection(cell.row))))
        for cell in cells[:1]:
            holds = f"holds `{one_line(error.name)}`" if error.name.strip() else "is empty"
            yield note(
                f"Line {cell.line} of `{from_launch(cell.sheet)}` {holds} in column"
                f" `{one_line(cell.column)}`",
                "The code reads that cell as a number, and it is not one of the kind that the code asks for.",
                span,
                "Correct the sheet, or test for such cells before you convert them.",
            )


class _Cell(NamedTuple):
    sheet: FilePath
    line: int
    column: str
    row: list[str]


def _cells_holding(text: str, sheet: FilePath, options: Mapping[str, Value]) -> Iterator[_Cell]:
    parse = field_parser(options.get("sep") or ",", options.get("quote", ""), strip=True)
    header = options.get("header")
    names = list(map(show, as_list(header))) if is_list(header) else []
    with suppress(ScriptError):  # a later line may be unreadable, where the run never got to
        lines = enumerate(read_lines(sheet, options.get("charset"), options.get("decompress")), 1)
        for number, line in islice(lines, max(options.get("skip", 0), 0), None):
            row = parse(line)
            if header is True and not names:
                names = row
            elif any(row):
                for place in (place for place, cell in enumerate(row) if cell == text.strip()):
                    yield _Cell(sheet, number, names[place] if place < len(names) else str(place + 1), row)


@rule("text-as-boolean")
def text_as_boolean(context: RuleContext) -> Notes:
    properties = [each for each in context.code.all(n.Property) if not param_read(each)]
    for step in context.steps("splitCsv"):
        rows = [row for row in context.sample(step.outputs[0]) if isinstance(row, dict)]
        noes = {key: text for row in rows for key, text in row.items() if str(text).lower() == "false"}
        for column, text in noes.items():
            reads = [each for each in properties if each.name == column]
            tested = [each for each in reads if is_tested(context.code, each)]
            holders = {each: context.code.parent(each) for each in reads if each not in tested}
            # Any other use may be the one that converts it.
            if tested and all(isinstance(each, n.Entry | n.Interpolation) for each in holders.values()):
                fields = [each for each, holder in holders.items() if isinstance(holder, n.Entry)] or tested
                yield note(
                    f"`{tested[0].span.text}` is the text `'{text}'`, which counts as true",
                    "Every field of a sheet is text, and any text but the empty one counts as true.",
                    tested[0].span,
                    "Convert the field with `toBoolean()`.",
                    [with_method(each, "toBoolean()") for each in fields],
                )
