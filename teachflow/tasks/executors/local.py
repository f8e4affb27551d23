"""The local executor: worker threads that draw on one pool of CPUs and memory."""

import threading
import time
from collections.abc import Collection
from contextlib import suppress
from queue import SimpleQueue

from teachflow.diagnostics import ScriptError
from teachflow.support.machine import spare_files, usable_cpus, usable_memory
from teachflow.support.named_tuples import NamedTuple
from teachflow.support.wording import plural
from teachflow.tasks.executors.backlog import Backlog
from teachflow.tasks.executors.protocol import ExecutorContext
from teachflow.tasks.executors.spawn import FILES_PER_JOB, FILES_TO_START, encoded, run_job
from teachflow.tasks.lifecycle.job import Job, Outcome, Resources
from teachflow.tasks.supervision import reaper
from teachflow.tasks.supervision.watchdog import Watchdog
from teachflow.values import MemoryUnit, cast

_FILES_FOR_THE_RUN = 32  # that are left for its script to read and write
_CONTAINER_GRACE_S = 10.0  # for a wrapper to stop and remove its container
_JOIN_S = 0.6
_GPU_LISTS = ("CUDA_VISIBLE_DEVICES", "HIP_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES")


class Capacity(NamedTuple):
    cpus: int
    memory: int


def machine() -> Capacity:
    """What this process may use."""
    return Capacity(usable_cpus(), usable_memory())


def _lacking(capacity: Capacity, job: Job, others: Collection[Job]) -> str:
    cpus, memory = job.resources.cpus, job.resources.memory
    if cpus + sum(other.resources.cpus for other in others) > capacity.cpus:
        return plural(cpus, "free CPU")
    if memory and memory + sum(other.resources.memory for other in others) > capacity.memory:
        return f"{MemoryUnit(memory)} of free memory"
    return ""


class _Pool:
    """The machine, which every run in this Python process shares.

    Its use is summed afresh each time, so that a run interrupted at any point leaves nothing booked.
    """

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.executors: list[LocalExecutor] = []

    def running(self) -> list[Job]:
        return [job for executor in self.executors for job in executor.running]

    def dispatch(self) -> None:
        """Runs take turns, so that a long one in the background cannot shut out a cell."""
        while served := next((executor for executor in self.executors if executor.start_one()), None):
            self.executors = [*(other for other in self.executors if other is not served), served]


_POOL = _Pool()


class LocalExecutor:
    def __init__(self, context: ExecutorContext) -> None:
        settings, environ, found = context.settings, context.environ, machine()
        if settings.get("submitRateLimit"):
            context.warn("teachflow does not apply `executor.submitRateLimit` to local tasks")
        self._capacity = Capacity(
            cast(settings.get("cpus") or found.cpus, "Integer"),
            MemoryUnit.of(settings.get("memory") or found.memory).bytes,
        )
        self._shared_capacity = Capacity(*map(max, self._capacity, found))
        self._gpu_list = next((name for name in _GPU_LISTS if name in environ), "")  # or none are counted
        self._gpu_ids = [gpu for gpu in environ.get(self._gpu_list, "").split(",") if gpu]
        self._backlog = Backlog(cast(settings.get("queueSize", found.cpus), "Integer"))
        self._handover: SimpleQueue[Job | None] = SimpleQueue()
        self._workers: list[threading.Thread] = []
        self._worker = threading.local()  # has `line`, its place on the watchdog's list
        self._leaders: dict[Job, int] = {}
        self._watchdog = Watchdog(context.work_dir)
        self._environ = encoded({**environ, **self._watchdog.mark})
        with _POOL.lock:
            spare = spare_files() - FILES_TO_START - _FILES_FOR_THE_RUN
            self._most_jobs = len(_POOL.running()) + spare // FILES_PER_JOB
            _POOL.executors.insert(0, self)

    def check(self, needs: Resources) -> None:
        (cpus, memory), gpus = self._capacity, len(self._gpu_ids)
        if needs.cpus > cpus:
            raise _too_much("CPUs", needs.cpus, cpus, f"cpus: {cpus}")
        if needs.memory > memory:
            limit = f"memory: {memory >> 20}.MB"
            raise _too_much("memory", MemoryUnit(needs.memory), MemoryUnit(memory), limit)
        if self._gpu_list and needs.gpus > gpus:
            raise _too_much("accelerators", needs.gpus, gpus)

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
            leaders = self._take_leaders(jobs)  # before their workers see that they must stop
            for job in jobs:
                job.stopping = True
            self._backlog.withdraw(lambda job: job.stopping)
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
            self._watchdog.close()

    @property
    def running(self) -> Collection[Job]:
        return self._backlog.running

    def start_one(self) -> bool:
        """Starts the next job, if one can start. The pool calls it, with the lock held."""
        job = self._backlog.take(self._lacks)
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
        return [gpu for gpu in self._gpu_ids if not any(gpu in job.gpu_ids for job in self._backlog.running)]

    def _lacks(self, job: Job) -> str:
        if self._gpu_list and job.resources.gpus > len(self._free_gpus()):
            return plural(job.resources.gpus, "free GPU")
        if not self.running:  # a run may always have one task, so that other runs can never starve it
            return ""
        if lacking := _lacking(self._capacity, job, self.running):
            return lacking
        everyone = _POOL.running()
        if lacking := _lacking(self._shared_capacity, job, everyone):
            return f"{lacking}, since another run is using the machine"
        return "another task to end (`ulimit -n` is low)" if len(everyone) >= self._most_jobs else ""

    def _work(self, line: int) -> None:
        self._worker.line = line
        while job := self._handover.get():
            outcome = Outcome(problem="teachflow could not run the task", fatal=True)
            try:
                outcome = Outcome(stopped=True) if job.stopping else self._run(job)
            finally:
                with _POOL.lock:
                    self._backlog.release(job, outcome)
                    _POOL.dispatch()
        self._handover.put(None)  # for the next worker

    def _run(self, job: Job) -> Outcome:
        gpus = {self._gpu_list: ",".join(job.gpu_ids)} if job.gpu_ids else {}
        outcome = run_job(job, self._environ | encoded(gpus) if gpus else self._environ, self)
        self._leaders.pop(job, None)
        with suppress(OSError):
            self._watchdog.note(self._worker.line, None)
        return outcome

    def began(self, job: Job, leader: int) -> None:
        self._leaders[job] = leader
        self._watchdog.note(self._worker.line, leader, _grace_s(job))
        job.listener.submitted(str(leader), running=True)

    def end(self, job: Job) -> None:
        reaper.end_sessions(self._take_leaders([job]))

    def _take_leaders(self, jobs: Collection[Job]) -> dict[int, float]:
        """Their process groups, each given only once: a second signal would hit the tidying up."""
        return {leader: _grace_s(job) for job in jobs if (leader := self._leaders.pop(job, None))}


def _grace_s(job: Job) -> float:
    has_container = any(environment.software.is_container for environment in job.setup.environments)
    return _CONTAINER_GRACE_S if has_container else reaper.GRACE_S


def _too_much(what: str, asked: object, there: object, limit: str = "") -> ScriptError:
    message = f"Process requirement exceeds available {what} -- req: {asked}; avail: {there}"
    hint = f"Ask for less, or cap every process in the configuration: `process.resourceLimits = [{limit}]`."
    return ScriptError("resources", message, None, hint if limit else None)
