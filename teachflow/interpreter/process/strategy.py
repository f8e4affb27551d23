"""errorStrategy: what a failure is called, what it leads to, and what the next attempt is told of it."""

from __future__ import annotations

from teachflow.dataflow import Task
from teachflow.diagnostics import ScriptError
from teachflow.interpreter.process.task_object import TaskObject
from teachflow.tasks.lifecycle.job import Outcome
from teachflow.values import Long, Throwable, Value


def failure_of(task: Task, outcome: Outcome) -> ScriptError:
    if outcome.timed_out:
        code, message = "task-timeout", f"Process exceeded running time limit ({task.resources.time})"
    elif outcome.problem:
        code, message = "task-not-run", outcome.problem
    elif outcome.status is None:
        code = "task-failed"
        message = (
            f"Process `{task.name}` terminated for an unknown reason"
            " -- Likely it has been terminated by the external system"
        )
    else:
        code, message = (
            "task-failed",
            f"Process `{task.name}` terminated with an error exit status ({outcome.status})",
        )
    return ScriptError(
        code,
        message,
        task.written,
        outcome.hint or None,
        details=outcome.refusal,
    )


def action_for(
    failed: Task, task: TaskObject, cause: ScriptError, failures: int, recoverable: bool
) -> tuple[str, ScriptError]:
    """The action, and the error to report: a strategy that cannot be read is itself the error."""
    task.set("errorCount", failures)
    task.set("retryCount", task.get("attempt"))
    try:
        action = str(task.get("errorStrategy")).lower()
        if action == "retry" and recoverable:
            if failures >= task.get("maxErrors") != -1:
                failed.retry_limit = "maxErrors"
            elif task.get("attempt") > task.get("maxRetries"):
                failed.retry_limit = "maxRetries"
            recoverable = not failed.retry_limit
    except ScriptError as error:
        return "terminate", error if recoverable else cause
    return action if recoverable or action == "finish" else "terminate", cause


def previous_attempt(failed: Task, cause: ScriptError, failures: int) -> dict[str, Value]:
    """The properties of `task` in a retry."""
    usage = failed.usage
    millis = round(1000 * (failed.ended.time - failed.started.time)) if failed.started and failed.ended else 0
    memory, time = failed.resources.memory, failed.resources.time
    return {
        "attempt": failed.attempt + 1,
        "exitStatus": failed.exit_status,
        "errorCount": failures,
        "retryCount": failed.attempt,
        "previousException": Throwable("nextflow.exception.ProcessFailedException", cause.diagnostic.message),
        "previousTrace": {
            "task_id": failed.id + 1,
            "hash": failed.short_hash,
            "native_id": failed.native_id,
            "process": failed.node.qualified_name,
            "tag": failed.tag,
            "name": failed.name,
            "status": "FAILED",
            "exit": failed.exit_status,
            "attempt": failed.attempt,
            "workdir": str(failed.work_dir),
            "cpus": failed.resources.cpus,
            "memory": Long(memory.bytes) if memory else None,
            "time": Long(time.millis) if time else None,
            "queue": failed.resources.queue,
            "duration": Long(millis),
            "realtime": Long(millis),
            "%cpu": round(usage.cpu_percent, 1) if usage else None,
            "peak_rss": Long(usage.peak_memory) if usage and usage.peak_memory else None,
            "peak_vmem": Long(usage.peak_virtual) if usage and usage.peak_virtual else None,
        },
    }
