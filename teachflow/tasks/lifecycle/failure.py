"""A task's failure, reported as Nextflow reports it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from teachflow.dataflow import Task
from teachflow.dataflow.error_details import FailedCommand
from teachflow.diagnostics import Diagnostic, ScriptError
from teachflow.diagnostics.errors import SEE_LOG
from teachflow.tasks.lifecycle import folder
from teachflow.values.java.lines import unindented
from teachflow.values.ops.headlines import in_task

# Any other cause lies in the process's own Groovy, and the report then shows where.
_OF_THE_TASK = (
    "task-failed task-timeout task-not-run missing-output missing-value output-outside eval-failed resources"
    " tuple-shape record-shape invalid-path name-collision arity null-input software"
)
_TIPS = (
    "when you have fixed the problem you can continue the execution adding the option `-resume` to the run"
    " command line",
    "you can try to figure out what's wrong by changing to the process work dir and showing the script file"
    f" named `{folder.SCRIPT}`",
    "view the complete command output by changing to the process work dir and entering the command"
    f" `cat {folder.STDOUT}`",
    "you can replicate the issue by changing to the process work dir and entering the command"
    f" `bash {folder.WRAPPER}`",
)


class TaskError(ScriptError):
    """A task's failure, which renders as Nextflow's whole report. Its message is the "Caused by"."""

    def __init__(self, task: Task, cause: Diagnostic) -> None:
        super().__init__(cause.code, cause.message)
        self.diagnostics = [cause]
        self.task = task
        self.report = "\n".join(_report(task, self.diagnostic))

    def render(self, *, see_log: bool = True, prefix: str = "ERROR ~ ") -> str:
        """The tip is about the task's folder, so it too is only for a run whose files are kept."""
        tip = _TIPS[int(self.task.hash[-1:] or "0", 16) % len(_TIPS)]
        ending = f"\n\nTip: {tip}\n\n{SEE_LOG}" if see_log else ""
        return f"{prefix}{self.report}{ending}"


def _report(task: Task, cause: Diagnostic) -> Iterator[str]:
    in_code = cause.code not in _OF_THE_TASK.split()
    yield f"Error executing process > '{task.name}'\n\nCaused by:"
    span = cause.span if in_code else None
    headline, *rest = cause._replace(span=span).paragraphs(in_task(cause))
    if span and cause.code != "invalid-declaration":
        headline += f" -- Check script '{span.source.name}' at line: {cause.reported_line or span.line}"
    yield from _indented(headline.splitlines())
    for paragraph in rest:
        yield ""
        yield from _indented(paragraph.splitlines())
    yield "\n"
    if isinstance(failed := cause.details, FailedCommand):
        yield from _command(failed.command, "", failed.status, failed.output.splitlines()[-50:])
    elif task.command:
        template = f" [{task.template}]" if task.template else ""
        yield from _command(task.command, template, task.exit_status, _stream(task, folder.STDOUT))
        yield from _errors(task)
    elif task.written and (in_code or task.work_dir):
        yield "Source block:"
        yield from _indented(unindented(" " * (task.written.column - 1) + task.written.text).splitlines())
    if task.work_dir:
        yield f"\nWork dir:\n  {task.work_dir}"


def _command(text: str, template: str, status: int | None, output: list[str]) -> Iterator[str]:
    yield f"Command executed{template}:\n"
    yield from _indented(text.splitlines())
    yield f"\nCommand exit status:\n  {'-' if status is None else status}\n\nCommand output:"
    yield from _indented(output or ["(empty)"])


def _errors(task: Task) -> Iterator[str]:
    # For a command that failed, Nextflow's local executor shows the log, which holds both streams.
    is_local = task.resources.executor == "local"
    if lines := _stream(task, folder.LOG if is_local and task.exit_status else folder.STDERR):
        yield "\nCommand error:"
    elif task.exit_status != 0 and (lines := _stream(task, folder.LOG)):
        yield "\nCommand log:"
    yield from _indented(lines)


def _stream(task: Task, name: str) -> list[str]:
    lines = folder.tail(task.work_dir / name) if task.work_dir else []
    return [line.replace(f"{task.work_dir}/", "") for line in lines]


def _indented(lines: Iterable[str]) -> Iterator[str]:
    return (f"  {line}" for line in lines)
