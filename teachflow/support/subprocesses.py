"""Runs a command to its end, within limits of time and output, and leaves nothing of it running."""

from __future__ import annotations

import os
import signal
import subprocess
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile

from teachflow.support.named_tuples import NamedTuple
from teachflow.support.text import decode

_ERROR_TAIL = 2000  # bytes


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
    seconds: float,
    most_bytes: int | None = None,
    stdin: bytes = b"",
    environ: Mapping[str, str] | None = None,
    grace: float = 0,
) -> Finished:
    """With `most_bytes`, only that much of its output is read, and only the end of its errors.

    Its process group is killed at the end. With `grace`, it first gets SIGTERM and that many seconds.
    """
    # Files, since a pipe stays open for as long as any stray child holds it.
    with TemporaryFile() as output, TemporaryFile() as errors:
        process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE if stdin else subprocess.DEVNULL,
            stdout=output,
            stderr=errors,
            cwd=folder,
            env=environ,
            start_new_session=True,
        )
        try:
            with suppress(subprocess.TimeoutExpired):
                process.communicate(stdin, seconds)
            status = process.returncode
        finally:
            _stop(process, grace)
        output.seek(0)
        errors.seek(0 if most_bytes is None else max(0, errors.tell() - _ERROR_TAIL))
        return Finished(status, output.read(most_bytes), decode(errors.read()))


def _stop(process: subprocess.Popen[bytes], grace: float) -> None:
    if grace:
        with suppress(ProcessLookupError, PermissionError, subprocess.TimeoutExpired):
            os.killpg(process.pid, signal.SIGTERM)
            process.wait(grace)
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()
