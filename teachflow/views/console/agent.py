"""The tagged log that NXF_AGENT_MODE turns on."""

from __future__ import annotations

from collections import Counter
from pathlib import PurePath
from typing import TextIO

from teachflow.dataflow import Level, Task, Trace
from teachflow.dataflow.observer import TaskNews
from teachflow.diagnostics import ScriptError
from teachflow.interpreter.settings import lookup
from teachflow.tasks.lifecycle.folder import STDERR, STDOUT, tail
from teachflow.views.console.plain import PlainLog

_COMMAND_WIDTH = 200


class AgentLog(PlainLog):
    def __init__(self, stream: TextIO, quiet: bool = False) -> None:
        super().__init__(stream, quiet)
        self._warned: set[str] = set()
        self._announced: set[int] = set()
        self._explained: set[int] = set()

    def introduce(self, trace: Trace) -> None:
        info = trace.info
        name = lookup(info.config, "manifest.name", PurePath(info.script).name)
        version = lookup(info.config, "manifest.version")
        self._say(f"[PIPELINE] {name}{f' {version}' if version else ''} | profile={info.profile}")
        self._say(f"[WORKDIR] {info.work_dir}")

    def show_message(self, level: Level, message: str) -> None:
        if level == "error":
            self._say(f"[ERROR] {message}")
        elif level == "info":
            self._say(message)
        elif level == "warn" and (warning := " ".join(message.split())) not in self._warned:
            self._warned.add(warning)
            self._say(f"[WARN] {warning}")

    def on_task_line(self, news: TaskNews, message: str) -> None:
        """`on_task` says it in this log's own form."""

    def on_task(self, task: Task) -> None:
        if task.status in ("submitted", "running") and task.id not in self._announced:
            self._announced.add(task.id)
            self._say(f"[PROCESS {task.short_hash}] {task.name}")
        elif task.status == "failed" and task.id not in self._explained:
            self._explained.add(task.id)
            self._explain(task)

    def show_failure(self, error: ScriptError, errors: TextIO) -> None:
        if self._trace is None:
            print(error.render(), file=errors)
        else:
            self._say(f"[ERROR] {error.render().strip()}")

    def close(self, success: bool) -> None:
        if self._trace is not None:
            count = Counter(task.status for task in self._trace.tasks)
            failed, tag = count["failed"], "SUCCESS" if success and not count["failed"] else "FAILED"
            self._say(
                f"\n[{tag}] completed={count['completed'] + failed} failed={failed} cached={count['cached']}"
            )

    def _explain(self, task: Task) -> None:
        script = task.script.removeprefix("#!/bin/bash -ue\n").strip()  # as the process gave it
        command = script[:_COMMAND_WIDTH] + "..." if len(script) > _COMMAND_WIDTH else script
        stderr = tail(task.work_dir / STDERR, 10) if task.work_dir else []
        details = {
            "exit": task.exit_status,
            "cmd": " ".join(command.split()),
            "stderr": " | ".join(stderr),
            "stdout": " | ".join(tail(task.work_dir / STDOUT, 5)) if task.work_dir and not stderr else "",
            "workdir": task.work_dir,
        }
        self._say(f"[ERROR] {task.name}")
        for label, detail in details.items():
            if detail not in (None, ""):
                self._say(f"{label}: {detail}")

    def _say(self, line: str) -> None:
        self.on_output(f"{line}\n")
