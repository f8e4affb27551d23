"""Tasks that failed, or should have."""

from __future__ import annotations

import filecmp
import os
import re
from pathlib import Path

from teachflow.coach import wording
from teachflow.coach.analysis import bash, ports
from teachflow.coach.analysis.code import option, text_of
from teachflow.coach.context import RuleContext
from teachflow.coach.fixes.edits import before, occurrences, quoted, with_path_options
from teachflow.coach.rule import Notes, note, rule
from teachflow.dataflow import Expected, Task
from teachflow.diagnostics import Edit
from teachflow.support.spelling import is_typo
from teachflow.syntax import nodes as n
from teachflow.tasks.lifecycle import folder
from teachflow.values import FilePath, StagedPath
from teachflow.values.java import globs

_ONLY_LOOKS = "`output:` does not make or rename a file: it only says what to look for after the script."
_NOT_FOUND = (
    r"([^\s:]+): (command not found|No such file or directory|Permission denied|cannot execute.*"
    r"|.*bad interpreter.*)"
)


@rule("missing-output")
def missing_output(context: RuleContext) -> Notes:
    for task in context.unexplained_failures():
        missing = next((each for each in task.expected if not (each.found or each.optional)), None)
        if not (missing and task.work_dir and task.error_code == "missing-output"):
            continue
        taken = {name for each in task.expected for name in each.found}
        made = [name for name in bash.files_made(task) if name not in taken]
        cause, advice, edits = _why_missing(context, task, missing, made)
        title = f"Nextflow did not take `{missing.pattern}` from `{task.name}`"
        if not cause:
            instead = f"{wording.names(made)}, but not" if made else "no"
            title = f"`{task.name}` made {instead} `{missing.pattern}`"
        yield note(title, cause or _ONLY_LOOKS, missing.span, advice, edits, task=task)
    for error, span in context.problems("output-outside"):
        if context.failed_step and not context.is_explained(context.failed_step):
            yield note(
                f"The output `{wording.from_launch(error.name)}` lies outside the task's folder",
                "A task writes into a folder of its own, and Nextflow looks for its outputs only there.",
                span,
                "Use a plain name, in the script too. Publishing then puts the file where you want it.",
            )


def _why_missing(
    context: RuleContext, task: Task, missing: Expected, made: list[str]
) -> tuple[str, str, list[Edit]]:
    """The cause, the advice and the fix. The cause is empty if the script just made no such file."""
    assert task.work_dir
    member, pattern = context.code.call_at(missing.span), missing.pattern
    if not (member and member.args):
        return "", "Make the script write that file, or declare the one that it writes.", []
    if option(member, "optional"):
        advice = "Give that file an output line of its own, or put `optional: true` after the whole tuple."
        return "`optional` has no effect on one part of a tuple.", advice, []
    if pattern in made:
        cause = "It reads `*`, `?`, `[ ]` and `{ }` in the name as a pattern."
        return cause, "Add `glob: false` to take the name as it is.", with_path_options(member, glob="false")
    if inputs := [each for each in task.staged if globs.glob_matcher(pattern)(each.name)]:
        cause = f"A pattern skips every file that has the name of an input, such as `{inputs[0].name}`."
        advice = "Give the result a new name, or add `includeInputs: true` if that file is the result."
        is_result = all(_was_rewritten(task.work_dir / each.name, each.source) for each in inputs)
        return cause, advice, with_path_options(member, includeInputs="true") if is_result else []
    if ports.definition_of(task.node).kind == "exec" and os.path.exists(FilePath(pattern)):
        cause = "Under `exec:`, a plain file name means a file in the launch folder."
        return cause, f"Write to `task.workDir.resolve({quoted(pattern)})`.", []
    if made:
        # A link may be an input under another name, and another kind of file may be only a log.
        ending = os.path.splitext(pattern)[1]
        own = [name for name in made if not (task.work_dir / name).is_symlink()]
        alike = [name for name in own if _is_alike(name, pattern)]
        alike = alike or [name for name in own if len(made) == 1 and ending and name.endswith(ending)]
        name = _pattern_for(task, alike[0]) if len(alike) == 1 else None
        edits = [Edit(member.args[0].span, name)] if name else []
        return "", "Declare the name that the script writes, or change the script.", edits
    if folder.tail(task.work_dir / folder.STDOUT):
        advice = "The script printed its result, so send that to the file with `>`, or declare `stdout`."
        is_plain = (
            re.fullmatch(r"[\w.-]+", pattern) and ">" not in task.command and pattern not in task.command
        )
        return "", advice, _redirecting(task, member.args[0]) if is_plain else []
    return "", "Make the script write it there. If it may be absent, add `optional: true`.", []


def _was_rewritten(path: Path, original: Path) -> bool:
    return path.is_file() and original.is_file() and not filecmp.cmp(path, original)


def _is_alike(name: str, pattern: str) -> bool:
    """The same name in another folder, or with a typing slip."""
    return globs.glob_matcher(pattern)(os.path.basename(name)) or is_typo(name, pattern)


def _pattern_for(task: Task, name: str) -> str | None:
    """The file's name as it should be declared, for every task and not only this one."""
    written = task.written.text if task.written else ""
    if name in written:
        return quoted(name)
    for code, value in bash.input_expressions(task):
        text = value.text if isinstance(value, StagedPath) else str(value)
        if text and (general := name.replace(text, f"${{{code}}}")) in written:
            return f'"{general}"'
    return None


def _redirecting(task: Task, target: n.Expr) -> list[Edit]:
    scripts = bash.scripts_of(task.node)
    is_one_command = len(scripts) == 1 and bash.is_bash(task.script) and "\n" not in task.command
    if not is_one_command or target.span.text[0] not in "'\"":
        return []
    if text_of(target) is None and not scripts[0].span.text.startswith('"'):
        return []
    ending = next(occurrences(scripts[0].span, r"""\s*('''|\"\"\"|['"])\Z"""))
    return [before(ending, f" > {target.span.text[1:-1]}")]


@rule("command-not-found")
def command_not_found(context: RuleContext) -> Notes:
    for task in (each for each in context.unexplained_failures() if each.exit_status in (126, 127)):
        if found := re.search(_NOT_FOUND, bash.stderr(task)):
            name = os.path.basename(found[1]).strip("'\u2018\u2019")
            if task.software and name in (task.software.provider, "conda"):
                continue  # the error's own hint covers the program that brings the software
            title, place = f"bash cannot run `{name}` in `{task.name}`", bash.written_word(task, name)
            cause, advice = _why_not(name, context.run.project_dir, found[0], task)
            yield note(title, cause, place, advice, nodes=[task.node])


def _why_not(name: str, project: Path, said: str, task: Task) -> tuple[str, str]:
    tool = project / "bin" / name
    if "\\r" in said or "^M" in said or (tool.is_file() and b"\r\n" in tool.read_bytes()[:200]):
        return "The script in `bin/` was saved with Windows line endings.", "Save it with LF line endings."
    if tool.is_file() and not os.access(tool, os.X_OK):
        return "It is in `bin/`, but it is not marked as a program.", f"Run `chmod +x bin/{name}`."
    if tool.is_file():
        cause = "`bin/` is on the task's PATH, and is not its folder."
        return cause, f"Call it by its bare name, `{name}`, and check its `#!` line."
    cause = "A task looks for programs on the PATH, and in `bin/` beside the main script."
    if (project / name).is_file():
        return cause, f"Move `{name}` into `bin/`, give it a `#!` line, and run `chmod +x bin/{name}`."
    if name == "module":
        cause = "`module load` exists only on clusters."
        return cause, "Remove that line. On a cluster, use the `module` directive."
    if task.software:
        kind = "image" if task.software.is_container else "Conda environment"
        return cause, f"Check its spelling, and that the {kind} `{task.software.name}` has it."
    return cause, (
        "Check its spelling, and that it is installed here. A `conda` or `container` directive counts only"
        " once it is turned on, as by `-with-conda` or `-with-docker`."
    )
