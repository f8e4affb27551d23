"""Runs edited code unasked, which is allowed only where nothing outside the run can change."""

from __future__ import annotations

import tempfile
import time
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from teachflow.coach.analysis.code import text_of
from teachflow.coach.program import Compiled
from teachflow.dataflow import CancelToken, Events, LiveRun, Observer, RunInfo, Trace
from teachflow.diagnostics import Cancelled
from teachflow.diagnostics.source import unsaved_files
from teachflow.runtime.host import Host
from teachflow.runtime.options import RunOptions
from teachflow.runtime.result import RunResult
from teachflow.runtime.run import run
from teachflow.syntax import nodes as n
from teachflow.syntax.declarations import ProcessDef
from teachflow.values.library import HOMES, commands, tables_in

_SECONDS = 0.3  # of CPU, for one dry run

# A method on files or commands that is not listed here counts as one that changes something.
_ONLY_READ = (
    "size length isEmpty empty lastModified listDirectory listFiles list exists isDirectory isFile isLink"
    " isRegularFile isSymbolicLink resolveSymLink getPermissions canRead canWrite canExecute eachFile eachDir"
    " getText readLines eachLine splitEachLine head tail newReader withReader"
    " newInputStream withInputStream getBytes readBytes toUriString splitCsv splitText splitFasta splitFastq"
    " splitJson countLines countFasta countFastq countJson"
)
_FILE_CLASSES = ("Path", "File", "static Files", "static FilesEx")
_WRITE_OR_WAIT = ("collectFile", "sendMail", "sleep", "watchPath", "interval")


def dry_run(compiled: Compiled) -> RunResult | None:
    """No task starts: with a process, the workflow is only connected, and `options.preview` is set.

    None if the code might write a file, start a command or download, or if it takes too long.
    """
    program = compiled.program
    if not (program and program.runs and compiled.trees) or compiled.errors:
        return None
    if "://" in str(program.options.params) or any(map(_has_effect, _outside_tasks(compiled.trees))):
        return None
    stop = _Stop()
    host = Host([stop], stop, history=_NoHistory)
    with tempfile.TemporaryDirectory() as work_dir, unsaved_files(compiled.files):
        result = run(program.script, program.options.for_trial(Path(work_dir)), host)
    if stop.has_tasks:
        result.trace.interrupted = False
        return result._replace(options=result.options._replace(preview=True), exit_status=0)
    if result.trace.interrupted and not stop.is_late:
        raise KeyboardInterrupt
    return None if result.trace.interrupted else result


def _outside_tasks(trees: Iterable[n.Node]) -> Iterator[n.Node]:
    pending = list(trees)
    while pending:
        yield (node := pending.pop())
        pending += node.directives if isinstance(node, ProcessDef) else n.children(node)


@cache
def _effects() -> set[str]:
    homes = ((module, kind) for kind in _FILE_CLASSES for module in HOMES[kind] if module != "path_names")
    tables = [*(table for home in homes for table in tables_in(*home)), commands.COMMAND]
    return {*_WRITE_OR_WAIT, *(name for table in tables for name in table.members)} - set(_ONLY_READ.split())


def _has_effect(node: n.Node) -> bool:
    match node:
        case n.Call(name=name):
            return name in _effects()
        case n.Assign(targets=targets, op=op):  # `file.text = ...` is `setText`
            names = (each.name if isinstance(each, n.Property) else "" for each in targets)
            return op == "<<=" or any(f"set{name[:1].upper()}{name[1:]}" in _effects() for name in names)
        case n.Binary(op="<<", right=right):
            return not isinstance(right, n.MapExpr)
        case n.Entry(key=key, value=value) if text_of(key) == "file":  # a splitter's option
            return isinstance(value, n.Expr) and value.span.text != "true"
        case n.Name(name=name):  # an operator in a pipe
            return name in _WRITE_OR_WAIT
        case n.Literal(value=str(text)):
            return "://" in text
    return False


class _Stop(CancelToken, Observer):
    """Ends the run when its time is up, or before items flow towards a process."""

    def __init__(self) -> None:
        super().__init__()
        self.has_tasks = self.is_late = False
        self._deadline = time.thread_time() + _SECONDS

    def on_flow(self, live: LiveRun) -> None:
        self.has_tasks = any(node.kind == "process" for node in live.trace.nodes)
        if self.has_tasks:
            raise Cancelled

    def check(self) -> None:
        if time.thread_time() > self._deadline:
            self.is_late = self.cancelled = True
        super().check()


class _NoHistory:
    def __init__(self, _options: RunOptions, trace: Trace, _events: Events) -> None:
        self._trace = trace

    def open_session(self, info: RunInfo, options: RunOptions) -> None:
        self._trace.info = info._replace(name="dry_run", session="0")

    def close_session(self, succeeded: bool) -> None:
        pass
