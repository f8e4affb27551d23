"""-resume: what identifies a task, and what is kept of it."""

from __future__ import annotations

from contextlib import suppress

from teachflow.dataflow import Task
from teachflow.diagnostics import ScriptError
from teachflow.interpreter.processes.binding import Binding
from teachflow.interpreter.processes.body import Text
from teachflow.interpreter.processes.process import Process
from teachflow.interpreter.scope import Scope
from teachflow.tasks.cache import SCRIPT, Fingerprint, Record, digest
from teachflow.tasks.digests import BY_NAME, canonical
from teachflow.values import FilePath, Value

RETURNED = "<returned>"  # among the kept variables, the value of an `exec:` block


def fingerprint(process: Process, binding: Binding, text: Text) -> Fingerprint:
    scope, mode = binding.scope, process.cache_mode or "lenient"
    parts: dict[str, Value] = {SCRIPT: text.source}
    parts.update({f"input `{name}`": value for name, value in binding.identity.items()})
    for name, mention in text.mentions.items():
        with suppress(ScriptError):  # it may stand in a branch that this task does not take
            parts[f"`{name}`"] = mention(scope)
    for tool in process.tools_named_in(text.source):
        parts[f"the file `bin/{tool.name}`"] = FilePath(tool)
    extras = {
        "an `eval` command": [] if process.body.is_exec else process.outputs.captures(scope, "eval"),
        "the `module` directive": scope.variables["task"].get("module"),
        "the `-stub` flag": process.body.is_stub,
    }
    parts.update({name: value for name, value in extras.items() if value})
    return Fingerprint(
        process.name,
        {name: digest(canonical(value, mode)) for name, value in parts.items()},
        digest(canonical(binding.identity, BY_NAME)),
    )


def record_of(
    process: Process, task: Task, identity: Fingerprint, scope: Scope, returned: Value
) -> Record | None:
    """None for an `exec:` task whose results cannot be kept. A script can always be rendered again."""
    is_exec = process.body.is_exec
    variables = {
        name: value
        for name, value in scope.variables.items()
        if name in process.read_later and name != "task" and (is_exec or name not in task.inputs)
    }
    if is_exec and isinstance(returned, str | int):
        variables[RETURNED] = returned
    packed: str | None = ""
    if variables:
        from teachflow.tasks.keepsakes import pack

        packed = pack(variables)
    if packed is None and is_exec:
        return None
    return Record(identity, task.index, task.hash, str(task.work_dir), packed or "")


def kept_variables(record: Record) -> dict[str, Value] | None:
    if not record.variables:
        return {}
    from teachflow.tasks.keepsakes import unpack

    return unpack(record.variables)
