"""Values that bash reads otherwise than was meant, once they stand in a script."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from teachflow.coach import wording
from teachflow.coach.analysis import bash, ports
from teachflow.coach.analysis.bash import Placeholder
from teachflow.coach.analysis.flow import upstream_chain
from teachflow.coach.context import RuleContext
from teachflow.coach.fixes.edits import after, argument_of, before, insert_operators, unused_name, with_method
from teachflow.coach.rule import Notes, note, rule
from teachflow.dataflow import Node, Task
from teachflow.diagnostics import Span
from teachflow.diagnostics.notes import Edit
from teachflow.support.wording import one_line, plural
from teachflow.syntax import nodes as n
from teachflow.syntax.declarations import ProcessDef
from teachflow.values import StagedList, StagedPath, Value, escape_path, is_list, show, type_name

_LITERAL_SOURCES = ("of", "value", "fromList", "splitCsv")
_PROTECTED = (
    "Nextflow already protects the name of a `path` input, with a backslash before each space or bracket."
    " Between quotes the backslash stays, and becomes part of the name."
)
_PASS_ON = ("view", "filter", "unique", "distinct", "take", "dump")


def _placeholders_where(
    context: RuleContext, test: Callable[[Value], bool]
) -> Iterator[tuple[Placeholder, Task, Value]]:
    """Each `${input}`, with the first task in which that input passes the test."""
    for process, tasks in context.processes.items():
        found: dict[str, Task | None] = {"": None}
        for each in bash.placeholders(ports.definition_of(process)) if tasks else ():
            if each.name not in found:
                found[each.name] = next((task for task in tasks if test(task.inputs.get(each.name))), None)
            if task := found[each.name]:
                yield each, task, task.inputs[each.name]


def _lists_in_script(
    context: RuleContext,
) -> Iterator[tuple[Placeholder, Task, Value, ports.Input, Node | None]]:
    """Lists that reach bash with their brackets. The node is the one that made a list of separate items."""
    for each, task, value in _placeholders_where(
        context, lambda value: is_list(value) and not isinstance(value, StagedList)
    ):
        declared = ports.inputs_of(ports.definition_of(task.node)).get(each.name)
        if not (declared and each.in_bash and show(value) in task.command):
            continue
        if context.is_explained(task.node, "val-for-path"):
            continue
        maker = next(
            node for node in upstream_chain(task.node.inputs[declared.place]) if node.name not in _PASS_ON
        )
        is_whole = declared.position is None and declared.line.name != "each"
        is_literal = maker.name in _LITERAL_SOURCES or (
            maker.kind == "stored" and not maker.outputs[0].is_value
        )
        yield each, task, value, declared, maker if is_whole and is_literal else None


@rule("list-as-item")
def list_as_item(context: RuleContext) -> Notes:
    once = {
        (task.node, declared.name): (task, value, declared, maker)
        for _, task, value, declared, maker in _lists_in_script(context)
    }
    for task, value, declared, maker in once.values():
        if maker:
            cause, advice, edits = _list_diagnosis(context, task.node, declared.place, maker, value)
            yield note(
                f"`{task.name}` got the whole list {wording.shown(value)} as `{declared.name}`",
                f"{cause} So the script held `{one_line(show(value))}`, brackets and all.",
                task.node.span,
                advice,
                edits,
                items=task.parents,
                nodes=[task.node],
            )


def _list_diagnosis(
    context: RuleContext, process: Node, place: int, maker: Node, value: Value
) -> tuple[str, str, list[Edit]]:
    """The cause, the advice and the fix."""
    if maker.name == "splitCsv" and process.span:
        row = unused_name("row", process.span)
        edits = insert_operators(context.code, process, place, f"map {{ {row} -> {row}[0] }}")
        return "`splitCsv` emits each row as a list of its fields.", "Pick the field that you need.", edits
    if len(set(map(type_name, value))) > 1:
        advice = "Give each element a name, as in `tuple val(id), val(size)`."
        return "A `val` input takes the whole item, even a tuple.", advice, []
    if maker.details.implicit and (argument := argument_of(context.code, process, place)):
        advice = "For a task for each element, make it a channel, with `channel.fromList` or `flatten()`."
        edits = [before(argument.span, "channel.fromList("), after(argument.span, ")")]
        return "A plain list that is passed to a process counts as one value.", advice, edits
    holder = f"`{maker.name}`" if maker.kind == "stored" else f"`channel.{maker.name}`"
    advice = "For a task for each element, `flatten` the channel."
    return (
        f"{holder} keeps a list whole, as one item.",
        advice,
        insert_operators(context.code, process, place, "flatten()"),
    )


@rule("list-in-script", one_per_file=True)
def list_in_script(context: RuleContext) -> Notes:
    for each, task, value, _, maker in _lists_in_script(context):
        if maker is None and each.is_bare and not each.is_printed:
            yield note(
                f"`{each.name}` is a list, so the script held `{one_line(show(value))}`",
                "A list is written with its brackets and commas, and bash takes those as part of the words.",
                each.span,
                "Join the elements with spaces. If the list is a tuple, declare a `tuple` input instead.",
                [with_method(each.expr, "join(' ')")],
                items=task.parents,
            )


def _quotes_round(each: Placeholder) -> tuple[Span, Span] | None:
    """The shell's quotes, when they hold one word with the placeholder in it."""
    source, start, end = each.span
    opener = re.search(r"""(\\?["'])[\w./-]*\Z""", source.text[max(start - 60, 0) : start])
    closer = opener and re.compile(rf"[\w./-]*({re.escape(opener[1])})").match(source.text, end)
    if not (opener and closer) or each.is_bare or not re.search(r"""["'][\w./-]*$""", each.before):
        return None
    if re.search(r"(\[|==|!=|\s=|\s-[nz]) .$", each.before):  # a test for "no file" needs its quotes
        return None
    first = start - len(opener[0])
    return Span(source, first, first + len(opener[1])), Span(source, *closer.span(1))


def _is_awkward(value: Value) -> bool:
    if isinstance(value, StagedList):
        return len(value) > 1
    return isinstance(value, StagedPath) and escape_path(value.text) != value.text


@rule("quoted-path", one_per_file=True)
def quoted_path(context: RuleContext) -> Notes:
    for each, task, value in _placeholders_where(context, _is_awkward):
        quotes = _quotes_round(each)
        if not quotes or each.is_printed or (isinstance(value, StagedList) and task.status != "failed"):
            continue
        if isinstance(value, StagedList):
            if not each.in_bash:
                continue
            title = f"The quotes make one word of {plural(len(value), 'file name')}"
            cause = (
                f"`{each.name}` holds {wording.values(value)}, and the command looks for one file with all"
                " those names."
            )
        else:
            title = f"The script looks for `{escape_path(value.text)}`, backslash and all"
            cause = _PROTECTED
        advice = (
            "Leave out the quotes."
            if each.in_bash
            else "Outside bash, use `.name`, which gives the plain name."
        )
        edits = [Edit(quote, "") for quote in quotes] if each.in_bash else [with_method(each.expr, "name")]
        yield note(title, cause, each.span, advice, edits, items=task.parents)
    if context.linting:
        yield from _quoting_risks(context)


def _quoting_risks(context: RuleContext) -> Notes:
    for definition in context.code.all(ProcessDef):
        inputs = ports.inputs_of(definition)
        files = {name for name, declared in inputs.items() if declared.kind in ("path", "file")}
        for each in bash.placeholders(definition):
            if (
                each.name in files
                and each.in_bash
                and not each.is_printed
                and (quotes := _quotes_round(each))
            ):
                yield note(
                    f"The quotes round `{each.span.text}` will break on a file name with a space",
                    _PROTECTED,
                    each.span,
                    "Leave out the quotes.",
                    [Edit(quote, "") for quote in quotes],
                )


@rule("unquoted-name", one_per_file=True)
def unquoted_name(context: RuleContext) -> Notes:
    for task in context.failed_tasks():
        for each in bash.placeholders(ports.definition_of(task.node)):
            text = _spaced_text(each, task)
            if text and each.is_bare and not each.is_printed and _was_split(task, text):
                yield note(
                    f"bash split {wording.shown(text)} into separate words",
                    "Nextflow protects spaces only in a `path` input itself. A `val`, and a file's `name` or"
                    " `baseName`, go into the script as they are.",
                    each.span,
                    "Put quotes round it.",
                    [before(each.span, "'"), after(each.span, "'")],
                    items=task.parents,
                )


def _spaced_text(each: Placeholder, task: Task) -> str | None:
    value = task.inputs.get(each.name)
    if isinstance(each.expr, n.Property):
        owner, key = task.inputs.get(each.expr.receiver.span.text), each.expr.name
        if isinstance(owner, StagedPath) and key in ("name", "baseName", "simpleName"):
            value = owner.name if key == "name" else owner.name.rpartition(".")[0] or owner.name
        elif isinstance(owner, dict):
            value = owner.get(key)
    return value if isinstance(value, str) and " " in value.strip() and not value.startswith("-") else None


def _was_split(task: Task, text: str) -> bool:
    said = "\n".join(bash.stderr_tail(task))
    is_missing = any(text in each.pattern and not each.found for each in task.expected)
    return is_missing or (text not in said and any(word in said for word in text.split()[-1:]))


@rule("trailing-newline", one_per_file=True)
def trailing_newline(context: RuleContext) -> Notes:
    for each, task, value in _placeholders_where(
        context, lambda value: isinstance(value, str) and value.endswith("\n")
    ):
        if each.is_bare and each.after.strip():
            yield note(
                f"`{each.name}` is {wording.shown(value)}, and its line break cuts the command in two",
                "`stdout` and `splitText` keep the line break at the end of their text.",
                each.span,
                "Remove it with `trim()`.",
                [with_method(each.expr, "trim()")],
                items=task.parents,
            )
