"""The local executor: worker threads that draw on one pool of CPUs and memory."""

from __future__ import annotations

import os
import threading
import time
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import NamedTuple

from teachflow.tasks import reaper
from teachflow.tasks.backlog import Backlog
from teachflow.tasks.job import Job, Outcome
from teachflow.tasks.spawn import run_job
from teachflow.tasks.watchdog import Watchdog

_JOIN_S = 0.6


class Capacity(NamedTuple):
    cpus: int
    memory: int


def machine() -> Capacity:
    """What this process may use. A container's quota counts, as it does for Java."""
    cpus = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    with suppress(OSError, ValueError):
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_bytes().split())
        cpus = min(cpus, -(-quota // period))
    with suppress(OSError, ValueError):
        memory = min(memory, int(Path("/sys/fs/cgroup/memory.max").read_bytes()))
    return Capacity(cpus, memory)


class _Usage:
    def __init__(self) -> None:
        self.cpus = self.memory = 0

    def add(self, job: Job, sign: int) -> None:
        self.cpus += sign * job.resources.cpus
        self.memory += sign * job.resources.memory

    def has_room(self, job: Job, capacity: Capacity) -> bool:
        needs = job.resources
        return self.cpus + needs.cpus <= capacity.cpus and self.memory + needs.memory <= capacity.memory


class _Pool(_Usage):
    """The machine, which every run in this Python process shares."""

    def __init__(self) -> None:
        super().__init__()
        self.lock = threading.Lock()
        self.executors: list[LocalExecutor] = []

    def dispatch(self) -> None:
        """Runs take turns, so that a long one in the background cannot shut out a cell."""
        while served := next((executor for executor in self.executors if executor.start_one()), None):
            self.executors.remove(served)
            self.executors.append(served)


_POOL = _Pool()


class LocalExecutor:
    def __init__(self, work_dir: Path, environ: Mapping[str, str], capacity: Capacity, size: int) -> None:
        self.capacity = capacity
        self._shared_capacity = Capacity(*map(max, capacity, machine()))
        self._environ = dict(environ)
        self._used = _Usage()
        self._backlog = Backlog(size)
        self._handover: SimpleQueue[Job | None] = SimpleQueue()
        self._workers: list[threading.Thread] = []
        self._leaders: dict[Job, int] = {}
        self._watchdog = Watchdog(work_dir)
        with _POOL.lock:
            _POOL.executors.insert(0, self)

    def submit(self, job: Job) -> None:
        with _POOL.lock:
            self._backlog.add(job)
            _POOL.dispatch()

    def proceed(self) -> None:
        with _POOL.lock:
            self._backlog.holds -= 1
            _POOL.dispatch()

    def withdraw_waiting(self) -> None:
        with _POOL.lock:
            self._backlog.withdraw(lambda job: True)

    def stop(self, jobs: Collection[Job]) -> None:
        with _POOL.lock:
            for job in jobs:
                job.stopping = True
            self._backlog.withdraw(lambda job: job.stopping)
            leaders = [leader for job in jobs if (leader := self._leaders.get(job))]
        reaper.end_sessions(leaders)

    def close(self) -> None:
        with _POOL.lock:
            _POOL.executors.remove(self)
            running = list(self._backlog.running)
        try:
            self.stop(running)
        finally:
            for _ in self._workers:
                self._handover.put(None)
            self._retire(running)

    def _retire(self, last_jobs: list[Job]) -> None:
        deadline = time.monotonic() + _JOIN_S
        for worker in self._workers:
            worker.join(max(0, deadline - time.monotonic()))
        if not any(worker.is_alive() for worker in self._workers):  # or they still need the watchdog
            self._watchdog.dismiss()
            with _POOL.lock:
                for job in self._backlog.running.intersection(last_jobs):  # interrupted on its way to one
                    self._release(job, Outcome(stopped=True))

    def start_one(self) -> bool:
        """For the pool, which holds the lock."""
        job = self._backlog.take(self._fits)
        if job is None:
            return False
        self._used.add(job, 1)
        _POOL.add(job, 1)
        if len(self._workers) < len(self._backlog.running):
            worker = threading.Thread(target=self._work, args=(self._watchdog.new_line(),), daemon=True)
            worker.start()
            self._workers.append(worker)
        self._handover.put(job)
        return True

    def _fits(self, job: Job) -> bool:
        return self._used.has_room(job, self.capacity) and _POOL.has_room(job, self._shared_capacity)

    def _work(self, line: int) -> None:
        while job := self._handover.get():
            outcome = Outcome(problem="teachflow could not run the task", fatal=True)
            try:
                outcome = Outcome(stopped=True) if job.stopping else self._run(job, line)
            finally:
                with _POOL.lock:
                    self._release(job, outcome)

    def _run(self, job: Job, line: int) -> Outcome:
        def on_spawn(leader: int) -> None:
            self._leaders[job] = leader
            self._watchdog.note(line, leader)
            job.listener.submitted(str(leader), running=True)

        outcome = run_job(job, self._environ, on_spawn)
        self._leaders.pop(job, None)
        with suppress(OSError):
            self._watchdog.note(line, None)
        return outcome

    def _release(self, job: Job, outcome: Outcome) -> None:
        self._used.add(job, -1)
        _POOL.add(job, -1)
        self._backlog.release(job, outcome)
        _POOL.dispatch()
