"""What a `then` block sees of a finished run: `workflow`, `process`, `function` and `topics`."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from teachflow.dataflow import Bundle, Channel, Trace
from teachflow.diagnostics import ScriptError
from teachflow.interop.nftest.channels import channel_items, through_json
from teachflow.interop.nftest.inputs import RESULT
from teachflow.interop.nftest.suite import Test
from teachflow.runtime.metadata import Facts
from teachflow.runtime.result import RunResult
from teachflow.values import (
    HostObject,
    Value,
    call_method,
)

_TRACED = ("completed", "cached", "failed", "aborted")


class _Tasks(Facts):
    def __init__(self, trace: Trace) -> None:
        tasks = [
            {"success": task.status == "completed", "name": task.name}
            for task in trace.tasks
            if task.status in _TRACED
        ]
        succeeded = [task for task in tasks if task["success"]]
        failed = [task for task in tasks if not task["success"]]
        self._lists = {"tasks": tasks, "succeeded": succeeded, "failed": failed}
        counts = {"tasksCount": len(tasks), "tasksFailed": len(failed), "tasksSucceeded": len(succeeded)}
        super().__init__("WorkflowTrace", counts)

    def call(self, name: str, args: Sequence[Value]) -> Value:
        return self._lists[name] if name in self._lists and not args else super().call(name, args)


class _Channels(Facts):
    """A map of each channel's items, by name and by position. One that does not exist is null."""

    def get(self, name: str) -> Value:
        return self.facts.get(name)

    def call(self, name: str, args: Sequence[Value]) -> Value:
        if name == "get" and len(args) == 1:
            return self.index(args[0])
        return call_method(dict(self.facts), name, args)


def outcome(test: Test, run: RunResult, stdout: str) -> dict[str, HostObject]:
    trace, succeeded = run.trace, run.exit_status == 0
    workflow = run.workflow
    error = trace.failure.error.render() if trace.failure else None
    # A snapshot of the whole object lists these in nf-test's order.
    facts: dict[str, Value] = {
        "success": succeeded,
        "exitStatus": run.exit_status,  # Nextflow's own, not the failed task's
        "errorMessage": workflow.get("errorMessage") if workflow else error,
        "errorReport": workflow.get("errorReport") if workflow else error,
        "failed": not succeeded,
        "trace": _Tasks(trace),
        "stdout": stdout.splitlines(),
        "stderr": [],  # Nextflow reports its errors on standard output
    }
    if succeeded and test.kind == "pipeline":
        facts.update(errorMessage="", errorReport="")

    def channels(named: dict[str, Channel]) -> _Channels:
        items: dict[Channel, list[Value]] = {}
        for name, channel in named.items():  # a channel has a name and a number, and warns under the first
            if channel not in items:
                items[channel] = channel_items(name, trace.values_in(channel), test.sorts_channels, test.warn)
        return _Channels("Channels", {name: items[named[name]] for name in sorted(named)})

    result = run.entry.variables.get(RESULT)
    if test.kind == "function":
        facts["result"] = through_json(result)
    elif test.kind != "pipeline":
        outputs = result if isinstance(result, Bundle) else Bundle([])
        named = {**outputs.named, **{str(place): each for place, each in enumerate(outputs.channels)}}
        facts["out"] = channels(named) if named else partial(_no_channels, test.kind)
    facts["name"] = test.setting(test.kind) if test.kind in ("process", "function") else "workflow"
    topics = {
        node.name: node.outputs[0]
        for node in trace.nodes
        if node.kind == "topic" and node.name in test.topics
    }
    subject = Facts(test.kind, facts)
    return {"workflow": subject, test.kind: subject, "topics": channels(topics)}


def _no_channels(kind: str) -> None:
    raise ScriptError("no-outputs", f"{kind.title()} has no output channels. {kind}.out can not be used.")
