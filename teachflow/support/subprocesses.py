"""Runs a command to its end, within limits of time and output."""

from __future__ import annotations

import os
import signal
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from teachflow.support.text import decode


class Finished(NamedTuple):
    status: int | None  # None if it ran out of time
    output: bytes
    last_error: str  # the last line on its standard error


def run_command(
    command: Sequence[str],
    folder: Path,
    *,
    seconds: float,
    most_bytes: int,
    stdin: bytes = b"",
    environ: Mapping[str, str] | None = None,
) -> Finished:
    """Only the first `most_bytes` of its output are read. Its whole process group ends with it."""
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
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
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
        output.seek(0)
        errors.seek(max(0, errors.tell() - 2000))
        return Finished(status, output.read(most_bytes), decode(errors.read()).strip().rpartition("\n")[2])
