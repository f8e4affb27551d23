"""Chooses a process's executor, sets it up from the configuration, and describes a task to it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import ExitStack
from pathlib import Path

from teachflow.diagnostics import AbortError, ScriptError, Unsupported
from teachflow.interpreter.config import RunConfig
from teachflow.interpreter.process.directives import Directives
from teachflow.interpreter.process.task_object import TaskObject
from teachflow.interpreter.settings import not_a_scope
from teachflow.tasks.executors.protocol import Executor, ExecutorContext, ExecutorFactory
from teachflow.tasks.lifecycle.job import Resources
from teachflow.values import Value, as_list, cast, is_list, show

_ELSEWHERE = (
    "awsbatch azurebatch bridge condor crg flux google-batch hyperqueue hq k8s lsf moab nqsii oar pbs pbspro"
    " seqera sge tcs uge"
)


class Executors:
    """The run's executors. Each is started when its first task needs it."""

    def __init__(
        self,
        factories: Mapping[str, ExecutorFactory],
        config: RunConfig,
        work_dir: Path,
        warn: Callable[[str], None],
        cleanup: ExitStack,
    ) -> None:
        self._factories, self._config, self._work_dir = factories, config, work_dir
        self._warn, self._cleanup = warn, cleanup
        self.started: dict[str, Executor] = {}

    def choose(self, directives: Directives, process: str, is_exec: bool) -> str:
        environ, span = self._config.environ, directives.spans.get("executor")
        chosen = directives.fixed("executor") or self._settings("").get("name") or environ.get("NXF_EXECUTOR")
        name = show(chosen or "local").lower()
        if name not in (*self._factories, *_ELSEWHERE.split()):
            hint = f"Use {' or '.join(map(repr, self._factories))}."
            raise AbortError("unknown-executor", f"Unknown executor name: {name}", span, hint)
        if is_exec and name != "local":
            self._warn(
                f"Process '{process}' cannot be executed by '{name}' executor"
                " -- Using 'local' executor instead",
            )
            name = "local"
        if name not in self._factories:
            raise Unsupported(f"submit tasks to the `{name}` executor", span)
        self._check_directives(directives, name)
        return name

    def _check_directives(self, directives: Directives, executor: str) -> None:
        for directive, applies, what in (
            ("secret", True, "hand secrets to tasks"),
            ("array", executor != "local", "submit job arrays"),
            ("maxSubmitAwait", executor != "local", "time a job's wait in the queue"),
        ):
            if applies and directives.values.get(directive):
                raise Unsupported(f"{what} (the `{directive}` directive)", directives.spans.get(directive))
        if directives.values.get("array"):
            message = f"Executor '{executor}' does not support job arrays"
            hint = "Set `array` in the configuration profile of a cluster, and not in the process."
            raise ScriptError("job-array", message, directives.spans.get("array"), hint)

    def fit(self, name: str, needs: Resources) -> Executor:
        """The executor, once it is known that it can ever run such a task."""
        if name not in self.started:
            context = ExecutorContext(self._settings(name), self._config.environ, self._work_dir, self._warn)
            self.started[name] = self._factories[name](context)
            self._cleanup.callback(self.started[name].close)
        self.started[name].check(needs)
        return self.started[name]

    def _settings(self, executor: str) -> dict[str, Value]:
        scope = self._config.settings.get("executor") or {}
        scope = scope if isinstance(scope, dict) else {"name": scope}
        if not isinstance(own := scope.get(f"${executor}") or {}, dict):
            raise not_a_scope(f"executor.${executor}")
        merged = {**scope, **own}
        return {name: value for name, value in merged.items() if value is not None}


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
