"""`'command'.execute()`. The command runs to its end at once, in the launch folder."""

from __future__ import annotations

from io import BytesIO

from teachflow.support.subprocesses import run_command
from teachflow.support.text import decode
from teachflow.values.model.errors import check_length, failure, illegal
from teachflow.values.model.method_tables import Table
from teachflow.values.model.objects import Builtin, Value
from teachflow.values.model.runtime_context import ambient
from teachflow.values.ops.iteration import as_list
from teachflow.values.ops.printing import show

COMMAND = Table("String", "Collection")
PROCESS = Table("Process")


class Process(Builtin):
    def __init__(self, status: int, output: bytes, errors: bytes) -> None:
        self.status = status
        self.output = output
        self.errors = errors


@COMMAND.method("execute() -> Process")
def _execute(command: Value) -> Process:
    """Run a command, with no shell. A string is split at white space."""
    words = command.split() if isinstance(command, str) else list(map(show, as_list(command)))
    if not words or any("\0" in word for word in words):
        raise illegal("Empty or invalid command")
    run = ambient()
    try:
        done = run_command(words, run.launch_dir, environ=run.environ, watch=_watch, leave_children=True)
    except OSError as error:
        raise failure("io", "IOException", f'Cannot run program "{words[0]}": {error.strerror}') from None
    return Process(done.status or 0, done.output, done.errors.encode())


def _watch(written: int) -> None:
    ambient().checkpoint()
    check_length(written)


def _stream(content: bytes) -> Value:
    from teachflow.values.library.streams import InputStream  # which loads gzip

    return InputStream(BytesIO(content))


add = PROCESS.add
add("getText() -> String", "What it printed.", lambda process: decode(process.output))
add("waitFor|exitValue() -> Integer", "Its exit status.", lambda process: process.status)
add(
    "getIn|getInputStream() -> InputStream",
    "Its standard output.",
    lambda process: _stream(process.output),
)
add(
    "getErr|getErrorStream() -> InputStream",
    "Its standard error.",
    lambda process: _stream(process.errors),
)
