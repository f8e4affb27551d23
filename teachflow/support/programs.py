"""Runs another program to its end, and leaves nothing of it running."""

from __future__ import annotations

import os
import signal
import subprocess
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

from teachflow.support.text import decode

_GRACE = 10  # seconds in which a program can stop what it started


class Finished(NamedTuple):
    status: int | None  # None if it ran out of time
    stdout: str
    stderr: str


def run_program(words: Sequence[str], folder: Path, environ: Mapping[str, str], seconds: float) -> Finished:
    # Files, since a pipe stays open for as long as any stray child holds it.
    with TemporaryFile() as out, TemporaryFile() as err:
        child = subprocess.Popen(
            words, cwd=folder, env=environ, stdin=subprocess.DEVNULL, stdout=out, stderr=err, process_group=0
        )
        status = None
        try:
            with suppress(subprocess.TimeoutExpired):
                status = child.wait(seconds)
        finally:
            _stop(child)
        out.seek(0)
        err.seek(0)
        return Finished(status, decode(out.read()), decode(err.read()))


def _stop(child: subprocess.Popen[bytes]) -> None:
    for number in (signal.SIGTERM, signal.SIGKILL):
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(child.pid, number)
        with suppress(subprocess.TimeoutExpired):
            child.wait(_GRACE)
