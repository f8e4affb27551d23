"""The objects that every script sees: `workflow`, `nextflow` and `log`."""

from __future__ import annotations

import os
import time
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from teachflow.dataflow import Events, Failure, Level, Task, Trace
from teachflow.diagnostics import ScriptError, Source, Unsupported
from teachflow.interpreter.config import RunConfig
from teachflow.interpreter.workflow.entry import Handlers
from teachflow.runtime.config.loading import Secrets
from teachflow.runtime.options import RunOptions
from teachflow.tasks.environments import container_engine
from teachflow.tasks.lifecycle.folder import STDERR, STDOUT, tail
from teachflow.values import (
    Closure,
    Duration,
    FilePath,
    HostObject,
    Value,
    VersionNumber,
    show,
)
from teachflow.values.model.objects import Identifier

NEXTFLOW_VERSION = "26.04.6"
MANIFEST = (
    "author contributors defaultBranch description docsUrl doi gitmodules homePage icon license mainScript"
    " name nextflowVersion organization recurseSubmodules version"
)

_LEVELS: dict[str, Level] = {
    "trace": "debug",
    "debug": "debug",
    "info": "info",
    "warn": "warn",
    "error": "error",
}


class Facts(HostObject):
    """Read-only properties, each with its getter. A Python function among them is called on every read."""

    def __init__(self, type_name: str, facts: dict[str, Value]) -> None:
        self.type_name = type_name
        self.facts = facts

    def get(self, name: str) -> Value:
        if name not in self.facts:
            raise self.unknown("property", name)
        fact = self.facts[name]
        return fact() if callable(fact) else fact

    def call(self, name: str, args: Sequence[Value]) -> Value:
        if name == "toMap" and not args:
            return {key: self.get(key) for key in self.facts}
        for key in () if args else self.facts:
            if name in (prefix + key[:1].upper() + key[1:] for prefix in ("get", "is")):
                return self.get(key)
        raise self.unknown("method", name)

    def names(self) -> Iterable[str]:
        return self.facts

    def __str__(self) -> str:
        return show(self.call("toMap", ()))


# `workflow.onComplete { ... }`, with no `=`, looks for names only in the workflow, and finds null for these.
_GLOBALS = (
    "args",
    "baseDir",
    "launchDir",
    "moduleDir",
    "nextflow",
    "params",
    "projectDir",
    "workDir",
    "workflow",
)


class Workflow(Facts):
    def __init__(
        self,
        trace: Trace,
        options: RunOptions,
        config: RunConfig,
        source: Source,
        config_files: Sequence[Path],
    ) -> None:
        super().__init__("workflow", _workflow_facts(trace, options, config, source, config_files))
        self._trace = trace
        self.handlers: Handlers = {"onComplete": [], "onError": []}

    def take_handlers(self, config: RunConfig) -> None:
        for name in self.handlers if config.policy.concludes else ():
            if (handler := config.setting(f"workflow.{name}")) is not None:
                self.set(name, handler)

    def get(self, name: str) -> Value:
        if name in ("session", "platform", "properties"):
            raise Unsupported(f"have `workflow.{name}`")
        return super().get(name)

    def set(self, name: str, value: Value) -> None:
        if name not in self.handlers:
            return super().set(name, value)
        if not isinstance(value, Closure):
            raise ScriptError("bad-arguments", f"`workflow.{name}` takes a closure, not {show(value)}")
        return self.handlers[name].append(value)

    def call(self, name: str, args: Sequence[Value]) -> Value:
        if name in self.handlers and len(args) == 1:
            handler = args[0]
            return self.set(
                name, handler.within(dict.fromkeys(_GLOBALS)) if isinstance(handler, Closure) else handler
            )
        return super().call(name, args)

    def names(self) -> Iterable[str]:
        return [*self.facts, *self.handlers]

    def conclude(self, success: bool, events: Events) -> None:
        self._note_ending(success)
        if self._trace.failure is not None:
            self._call_handlers("onError", events)
        self._call_handlers("onComplete", events)

    def _call_handlers(self, name: str, events: Events) -> None:
        """A handler's fault is only logged, unless it is a call of `error` on completion."""
        for handler in list(self.handlers[name]):
            try:
                handler()
            except ScriptError as error:
                if error.diagnostic.code == "error" and name == "onComplete":
                    self._trace.failure = self._trace.failure or Failure(error)
                    return
                cause = error.diagnostic.render("Cause:")
                if error.diagnostic.code == "null-receiver":
                    cause += (
                        f"\nInside `workflow.{name} {{ ... }}`, `workflow` and `params` are null."
                        f" Write `workflow.{name} = {{ ... }}`, or an `{name}:` section."
                    )
                events.log("error", f"Failed to invoke `workflow.{name}` event handler\n\n{cause}")

    def _note_ending(self, success: bool) -> None:
        trace, ended = self._trace, time.time()
        self.facts.update(
            success=success,
            complete=lambda: _moment(ended),
            duration=Duration(round((ended - trace.started) * 1000)),
            exitStatus=0 if success else 1,
        )
        if trace.failure is None:
            return
        error = trace.failure.error
        self.facts.update(
            exitStatus=None, errorMessage=error.diagnostic.message, errorReport=error.diagnostic.message
        )
        failed = next((task for task in trace.tasks if task.action in ("terminate", "finish")), None)
        if failed and failed.work_dir:
            said = tail(failed.work_dir / STDERR) or tail(failed.work_dir / STDOUT)
            self.facts.update(exitStatus=failed.exit_status, errorMessage="\n".join(said) or None)


class Log(HostObject):
    type_name = "log"

    def __init__(self, send: Callable[[Level, str], None]) -> None:
        self._send = send

    def call(self, name: str, args: Sequence[Value]) -> Value:
        if name in ("warn1", "debug1", "isDebugEnabled", "isTraceEnabled"):
            raise Unsupported(f"have `log.{name}`")
        if name not in _LEVELS or not args:
            raise self.unknown("method", name)
        message = show(args[0])
        for value in args[1:]:
            message = message.replace("{}", show(value), 1)
        self._send(_LEVELS[name], message)

    def names(self) -> Iterable[str]:
        return _LEVELS


def nextflow_object(features: dict[str, Value]) -> Facts:
    def group(name: str) -> Callable[[], Value]:
        prefix = f"nextflow.{name}."
        return lambda: {flag[len(prefix) :]: on for flag, on in features.items() if flag.startswith(prefix)}

    facts = {"version": VersionNumber(NEXTFLOW_VERSION), "build": 0, "timestamp": None}
    return Facts("nextflow", {**facts, "enable": group("enable"), "preview": group("preview")})


def script_globals(
    workflow: Workflow, params: Value, args: Sequence[str], events: Events
) -> dict[str, Value]:
    shared = {name: workflow.get(name) for name in ("launchDir", "nextflow", "projectDir", "workDir")}
    return {
        "args": list(args),
        "baseDir": shared["projectDir"],
        "log": Log(events.log),
        "params": params,
        "secrets": Secrets(),
        "workflow": workflow,
        **shared,
    }


def _workflow_facts(
    trace: Trace, options: RunOptions, config: RunConfig, source: Source, config_files: Sequence[Path]
) -> dict[str, Value]:
    info = trace.info
    script_name = source.path.name if source.path else source.name
    manifest: dict[str, Value] = {
        **dict.fromkeys(MANIFEST.split()),
        "mainScript": "main.nf",
        "contributors": [],
    }
    return {
        **dict.fromkeys(("commitId", "complete", "duration", "errorMessage", "errorReport")),
        **dict.fromkeys(("exitStatus", "repository", "revision")),
        "commandLine": options.command_line,
        "configFiles": [FilePath(path) for path in config_files],
        "container": config.setting("process.container", {}),
        "containerEngine": container_engine(config.settings),
        "failOnIgnore": bool(config.setting("workflow.failOnIgnore")),
        "fusion": Facts("fusion", {"enabled": False, "version": None}),
        "homeDir": FilePath(os.path.expanduser("~")),
        "launchDir": FilePath(info.launch_dir),
        "manifest": Facts("manifest", {**manifest, **config.setting("manifest", {})}),
        "nextflow": nextflow_object(config.features),
        "outputDir": FilePath(info.output_dir),
        "preview": options.preview,
        "profile": info.profile,
        "projectDir": FilePath(config.project_dir),
        "projectName": script_name,
        "resume": info.resumed,
        "runName": info.name,
        "scriptFile": source.path and FilePath(source.path).absolute(),
        "scriptId": info.script_id,
        "scriptName": script_name,
        "sessionId": Identifier("java.util.UUID", info.session),
        "start": lambda: _moment(trace.started),
        "stats": lambda: _stats(trace.tasks),
        "stubRun": options.stub,
        "success": False,
        "userName": _user_name,
        "wave": Facts("wave", {"enabled": False}),
        "workDir": FilePath(info.work_dir),
    }


def _stats(tasks: Sequence[Task]) -> Facts:
    status = Counter(task.status for task in tasks)
    action = Counter(task.action for task in tasks)
    counts = {
        "succeed": status["completed"],
        "succeeded": status["completed"],
        "cached": status["cached"],
        "failed": status["failed"],
        "effectiveFailed": status["failed"] - action["ignore"] - action["retry"],
        "ignored": action["ignore"],
        "retries": action["retry"],
        "aborted": status["aborted"],
        "pending": status["waiting"],
        "submitted": status["submitted"],
        "running": status["running"],
        "total": status["completed"] + status["cached"] + status["failed"],
    }
    facts: dict[str, Value] = {f"{name}Count": count for name, count in counts.items()}
    facts |= {
        f"{name}CountFmt": f"{counts[name]:,}".replace(",", "'")
        for name in ("succeed", "cached", "failed", "ignored")
    }
    return Facts("stats", facts)


def _moment(seconds: float) -> Value:
    from datetime import datetime

    from teachflow.values.model.datetimes import OffsetDateTime

    return OffsetDateTime(datetime.fromtimestamp(seconds).astimezone())


def _user_name() -> str:
    import getpass

    return getpass.getuser()
