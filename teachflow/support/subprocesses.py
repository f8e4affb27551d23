"""Runs a command to its end: with its output kept, passed on as it comes, or on this terminal."""

from __future__ import annotations

import codecs
import math
import os
import select
import signal
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile

from teachflow.support.named_tuples import NamedTuple
from teachflow.support.text import decode

_ERROR_TAIL = 2000  # bytes
_POLL_S = 0.05
_CHUNK = 1 << 16
# Nothing runs until an interrupt would find it.
_WHEN_TOLD = 'read go && exec bash -c "$0" </dev/null'


class Finished(NamedTuple):
    status: int | None  # None if it ran out of time
    output: bytes
    errors: str

    @property
    def last_error(self) -> str:
        return self.errors.strip().rpartition("\n")[2]


def run_command(
    command: Sequence[str],
    folder: Path,
    *,
    seconds: float = math.inf,
    most_bytes: int | None = None,
    stdin: bytes = b"",
    environ: Mapping[str, str] | None = None,
    grace: float = 0,
    watch: Callable[[int], object] = lambda _size: None,
    leave_children: bool = False,
) -> Finished:
    """With `most_bytes`, only that much of its output is read, and only the end of its errors.

    `watch` is told now and then how many bytes it has written, and may raise to stop it.
    Its process group is killed at the end, unless it ends by itself and `leave_children` is set.
    With `grace`, the group first gets SIGTERM and that many seconds.
    """
    # Files, since a pipe stays open for as long as any stray child holds it.
    with TemporaryFile() as given, TemporaryFile() as output, TemporaryFile() as errors:
        given.write(stdin)
        given.seek(0)
        process = subprocess.Popen(
            command,
            stdin=given,
            stdout=output,
            stderr=errors,
            cwd=folder,
            env=environ,
            start_new_session=True,
        )
        deadline, status = time.monotonic() + seconds, None
        try:
            while status is None and time.monotonic() < deadline:
                watch(sum(os.fstat(file.fileno()).st_size for file in (output, errors)))
                with suppress(subprocess.TimeoutExpired):
                    status = process.wait(_POLL_S)
        finally:
            if status is None or not leave_children:
                _stop(process, signal.SIGTERM, grace)
        output.seek(0)
        errors.seek(0 if most_bytes is None else max(0, errors.tell() - _ERROR_TAIL))
        return Finished(status, output.read(most_bytes), decode(errors.read()))


def stream_bash(command: str, write: Callable[[str], object]) -> int:
    """Both of its streams go to `write` as they come. An interrupt is passed on to it."""
    decoder = codecs.getincrementaldecoder("utf-8")("replace")
    with subprocess.Popen(
        ["/bin/sh", "-c", _WHEN_TOLD, command],
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,
    ) as process:
        assert process.stdin and process.stdout
        try:
            process.stdin.write(b"\n")
            ended = False
            while not ended:  # something left in the background may hold the pipe open
                ended = process.poll() is not None
                if select.select([process.stdout], [], [], 0 if ended else _POLL_S)[0]:
                    chunk = os.read(process.stdout.fileno(), _CHUNK)
                    write(decoder.decode(chunk))
                    ended = ended or not chunk
            return process.wait()
        except KeyboardInterrupt:
            _stop(process, signal.SIGINT, grace=0.5)
            raise


def run_attached(command: Sequence[str]) -> int:
    """With this process's own streams and folder. Gives the exit status as a shell would."""
    status = subprocess.call(command)
    return status if status >= 0 else 128 - status


def _stop(process: subprocess.Popen[bytes], first: signal.Signals, grace: float) -> None:
    if grace:
        with suppress(ProcessLookupError, PermissionError, subprocess.TimeoutExpired):
            os.killpg(process.pid, first)
            process.wait(grace)
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()
