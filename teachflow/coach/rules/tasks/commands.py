"""The command of a script that failed, also inside a pipe."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from itertools import islice

from teachflow.coach.analysis import bash
from teachflow.coach.context import RuleContext
from teachflow.coach.fixes.edits import after, occurrences
from teachflow.coach.rule import Notes, note, rule
from teachflow.dataflow import Task
from teachflow.diagnostics import Edit, Span
from teachflow.support.wording import one_line
from teachflow.tasks.lifecycle import folder
from teachflow.tasks.lifecycle.failed_commands import Failed, failed_commands

_BROKEN_PIPE = 141
_STOPS = "Nextflow stops a script at the first command whose status is not 0."
_ALLOW = "If that is fine here, end the command with `|| true`."
# Programs whose status 1 is an answer, and no fault.
_ANSWERS = {
    **dict.fromkeys(("grep", "egrep", "fgrep", "zgrep", "rg"), "found nothing"),
    **dict.fromkeys(("diff", "cmp"), "found a difference"),
    **dict.fromkeys(("[", "[[", "test"), "found its test false"),
    **dict.fromkeys(("((", "let", "expr"), "worked out 0"),
    "read": "reached the end of its input",
}
_STATUSES = {
    126: ("could not be run", "Check that it is a program, and that you may run it."),
    127: ("was not found", "Check its spelling, and that it is installed."),
    137: ("was killed, which most often means that memory ran out", "Give the process more `memory`."),
    139: ("crashed", "Check its input files, and its version."),
    143: ("was told to stop", "Check the process's `time` limit."),
}


@rule("command-failed")
def command_failed(context: RuleContext) -> Notes:
    for task in context.unexplained_failures():
        for failed in [each for each in _recorded(task) if each.stopped][-1:]:
            places = [place for place, status in enumerate(failed.statuses) if status == task.exit_status]
            if not (places and task.exit_status):
                continue
            program, status = _program(task, failed, places[-1]), task.exit_status
            meaning, cause, advice = _reading(task, failed, places[-1])
            yield note(
                f"In `{task.name}`, `{program}` {meaning}, with status {status}",
                cause,
                bash.written_line(task, failed.line),
                advice,
                task=task,
            )


def _reading(task: Task, failed: Failed, place: int) -> tuple[str, str, str]:
    """What the status means, why that ended the task, and what to do."""
    program, status = _program(task, failed, place), failed.statuses[place]
    if status == _BROKEN_PIPE and place + 1 < len(failed.statuses):
        reader = _program(task, failed, len(failed.statuses) - 1)
        cause = f"`{reader}` stopped reading early, and under `pipefail` that counts as a failure."
        return "was cut off", cause, "Use a reader that reads to the end, such as `awk 'NR <= 10'`."
    if status == 1 and program in _ANSWERS:
        return _ANSWERS[program], _STOPS, _ALLOW
    if status in _STATUSES:
        return _STATUSES[status][0], _STOPS, _STATUSES[status][1]
    advice = "Its own message is under `Command error`." if bash.stderr(task) else _ALLOW
    return "failed", _STOPS, advice


@rule("hidden-failure")
def hidden_failure(context: RuleContext) -> Notes:
    for process, tasks in context.processes.items():
        script = tasks[0].script if tasks else ""
        if "|" not in script or re.search(r"pipefail|set \+e", script) or context.is_explained(process):
            continue
        passed = (task for task in tasks if task.status in ("completed", "cached"))
        for task, failed, place in islice((found for each in passed for found in _hidden(each)), 1):
            said = bash.stderr(task).rpartition("\n")[2].rpartition(f"{folder.SCRIPT}: ")[2]
            strings = [each.span for each in bash.scripts_of(process)]
            is_only_pipe = len(re.findall(r"(?m)^.*\|", script)) == 1  # `pipefail` could fail a sound one
            yield note(
                f"`{task.name}` counts as a success, though `{_program(task, failed, place)}` failed"
                f" with status {failed.statuses[place]}",
                "A pipe of commands fails only if its last command does, so the result may be empty or cut"
                " short.",
                bash.written_line(task, failed.line),
                "Mend that command. `set -o pipefail` makes such a task fail, as it should.",
                [_with_pipefail(string) for string in strings if is_only_pipe and "#!" not in string.text],
                task=task,
                more=f"The task's last message was `{one_line(said)}`." if said else "",
            )


def _hidden(task: Task) -> Iterator[tuple[Task, Failed, int]]:
    """Each command that failed inside a pipe that succeeded, with its place in the pipe.

    Not a writer that its reader cut off, an answer such as `grep`'s, or a pipe that the script tests.
    """
    for failed in _recorded(task):
        commands = bash.commands_at(task, failed.line)
        is_tested = re.search(r"^(if|elif|while|until|!)\s|\|\|", " ".join(commands))
        if is_tested or failed.statuses[-1]:
            continue
        for place, status in enumerate(failed.statuses[:-1]):
            is_answer = status == 1 and _program(task, failed, place) in _ANSWERS
            if status not in (0, _BROKEN_PIPE) and not is_answer:
                yield task, failed, place


def _recorded(task: Task) -> list[Failed]:
    return failed_commands(task.work_dir) if task.work_dir else []


def _program(task: Task, failed: Failed, place: int) -> str:
    """The name of one part of the pipe, or the whole line where it holds several commands."""
    commands = bash.commands_at(task, failed.line)
    if len(commands) != len(failed.statuses):
        return one_line(" | ".join(commands))
    command = re.sub(r"^\w+=\"?\$\((?=[^|;&]*$)", "", commands[place])
    if re.search(r";|&&|\$\(", re.sub(r"""'[^']*'|"[^"$]*\"""", "", command)) and len(commands) == 1:
        return one_line(command)
    named = re.match(r"(?:\w+=\S*\s+)*(\(\(|\S+)", command.rpartition("; ")[2] if place == 0 else command)
    return one_line(os.path.basename(named[1])) if named else one_line(command)


def _with_pipefail(string: Span) -> Edit:
    opening = next(occurrences(string, r"""('''|\"\"\"|['"])\s*"""))
    margin = opening.text.rpartition("\n")[2]
    return after(opening, f"set -o pipefail\n{margin}" if "\n" in opening.text else "set -o pipefail; ")
