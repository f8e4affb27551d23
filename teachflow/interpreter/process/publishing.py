"""The `publishDir` directive."""

import os
import re
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path, PurePath

from teachflow.dataflow import Publication, Task
from teachflow.dataflow.task_record import Withheld
from teachflow.diagnostics import ScriptError, Span
from teachflow.interpreter.process.collect_outputs import OutputCollector
from teachflow.interpreter.process.declarations import forced, invalid
from teachflow.interpreter.process.process import Process
from teachflow.interpreter.scope import Scope
from teachflow.support.named_tuples import NamedTuple
from teachflow.tasks.publishing.publish import publish, publish_mode
from teachflow.values import Closure, FilePath, Value, as_path, java_name, show
from teachflow.values.java import globs


class Placement(NamedTuple):
    source: Path
    target: Path
    mode: str
    overwrite: bool | str
    must_succeed: bool
    span: Span | None


def placements(process: Process, scope: Scope, collector: OutputCollector) -> Iterator[Placement]:
    """Where each of a task's files goes."""
    if not collector.taken:
        return
    directives = process.directives
    for options, span in zip(directives.values.get("publishDir", ()), directives.publish_spans, strict=True):
        try:
            if _flag(options, "enabled", scope):
                yield from _for_directive(process, options, span, scope, collector)
            else:
                collector.task.withheld += (Withheld(name, "enabled", "", span) for name in collector.taken)
        except ScriptError as error:
            raise error.at(span) from None


def _for_directive(
    process: Process,
    options: Mapping[str, Value],
    span: Span | None,
    scope: Scope,
    collector: OutputCollector,
) -> Iterator[Placement]:
    path = forced(options.get("path"), scope)
    if not path:
        raise invalid("Target path for directive publishDir cannot be null", span)
    if isinstance(path, str) and re.search(r"\bnull\b", path):
        name = collector.task.node.qualified_name
        process.events.warn(f"Process `{name}` publishDir path contains a variable with a null value")
    folder = as_path(path).absolute()
    links = "rellink" if scope.variables["task"].text("stageInMode") == "rellink" else "symlink"
    mode = publish_mode(show(forced(options.get("mode"), scope) or links))
    overwrite = _overwrite(forced(options.get("overwrite"), scope), collector.task)
    pattern = forced(options.get("pattern"), scope)
    for name in _outermost(collector.taken):
        if pattern and not globs.glob_matcher(show(pattern))(name):
            collector.task.withheld.append(Withheld(name, "pattern", show(pattern), span))
        elif saved_as := _saved_as(options.get("saveAs"), name, scope):
            target = Path(os.path.normpath(folder.resolve(saved_as).text))
            yield Placement(
                collector.place / name, target, mode, overwrite, _flag(options, "failOnError", scope), span
            )
        else:
            collector.task.withheld.append(Withheld(name, "saveAs", show(pattern or ""), span))


def _flag(options: Mapping[str, Value], name: str, scope: Scope) -> bool:
    value = forced(options.get(name), scope)
    return value is None or show(value).lower() == "true"


def _overwrite(value: Value, task: Task) -> bool | str:
    if value is None:
        return task.status == "completed"
    return value if isinstance(value, bool) else show(value).lower()


def _outermost(names: Collection[str]) -> Iterator[str]:
    """A file inside a folder that is itself an output goes with that folder."""
    for name in names:
        if "/" not in name or not any(str(parent) in names for parent in PurePath(name).parents):
            yield name


def _saved_as(rename: Value, name: str, scope: Scope) -> str:
    if not rename:
        return name
    if not isinstance(rename, Closure):
        raise invalid("`saveAs` takes a closure", None, 'As in `saveAs: { name -> "old_${name}" }`.')
    result = rename.within(scope.variables)(name)
    if result and not isinstance(result, str | FilePath):
        raise invalid(f"Not a valid publish target path: `{show(result)}` [{java_name(result)}]", None)
    return show(result) if result else ""


def carry_out(process: Process, placement: Placement) -> bool:
    """False for a failure that `failOnError: false` lets pass."""
    source, target, mode, overwrite, must_succeed, span = placement
    try:
        if process.config.policy.publishes:
            keep_times = bool(process.config.setting("workflow.output.copyAttributes"))
            publish(
                source, target, mode, overwrite, process.graph.scheduler.cancel.check, keep_times=keep_times
            )
    except ScriptError as error:
        if must_succeed:
            raise error.at(span) from None
        process.events.warn(error.diagnostic.message)
        return False
    return True


def record(process: Process, placement: Placement, task: Task, carriers: Mapping[str, int]) -> None:
    source, target, mode, _, _, span = placement
    process.graph.trace.published.append(
        Publication(source, target, mode, task.node, task, carriers.get(str(source)), span)
    )
