"""-resume: what identifies a task, what is kept of it, and how it is brought back."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from teachflow.dataflow.task_record import Usage
from teachflow.diagnostics import ScriptError
from teachflow.interpreter.process.body import Text
from teachflow.interpreter.process.collect_outputs import OutputCollector
from teachflow.interpreter.process.context import Context
from teachflow.tasks.cache.digests import BY_NAME, canonical
from teachflow.tasks.cache.store import SCRIPT, Cache, CachedTask, Fingerprint, digest
from teachflow.tasks.cache.stored import StoredFiles
from teachflow.tasks.lifecycle import folder
from teachflow.values import FilePath, Value

_RETURNED = "<returned>"  # among the kept variables, the value of an `exec:` block


def _own_parts(context: Context, text: Text) -> dict[str, Value]:
    """The script, and the values that go into it."""
    parts: dict[str, Value] = {SCRIPT: text.source}
    parts.update({f"input `{name}`": value for name, value in context.binding.identity.items()})
    for name, mention in text.mentions.items():
        with suppress(ScriptError):  # it may stand in a branch that this task does not take
            parts[f"`{name}`"] = mention(context.scope)
    return parts


def fingerprint(context: Context, text: Text) -> Fingerprint:
    process, scope, inputs = context.process, context.scope, context.binding.identity
    parts = _own_parts(context, text)
    for tool in process.tools_named_in(text.source):
        parts[f"the file `bin/{tool.name}`"] = FilePath(tool)
    extras = {
        "an `eval` command": [] if process.body.is_exec else process.outputs.captures(scope, "eval"),
        "the `module` directive": context.view.get("module"),
        "its Conda environment or container": [each.software.location for each in context.environments],
        "the `-stub` flag": process.body.is_stub,
        "the `-no-tools` flag": process.config.no_tools,
    }
    parts.update({name: value for name, value in extras.items() if value})
    mode = process.cache_mode or "lenient"
    return Fingerprint(
        process.name,
        {name: digest(canonical(value, mode)) for name, value in parts.items()},
        digest(canonical(inputs, BY_NAME)),
    )


def remember(cache: Cache, context: Context, identity: Fingerprint, returned: Value) -> None:
    process, task = context.process, context.task
    if not process.cache_mode or not process.config.policy.resumable:
        return
    is_exec = process.body.is_exec
    variables = {
        name: value
        for name, value in context.scope.variables.items()
        if name in process.read_later and name != "task" and (is_exec or name not in task.inputs)
    }
    if isinstance(returned, str | int):
        variables[_RETURNED] = returned
    packed = _pack(variables)
    if packed is not None or not is_exec:  # a script's variables can at least be worked out again
        place, unseen = str(task.work_dir), _unseen(context)
        cache.remember(CachedTask(identity, task.index, task.hash, place, packed or "", task.usage, unseen))


def recall(cache: Cache, context: Context, identity: Fingerprint) -> OutputCollector | None:
    """The outputs of the same task in an earlier run. Failing that, the task is told why it must run."""
    task = context.task
    if not context.process.cache_mode:
        task.why_ran = "caching is turned off for this process"
        return None
    for record in cache.take(identity.key):
        if collector := _restore(context, record):
            task.why_ran, task.usage = "", Usage(*record.usage) if record.usage else None
            task.outdated = _changed(record.unseen, _unseen(context))
            return collector
    task.why_ran = task.why_ran or cache.why_new(identity, task.index)
    return None


def remember_stored(context: Context, collector: OutputCollector) -> None:
    _stored_files(context, collector).remember(_stored_parts(context))


def compare_with_stored(context: Context, collector: OutputCollector) -> None:
    """Tells a task that `storeDir` skipped how it differs from the one that made the files."""
    if collector.taken:
        context.task.outdated = _changed(_stored_files(context, collector).recall(), _stored_parts(context))


def _stored_files(context: Context, collector: OutputCollector) -> StoredFiles:
    launch_dir = context.process.graph.trace.info.launch_dir
    return StoredFiles(launch_dir, [collector.place / name for name in collector.taken])


def _stored_parts(context: Context) -> dict[str, str]:
    """Digests of what went into stored files. Inputs from other tasks are remade, so count by name."""
    parts = _own_parts(context, context.process.body.text)
    found = {name: digest(canonical(value, BY_NAME)) for name, value in parts.items()}
    for _, name, source in context.task.staged:
        if not source.is_relative_to(context.process.graph.trace.info.work_dir):
            found[f"file `{name}`"] = digest(canonical(FilePath(source), "standard"))
    return found


def _unseen(context: Context) -> dict[str, str]:
    """What reaches a task's script, but is no part of its fingerprint."""
    parts = {f"`env.{name}`": value for name, value in context.process.exports.items()}
    for name in ("beforeScript", "afterScript"):
        with suppress(ScriptError):
            if name in context.process.directives.values:
                parts[f"`{name}`"] = context.view.text(name)
    return {name: digest(value) for name, value in parts.items()}


def _changed(before: Mapping[str, str] | None, now: Mapping[str, str]) -> list[str]:
    return [] if before is None else [part for part in {**now, **before} if before.get(part) != now.get(part)]


def _restore(context: Context, record: CachedTask) -> OutputCollector | None:
    task, variables, work_dir = context.task, context.scope.variables, Path(record.work_dir)
    kept, fresh = _unpack(record.variables), dict(variables)
    has_ended = work_dir.exists() if context.process.body.is_exec else folder.exit_status(work_dir) == 0
    if kept is None or not has_ended:
        task.why_ran = "nothing finished is left in its earlier work folder"
        return None
    variables.update(kept)
    context.locate(record.hash, work_dir)
    if collector := context.collect_if_there(kept.get(_RETURNED)):
        return collector
    task.why_ran = "an output is missing from its earlier work folder"
    variables.clear()
    variables.update(fresh)
    return None


def _pack(variables: dict[str, Value]) -> str | None:
    if not variables:  # the usual case, which need not load pickle
        return ""
    from teachflow.tasks.cache.cached_variables import pack

    return pack(variables)


def _unpack(text: str) -> dict[str, Value] | None:
    if not text:
        return {}
    from teachflow.tasks.cache.cached_variables import unpack

    return unpack(text)
