"""Values that bash reads otherwise than was meant, once they stand in a script."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from teachflow.coach import wording
from teachflow.coach.analysis import bash, ports
from teachflow.coach.analysis.bash import Placeholder
from teachflow.coach.analysis.code import option
from teachflow.coach.analysis.flow import upstream_chain
from teachflow.coach.context import RuleContext
from teachflow.coach.fixes.edits import (
    argument_of,
    insert_map,
    insert_operators,
    with_method,
    wrap,
)
from teachflow.coach.rule import Notes, note, rule
from teachflow.dataflow import Node, Task
from teachflow.diagnostics import Edit, Span
from teachflow.support.wording import one_line, plural
from teachflow.syntax.declarations import ProcessDef
from teachflow.values import StagedList, StagedPath, Value, escape_path, is_list, show, truthy, type_name

_LITERAL_SOURCES = ("of", "value", "fromList", "splitCsv")
_PROTECTED = "Nextflow puts a backslash before each space in a `path` input, and between quotes it stays."
_PASS_ON = ("view", "filter", "unique", "distinct", "take", "dump")


def _placeholders_where(
    context: RuleContext, test: Callable[[Value], bool]
) -> Iterator[tuple[Placeholder, Task, Value]]:
    """Each `${input}`, with the first task in which that input passes the test."""
    for process, tasks in context.processes.items():
        found: dict[str, Task | None] = {"": None}
        for each in bash.placeholders(process) if tasks else ():
            if each.name not in found:
                found[each.name] = next((task for task in tasks if test(task.inputs.get(each.name))), None)
            if task := found[each.name]:
                yield each, task, task.inputs[each.name]


@rule("list-as-item")
def list_as_item(context: RuleContext) -> Notes:
    for task, declared in {(task.node, its.name): (task, its) for _, task, its in _lists(context)}.values():
        if maker := _maker_of_list(task.node, declared):
            value = task.inputs[declared.name]
            cause, advice, edits = _list_diagnosis(context, task.node, declared, maker, value)
            title = f"`{task.name}` got the whole list {wording.shown(value)} as `{declared.name}`"
            cause += f" So the script held `{one_line(show(value))}`, brackets and all."
            yield note(title, cause, task.node.span, advice, edits, task=task)


def _lists(context: RuleContext) -> Iterator[tuple[Placeholder, Task, ports.Input]]:
    """Lists that reach bash with their brackets."""
    for each, task, value in _placeholders_where(context, _is_plain_list):
        declared, is_held = ports.inputs_of(task.node).get(each.name), show(value) in task.command
        if declared and is_held and each.in_bash and not context.is_explained(task.node, "val-for-path"):
            yield each, task, declared


def _is_plain_list(value: Value) -> bool:
    return is_list(value) and not isinstance(value, StagedList)


def _maker_of_list(process: Node, declared: ports.Input) -> Node | None:
    """The step that made one list of what may have been meant as separate items."""
    maker = next(node for node in upstream_chain(process.inputs[declared.place]) if node.name not in _PASS_ON)
    is_whole = declared.position is None and declared.line.name != "each"
    is_literal = maker.name in _LITERAL_SOURCES or (maker.kind == "stored" and not maker.outputs[0].is_value)
    return maker if is_whole and is_literal else None


def _list_diagnosis(
    context: RuleContext, process: Node, declared: ports.Input, maker: Node, value: Value
) -> tuple[str, str, list[Edit]]:
    """The cause, the advice and the fix."""
    place, name = declared.place, declared.name
    if maker.name == "splitCsv" and context.holds_tuples(process.inputs[place], 1):
        edits = insert_map(context.code, process, place, "row", "{0}[0]")
        return "`splitCsv` emits each row as a list of its fields.", "Take the field out of its list.", edits
    # Opening a tuple would make a sample of each of its parts.
    if len(process.inputs[place].items) > 1 or maker.name == "splitCsv" or len(set(map(_look, value))) > 1:
        names = [name, *(f"part{at + 1}" for at in range(1, len(value)))][:4]
        advice = f"Give each part a name, as in `tuple {', '.join(f'val({each})' for each in names)}`."
        more = " If each part should get a task of its own, `flatten` the channel instead."
        return "A `val` input takes the whole item, with all its parts.", advice + more, []
    if maker.details.implicit and (argument := argument_of(context.code, process, place)):
        advice = "For a task for each element, make it a channel, with `channel.fromList` or `flatten()`."
        edits = wrap(argument.span, "channel.fromList(", ")")
        return "A plain list that is passed to a process counts as one value.", advice, edits
    holder = f"`{maker.name}`" if maker.kind == "stored" else f"`channel.{maker.name}`"
    advice = "For a task for each element, `flatten` the channel."
    edits = insert_operators(context.code, process, place, "flatten()")
    return f"{holder} keeps a list whole, as one item.", advice, edits


def _look(part: Value) -> tuple[str, bool]:
    """Its type, and whether it looks like a file's name. Parts that differ in these make a tuple."""
    return type_name(part), isinstance(part, str) and re.search(r"\.[A-Za-z]\w*$", part) is not None


@rule("list-in-script", one_per_file=True)
def list_in_script(context: RuleContext) -> Notes:
    for each, task, declared in _lists(context):
        if each.is_bare and not (each.is_printed or _maker_of_list(task.node, declared)):
            yield note(
                f"`{each.name}` is a list, so the script held `{one_line(show(task.inputs[each.name]))}`",
                "A list is written with its brackets and commas, and bash takes those as part of the words.",
                each.span,
                "Join the elements with spaces. If the list is a tuple, declare a `tuple` input instead.",
                [with_method(each.expr, "join(' ')")],
                task=task,
            )


def _quotes_round(each: Placeholder) -> tuple[Span, Span] | None:
    """The shell's quotes, when they hold one word with the placeholder in it."""
    source, start, end = each.span
    opener = re.search(r"""(\\?["'])[\w./-]*\Z""", source.text[max(start - 60, 0) : start])
    closer = opener and re.compile(rf"[\w./-]*({re.escape(opener[1])})").match(source.text, end)
    if not (opener and closer) or each.is_bare or not re.search(r"""["'][\w./-]*$""", each.before):
        return None
    if re.search(r"(\[|==|!=|\s=|\s-[nz]) .$", each.before):  # a test of the text, and not of a file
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
        given = [other.inputs.get(each.name) for other in context.processes[task.node]]
        edits = []
        if each.is_quoted_word and not each.is_tested:
            advice = "Leave out the quotes."
            edits = [Edit(quote, "") for quote in quotes if all(map(truthy, filter(is_list, given)))]
        elif isinstance(value, StagedPath):
            plain = "toString()" if "/" in value.text else "name"
            advice = f"These quotes are needed, so use `.{plain}`, which has no backslash."
            if all(isinstance(path, StagedPath) and quotes[0].text[-1] not in path.text for path in given):
                edits = [with_method(each.expr, plain)]
        else:
            continue
        if isinstance(value, StagedList):
            title = f"The quotes make one word of {plural(len(value), 'file name')}"
            cause = f"`{each.name}` holds {wording.values(value)}, and the command looks for one such file."
        else:
            title, cause = f"The script looks for `{escape_path(value.text)}`, backslash and all", _PROTECTED
        yield note(title, cause, each.span, advice, edits, task=task)
    if context.linting:
        yield from _quoting_risks(context)


def _quoting_risks(context: RuleContext) -> Notes:
    for definition in context.code.all(ProcessDef):
        files = {name for name, each in ports.inputs_of(definition).items() if _keeps_its_name(each)}
        for each in bash.placeholders(definition):
            if each.name in files and each.is_quoted_word and not (each.is_printed or each.is_tested):
                yield note(
                    f"The quotes around `{each.span.text}` will break on a file name with a space",
                    _PROTECTED,
                    each.span,
                    "Leave out the quotes, unless the input can be empty.",
                )


def _keeps_its_name(declared: ports.Input) -> bool:
    """Whether it is a file whose own name, which may hold a space, is part of what it is staged as."""
    if declared.kind not in ("path", "file"):
        return False
    staged_as = option(declared.member, "stageAs") or option(declared.member, "name")
    return not staged_as or re.search(r"/\*?.$|^.\*.$|\$", staged_as.value.span.text) is not None


@rule("broken-script", one_per_file=True)
def broken_quoting(context: RuleContext) -> Notes:
    for process, tasks in context.processes.items():
        failed = [task for task in tasks if task.status == "failed"]
        for each in bash.placeholders(process) if failed else ():
            marks = each.quote or "'\"" * each.is_bare
            for task in failed:
                text = each.text_in(task)
                if mark := next((mark for mark in marks if text.count(mark) % 2), None):
                    other = "double" if mark == "'" else "single"
                    yield note(
                        f"The `{mark}` in {wording.shown(text)} breaks the quoting in `{task.name}`",
                        "Nextflow puts the value into the script as it is, and the script then reads"
                        " that mark as its own.",
                        each.span,
                        f"Put each use of it in {other} quotes, or pass it as an `env` input.",
                        task=task,
                        more="A name that is also a file's name is safest with only letters, digits and `_`.",
                    )
                    break


@rule("broken-script", one_per_file=True)
def broken_indent(context: RuleContext) -> Notes:
    failed = {task.node: [task] for task in context.failed_tasks()}
    for process, tasks in context.processes.items():
        for task in filter(bash.keeps_its_indent, dict.fromkeys(tasks[:1] + failed.get(process, []))):
            for each in bash.placeholders(process):
                if "\n" in (text := each.text_in(task)).rstrip("\n"):
                    yield note(
                        f"The line break in {wording.shown(text)} leaves `{task.name}`'s script indented",
                        bash.INDENT_RULE,
                        each.span,
                        "Pass the text as a file or an `env` input, or join its lines first.",
                        task=task,
                    )


@rule("unquoted-name", one_per_file=True)
def unquoted_name(context: RuleContext) -> Notes:
    for task in context.unexplained_failures("broken-script"):
        for each in bash.placeholders(task.node):
            text = each.text_in(task)
            has_words = " " in text.strip() and not text.startswith("-")
            if has_words and each.is_bare and not each.is_printed and _was_split(task, text):
                yield note(
                    f"bash split {wording.shown(text)} into separate words",
                    "Nextflow protects spaces in a `path` input, but not in a `val`, `name` or `baseName`.",
                    each.span,
                    "Put quotes around it.",
                    wrap(each.span, "'", "'") if _suits_quotes(context, task) else [],
                    task=task,
                )


def _suits_quotes(context: RuleContext, task: Task) -> bool:
    values = (value for other in context.processes[task.node] for value in other.inputs.values())
    return not any("'" in show(value) for value in values)


def _was_split(task: Task, text: str) -> bool:
    said = bash.stderr(task)
    is_missing = any(text in each.pattern and not each.found for each in task.expected)
    return is_missing or (text not in said and text.split()[-1] in said)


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
                task=task,
            )
