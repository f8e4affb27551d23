"""Globs that match nothing, and names of files that are not there."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from itertools import islice

from teachflow.coach import wording
from teachflow.coach.analysis import bash
from teachflow.coach.analysis.code import covers, option
from teachflow.coach.analysis.flow import effect_on_processes, expects_empty
from teachflow.coach.context import RuleContext
from teachflow.coach.fixes.edits import quoted, with_options
from teachflow.coach.rule import Notes, note, rule
from teachflow.dataflow import Node, Task
from teachflow.diagnostics import Edit, Note, Span
from teachflow.support.spelling import only_typo
from teachflow.values import FilePath, ambient, files_in
from teachflow.values.java import globs
from teachflow.values.model.events import GlobMatchedNothing

_LISTED = 2_000  # names read from a folder
_TEACHFLOWS_OWN = ("work", "main.nf", "nextflow.config")


def _names_in(folder: str) -> list[str]:
    try:
        with os.scandir(FilePath(folder or ".")) as listing:
            return sorted(entry.name for entry in islice(listing, _LISTED) if not entry.name.startswith("."))
    except OSError:
        return []


def _describe_folder(folder: str) -> str:
    """A sentence that says what the folder holds, or that it is missing."""
    if not os.path.isdir(FilePath(folder or ".")):
        return f"There is no folder `{wording.from_launch(folder)}` in `{ambient().launch_dir}`."
    names = [name for name in _names_in(folder) if folder or name not in _TEACHFLOWS_OWN]
    where = f"`{wording.from_launch(folder)}`" if wording.from_launch(folder) else "The launch folder"
    return f"{where} holds {wording.names(names)}."


def _nearest_existing(path: str) -> str:
    """The path with each missing part replaced by the nearest name there is."""
    found = "/" * path.startswith("/")
    for part in filter(None, path.split("/")):
        if not os.path.exists(FilePath(found + part)):
            part = only_typo(part, _names_in(found)) or part
        found += f"{part}/"
    return found if path.endswith("/") or not path else found.removesuffix("/")


def _replace_literals(context: RuleContext, old: str, new: str) -> list[Edit]:
    """Replace the text wherever a string spells it out, as in a param's default."""
    return [Edit(span, quoted(new)) for span in context.code.strings(old)]


@rule("empty-glob")
def empty_glob(context: RuleContext) -> Notes:
    for event, span in context.events(GlobMatchedNothing):
        # Only a `files(glob)` that feeds a channel. Elsewhere an empty list may be meant.
        call = context.code.call_at(span)
        fed = [step for step in context.trace.nodes if step.kind == "factory" and covers(step.span, span)]
        if call and fed and not expects_empty(fed[0].outputs[0]):
            effect = f" `{call.name}` then gives an empty list, and no error."
            yield _no_match(context, event.pattern, span, fed[0], effect)
    for step in context.steps("fromPath", "fromFilePairs"):
        is_allowed = step.details.options.get("checkIfExists") is False or expects_empty(step.outputs[0])
        if step.details.unmatched and not (is_allowed or context.is_explained(step)):
            effect = (
                "" if step is context.failed_step else " A glob with no match gives no items, and no error."
            )
            yield _no_match(context, step.details.unmatched[0], step.span, step, effect)


def _no_match(context: RuleContext, pattern: str, span: Span | None, step: Node, effect: str) -> Note:
    """`effect` is empty if the run stopped there."""
    call = context.code.call_at(span)
    matching = (each for each in _other_patterns(pattern) if each != pattern and globs.find_files(each))
    advice = "Check the pattern." + " `checkIfExists: true` stops such a run at once." * bool(effect)
    edits = []
    if call and not option(call, "type") and globs.find_files(pattern, type="dir"):
        advice = "It matches folders, and by default only files count."
        edits = with_options(call, type="'dir'")
    elif other := next(matching, None):
        advice = f"`{wording.from_launch(other)}` does match."
        edits = _replace_literals(context, pattern, other)
    cause = _describe_folder(globs.split_glob(pattern)[0]) + effect + effect_on_processes(step.outputs[0])
    return note(f"No file matches `{wording.from_launch(pattern)}`", cause, span, advice, edits, nodes=[step])


def _other_patterns(pattern: str) -> Iterator[str]:
    given, name = globs.split_glob(pattern)
    folder = _nearest_existing(os.path.expanduser(given))
    yield folder + name
    yield folder + name.replace("**/*", "**")
    ending = re.search(r"\.[\w.]+$", name)
    endings = list(dict.fromkeys(f".{each.partition('.')[2]}" for each in _names_in(folder) if "." in each))
    if ending:
        closest = only_typo(ending[0], endings)
        yield from (folder + name[: ending.start()] + each for each in (f"{ending[0]}.gz", closest) if each)
    yield folder + name.replace("_{", "_R{")
    yield folder + name.replace("_R{", "_{")
    children = [each for each in _names_in(folder)[:20] if each not in ("work", "results")]
    inner = (f"{folder}{globs.escape(each)}/{name}" for each in children)
    if len(found := list(filter(globs.find_files, inner))) == 1:  # of several, none is the obvious one
        yield found[0]


@rule("stray-match")
def stray_match(context: RuleContext) -> Notes:
    written = " ".join([context.code.text, *map(str, context.run.params.values())])
    roots = f"{context.options.launch_dir}/", f"{context.run.project_dir}/"
    work = wording.from_launch(context.trace.info.work_dir)
    for step in context.steps("fromPath", "fromFilePairs"):
        files = (each.text for value in context.sample(step.outputs[0]) for each in files_in(value))
        names = (file.removeprefix(root) for file in files for root in roots if file.startswith(root))
        for name in () if step.details.options.get("hidden") else names:
            hidden = re.search(r"(?:^|/)(\.[^./][^/]*)/", name)
            folder = hidden[1] if hidden else work if name.startswith(f"{work}/") else ""
            if folder and not re.search(rf"(?<!\w){re.escape(folder)}\b", written):
                yield note(
                    f"`{step.name}` also found `{name}`",
                    f"A pattern looks into every folder that fits, even `{folder}`.",
                    step.span,
                    "Name the folders that you mean in the pattern.",
                    items=step.outputs[0].items,
                )
                break


def _absent_files(context: RuleContext) -> Iterator[tuple[str, Span | None, Node | None, str]]:
    for error, span in context.problems("no-such-file"):
        yield error.name, span, context.failed_step, ""
    for process, tasks in context.processes.items():
        broken = ((task, source) for task in tasks for source in _broken_links(context, task))
        for task, source in islice(broken, 1):
            yield source, process.span, process, f" So `{task.name}` got a link that leads nowhere."


def _broken_links(context: RuleContext, task: Task) -> Iterator[str]:
    """Absent inputs that the task's errors name. Others may be deliberate stand-ins for no file."""
    work_dir = f"{context.trace.info.work_dir}/"
    for staged in task.staged:
        source = str(staged.source)
        is_absent = not (source.startswith(work_dir) or os.path.exists(source))
        if is_absent and staged.name in bash.stderr(task):
            yield source


@rule("missing-file")
def moved_away(context: RuleContext) -> Notes:
    moves = {each.source: each for each in context.trace.published if each.mode == "move"}
    readers = ((task, staged.source) for task in context.trace.tasks if moves for staged in task.staged)
    for task, source in (each for each in readers if each[1] in moves):
        move = moves[source]
        yield note(
            f"`{task.name}` needs `{source.name}`, which publishing moves away",
            "`move` takes the file out of its task's folder, so a later task gets a link that leads nowhere."
            " In Nextflow it depends on timing whether that task is in time.",
            move.span,
            "Publish it with `copy`. Only a file that no other step reads can be moved.",
            [Edit(span, "'copy'") for span in context.code.strings("move") if covers(move.span, span)],
            nodes=[move.node, task.node],
        )


@rule("missing-file")
def missing_file(context: RuleContext) -> Notes:
    moved = {str(each.source) for each in context.trace.published if each.mode == "move"}
    for path, span, step, effect in _absent_files(context):
        if path in moved and context.has_note("missing-file"):
            continue
        name = wording.from_launch(path)
        meant = _nearest_existing(name.replace("\\", "/"))
        exists = meant != name and os.path.exists(FilePath(meant))
        edits = _replace_literals(context, name, meant) if exists else []
        yield note(
            f"There is no file `{name}`",
            f"{_describe_folder(name[: name.rfind('/') + 1])} `file` and `fromPath` accept any plain name"
            f" without looking.{effect}",
            edits[0].span if edits else span,
            f"You may mean `{meant}`" + ", with `/` between folders" * ("\\" in name) + "."
            if exists
            else "Check the name. `checkIfExists: true` reports this at once.",
            edits,
            nodes=[step] if step else [],
        )
