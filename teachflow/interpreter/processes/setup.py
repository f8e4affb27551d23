"""Turns a task's directives, inputs and outputs into the script and surroundings that an executor runs."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from pathlib import Path

from teachflow.diagnostics import Unsupported
from teachflow.interpreter.processes.binding import Binding
from teachflow.interpreter.processes.body import is_bash, with_interpreter
from teachflow.interpreter.processes.declarations import invalid
from teachflow.interpreter.processes.process import Process
from teachflow.interpreter.processes.task_object import TaskObject
from teachflow.interpreter.scope import Scope
from teachflow.tasks.capture import capture_lines
from teachflow.tasks.job import Setup
from teachflow.tasks.matching import Wanted
from teachflow.tasks.wrapper import STAGE_IN, STAGE_OUT, interpreter_of
from teachflow.values import as_path


def store_dir(task: TaskObject) -> Path | None:
    folder = task.get("storeDir")
    return Path(as_path(folder).absolute()) if folder else None


def full_script(process: Process, command: str, task: TaskObject, scope: Scope) -> str:
    script = with_interpreter(command, task.get("shell"))
    variables, commands = (process.outputs.captures(scope, kind) for kind in ("env", "eval"))
    if not variables and not commands:
        return script
    if not is_bash(script):
        raise invalid(
            f"Process output of type '{'env' if variables else 'eval'}' is only allowed with Bash process"
            f" scripts -- Current interpreter: {interpreter_of(script)}",
            process.body.span,
        )
    return script + capture_lines(variables, commands)


def setup_of(process: Process, binding: Binding, task: TaskObject, files: Sequence[Wanted]) -> Setup:
    scratch = "" if task.text("scratch") == "false" else task.text("scratch")
    store = store_dir(task)
    if (mode := task.text("stageOutMode")) in ("rclone", "fcp"):
        raise Unsupported(f"bring outputs back with `{mode}`", process.directives.spans.get("stageOutMode"))
    return Setup(
        exports=process.exports,
        variables=binding.variables,
        bin_dirs=process.bin_dirs,
        staged=binding.task.staged,
        stdin=binding.stdin,
        stage_in=_mode(process, task, "in", STAGE_IN) or "symlink",
        stage_out=_mode(process, task, "out", STAGE_OUT),
        outputs=[wanted.as_glob for wanted in files] if scratch or store else (),
        scratch=scratch,
        store_dir=store,
        before=task.text("beforeScript"),
        after=task.text("afterScript"),
        modules=task.get("module"),
    )


def _mode(process: Process, task: TaskObject, way: str, known: Collection[str]) -> str:
    directive = f"stage{way.capitalize()}Mode"
    mode = task.text(directive)
    if mode and mode not in known:
        hint = f"The modes are: {', '.join(known)}."
        raise invalid(f"Unknown stage-{way} strategy: {mode}", process.directives.spans.get(directive), hint)
    return mode
