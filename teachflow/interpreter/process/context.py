"""One task's variables, and what is worked out from them: its script, its job and its outputs."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path

from teachflow.dataflow import Task
from teachflow.dataflow.task_record import Requested
from teachflow.diagnostics import ScriptError, Unsupported
from teachflow.interpreter.process.binding import Binding
from teachflow.interpreter.process.body import Text, is_bash, with_interpreter
from teachflow.interpreter.process.collect_outputs import OutputCollector
from teachflow.interpreter.process.declarations import invalid
from teachflow.interpreter.process.process import Process
from teachflow.interpreter.process.task_object import TaskObject
from teachflow.interpreter.scope import Scope
from teachflow.tasks.environments.protocol import TaskEnvironment
from teachflow.tasks.lifecycle.capture import capture_lines
from teachflow.tasks.lifecycle.job import Setup
from teachflow.tasks.lifecycle.output_patterns import match
from teachflow.tasks.lifecycle.placeholders import (
    make_placeholders,
    with_placeholder_commands,
)
from teachflow.tasks.lifecycle.wrapper import STAGE_IN, STAGE_OUT, interpreter_of
from teachflow.tasks.publishing.publish import store
from teachflow.values import FilePath, Value, as_path, show

MISSING = ("missing-output", "missing-value")  # the codes with which `collect` finds an output absent


class Context:
    def __init__(self, process: Process, task: Task) -> None:
        self.process, self.task = process, task
        self.scope = Scope(process.scope, functions={"template": process.body.find_template})
        known = process.task_properties | {"index": task.index}
        self.view = self.scope.variables["task"] = TaskObject(process.directives, self.scope, known)
        self.binding = Binding(task, self.scope, process.events.warn, process.graph.trace.info.work_dir)
        self.environments: Sequence[TaskEnvironment] = ()

    def render(self) -> Text:
        """Gives the task its script, name and resources."""
        body, task = self.process.body, self.task
        text = body.text
        try:
            if not body.is_exec:
                task.command, text, task.template = body.render(self.scope, task.name)
                task.script = self._full_script()
        finally:
            # After the script, whose variables a tag may use. As in Nextflow, a faulty tag is passed over.
            with suppress(ScriptError):
                if "tag" in self.process.directives.values:
                    task.tag = show(self.view.get("tag")).strip()
                    task.name = f"{self.process.name} ({task.tag})"
        task.resources = Requested._make(self.view.get(name) or None for name in Requested._fields)
        for name in self.process.config.policy.recorded_directives:
            directive, _, entry = name.partition(".")
            task.directives[name] = self.view.get("ext").get(entry) if entry else self.view.get(directive)
        return text

    def use(self, environments: Sequence[TaskEnvironment]) -> None:
        """The last is the one that the script runs in."""
        if environments:
            self.environments, self.task.software = environments, environments[-1].software

    def locate(self, hash: str, work_dir: Path) -> None:
        self.task.hash, self.task.work_dir = hash, work_dir
        self.view.set("workDir", FilePath(work_dir))
        self.view.set("hash", hash)
        self.view.set("name", self.task.name)

    def set_status(self, status: int | None) -> None:
        self.task.exit_status = status
        self.view.set("exitStatus", status)

    def store_dir(self) -> Path | None:
        folder = self.view.get("storeDir")
        if folder and not self.process.outputs.can_be_stored:
            message = f"[{self.task.name}] storeDir can only be used with `val` and `path` outputs"
            raise invalid(message, self.process.directives.spans.get("storeDir"))
        return Path(as_path(folder).absolute()) if folder else None

    def setup(self, work_dir: Path) -> Setup:
        process, view = self.process, self.view
        files = process.outputs.files(self.scope, work_dir)
        scratch = "" if view.text("scratch") == "false" else view.text("scratch")
        return Setup(
            exports=process.exports,
            variables=self.binding.variables,
            bin_dirs=process.bin_dirs,
            staged=self.task.staged,
            stdin=self.binding.stdin,
            stage_in=self._mode("stageInMode", "in", STAGE_IN) or "symlink",
            stage_out=self._mode("stageOutMode", "out", STAGE_OUT),
            outputs=[wanted.as_glob for wanted in files] if scratch else (),
            scratch=scratch,
            before=view.text("beforeScript"),
            after=view.text("afterScript"),
            modules=tuple(view.get("module")),
            environments=self.environments,
        )

    def stand_in_for_outputs(self, status: int | None) -> bool:
        """Under `-no-tools`, if a script failed or left an output out. Not if a stub chose to fail."""
        process, task, is_stub = self.process, self.task, self.process.body.is_stub
        assert task.work_dir
        if status and is_stub and re.search(rf"\bexit {status}\b", task.command):
            return False
        outputs = process.outputs.files(self.scope, task.work_dir)
        stem = f"{task.tag or task.index}_{process.node.name.lower()}"
        made = make_placeholders(outputs, task.work_dir, {each.name for each in task.staged}, stem)
        if (made or status) and not process.has_placeholders:
            process.has_placeholders = True
            what = (
                f"The stub of `{process.name}`"
                if is_stub
                else f"`{process.name}` has no stub, and its script"
            )
            ending = f"ended with status {status}" if status else "left an output out"
            process.events.warn(
                f"-no-tools: {what} {ending}. Placeholders stand in for its outputs, as in {task.work_dir}"
            )
        return True

    def store_outputs(self) -> None:
        """Brings what the script made to its `storeDir`, if it has one."""
        work_dir, store_dir = self.task.work_dir, self.store_dir()
        if not (work_dir and store_dir) or self.process.body.is_exec:
            return
        staged = {each.name for each in self.task.staged}
        mode = "move" if self.view.text("stageOutMode") in ("", "move") else "copy"
        for wanted in self.process.outputs.files(self.scope, work_dir):
            for name in match(wanted, str(work_dir), staged).names:
                store(work_dir / name, store_dir / name, mode)

    def survey(self, returned: Value = None) -> OutputCollector:
        """Notes what matches each `path` output, which is worth knowing of a failed task too."""
        place = self.store_dir() or self.task.work_dir
        assert place is not None
        collector = OutputCollector(self.task, place, returned, self.process.config.no_tools)
        collector.survey(self.process.outputs.files(self.scope, place))
        return collector

    def collect(self, returned: Value = None) -> OutputCollector:
        self.set_status(0)
        collector = self.survey(returned)
        collector.values = self.process.outputs.collect(self.scope, collector)
        return collector

    def collect_if_there(self, returned: Value = None) -> OutputCollector | None:
        try:
            return self.collect(returned)
        except ScriptError as error:
            if error.diagnostic.code not in MISSING:
                raise
            self.set_status(None)
            return None

    def _full_script(self) -> str:
        script = with_interpreter(self.task.command, self.view.get("shell"))
        variables, commands = (self.process.outputs.captures(self.scope, kind) for kind in ("env", "eval"))
        if self.process.config.no_tools and is_bash(script):
            script = with_placeholder_commands(script, succeed=self.process.body.is_stub)
        if not variables and not commands:
            return script
        if not is_bash(script):
            raise invalid(
                f"Process output of type '{'env' if variables else 'eval'}' is only allowed with Bash process"
                f" scripts -- Current interpreter: {interpreter_of(script)}",
                self.task.written,
            )
        return script + capture_lines(variables, commands)

    def _mode(self, directive: str, way: str, known: Collection[str]) -> str:
        mode, span = self.view.text(directive), self.process.directives.spans.get(directive)
        if way == "out" and mode in ("rclone", "fcp"):
            raise Unsupported(f"bring outputs back with `{mode}`", span)
        if mode and mode not in known:
            raise invalid(
                f"Unknown stage-{way} strategy: {mode}", span, f"The modes are: {', '.join(known)}."
            )
        return mode
