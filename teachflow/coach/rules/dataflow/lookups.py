"""Keys that a map, or a row of a sample sheet, does not have."""

from __future__ import annotations

from collections.abc import Iterator

from teachflow.coach import wording
from teachflow.coach.analysis.code import covers, is_guarded
from teachflow.coach.context import RuleContext
from teachflow.coach.fixes.edits import quoted, replace_expression
from teachflow.coach.rule import Notes, note, rule
from teachflow.diagnostics import Edit
from teachflow.support.spelling import is_respelt, only_typo
from teachflow.support.wording import one_line
from teachflow.syntax import nodes as n
from teachflow.values import Value
from teachflow.values.model.events import ByteOrderMarkKept, MissingKey, SplitMethodCalled

_KEYS_SHOWN = 12


def _missing_keys(context: RuleContext) -> Iterator[tuple[n.Property | n.Index, str, dict[Value, Value]]]:
    """The reads of absent keys that are written out in the code. A computed key may well be absent."""
    misread = context.has_note("csv-format")
    for span, miss in {span: miss for miss, span in context.events(MissingKey)}.items():
        site, key, mapping = context.code.at(span), miss.key, miss.mapping
        if misread and _is_row(context, mapping):
            continue
        match site:
            case n.Property(name=name) | n.Index(indices=(n.Literal(value=str(name)),)) if name == key:
                yield site, name, mapping


def _is_row(context: RuleContext, mapping: dict[Value, Value]) -> bool:
    splitters = context.steps("splitCsv")
    firsts = (context.trace.value(item) for step in splitters for item in step.outputs[0].items[:1])
    if any(isinstance(row, dict) and row.keys() == mapping.keys() for row in firsts):
        return True
    read = (split.options.get("header") for split, _ in context.events(SplitMethodCalled))
    return bool(mapping) and any(read) and all(isinstance(field, str | None) for field in mapping.values())


def _same_key_respelt(key: str, mapping: dict[Value, Value]) -> str | None:
    """The key that differs only in capitals, spaces and punctuation."""
    return next((each for each in mapping if isinstance(each, str) and is_respelt(each, key)), None)


def _edit_key(site: n.Property | n.Index, key: str) -> Edit:
    if isinstance(site, n.Index):
        return Edit(site.indices[0].span, quoted(key))
    if key.isidentifier():
        return Edit(site.name_span, key)
    return replace_expression(site, f"{site.receiver.span.text}[{quoted(key)}]")


@rule("csv-format", one_per_file=True)
def header_spelling(context: RuleContext) -> Notes:
    for site, key, row in list(_missing_keys(context)):
        if _is_row(context, row) and (column := _same_key_respelt(key, row)):
            yield note(
                f"The sheet's column is headed {wording.shown(column)}, so `{site.span.text}` is `null`",
                "A column's name must match its header exactly, in capital letters and spaces too.",
                site.span,
                "Use the header's spelling, or change the header. `header: [...]` with `skip: 1` sets your"
                " own names.",
                [_edit_key(site, column)],
            )


@rule("missing-key", one_per_file=True)
def missing_key(context: RuleContext) -> Notes:
    error = context.first_error
    for site, key, mapping in _missing_keys(context):
        is_row, keys = _is_row(context, mapping), [each for each in mapping if isinstance(each, str)]
        respelt = _same_key_respelt(key, mapping)
        if not respelt and is_guarded(context.code, site):
            continue
        meant, parent = respelt or only_typo(key, keys), context.code.parent(site)
        has_failed = error and parent and covers(parent.span, error.span)
        is_used = has_failed or isinstance(parent, n.Interpolation)
        if not (meant or is_used or (is_row and not isinstance(parent, n.Declare | n.Assign))):
            continue
        what, held = "column" if is_row else "key", wording.names(keys, _KEYS_SHOWN)
        advice = f"Use one of these {what}s, or give a default with `?:`."
        holds, advice = (f"has only {held}", advice) if keys else ("is empty", "Give a default with `?:`.")
        if is_row and len(keys) == 1 and key in keys[0].split():
            advice = "The columns seem to be separated by spaces: give `splitCsv` the option `sep: ' '`."
        yield note(
            f"There is no {what} `{key}`, so `{one_line(site.span.text)}` is `null`",
            f"This {'row' if is_row else 'map'} {holds}. Reading another {what} is no error.",
            site.span,
            f"You may mean `{meant}`." if meant else advice,
            [_edit_key(site, meant)] if meant else [],
            repeats=context.trace.repeats(MissingKey, site.span),
        )


@rule("byte-order-mark")
def byte_order_mark(context: RuleContext) -> Notes:
    for event, span in context.events(ByteOrderMarkKept):
        site = context.code.at(span)
        if site is None or "feff" in span.source.text.lower():  # the code deals with it
            continue
        dot = {"text": ".", "getText": ".", "readLines": "*."}.get(getattr(site, "name", ""))
        yield note(
            f"`{wording.from_launch(event.path)}` starts with an invisible byte-order mark",
            "This way of reading keeps the mark, so the first word is not what it seems. Excel and Notepad"
            " put it there, and `splitCsv` and `splitText` drop it.",
            span,
            "Remove the mark, or read the file with `splitText`.",
            [replace_expression(site, f"{site.span.text}{dot}replace('\\uFEFF', '')")] if dot else [],
        )
