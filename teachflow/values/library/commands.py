"""`'command'.execute()`. The command runs to its end at once, in the launch folder."""

from __future__ import annotations

from teachflow.support.subprocesses import run_command
from teachflow.support.text import decode
from teachflow.values.library.file_contents import Reader
from teachflow.values.library.strings import lines_of
from teachflow.values.model.errors import check_length, failure, illegal
from teachflow.values.model.method_tables import Table
from teachflow.values.model.objects import Builtin, Value
from teachflow.values.model.runtime_context import ambient
from teachflow.values.ops.iteration import as_list
from teachflow.values.ops.printing import show

COMMAND = Table("String", "Collection")
PROCESS = Table("Process")


class Process(Builtin):
    __slots__ = ("errors", "output", "status")
    kind = "Process"

    def __init__(self, status: int, output: str, errors: str) -> None:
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
    return Process(done.status or 0, decode(done.output), done.errors)


def _watch(written: int) -> None:
    ambient().checkpoint()
    check_length(written)


add = PROCESS.add
add("getText() -> String", "What it printed.", lambda process: process.output)
add("waitFor|exitValue() -> Integer", "Its exit status.", lambda process: process.status)
add(
    "getIn|getInputStream() -> Reader",
    "Its standard output.",
    lambda process: Reader(iter(lines_of(process.output))),
)
add(
    "getErr|getErrorStream() -> Reader",
    "Its standard error.",
    lambda process: Reader(iter(lines_of(process.errors))),
)
