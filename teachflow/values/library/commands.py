"""`'command'.execute()`. The command runs to its end at once, in the launch folder."""

from __future__ import annotations

import os
import signal
import subprocess
import tempfile
from contextlib import suppress
from typing import IO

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

_POLL = 0.05  # seconds between two looks at the cancel token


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
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        status = _wait(_start(words, output, errors), output, errors)
        return Process(status, _text(output), _text(errors))


def _start(words: list[str], output: IO[bytes], errors: IO[bytes]) -> subprocess.Popen[bytes]:
    run = ambient()
    try:
        return subprocess.Popen(
            words,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=errors,
            cwd=run.launch_dir,
            env=run.environ,
            start_new_session=True,
        )
    except OSError as error:
        raise failure("io", "IOException", f'Cannot run program "{words[0]}": {error.strerror}') from None


def _wait(child: subprocess.Popen[bytes], *streams: IO[bytes]) -> int:
    try:
        while True:
            with suppress(subprocess.TimeoutExpired):
                return child.wait(_POLL)
            ambient().checkpoint()
            check_length(sum(os.fstat(stream.fileno()).st_size for stream in streams))
    finally:
        if child.poll() is None:
            os.killpg(child.pid, signal.SIGKILL)
            child.wait()


def _text(stream: IO[bytes]) -> str:
    stream.seek(0)
    return decode(stream.read())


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
