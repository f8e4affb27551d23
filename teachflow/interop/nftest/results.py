"""What a `then` block sees of a finished run: `workflow`, `process`, `function` and `topics`."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cmp_to_key
from pathlib import Path

from teachflow.dataflow import Bundle, Channel, Trace
from teachflow.interop.nftest.inputs import RESULT
from teachflow.interop.nftest.paths import md5_of
from teachflow.interop.nftest.suite import Test
from teachflow.runtime.metadata import Facts
from teachflow.runtime.run import Run
from teachflow.values import (
    FilePath,
    HostObject,
    Value,
    as_list,
    call_method,
    is_collection,
    show,
    sort_order,
)

_TRACED = ("completed", "cached", "failed", "aborted")


class _Tasks(Facts):
    def __init__(self, trace: Trace) -> None:
        tasks = [
            {"name": task.name, "success": task.status == "completed"}
            for task in trace.tasks
            if task.status in _TRACED
        ]
        succeeded = [task for task in tasks if task["success"]]
        failed = [task for task in tasks if not task["success"]]
        self._lists = {"tasks": tasks, "succeeded": succeeded, "failed": failed}
        counts = {"tasksFailed": len(failed), "tasksCount": len(tasks), "tasksSucceeded": len(succeeded)}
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


def outcome(test: Test, run: Run, stdout: str) -> dict[str, HostObject]:
    trace, succeeded = run.trace, run.exit_status == 0
    workflow = run.launch.globals.get("workflow")
    error = trace.failure.error.render() if trace.failure else None
    # In the order of nf-test's own snapshots.
    facts: dict[str, Value] = {
        "stderr": [],  # Nextflow reports its errors on standard output
        "errorReport": workflow.get("errorReport") if workflow else error,
        "exitStatus": (workflow and workflow.get("exitStatus")) or run.exit_status,
        "failed": not succeeded,
        "stdout": stdout.splitlines(),
        "errorMessage": workflow.get("errorMessage") if workflow else error,
        "trace": _Tasks(trace),
        "name": test.setting(test.kind) if test.kind in ("process", "function") else "workflow",
        "success": succeeded,
    }
    if succeeded and test.kind == "pipeline":
        facts.update(errorMessage="", errorReport="")

    def channels(named: dict[str, Channel]) -> _Channels:
        return _Channels(
            "Channels", {name: _items(trace, named[name], test.sorts_channels) for name in sorted(named)}
        )

    result = run.entry.variables.get(RESULT)
    if test.kind == "function":
        facts["result"] = _as_json(result)
    elif test.kind != "pipeline":
        outputs = result if isinstance(result, Bundle) else Bundle([])
        facts["out"] = channels(
            {**{str(place): each for place, each in enumerate(outputs.channels)}, **outputs.named}
        )
    topics = {
        node.name: node.outputs[0]
        for node in trace.nodes
        if node.kind == "topic" and node.name in test.topics
    }
    subject = Facts(test.kind, facts)
    return {"workflow": subject, test.kind: subject, "topics": channels(topics)}


def _items(trace: Trace, channel: Channel, sort: bool) -> list[Value]:
    items = [_as_json(value) for value in trace.values_in(channel)]
    return sorted(items, key=cmp_to_key(_order)) if sort else items


def _as_json(value: Value) -> Value:
    """nf-test passes items through JSON, so a file arrives as the text of its path."""
    if isinstance(value, FilePath):
        return str(value.absolute())
    if isinstance(value, dict):
        return {show(key): _as_json(value[key]) for key in sorted(value, key=show)}
    return [_as_json(each) for each in as_list(value)] if is_collection(value) else value


def _order(left: Value, right: Value) -> int:
    """Files go by name, since their work folders change from run to run."""
    if isinstance(left, list) and isinstance(right, list):
        return next(filter(None, map(_order, left, right)), 0)
    if isinstance(left, str) and isinstance(right, str) and left.startswith("/"):
        return sort_order(Path(left).name, Path(right).name) or sort_order(_content(left), _content(right))
    return sort_order(show(left), show(right)) if isinstance(left, dict) else sort_order(left, right)


def _content(path: str) -> str:
    return md5_of(Path(path)) if Path(path).is_file() else ""
