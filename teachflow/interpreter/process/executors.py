"""Chooses a process's executor, sets it up from the configuration, and describes a task to it."""

from __future__ import annotations

import threading
from contextlib import ExitStack
from functools import partial

from teachflow.dataflow import Events, Graph
from teachflow.diagnostics import AbortError, ScriptError, Unsupported
from teachflow.interpreter.config import RunConfig
from teachflow.interpreter.process.directives import Directives, is_on
from teachflow.interpreter.process.task_object import TaskObject
from teachflow.tasks.executors.local import Capacity, LocalExecutor, machine
from teachflow.tasks.lifecycle.job import Executor, Resources
from teachflow.values import Duration, MemoryUnit, Value, as_list, cast, is_list, show

_ELSEWHERE = (
    "awsbatch azurebatch bridge condor crg flux google-batch hyperqueue hq k8s lsf moab nqsii oar pbs pbspro"
    " seqera sge tcs uge"
)


class Executors:
    """Each is started when its first task needs it."""

    def __init__(self, graph: Graph, config: RunConfig, events: Events, cleanup: ExitStack) -> None:
        self._graph, self._config, self._events, self._cleanup = graph, config, events, cleanup
        self.started: dict[str, Executor] = {}
        self._thread: threading.Thread | None = None  # the run's own

    def choose(self, directives: Directives, process: str, is_exec: bool) -> str:
        environ, span = self._config.environ, directives.spans.get("executor")
        chosen = directives.fixed("executor") or self._setting("", "name") or environ.get("NXF_EXECUTOR")
        name = show(chosen or "local").lower()
        if name not in ("local", "slurm", *_ELSEWHERE.split()):
            raise AbortError(
                "unknown-executor", f"Unknown executor name: {name}", span, "Use 'local' or 'slurm'."
            )
        if is_exec and name != "local":
            self._events.log(
                "warn",
                f"Process '{process}' cannot be executed by '{name}' executor"
                " -- Using 'local' executor instead",
            )
            name = "local"
        if name not in ("local", "slurm"):
            raise Unsupported(f"submit tasks to the `{name}` executor", span)
        self._check_directives(directives, process, name)
        return name

    def _check_directives(self, directives: Directives, process: str, executor: str) -> None:
        for directive, applies, what in (
            ("secret", True, "hand secrets to tasks"),
            ("array", executor == "slurm", "submit job arrays"),
            ("maxSubmitAwait", executor == "slurm", "time a job's wait in the queue"),
        ):
            if applies and directives.values.get(directive):
                raise Unsupported(f"{what} (the `{directive}` directive)", directives.spans.get(directive))
        if directives.values.get("array"):
            self._events.log(
                "warn",
                f"Executor '{executor}' does not support job arrays"
                f" -- the array directive will be ignored for process '{process}'",
            )

    def fit(self, name: str, needs: Resources) -> Executor:
        """The executor, once it is known that it can ever run such a task."""
        if name not in self.started:
            self.started[name] = self._local() if name == "local" else self._slurm()
            self._cleanup.callback(self.started[name].close)
        executor = self.started[name]
        if isinstance(executor, LocalExecutor):
            _check_capacity(executor, needs)
        return executor

    def _local(self) -> Executor:
        setting, found = partial(self._setting, "local"), machine()
        if setting("submitRateLimit"):
            self._events.log("warn", "teachflow does not apply `executor.submitRateLimit` to local tasks")
        capacity = Capacity(
            cast(setting("cpus") or found.cpus, "Integer"),
            MemoryUnit.of(setting("memory") or found.memory).bytes,
        )
        size = cast(setting("queueSize", found.cpus), "Integer")
        return LocalExecutor(self._graph.trace.info.work_dir, self._config.environ, capacity, size)

    def _slurm(self) -> Executor:
        from teachflow.tasks.executors.slurm import SlurmExecutor, SlurmSettings

        self._thread = threading.current_thread()
        setting, usual = partial(self._setting, "slurm"), SlurmSettings()
        if setting("submitRateLimit") or setting("jobName"):
            raise Unsupported("apply `executor.submitRateLimit` or `executor.jobName`")

        def seconds(name: str, default: float) -> float:
            return Duration.of(setting(name)).millis / 1000 if setting(name) else default

        settings = SlurmSettings(
            queue_size=cast(setting("queueSize", usual.queue_size), "Integer"),
            account=show(setting("account") or ""),
            memory_per_cpu=is_on(setting("perCpuMemAllocation")),
            poll_s=seconds("pollInterval", usual.poll_s),
            queue_stat_s=seconds("queueStatInterval", usual.queue_stat_s),
            exit_read_s=seconds("exitReadTimeout", usual.exit_read_s),
        )
        return SlurmExecutor(self._config.environ, settings, self._warn)

    def _warn(self, message: str) -> None:
        if threading.current_thread() is self._thread:  # closing, when the loop has stopped
            self._events.log("warn", message)
        else:
            self._graph.scheduler.post(partial(self._events.log, "warn", message))

    def _setting(self, executor: str, name: str, default: Value = None) -> Value:
        scope = self._config.settings.get("executor") or {}
        scope = scope if isinstance(scope, dict) else {"name": scope}
        value = scope.get(f"${executor}", {}).get(name, scope.get(name))
        return default if value is None else value


def _check_capacity(executor: LocalExecutor, needs: Resources) -> None:
    (cpus, memory), gpus = executor.capacity, len(executor.gpu_ids)
    if needs.cpus > cpus:
        raise _too_much("CPUs", needs.cpus, cpus, f"cpus: {cpus}")
    if needs.memory > memory:
        raise _too_much("memory", MemoryUnit(needs.memory), MemoryUnit(memory), f"memory: {memory >> 20}.MB")
    if executor.gpu_list and needs.gpus > gpus:
        raise _too_much("accelerators", needs.gpus, gpus)


def _too_much(what: str, asked: Value, there: Value, limit: str = "") -> ScriptError:
    message = f"Process requirement exceeds available {what} -- req: {asked}; avail: {there}"
    hint = f"Ask for less, or cap every process in the configuration: `process.resourceLimits = [{limit}]`."
    return ScriptError("resources", message, None, hint if limit else None)


def resources_of(task: TaskObject) -> Resources:
    memory, time, options = task.get("memory"), task.get("time"), task.get("clusterOptions")
    return Resources(
        task.get("cpus"),
        memory.bytes if memory else 0,
        time.millis / 1000 if time else None,
        task.text("queue"),
        [show(each) for each in (as_list(options) if is_list(options) else [options]) if each],
        cast((task.get("accelerator") or {}).get("request") or 0, "Integer"),
    )
