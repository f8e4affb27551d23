"""A single file that is treated as a list, or as text."""

from __future__ import annotations

import re
from collections.abc import Iterator

from teachflow.coach.analysis import ports
from teachflow.coach.analysis.code import closure_names, option, root_of, uses
from teachflow.coach.context import RuleContext
from teachflow.coach.fixes.edits import before, with_path_options, wrap
from teachflow.coach.rule import Notes, note, rule
from teachflow.dataflow import Node
from teachflow.syntax import nodes as n
from teachflow.syntax.declarations import ProcessDef
from teachflow.values import FilePath, StagedList, StagedPath, is_list
from teachflow.values.java import globs
from teachflow.values.model.events import ListUse, PathAddedToList, PathEndsWith, PathUsedAsList

_EFFECTS: dict[ListUse, str] = {
    "size": "`size()` gives its length in bytes",
    "index": "`[...]` picks a folder name out of its path",
    "iteration": "a method for lists works on the folder names in its path",
}
_ALWAYS_A_LIST = "Add `arity: '1..*'` to the `path`, so that it is always a list."


@rule("one-or-many")
def one_or_many(context: RuleContext) -> Notes:
    firsts = {span: event for event, span in reversed(context.events(PathUsedAsList))}
    for span, event in firsts.items():
        path, site = event.path, context.code.at(span)
        if not isinstance(site, n.Call | n.Index) or site.receiver is None:
            continue
        is_in_script = isinstance(context.code.parent(site), n.Interpolation)
        if isinstance(path, StagedPath) and is_in_script and _is_past_first(site):
            yield note(
                f"`{site.span.text}` is `null`, since `{site.receiver.span.text}` is the single file"
                f" `{path.name}`",
                "This task got one file, where the script expects several.",
                span,
                "Check what the channel holds. With `arity: '2'` on the input, such a task stops at once.",
            )
            continue
        found = (
            _as_input(context, site.receiver, path)
            if isinstance(path, StagedPath)
            else _as_output(context, path)
        )
        if not found or (isinstance(path, StagedPath) and event.use != "size"):  # its path is just its name
            continue
        process, member, is_sure = found
        if event.use == "size" and not _counts_files(context, site, site.receiver, is_sure):
            continue
        yield note(
            f"`{site.receiver.span.text}` is the single file `{path.name}`, and not a list of one",
            f"On a single file, {_EFFECTS[event.use]}. `{member.span.text}` in `{process.name}` gives a list"
            " only for several files.",
            span,
            _ALWAYS_A_LIST,
            with_path_options(member, arity="'1..*'"),
        )
    if context.linting:
        yield from _risks(context)


def _is_past_first(site: n.Expr) -> bool:
    index = site.indices[0] if isinstance(site, n.Index) else None
    return isinstance(index, n.Literal) and isinstance(index.value, int) and index.value > 0


def _as_output(context: RuleContext, path: FilePath) -> tuple[Node, n.Call, bool] | None:
    """The glob that matched only this file, and whether it matched more in another task."""
    for process, tasks in context.processes.items():
        task = next((each for each in tasks if path.text.startswith(f"{each.work_dir}/")), None)
        for expected in task.expected if task else ():
            member = context.code.call_at(expected.span)
            is_only_match = len(expected.found) == 1 and path.text.endswith(f"/{expected.found[0]}")
            if is_only_match and globs.is_glob(expected.pattern) and member and not option(member, "arity"):
                others = (each for other in tasks for each in other.expected if each.span == expected.span)
                return process, member, any(len(each.found) > 1 for each in others)
    return None


def _as_input(context: RuleContext, name: n.Expr, path: StagedPath) -> tuple[Node, n.Call, bool] | None:
    """The `path` input, and whether it is known to be given lists."""
    for process in (step for step in context.steps_at(name.span) if step.kind == "process"):
        declared = ports.inputs_of(process).get(name.span.text)
        if declared and not option(declared.member, "arity"):
            given = context.sample(process.inputs[declared.place])
            parts = given if declared.position is None else [each[declared.position] for each in given]
            staged = (task.inputs.get(declared.name) for task in context.processes[process])
            has_lists = any(map(is_list, parts)) or any(isinstance(each, StagedList) for each in staged)
            if has_lists or _as_output(context, path.source):
                return process, declared.member, has_lists
    return None


def _counts_files(context: RuleContext, site: n.Expr, receiver: n.Expr, is_sure: bool) -> bool:
    """`size()` on a file is often meant in bytes. Judge by what the code does with the number."""
    parent, statement = context.code.parent(site), context.code.enclosing(site, n.Stmt)
    text = statement.span.text if statement else ""
    numbers = [each.value for each in n.children(parent or site) if isinstance(each, n.Literal)]
    if re.search(r"(?i)byte|\b[KMG]B\b|\d\.B\b", text):
        return False
    if isinstance(parent, n.Binary) and any(type(each) is int and not 0 < each < 10 for each in numbers):
        return False
    earlier = (node for step in context.steps_at(site.span) for node in step.upstream())
    is_flattened = any(node.name in ("flatten", "transpose", "flatMap") for node in earlier)
    is_plural = re.search(r"(s|[lL]ist|^it|^all|\])$", receiver.span.text)
    is_counted = re.search(r"(?i)count|files|pieces|parts|chunks|\bnum|\bn\b", text)
    in_process = context.code.enclosing(site, ProcessDef)
    return bool((is_sure or is_plural or is_counted) and (in_process or not is_flattened))


def _risks(context: RuleContext) -> Notes:
    """An operator's closure that counts or indexes what a glob, straight before it, matched."""
    definitions = context.code.processes()
    for closure in context.code.all(n.ClosureExpr):
        call = context.code.parent(closure)
        source = call.receiver if isinstance(call, n.Call) else None
        line = _output_line(source, definitions) if source else None
        names, members = closure_names(closure), ports.members_of(line) if line else []
        chooses = any(isinstance(each, n.If | n.Ternary) for each in n.walk(closure))
        if len(names) != len(members) or chooses:
            continue  # a closure that makes choices may already tell one file from several
        for name, member in zip(names, members, strict=True):
            pattern = member.args[0].span.text if member.name == "path" and member.args else ""
            if "*" in pattern and not option(member, "arity"):
                for site, kind in _list_uses(context, closure, name):
                    yield note(
                        f"`{name}` is a list only when several files match `{pattern}`",
                        f"With one match it is the file itself, and then {_EFFECTS[kind]}.",
                        site.span,
                        _ALWAYS_A_LIST,
                        with_path_options(member, arity="'1..*'"),
                    )


def _list_uses(context: RuleContext, closure: n.ClosureExpr, name: str) -> Iterator[tuple[n.Expr, ListUse]]:
    for use in uses(closure, name):
        match context.code.parent(use):
            case n.Index(receiver=receiver) as site if receiver is use:
                yield site, "index"
            case n.Call(name="size") as call if _counts_files(context, call, use, is_sure=False):
                yield call, "size"


def _output_line(source: n.Expr, definitions: dict[str, ProcessDef]) -> n.Call | None:
    """The declaration behind `P(...)`, `P.out` or `P.out.name`."""
    root = root_of(source)
    definition = definitions.get(root.name) if isinstance(root, n.Name | n.Call) else None
    lines = ports.lines_of(definition.outputs) if definition else []
    rest = source.span.text[len(root.span.text) :].removeprefix(".out")
    if not rest:
        return lines[0] if len(lines) == 1 else None
    labels = ports.output_labels(definition, "emit") if definition else []
    return lines[labels.index(rest[1:])] if rest[1:] in labels else None


@rule("path-spread")
def path_spread(context: RuleContext) -> Notes:
    for event, span in context.events(PathAddedToList):
        site = context.code.at(span)
        right = site.right if isinstance(site, n.Binary) else None
        yield note(
            f"`+` added the folder names of `{event.path.name}` to the list, and not the file",
            "To Groovy a path is itself a list of names, and `+` joins two lists.",
            span,
            "Put the file in a list of its own.",
            wrap(right.span, "[", "]") if right else [],
        )


@rule("path-ends-with")
def path_ends_with(context: RuleContext) -> Notes:
    for event, span in context.events(PathEndsWith):
        call, path, suffix = context.code.call_at(span), event.path, event.suffix
        yield note(
            f"`endsWith('{suffix}')` is false for the file `{path.name}`",
            "On a path, `endsWith` compares whole names between slashes, and not letters.",
            span,
            "Ask the file's name, which is text.",
            [before(call.name_span, "name.")] if call else [],
        )
