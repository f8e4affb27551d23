"""Tasks that failed, or should have."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from teachflow.coach import wording
from teachflow.coach.analysis import bash, ports
from teachflow.coach.analysis.code import text_of
from teachflow.coach.context import RuleContext
from teachflow.coach.fixes.edits import before, line_start, occurrences, quoted, with_path_options
from teachflow.coach.rule import Notes, note, rule
from teachflow.dataflow import Expected, Task
from teachflow.diagnostics import Span
from teachflow.diagnostics.notes import Edit
from teachflow.support.wording import nearest, one_line
from teachflow.syntax import nodes as n
from teachflow.tasks.lifecycle import folder
from teachflow.values import StagedPath
from teachflow.values.java import globs

_LISTED = 500
_NOT_FOUND = (
    r"([^\s:]+): (command not found|No such file or directory|Permission denied|cannot execute.*"
    r"|.*bad interpreter.*)"
)


@rule("missing-output")
def missing_output(context: RuleContext) -> Notes:
    for task in context.failed_tasks():
        missing = next((each for each in task.expected if not (each.found or each.optional)), None)
        if not (missing and task.work_dir and task.error_code == "missing-output") or context.is_explained(
            task.node
        ):
            continue
        known = {
            *(staged.name for staged in task.staged),
            *(name for each in task.expected for name in each.found),
        }
        made = [name for name in islice(_files_under(task.work_dir), _LISTED) if name not in known]
        yield note(
            f"`{task.name}` made {f'{wording.names(made)}, but not' if made else 'no'} `{missing.pattern}`",
            "The script ended well. `output:` does not make a file or rename one: it only says what to look"
            " for in the task's folder afterwards.",
            missing.span,
            *_fix_output(context, task, missing, made),
            items=task.parents,
            nodes=[task.node],
        )
    for error, span in context.problems("output-outside"):
        if context.failed_step and not context.is_explained(context.failed_step):
            yield note(
                f"The output `{wording.from_launch(error.name)}` lies outside the task's folder",
                "A task writes into a folder of its own, and Nextflow looks for its outputs only there.",
                span,
                "Use a plain name, in the script too. Publishing then puts the file where you want it.",
            )


def _files_under(place: Path) -> Iterator[str]:
    for parent, _, names in os.walk(place):
        yield from (os.path.relpath(f"{parent}/{name}", place) for name in sorted(names) if name[0] != ".")


def _fix_output(
    context: RuleContext, task: Task, missing: Expected, made: list[str]
) -> tuple[str, list[Edit]]:
    member = context.code.at(missing.span)
    target = member.args[0] if isinstance(member, n.Call) and member.args else None
    if made:
        name = nearest(missing.pattern, made, 0.5) or (made[0] if len(made) == 1 else None)
        edits = [Edit(target.span, _pattern_for(task, name))] if target and name else []
        return "Declare the name that the script writes, or change the script.", edits
    if any(globs.glob_matcher(missing.pattern)(staged.name) for staged in task.staged):
        edits = with_path_options(member, includeInputs="true") if isinstance(member, n.Call) else []
        return "Only input files match, and a glob skips those unless you ask for them.", edits
    if task.work_dir and folder.tail(task.work_dir / folder.STDOUT):
        advice = "The script printed its result instead. Send that to the file with `>`, or declare `stdout`."
        return advice, _redirecting(task, target) if target and not globs.is_glob(missing.pattern) else []
    return "Make the script write it there. If it may be absent, add `optional: true`.", []


def _pattern_for(task: Task, name: str) -> str:
    """The file's name as it should be declared, for every task and not only this one."""
    written = task.written.text if task.written else ""
    if name in written:
        return quoted(name)
    for label, value in task.inputs.items():
        parts = (
            {label: value.text, f"{label}.baseName": value.text.rpartition(".")[0]}
            if isinstance(value, StagedPath)
            else {label: str(value)}
        )
        for code, text in parts.items():
            if text and (general := name.replace(text, f"${{{code}}}")) in written:
                return f'"{general}"'
    place, slash, last = name.rpartition("/")
    return quoted(f"{place}{slash}*{os.path.splitext(last)[1]}")


def _redirecting(task: Task, target: n.Expr) -> list[Edit]:
    scripts = bash.scripts_of(ports.definition_of(task.node))
    if (
        len(scripts) != 1
        or not bash.is_bash(task.script)
        or "\n" in task.command
        or target.span.text[0] not in "'\""
    ):
        return []
    if text_of(target) is None and not scripts[0].span.text.startswith('"'):
        return []
    ending = next(occurrences(scripts[0].span, r"""\s*('''|\"\"\"|['"])\Z"""))
    return [before(ending, f" > {target.span.text[1:-1]}")]


@rule("command-not-found")
def command_not_found(context: RuleContext) -> Notes:
    for task in context.failed_tasks():
        found = (
            re.search(_NOT_FOUND, "\n".join(bash.stderr_tail(task)))
            if task.exit_status in (126, 127)
            else None
        )
        if found and context.run and not context.is_explained(task.node):
            project = context.run.project_dir
            name = os.path.basename(found[1]).strip("'\u2018\u2019")
            if task.software and name in (task.software.provider, "conda"):
                continue  # the error's own hint covers the program that brings the software
            place = next(occurrences(task.written, re.escape(name)), task.written) if task.written else None
            cause, advice = _why_not(name, Path(project), found[0], task)
            yield note(f"bash cannot run `{name}` in `{task.name}`", cause, place, advice, nodes=[task.node])


def _why_not(name: str, project: Path, said: str, task: Task) -> tuple[str, str]:
    tool = project / "bin" / name
    if "\\r" in said or "^M" in said or (tool.is_file() and b"\r\n" in tool.read_bytes()[:200]):
        return "The script in `bin/` was saved with Windows line endings.", "Save it with LF line endings."
    if tool.is_file() and not os.access(tool, os.X_OK):
        return "It is in `bin/`, but it is not marked as a program.", f"Run `chmod +x bin/{name}`."
    if tool.is_file():
        return (
            "`bin/` is on the task's PATH, and is not its folder.",
            f"Call it by its bare name, `{name}`, and check its `#!` line.",
        )
    cause = "A task looks for programs on the PATH, and in `bin/` beside the main script."
    if (project / name).is_file():
        return cause, f"Move `{name}` into `bin/`, give it a `#!` line, and run `chmod +x bin/{name}`."
    if name == "module":
        return (
            "`module load` exists only on clusters.",
            "Remove that line. On a cluster, use the `module` directive.",
        )
    if task.software:
        kind = "image" if task.software.is_container else "Conda environment"
        return cause, f"Check its spelling, and that the {kind} `{task.software.name}` has it."
    return cause, (
        "Check its spelling, and that it is installed here. A `conda` or `container` directive counts only"
        " once it is turned on, as by `-with-conda` or `-with-docker`."
    )


@rule("hidden-failure")
def hidden_failure(context: RuleContext) -> Notes:
    for process, tasks in context.processes.items():
        if not (tasks and _can_hide_failures(tasks[0].script)) or context.is_explained(process):
            continue
        passed = (task for task in tasks if task.status in ("completed", "cached") and _wrote_an_error(task))
        said = (
            (task, line) for task in passed for line in bash.stderr_tail(task) if re.search(_NOT_FOUND, line)
        )
        for task, line in islice(said, 1):
            strings = [each.span for each in bash.scripts_of(ports.definition_of(process))]
            complaint = one_line(line.rpartition(f"{folder.SCRIPT}: ")[2])
            yield note(
                f"`{task.name}` counts as a success, though it said `{complaint}`",
                "A pipe of commands fails only if its last command does, so the result may be empty or cut"
                " short.",
                task.written and next(occurrences(task.written, r"[^\s'\"][^\n]*\|[^\n]*"), task.written),
                "Mend that command. `set -o pipefail` makes such a task fail, as it should.",
                [_with_pipefail(string) for string in strings if "#!" not in string.text],
                items=task.parents,
                nodes=[process],
            )


def _can_hide_failures(script: str) -> bool:
    """It has a pipe, and says nothing of its own about failures."""
    decides = any(words in script for words in ("pipefail", "||", "set +e"))
    return "|" in script and not decides and bash.is_bash(script)


def _wrote_an_error(task: Task) -> bool:
    try:
        return os.path.getsize(f"{task.work_dir}/{folder.STDERR}") > 0
    except OSError:
        return False


def _with_pipefail(string: Span) -> Edit:
    opening = next(occurrences(string, r"""('''|\"\"\"|['"])\s*"""))
    start = opening._replace(start=opening.end)
    return before(
        start, f"set -o pipefail\n{line_start(start)}" if "\n" in opening.text else "set -o pipefail; "
    )
