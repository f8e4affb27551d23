"""Files that do not reach a task's folder as they should."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator

from teachflow.coach import bash, ports, wording
from teachflow.coach.editing import (
    after,
    argument_of,
    before,
    line_start,
    occurrences,
    quoted,
    step_options,
    through,
    unused_name,
)
from teachflow.coach.flow import line_up
from teachflow.coach.rule import Notes, note, rule
from teachflow.coach.scene import Scene
from teachflow.dataflow import Node, Task
from teachflow.diagnostics.notes import Edit
from teachflow.syntax import nodes as n
from teachflow.values import FilePath, Value, as_list, is_list

_OWN_FOLDER = "Each task runs in a folder of its own, which holds only its `path` inputs."
_PATH_PROPERTIES = (
    "name",
    "baseName",
    "simpleName",
    "extension",
    "parent",
    "text",
    "exists",
    "getName",
    "getBaseName",
)


@rule("string-for-path")
def string_for_path(scene: Scene) -> Notes:
    if (step := scene.failed_step) is None or not (
        scene.got_spoilt_items(step) or scene.is_explained(step, "tuple-shape")
    ):
        yield from _refused(scene, step)
    for process, tasks in scene.processes.items():
        for staged in tasks[0].staged if tasks else ():
            declared = ports.inputs_of(ports.definition_of(process)).get(staged.input)
            if declared and declared.kind == "file" and re.fullmatch(r"input\.\d+", staged.source.name):
                text = _element(scene, tasks[0], declared)
                if _names_a_file(text):
                    cause = "The old `file` qualifier writes text into a new file, so the task reads the name and not the file."
                    edits = _as_files(scene, process, declared)
                    yield note(
                        _is_text(text),
                        cause,
                        declared.member.span,
                        "Make it a file with `file(...)`.",
                        edits,
                        items=tasks[0].parents,
                    )
    for splitter in scene.steps("splitCsv", "splitText", "splitFasta", "splitFastq", "splitJson"):
        for item in splitter.inputs[0].items[:1]:
            if _names_a_file(text := scene.trace.values[item]):
                cause = f"`{splitter.name}` takes text as the content to split, so the file was never opened."
                edits = _converting(scene, splitter, 0, text)
                yield note(_is_text(text), cause, splitter.span, "Make it a file first.", edits, items=[item])


def _is_text(text: str) -> str:
    return f"{wording.shown(text)} is text, and not a file"


def _names_a_file(value: Value) -> bool:
    return (
        isinstance(value, str)
        and 0 < len(value) < 1000
        and value.isprintable()
        and os.path.isfile(FilePath(value))
    )


def _refused(scene: Scene, step: Node | None) -> Notes:
    for error, span in scene.problems("invalid-path"):
        text = error.facts.get("value")
        if not (step and isinstance(text, str) and text.strip()):
            continue
        declared = ports.inputs_of(ports.definition_of(step)).get(error.facts["input"])
        source = list(line_up(step.inputs[declared.place])) if declared else []
        if splitter := next(
            (
                node
                for node in source
                if node.name in ("splitFasta", "splitFastq", "splitText") and "\n" in text.strip()
            ),
            None,
        ):
            cause = f"`{splitter.name}` emits each piece as text, and a `path` input needs a file."
            advice, edits = (
                "`file: true` writes each piece to a file.",
                step_options(scene.code, splitter, file="true"),
            )
        else:
            cause = f"`{error.facts['input']}` is a `path` input. Text could mean a file in any folder, so Nextflow does not guess."
            advice = "Make it a file with `file(...)` or `channel.fromPath(...)`. If it is no file, declare it with `val`."
            edits = _as_files(scene, step, declared) if declared else []
        yield note(
            _is_text(text), cause, span, advice, edits, items=error.facts["task"].parents, nodes=[step]
        )
    for error, span in scene.problems("unknown-property", "unknown-method"):
        site, text = scene.code.at(span), error.facts.get("receiver")
        if (
            isinstance(text, str)
            and error.facts["name"] in _PATH_PROPERTIES
            and isinstance(site, n.Property | n.Call)
            and site.receiver
        ):
            is_short = line_start(site.span).endswith("$")
            edits = [
                before(site.span, "{" * is_short + "file("),
                after(site.receiver.span, ")"),
                *[after(site.span, "}")] * is_short,
            ]
            yield note(
                _is_text(text),
                f"Only a file has `{site.name}`.",
                span,
                "Make it a file with `file(...)`.",
                edits,
            )


def _element(scene: Scene, task: Task, declared: ports.Input) -> Value:
    """What the task was given for one input."""
    items = task.node.inputs[declared.place].items
    value = next((scene.trace.value(item) for item in task.parents if item in items), None)
    if declared.position is None:
        return value
    return (list(value.values()) if isinstance(value, dict) else as_list(value))[declared.position]


def _converting(scene: Scene, step: Node, place: int, given: Value) -> list[Edit]:
    """Make files of an input's items."""
    producer, argument = step.inputs[place].producer, argument_of(scene.code, step, place)
    if argument is None:
        return []
    name = unused_name("name", argument.span)
    if producer.facts.get("implicit") and not is_list(given):
        return [before(argument.span, "file("), after(argument.span, ")")]
    if producer.facts.get("implicit"):
        return [after(argument.span, f".collect {{ {name} -> file({name}) }}")]
    call = scene.code.call_of(producer)
    if call and producer.name == "of" and len(call.args) == 1 and isinstance(given, str):
        return [Edit(call.name_span, "fromPath")]
    if is_list(given):
        return through(
            scene.code, step, place, f"map {{ {name}s -> {name}s.collect {{ {name} -> file({name}) }} }}"
        )
    return through(scene.code, step, place, f"map {{ {name} -> file({name}) }}")


def _as_files(scene: Scene, process: Node, declared: ports.Input) -> list[Edit]:
    first = scene.trace.value(process.inputs[declared.place].items[0])
    if declared.position is None:
        return _converting(scene, process, declared.place, first)
    if not (is_list(first) and process.span):
        return []
    members = ports.members_of(declared.line)
    names = [unused_name(re.sub(r"\W", "_", ports.label_of(member)), process.span) for member in members]
    parts = [
        f"file({name})"
        if isinstance(part, str) and (member is declared.member or member.name == "path")
        else name
        for name, member, part in zip(names, members, first, strict=True)
    ]
    if not any(part.startswith("file(") for part in parts):
        return []
    return through(
        scene.code, process, declared.place, f"map {{ {', '.join(names)} -> tuple({', '.join(parts)}) }}"
    )


@rule("val-for-path")
def val_for_path(scene: Scene) -> Notes:
    for process, tasks in scene.processes.items():
        task = next((each for each in tasks if each.status == "failed"), tasks[0] if tasks else None)
        for declared in ports.inputs_of(ports.definition_of(process)).values() if task else ():
            assert task
            value = task.inputs.get(declared.name) if declared.kind == "val" else None
            first = next(iter(value), None) if is_list(value) else value
            if (
                isinstance(first, FilePath)
                and first.text in task.command
                and not os.path.isdir(first)
                and _is_opened(process, declared.name)
            ):
                cause = (
                    "So the script reads it by its full path, outside the task's folder. That fails in a container or"
                    " in the cloud, and an output named after it lands outside the folder too."
                )
                edits = []
            elif (
                _names_a_file(value)
                and task.status == "failed"
                and any(value in line for line in bash.complaints(task))
            ):
                first, cause, edits = FilePath(value), _OWN_FOLDER, _as_files(scene, process, declared)
            else:
                continue
            is_each = declared.line.name == "each"
            yield note(
                f"The file `{first.name}` reaches `{process.name}` as `val`, so it is not staged",
                cause,
                declared.member.span,
                "Declare it with `path`.",
                [
                    Edit(declared.member.args[0].span, f"path({declared.name})")
                    if is_each
                    else Edit(declared.member.name_span, "path"),
                    *edits,
                ],
                items=(item for each in tasks for item in each.parents),
                nodes=[process],
            )


def _is_opened(process: Node, name: str) -> bool:
    """A path that is only printed is a value like any other."""
    mentions = [
        each
        for each in bash.placeholders(ports.definition_of(process))
        if re.search(rf"\b{name}\b", each.expr.span.text)
    ]
    return not mentions or not all(each.is_printed for each in mentions)


@rule("name-collision")
def name_collision(scene: Scene) -> Notes:
    for error, span in scene.problems("name-collision"):
        task, name = error.facts["task"], error.facts["names"][0]
        clashing = [staged for staged in task.staged if staged.name == name]
        declared = ports.inputs_of(ports.definition_of(task.node))
        labels = list(dict.fromkeys(staged.input for staged in clashing))
        folders = {
            label: "'?/*'" if len(labels) == 1 else f"'{label}?/*'"
            for label in labels
            if label.isidentifier()
        }
        yield note(
            f"{wording.count(len(clashing), 'input file')} of `{task.name}` are called `{name}`",
            f"They are {wording.listed(_origins(scene, task, name))}. All of a task's inputs are linked into one"
            " folder, where two files cannot share a name.",
            span,
            "Give the files different names where they are made, or let `stageAs` put each in a numbered folder.",
            [
                edit
                for label, folder in folders.items()
                if label in declared
                for edit in ports.with_path_options(declared[label].member, stageAs=folder)
            ],
            items=task.parents,
            nodes=[task.node],
        )


def _origins(scene: Scene, task: Task, name: str) -> Iterator[str]:
    makers = {each.work_dir: each for each in scene.trace.tasks}
    for source in (staged.source for staged in task.staged if staged.name == name):
        yield (
            f"one from `{makers[source.parent].name}`"
            if source.parent in makers
            else f"`{wording.from_launch(source)}`"
        )


@rule("unstaged-file")
def unstaged_file(scene: Scene) -> Notes:
    for task in scene.failed_tasks():
        if scene.is_explained(task.node) or not task.work_dir or task.exit_status in (126, 127):
            continue
        said = "\n".join(bash.complaints(task))
        for word in dict.fromkeys(re.findall(r"(?<![\w./-])[\w.][\w./-]*", task.command)):
            if word in said and _names_a_file(word) and not os.path.lexists(task.work_dir / word):
                yield note(
                    f"`{task.name}` cannot find `{word}`, which is in the launch folder",
                    _OWN_FOLDER,
                    next(occurrences(task.written, re.escape(word)), task.written) if task.written else None,
                    "Pass the file in as an input. A program of your own can go in `bin/` instead.",
                    _passing(scene, task, word),
                    nodes=[task.node],
                )
                break


def _passing(scene: Scene, task: Task, word: str) -> list[Edit]:
    definition, call = ports.definition_of(task.node), scene.code.call_of(task.node)
    if call is None or definition.typed or not task.written or word.startswith("../"):
        return []
    line, argument, edits = f"path {quoted(word.removeprefix('./'))}", f"file({quoted(word)})", []
    params = scene.run.launch.params.values if scene.run else {}
    for each in bash.placeholders(definition):
        if (
            isinstance(each.expr, n.Property)
            and each.expr.receiver.span.text == "params"
            and params.get(each.expr.name) == word
        ):
            line, argument = f"path {each.expr.name}", f"file({each.expr.span.text})"
            edits.append(Edit(each.expr.span, each.expr.name))
    if definition.inputs:
        last = definition.inputs[-1].span
        return [
            after(last, f"\n{' ' * len(line_start(last))}{line}"),
            after(call.args[-1].span, f", {argument}"),
            *edits,
        ]
    label = next(occurrences(definition.span, r"\b(output|when|script):"), None)
    if label is None:
        return []
    margin = line_start(label)
    return [
        before(label, f"input:\n{margin}{line}\n\n{margin}"),
        Edit(call.span, f"{call.name}({argument})"),
        *edits,
    ]
