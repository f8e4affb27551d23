"""The Slurm executor. One thread submits jobs and follows them, so that a slow controller stalls nothing."""

from __future__ import annotations

import os
import random
import re
import subprocess
import threading
import time
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from teachflow.dataflow.error_details import FailedCommand
from teachflow.support.named_tuples import NamedTuple
from teachflow.tasks.executors.backlog import Backlog
from teachflow.tasks.executors.protocol import ExecutorContext
from teachflow.tasks.executors.slurm_options import SlurmSettings, log_pattern, sbatch_options
from teachflow.tasks.lifecycle import folder, wrapper
from teachflow.tasks.lifecycle.job import Job, Outcome, Resources, system_trouble
from teachflow.tasks.supervision.usage import read_usage

_FIRST_LOOK_S = 1.0
_CANCEL_S = 5.0
_PATIENCE_S = 600.0  # for a controller that does not answer

_ENDED_BY_SLURM = {
    "CANCELLED": "it was cancelled from outside this run",
    "TIMEOUT": "it reached its time limit",
    "DEADLINE": "it reached its deadline",
    "OUT_OF_MEMORY": "it ran out of memory",
    "NODE_FAIL": "its node failed",
    "BOOT_FAIL": "its node failed to start",
    "PREEMPTED": "it was preempted",
}
_OVER = {*_ENDED_BY_SLURM, "COMPLETED", "FAILED"}


class _JobId(NamedTuple):
    number: str
    cluster: str = ""  # set if `clusterOptions` chose another, where the same number is another job


class _Followed:
    def __init__(self, id: _JobId) -> None:
        self.id = id
        self.state = "PENDING"
        self.started = False
        self.over_since: float | None = None


class SlurmExecutor:
    def __init__(self, context: ExecutorContext) -> None:
        self._settings = settings = SlurmSettings(context.settings)
        self._warn = context.warn
        # These would hide jobs from `squeue`, or spare them from `scancel`.
        self._environ = {
            name: value
            for name, value in context.environ.items()
            if not name.startswith(("SQUEUE_", "SCANCEL_"))
        }
        self._lock = threading.Lock()
        self._wake = threading.Event()
        self._backlog = Backlog(settings.queue_size)
        self._followed: dict[Job, _Followed] = {}
        self._closed = False
        self._silent_since: float | None = None
        self._listed_at, self._list_every = time.monotonic(), _FIRST_LOOK_S
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    def check(self, needs: Resources) -> None:
        """Only Slurm knows what its nodes have, and `sbatch` says so."""

    def submit(self, job: Job) -> None:
        with self._lock:
            self._backlog.add(job)
        self._wake.set()

    def proceed(self) -> None:
        with self._lock:
            self._backlog.holds -= 1
        self._wake.set()

    def withdraw_waiting(self) -> None:
        with self._lock:
            self._backlog.withdraw(lambda job: True)

    def stop(self, jobs: Collection[Job]) -> None:
        with self._lock:
            for job in jobs:
                job.stopping = True
            self._backlog.withdraw(lambda job: job.stopping)
            ids = [self._followed[job].id for job in jobs if job in self._followed]
        for job in jobs:
            self._end(job, Outcome(stopped=True))
        self._cancel(ids)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            running = list(self._backlog.running)
        self._wake.set()
        self.stop(running)
        if self._backlog.running:  # an `sbatch` is under way, and its job must be cancelled too
            self._thread.join(_CANCEL_S)

    def _serve(self) -> None:
        while not self._closed:
            self._wake.clear()
            with self._lock:
                job = None if self._closed else self._backlog.take()
            if job:
                self._send(job)
                continue
            self._follow()
            self._wake.wait(self._settings.poll_s)

    def _send(self, job: Job) -> None:
        answer = self._sbatch(job)
        with self._lock:
            if isinstance(answer, _JobId) and not job.stopping:
                self._followed[job] = _Followed(answer)
                job.listener.submitted(answer.number, running=False)
                return
        if isinstance(answer, _JobId):
            self._cancel([answer])
        with self._lock:
            self._backlog.release(job, Outcome(stopped=True) if isinstance(answer, _JobId) else answer)

    def _sbatch(self, job: Job) -> _JobId | Outcome:
        """The job's id, or why it has none."""
        try:
            wrapper.write_files(job, [f"#SBATCH {option}" for option in sbatch_options(job, self._settings)])
        except OSError as error:
            return system_trouble(error, job.folder)
        retry, attempt = self._settings.retry, 1
        while not job.stopping:
            status, said = self._call(["sbatch", f"--output={log_pattern(job)}", folder.WRAPPER], job)
            if not status and (id := _job_id(said)):
                self._silent_since = None
                return id
            if status and "Unable to contact" in said and self._bear_silence():
                time.sleep(_FIRST_LOOK_S)
                continue
            may_retry = status and retry.reason.search(said)
            if may_retry and attempt < retry.attempts:
                self._warn(
                    f"Failed to submit process '{job.name}'\n - attempt : {attempt}\n"
                    f" - command : sbatch {folder.WRAPPER}\n - reason  : {said.strip()}"
                )
                delay = min(retry.delay_s * 2 ** (attempt - 1), retry.longest_delay_s)
                time.sleep(delay * random.uniform(1 - retry.jitter, 1 + retry.jitter))
            # Only the answer may have been lost, and a second job would share the first one's folder.
            if (may_retry or not status) and (id := self._job_in(job.folder)):
                return id
            if not may_retry or attempt >= retry.attempts:
                problem = "Failed to submit process to grid scheduler for execution"
                refusal = FailedCommand(f"sbatch {folder.WRAPPER}", status, said)
                return Outcome(
                    problem=problem if status else "Invalid SLURM submit response", refusal=refusal
                )
            attempt += 1
        return Outcome(stopped=True)

    def _job_in(self, work_dir: Path) -> _JobId | None:
        listed = (line.partition(" ") for line in self._squeue("%i %Z")[1].splitlines())
        return next((_JobId(id) for id, _, place in listed if place == os.path.realpath(work_dir)), None)

    def _squeue(self, columns: str, cluster: str = "") -> tuple[int, str]:
        """`--all` includes hidden partitions."""
        mine = ["--noheader", "--all", "-o", columns, "-t", "all", "-u", str(os.getuid())]
        return self._call(["squeue", *_on(cluster), *mine])

    def _follow(self) -> None:
        with self._lock:
            followed = dict(self._followed)
        statuses = {job: folder.exit_status(job.folder) for job in followed}
        signalled = any(status and status > 128 for status in statuses.values())
        wait = _FIRST_LOOK_S if signalled else min(self._list_every, self._settings.queue_stat_s)
        if followed and time.monotonic() - self._listed_at >= wait:
            self._list(followed)
        for job, seen in followed.items():
            if not seen.started and os.path.exists(job.folder / folder.BEGIN):
                seen.started = True
                job.listener.started()
            if outcome := self._judge(job, seen, statuses[job]):
                self._end(job, outcome._replace(usage=read_usage(job.folder / folder.TRACE)))

    def _list(self, followed: Mapping[Job, _Followed]) -> None:
        """One `squeue` for all jobs, less and less often as the run goes on."""
        for cluster in {seen.id.cluster for seen in followed.values()}:
            there = {job: seen for job, seen in followed.items() if seen.id.cluster == cluster}
            status, said = self._squeue("%i %T", cluster)
            if not status:
                self._silent_since = None
                states = dict(re.findall(r"^(\d+) (\w+)", said, re.MULTILINE))
                for seen in there.values():
                    seen.state = states.get(seen.id.number, "")
            elif not self._bear_silence():
                self._cancel([seen.id for seen in there.values()])
                for job in there:
                    self._end(job, Outcome(problem=f"Lost contact with Slurm: {said.strip()}", fatal=True))
        self._listed_at, self._list_every = time.monotonic(), self._list_every * 1.25

    def _judge(self, job: Job, seen: _Followed, status: int | None) -> Outcome | None:
        name = f"job {seen.id.number}"
        if status is not None and status <= 128:
            return Outcome(status)
        if status is not None and os.path.exists(job.folder / folder.WARNED):
            return Outcome(status, hint=f"Slurm ended {name}: {_ENDED_BY_SLURM['TIMEOUT']}.")
        if seen.state and seen.state not in _OVER:
            seen.over_since = None
            return None
        seen.over_since = seen.over_since or time.monotonic()
        waited = time.monotonic() - seen.over_since
        if seen.state in _ENDED_BY_SLURM:
            if status is None and seen.started and waited < _FIRST_LOOK_S:
                return None
            return Outcome(status, hint=f"Slurm ended {name}: {_ENDED_BY_SLURM[seen.state]}.")
        if status is not None:
            return Outcome(status)
        if waited < self._settings.exit_read_s:
            return None
        if seen.state:
            return Outcome(hint=f"Slurm {name} left no exit status. Can its node see the work folder?")
        self._call(["scancel", *_on(seen.id.cluster), seen.id.number], timeout=_CANCEL_S)  # it may be hidden
        return Outcome(hint=f"`squeue` does not list {name}, which left no exit status, so it was cancelled.")

    def _end(self, job: Job, outcome: Outcome) -> None:
        with self._lock:
            if self._followed.pop(job, None):
                self._backlog.release(job, outcome)
        self._wake.set()

    def _bear_silence(self) -> bool:
        if self._silent_since is None:
            self._silent_since = time.monotonic()
            self._warn("Slurm's controller does not answer -- Waiting for it to come back")
        return time.monotonic() - self._silent_since < _PATIENCE_S

    def _cancel(self, ids: Sequence[_JobId]) -> None:
        for cluster in {id.cluster for id in ids}:
            command = ["scancel", *_on(cluster), *(id.number for id in ids if id.cluster == cluster)]
            if self._call(command, timeout=_CANCEL_S)[0]:
                self._warn(f"Slurm did not confirm that it cancelled these jobs -- Run: {' '.join(command)}")

    def _call(self, command: list[str], job: Job | None = None, timeout: float = 120) -> tuple[int, str]:
        try:
            done = subprocess.run(
                command,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                cwd=job.folder if job else "/",
                env=self._environ,
                timeout=timeout,
                start_new_session=True,  # out of reach of Ctrl-C, which would lose a job's id
                encoding="utf-8",
                errors="replace",
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            return 127, str(error)
        return done.returncode, done.stdout


def _job_id(said: str) -> _JobId | None:
    """A site's own `sbatch` may print other lines, or nothing but the id."""
    found = re.search(r"Submitted batch job (\d+)(?: on cluster (\S+))?", said)
    found = found or re.fullmatch(r"(\d+)()", said.strip())
    return _JobId(found[1], found[2] or "") if found else None


def _on(cluster: str) -> list[str]:
    return ["-M", cluster] if cluster else []
