"""Builds Conda environments and fetches images, one at a time, while the run goes on."""

from __future__ import annotations

import re
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from queue import SimpleQueue
from typing import IO, TypeAlias

from teachflow.diagnostics import Cancelled, ScriptError
from teachflow.support.locking import file_lock
from teachflow.support.text import decode
from teachflow.support.wording import one_line
from teachflow.tasks.environments.protocol import EnvironmentContext, TaskEnvironment
from teachflow.tasks.supervision import reaper
from teachflow.tasks.supervision.watchdog import Watchdog

_LOOK_UP_S = 0.1
_PROGRESS_S = 1.0
_LOG_S = 30.0
_TAIL_BYTES = 4000

Done: TypeAlias = Callable[[Exception | None], None]
Progress: TypeAlias = Callable[[str], None]


class Preparation:
    """The `Installer` of a run. Every callback is called on its own thread."""

    def __init__(self, context: EnvironmentContext, announce: Callable[[str], None]) -> None:
        self.announce = announce
        self._context = context
        self._requests: SimpleQueue[tuple[TaskEnvironment, Progress, Done] | None] = SimpleQueue()
        self._progress: Progress = announce
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    def request(self, environment: TaskEnvironment, progress: Progress, done: Done) -> None:
        self._requests.put((environment, progress, done))

    def close(self) -> None:
        self._closed.set()
        self._requests.put(None)
        self._thread.join(2 * reaper.GRACE_S + 1)

    def _serve(self) -> None:
        while (request := self._requests.get()) and not self._closed.is_set():
            environment, self._progress, done = request
            try:
                environment.prepare(self)
            except Cancelled:
                return
            except Exception as error:  # the run's loop raises it
                done(error)
            else:
                done(None)

    @contextmanager
    def turn(self, target: Path, timeout_s: float) -> Iterator[None]:
        target.parent.mkdir(parents=True, exist_ok=True)
        lock, deadline = target.with_name(f".{target.name}.lock"), time.monotonic() + timeout_s
        with suppress(OSError):  # so that the other users of a shared cache can take it too
            lock.touch(exist_ok=False)
            lock.chmod(0o666)
        has_waited = False
        while time.monotonic() < deadline:
            with file_lock(lock, wait=False) as alone:
                if alone:
                    yield
                    return
            if not has_waited:
                has_waited = True
                self.announce(f"Another run is making {target} -- please wait till it completes")
                self._progress("another run is making it")
            if self._closed.wait(_LOOK_UP_S):
                raise Cancelled
        raise ScriptError(
            "software", f"Unable to acquire exclusive lock after {timeout_s:g}s on file: {lock}"
        )

    def run(self, command: str, folder: Path, timeout_s: float) -> tuple[int, str]:
        self._context.work_dir.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile("a+b") as output, closing(Watchdog(self._context.work_dir)) as watchdog:
            process = subprocess.Popen(
                ["/bin/bash", "-c", command],
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                cwd=folder,
                env={**self._context.environ, **watchdog.mark},
                start_new_session=True,
            )
            try:
                watchdog.note(watchdog.new_line(), process.pid)
                has_ended = self._follow(process, output, timeout_s)
            finally:
                if process.poll() is None:
                    reaper.end_sessions({process.pid: reaper.GRACE_S})
                status = process.wait()
            return status if has_ended else 143, "\n".join(_last_lines(output))

    def _follow(self, process: subprocess.Popen[bytes], output: IO[bytes], timeout_s: float) -> bool:
        began = shown = logged = time.monotonic()
        while (now := time.monotonic()) < began + timeout_s:
            with suppress(subprocess.TimeoutExpired):
                process.wait(_LOOK_UP_S)
                return True
            if self._closed.is_set():
                raise Cancelled
            if now > shown + _PROGRESS_S:
                shown = now
                news = ": ".join([f"{now - began:.0f} s so far", *map(one_line, _last_lines(output)[-1:])])
                self._progress(news)
                if now > logged + _LOG_S:
                    logged = now
                    self.announce(f"Still installing, {news}")
        return False


def _last_lines(output: IO[bytes]) -> list[str]:
    output.seek(max(0, output.seek(0, 2) - _TAIL_BYTES))
    text = re.sub(r"\x1b\[[\d;?]*\w|\x08", "", decode(output.read()))
    return [line.rstrip() for line in text.splitlines() if line.strip()]
