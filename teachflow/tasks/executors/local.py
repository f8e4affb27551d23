"""The local executor: worker threads that draw on one pool of CPUs and memory."""

from __future__ import annotations

import threading
import time
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import NamedTuple

from teachflow.support.machine import usable_cpus, usable_memory
from teachflow.tasks.executors import reaper
from teachflow.tasks.executors.backlog import Backlog
from teachflow.tasks.executors.spawn import run_job
from teachflow.tasks.executors.watchdog import Watchdog
from teachflow.tasks.lifecycle.job import Job, Outcome

_JOIN_S = 0.6
_GPU_LISTS = ("CUDA_VISIBLE_DEVICES", "HIP_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES")


class Capacity(NamedTuple):
    cpus: int
    memory: int


def machine() -> Capacity:
    """What this process may use."""
    return Capacity(usable_cpus(), usable_memory())


def _hold_all(capacity: Capacity, jobs: Collection[Job]) -> bool:
    return (
        sum(job.resources.cpus for job in jobs) <= capacity.cpus
        and sum(job.resources.memory for job in jobs) <= capacity.memory
    )


class _Pool:
    """The machine, which every run in this Python process shares.

    Its use is summed afresh each time, so that a run interrupted at any point leaves nothing booked.
    """

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.executors: list[LocalExecutor] = []

    def dispatch(self) -> None:
        """Runs take turns, so that a long one in the background cannot shut out a cell."""
        while served := next((executor for executor in self.executors if executor.start_one()), None):
            self.executors = [*(other for other in self.executors if other is not served), served]


_POOL = _Pool()


class LocalExecutor:
    def __init__(self, work_dir: Path, environ: Mapping[str, str], capacity: Capacity, size: int) -> None:
        self.capacity = capacity
        self._shared_capacity = Capacity(*map(max, capacity, machine()))
        self.gpu_list = next((name for name in _GPU_LISTS if name in environ), "")  # or none are counted
        self.gpu_ids = [gpu for gpu in environ.get(self.gpu_list, "").split(",") if gpu]
        self._backlog = Backlog(size)
        self._handover: SimpleQueue[Job | None] = SimpleQueue()
        self._workers: list[threading.Thread] = []
        self._leaders: dict[Job, int] = {}
        self._watchdog = Watchdog(work_dir)
        self._environ = {**environ, **self._watchdog.mark}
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
            self._handover.put(None)
            with _POOL.lock:
                _POOL.dispatch()
        deadline = time.monotonic() + _JOIN_S
        for worker in self._workers:
            worker.join(max(0, deadline - time.monotonic()))
        if not any(worker.is_alive() for worker in self._workers):  # one that is left still needs it
            self._watchdog.dismiss()

    def start_one(self) -> bool:
        """For the pool, which holds the lock."""
        job = self._backlog.take(self._fits)
        if job is None:
            return False
        if job.resources.gpus:
            job.gpu_ids = self._free_gpus()[: job.resources.gpus]
        if len(self._workers) < len(self._backlog.running):
            worker = threading.Thread(target=self._work, args=(self._watchdog.new_line(),), daemon=True)
            worker.start()
            self._workers.append(worker)
        self._handover.put(job)
        return True

    def _free_gpus(self) -> list[str]:
        return [gpu for gpu in self.gpu_ids if not any(gpu in job.gpu_ids for job in self._backlog.running)]

    def _fits(self, job: Job) -> bool:
        if self.gpu_list and job.resources.gpus > len(self._free_gpus()):
            return False
        everyone = [other for executor in _POOL.executors for other in executor._backlog.running]
        own = self._backlog.running
        return _hold_all(self.capacity, [job, *own]) and _hold_all(self._shared_capacity, [job, *everyone])

    def _work(self, line: int) -> None:
        while job := self._handover.get():
            outcome = Outcome(problem="teachflow could not run the task", fatal=True)
            try:
                outcome = Outcome(stopped=True) if job.stopping else self._run(job, line)
            finally:
                with _POOL.lock:
                    self._backlog.release(job, outcome)
                    _POOL.dispatch()
        self._handover.put(None)  # for the next worker

    def _run(self, job: Job, line: int) -> Outcome:
        def on_spawn(leader: int) -> None:
            self._leaders[job] = leader
            self._watchdog.note(line, leader)
            job.listener.submitted(str(leader), running=True)

        gpus = {self.gpu_list: ",".join(job.gpu_ids)} if job.gpu_ids else {}
        outcome = run_job(job, {**self._environ, **gpus}, on_spawn)
        self._leaders.pop(job, None)
        with suppress(OSError):
            self._watchdog.note(line, None)
        return outcome
