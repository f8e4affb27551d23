"""Runs each job in a process of its own, so that one that hangs or dies costs only itself."""

from __future__ import annotations

import multiprocessing
import os
import signal
import tempfile
import time
import traceback
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection, wait
from typing import Generic, NamedTuple, TypeVar

_Job = TypeVar("_Job")
_Done = TypeVar("_Done")

_PROCESSES = multiprocessing.get_context("forkserver")


class WorkerFailure(NamedTuple):
    """Stands in place of the result of a job that crashed or ran out of time."""

    why: str


class OutOfTime(Exception):
    pass


def in_workers(
    work: Callable[[_Job], _Done], jobs: Iterable[_Job], *, at_once: int, seconds: float
) -> Iterator[tuple[_Job, _Done | WorkerFailure]]:
    """Yields each job as it ends. It starts in an empty folder, and is killed after `seconds`."""
    _PROCESSES.set_forkserver_preload([work.__module__])
    waiting = deque(jobs)
    running: list[_Worker[_Job]] = []
    try:
        while waiting or running:
            while waiting and len(running) < at_once:
                running.append(_Worker(work, waiting.popleft(), seconds))
            soonest = min(worker.deadline for worker in running)
            ready = wait([worker.pipe for worker in running], min(max(0, soonest - time.monotonic()), 3600))
            for worker in [
                each for each in running if each.pipe in ready or each.deadline <= time.monotonic()
            ]:
                try:
                    result = worker.pipe.recv() if worker.pipe.poll() else WorkerFailure(_too_slow(seconds))
                except (EOFError, OSError):
                    result = WorkerFailure("the process that ran it died")
                running.remove(worker)
                worker.stop()
                yield worker.job, result
    finally:
        for worker in running:
            worker.stop()


class _Worker(Generic[_Job]):
    def __init__(self, work: Callable[[_Job], object], job: _Job, seconds: float) -> None:
        self.job = job
        self._folder = tempfile.TemporaryDirectory(prefix="teachflow-", ignore_cleanup_errors=True)
        self.pipe, other_end = _PROCESSES.Pipe(duplex=False)
        self._process = _PROCESSES.Process(target=_serve, args=(work, job, self._folder.name, other_end))
        self._process.start()
        other_end.close()
        self.deadline = time.monotonic() + seconds

    def stop(self) -> None:
        """Ends the process, and whatever it left running."""
        assert self._process.pid is not None  # it has started
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.join()
        self.pipe.close()
        self._folder.cleanup()


def _serve(work: Callable[[_Job], object], job: _Job, folder: str, pipe: Connection) -> None:
    os.setsid()
    os.chdir(folder)
    tempfile.tempdir = folder
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    try:
        pipe.send(work(job))
    except Exception:
        pipe.send(WorkerFailure(f"teachflow met a fault of its own:\n{traceback.format_exc()}"))


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Stops its block as an interrupt would, then raises OutOfTime. For a worker's main thread."""
    rang = False

    def ring(*_: object) -> None:
        nonlocal rang
        rang = True
        raise KeyboardInterrupt

    signal.signal(signal.SIGALRM, ring)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    except KeyboardInterrupt:
        if not rang:
            raise
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
    if rang:
        raise OutOfTime(_too_slow(seconds))


def _too_slow(seconds: float) -> str:
    return f"it did not end within {seconds:g} s"
