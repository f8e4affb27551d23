"""The Slurm executor's settings, and the `sbatch` options that a job's directives become."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Mapping
from shlex import quote

from teachflow.diagnostics import AbortError, Unsupported
from teachflow.tasks.lifecycle import folder
from teachflow.tasks.lifecycle.job import Job
from teachflow.values import Duration, Value, cast, show


class Retry:
    """`executor.retry`: when a submission that failed is tried again."""

    def __init__(self, settings: Value) -> None:
        if not isinstance(settings, dict):
            hint = "Write its settings, as in `executor.retry.maxAttempts = 5`."
            raise AbortError("bad-setting", "`executor.retry` is a scope, not a value", None, hint)
        try:
            self.reason = re.compile(show(settings.get("reason") or "Socket timed out"))
        except re.error as error:
            message = f"`executor.retry.reason` is not a valid pattern: {error}"
            raise AbortError("bad-setting", message) from None
        self.attempts: int = cast(settings.get("maxAttempts") or 3, "Integer")
        self.delay_s = _seconds(settings, "delay", 0.5)
        self.longest_delay_s = _seconds(settings, "maxDelay", 30)
        self.jitter: float = min(1.0, abs(cast(settings.get("jitter") or 0.25, "Double")))


class SlurmSettings:
    def __init__(self, settings: Mapping[str, Value]) -> None:
        if settings.get("submitRateLimit") or settings.get("jobName"):
            raise Unsupported("apply `executor.submitRateLimit` or `executor.jobName`")
        self.queue_size: int = cast(settings.get("queueSize", 100), "Integer")
        self.account = show(settings.get("account") or "")
        self.memory_per_cpu = show(settings.get("perCpuMemAllocation")).lower() in ("true", "yes", "on")
        self.poll_s = _seconds(settings, "pollInterval", 0.25)  # between looks at the task folders
        self.queue_stat_s = _seconds(settings, "queueStatInterval", 60)  # at most, between `squeue` calls
        # For a shared disk to show the `.exitcode` of a job that has ended.
        self.exit_read_s = _seconds(settings, "exitReadTimeout", 270)
        self.retry = Retry(settings.get("retry") or {})


def _seconds(settings: Mapping[str, Value], name: str, default: float) -> float:
    return Duration.of(settings[name]).millis / 1000 if settings.get(name) else default


def sbatch_options(job: Job, settings: SlurmSettings) -> Iterator[str]:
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


def log_pattern(job: Job) -> str:
    """Slurm expands `%` anywhere in the log's path, unless the path holds a backslash."""
    path = f"{job.folder}/{folder.LOG}"
    return path.replace("\\", "\\\\") if "\\" in path else path.replace("%", "%%")


def _one_line(text: str) -> str:
    return " ".join(text.splitlines())
