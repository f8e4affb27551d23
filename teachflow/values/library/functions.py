"""The global functions that need no run."""

from __future__ import annotations

import os
import time

from teachflow.diagnostics import Unsupported
from teachflow.support.reads import record_read
from teachflow.values.java import globs
from teachflow.values.model.containers import GroupKey, Record
from teachflow.values.model.errors import ScriptExit, failure, illegal, no_such_file
from teachflow.values.model.events import GlobMatchedNothing
from teachflow.values.model.method_tables import Table
from teachflow.values.model.numbers import to_double, to_int
from teachflow.values.model.objects import Value
from teachflow.values.model.paths import FilePath
from teachflow.values.model.quantities import Duration
from teachflow.values.model.runtime_context import ambient
from teachflow.values.ops.casts import cast
from teachflow.values.ops.files import as_readable_path, is_remote
from teachflow.values.ops.iteration import make_tuple
from teachflow.values.ops.printing import show

GLOBAL = Table("Script").statics

_NAP = 0.02  # seconds between two looks at the cancel token


def _locate(function: str, options: dict[str, Value], pattern: Value) -> FilePath | list[FilePath]:
    if not pattern:
        raise illegal(
            f"Argument of `{function}()` function cannot be {'null' if pattern is None else 'empty'}"
        )
    path = as_readable_path(pattern)
    if is_remote(path):
        if options.get("checkIfExists") and not path.exists():
            raise no_such_file(path.uri)
        return path
    follow_links = options.get("followLinks") is not False
    if options.get("glob", True):
        if globs.is_glob(path.text):
            # Nextflow keeps a final slash, which then matches no name.
            return _search(path.text + "/" * show(pattern).endswith("/"), options, follow_links)
        path = FilePath(globs.unescape(path.text))
    absolute = path.absolute()
    if options.get("checkIfExists") and not (os.path.exists if follow_links else os.path.lexists)(absolute):
        record_read(absolute)
        raise no_such_file(absolute)
    return path if options.get("relative") else absolute


def _search(pattern: str, options: dict[str, Value], follow_links: bool) -> list[FilePath]:
    found = globs.find_files(
        pattern,
        type=show(options.get("type") or "file"),
        hidden=bool(options.get("hidden")),
        max_depth=cast(options.get("maxDepth"), "Integer"),
        follow_links=follow_links,
        relative=options.get("relative") is True,
    )
    if not found and options.get("checkIfExists"):
        raise no_such_file(pattern)
    if not found:
        ambient().record(GlobMatchedNothing(pattern))
    return found


@GLOBAL.method("file(options: Map, pattern) -> Path")
def _file(options: dict[str, Value], pattern: Value) -> Value:
    """The same, with checkIfExists, followLinks, glob, hidden, maxDepth or type."""
    found = _locate("file", options, pattern)
    if isinstance(found, list) and len(found) != 1:
        ambient().warn(
            "The `file()` function was called with a glob pattern that matched a collection of files"
            " -- use `files()` instead."
        )
    return found


@GLOBAL.method("files(options: Map, pattern) -> List")
def _files(options: dict[str, Value], pattern: Value) -> list[FilePath]:
    """The same, with the options of `file`."""
    found = _locate("files", options, pattern)
    return found if isinstance(found, list) else [found]


@GLOBAL.method("error(message?: String|NullObject)")
def _error(message: str | None = None) -> None:
    """Stop the run with an error."""
    raise failure(
        "error", "WorkflowScriptErrorException", message or "Unexpected error [WorkflowScriptErrorException]"
    )


@GLOBAL.method("exit(status: Integer, message?: String|NullObject)")
def _exit(status: int, message: str | None = None) -> None:
    """Stop the run with an exit status. Prefer `error`."""
    raise ScriptExit(int(status), message)


@GLOBAL.method("sleep(milliseconds: Number|Duration)")
def sleep(length: Value) -> None:
    """Wait."""
    end = time.monotonic() + to_double(length.millis if isinstance(length, Duration) else length) / 1000
    while (left := end - time.monotonic()) > 0:
        ambient().checkpoint()
        time.sleep(min(left, _NAP))


@GLOBAL.method("sprintf(format: String, values...) -> String")
def sprintf(template: str, *values: Value) -> str:
    """Fill a format such as '%s has %.1f'."""
    from teachflow.values.java.string_format import format_values

    return format_values(template, values[0] if len(values) == 1 and isinstance(values[0], list) else values)


def write(text: str) -> None:
    ambient().write(text)


@GLOBAL.method("sendMail(options...)")
def _send_mail(*_: Value) -> None:
    """Not available in teachflow."""
    raise Unsupported("send mail")


GLOBAL.add(
    "file(pattern) -> Path", "The file of this name; a list, for a glob.", lambda name: _file({}, name)
)
GLOBAL.add("files(pattern) -> List", "The files that match a glob.", lambda name: _files({}, name))
GLOBAL.add("tuple(values...) -> Tuple", "A fixed list of the values.", make_tuple)
GLOBAL.add("record(fields: Map) -> Record", "A record of the named arguments.", Record)
GLOBAL.add(
    "env(name: String) -> String",
    "An environment variable, or null.",
    lambda name: ambient().environ.get(name),
)
GLOBAL.add("exit(message: String)", "Stop the run successfully.", lambda message: _exit(0, message))
GLOBAL.add(
    "groupKey(key, size: Integer) -> GroupKey",
    "A key that tells `groupTuple` how many items to wait for.",
    lambda key, size: GroupKey(key, to_int(size)),
)
GLOBAL.add("print(value)", "Print without a newline.", lambda value: write(show(value)))
GLOBAL.add("println(value?)", "Print a line.", lambda value="": write(show(value) + "\n"))
GLOBAL.add("printf(format: String, values...)", "Print a filled format.", lambda *args: write(sprintf(*args)))
