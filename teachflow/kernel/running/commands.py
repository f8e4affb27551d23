"""`!command` in a bare cell: bash, with its output shown as it comes."""

from __future__ import annotations

import codecs
import os
import select
import signal
import subprocess
from contextlib import suppress

from teachflow.kernel.running.log import BoundedOutput

# Nothing runs until an interrupt would find it.
_WHEN_TOLD = 'read go && exec bash -c "$0" </dev/null'
_POLL_S = 0.05
_GRACE_S = 0.5
_CHUNK = 1 << 16


def run_command(command: str) -> int:
    """IPython's own `!` would use `sh`, which has no `{1,2}`, and a terminal, which redraws lines."""
    output = BoundedOutput()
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
                    output.write(decoder.decode(chunk))
                    ended = ended or not chunk
            return process.wait()
        except KeyboardInterrupt:
            _stop(process)
            raise
        finally:
            output.close()


def _stop(process: subprocess.Popen[bytes]) -> None:
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGINT)
        with suppress(subprocess.TimeoutExpired):
            process.wait(_GRACE_S)
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()
