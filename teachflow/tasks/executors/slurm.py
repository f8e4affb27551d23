"""The Slurm executor. One thread submits jobs and follows them, so that a slow controller stalls nothing."""

from __future__ import annotations

import math
import os
import re
import subprocess
import threading
import time
from collections.abc import Collection, Iterator, Mapping, Sequence
from shlex import quote
from typing import NamedTuple

from teachflow.dataflow.error_details import FailedCommand
from teachflow.tasks.executors.backlog import Backlog
from teachflow.tasks.lifecycle import folder, wrapper
from teachflow.tasks.lifecycle.job import Job, Outcome, Warn, system_trouble

_FIRST_LOOK_S = 1.0
_CANCEL_S = 5.0
_USR2_STATUS = 140  # the wrapper's, when Slurm warns that time is nearly up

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


class SlurmSettings(NamedTuple):
    queue_size: int = 100
    account: str = ""
    memory_per_cpu: bool = False
    poll_s: float = 0.25  # between looks at the task folders
    queue_stat_s: float = 60.0  # the longest wait between two `squeue` calls
    exit_read_s: float = 270.0  # for a shared disk to show the `.exitcode` of a job that has ended
    patience_s: float = 600.0  # for a controller that does not answer


class _Followed:
    def __init__(self, id: str) -> None:
        self.id = id
        self.state = "PENDING"
        self.started = False
        self.over_since: float | None = None


class SlurmExecutor:
    def __init__(self, environ: Mapping[str, str], settings: SlurmSettings, warn: Warn) -> None:
        self._environ, self._settings, self._warn = dict(environ), settings, warn
        self._lock = threading.Lock()
        self._wake = threading.Event()
        self._backlog = Backlog(settings.queue_size)
        self._followed: dict[Job, _Followed] = {}
        self._closed = False
        self._silent_since: float | None = None
        self._listed_at, self._list_every = time.monotonic(), _FIRST_LOOK_S
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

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
            if isinstance(answer, str) and not job.stopping:
                self._followed[job] = _Followed(answer)
                job.listener.submitted(answer, running=False)
                return
        if isinstance(answer, str):
            self._cancel([answer])
        with self._lock:
            self._backlog.release(job, Outcome(stopped=True) if isinstance(answer, str) else answer)

    def _sbatch(self, job: Job) -> str | Outcome:
        """The job's id, or why it has none."""
        try:
            wrapper.write_files(job, [f"#SBATCH {option}" for option in _options(job, self._settings)])
        except OSError as error:
            return system_trouble(error, job.folder)
        while not job.stopping:
            status, said = self._call(["sbatch", f"--output={_log_pattern(job)}", folder.WRAPPER], job)
            if not status and (found := re.search(r"^(?:Submitted batch job )?(\d+)\b", said, re.MULTILINE)):
                self._silent_since = None
                return found[1]
            # After a time-out the job may exist, and a second one would share its folder.
            if "Unable to contact" not in said or not self._bear_silence():
                refusal = FailedCommand(f"sbatch {folder.WRAPPER}", status, said)
                return Outcome(
                    problem="Failed to submit process to grid scheduler for execution", refusal=refusal
                )
            time.sleep(_FIRST_LOOK_S)
        return Outcome(stopped=True)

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
            if outcome := self._judge(seen, statuses[job]):
                self._end(job, outcome)

    def _list(self, followed: Mapping[Job, _Followed]) -> None:
        """One `squeue` for all jobs, less and less often as the run goes on."""
        status, said = self._call(
            ["squeue", "--noheader", "-o", "%i %T", "-t", "all", "-u", str(os.getuid())]
        )
        self._listed_at, self._list_every = time.monotonic(), self._list_every * 1.25
        if not status:
            self._silent_since = None
            states = dict(re.findall(r"^(\d+) (\w+)", said, re.MULTILINE))
            for seen in followed.values():
                seen.state = states.get(seen.id, "")
        elif not self._bear_silence():
            self._cancel([seen.id for seen in followed.values()])
            for job in followed:
                self._end(job, Outcome(problem=f"Lost contact with Slurm: {said.strip()}", fatal=True))

    def _judge(self, seen: _Followed, status: int | None) -> Outcome | None:
        if status is not None and status <= 128:
            return Outcome(status)
        if status == _USR2_STATUS:
            return Outcome(status, hint=f"Slurm ended job {seen.id}: {_ENDED_BY_SLURM['TIMEOUT']}.")
        if seen.state and seen.state not in _OVER:
            seen.over_since = None
            return None
        seen.over_since = seen.over_since or time.monotonic()
        waited = time.monotonic() - seen.over_since
        if seen.state in _ENDED_BY_SLURM:
            if status is None and seen.started and waited < _FIRST_LOOK_S:
                return None
            return Outcome(status, hint=f"Slurm ended job {seen.id}: {_ENDED_BY_SLURM[seen.state]}.")
        if status is not None:
            return Outcome(status)
        if waited < (self._settings.exit_read_s if seen.state != "FAILED" else 5 * _FIRST_LOOK_S):
            return None
        return Outcome(hint=f"Slurm job {seen.id} left no exit status. Can its node see the work folder?")

    def _end(self, job: Job, outcome: Outcome) -> None:
        with self._lock:
            if self._followed.pop(job, None):
                self._backlog.release(job, outcome)
        self._wake.set()

    def _bear_silence(self) -> bool:
        if self._silent_since is None:
            self._silent_since = time.monotonic()
            self._warn("Slurm's controller does not answer -- Waiting for it to come back")
        return time.monotonic() - self._silent_since < self._settings.patience_s

    def _cancel(self, ids: Sequence[str]) -> None:
        if ids and self._call(["scancel", *ids], timeout=_CANCEL_S)[0]:
            self._warn(f"Slurm did not confirm that it cancelled these jobs -- Run: scancel {' '.join(ids)}")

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


def _options(job: Job, settings: SlurmSettings) -> Iterator[str]:
    needs = job.resources
    yield "-J nf-" + re.sub(r"[^\w().-]", "_", job.name, flags=re.ASCII)[:250]
    yield f"-o {folder.LOG}"
    yield "--no-requeue"
    if not any("--signal" in option for option in needs.cluster_options):
        yield "--signal B:USR2@30"
    if needs.cpus > 1:
        yield f"-c {needs.cpus}"
    if needs.seconds:
        minutes, seconds = divmod(math.ceil(needs.seconds), 60)
        yield f"-t {minutes // 60:02}:{minutes % 60:02}:{seconds:02}"
    if needs.memory:
        megabytes = max(1, needs.memory >> 20)  # 0 would ask for all of a node's
        per_cpu = max(1, megabytes // needs.cpus)
        yield f"--mem-per-cpu {per_cpu}M" if settings.memory_per_cpu else f"--mem {megabytes}M"
    if needs.queue:
        yield f"-p {quote(_one_line(needs.queue))}"
    yield from map(_one_line, needs.cluster_options)
    if settings.account:
        yield f"-A {quote(_one_line(settings.account))}"


def _log_pattern(job: Job) -> str:
    """Slurm expands `%` anywhere in the log's path, unless the path holds a backslash."""
    path = f"{job.folder}/{folder.LOG}"
    return path.replace("\\", "\\\\") if "\\" in path else path.replace("%", "%%")


def _one_line(text: str) -> str:
    return " ".join(text.splitlines())
