"""The Slurm executor's settings, and the `sbatch` options that a job's directives become."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Mapping
from shlex import quote

from teachflow.diagnostics import AbortError, Unsupported
from teachflow.support.named_tuples import NamedTuple
from teachflow.tasks.lifecycle import folder
from teachflow.tasks.lifecycle.job import Job
from teachflow.values import Duration, Value, cast, show


class Retry(NamedTuple):
    """`executor.retry`: when a submission that failed is tried again."""

    reason: re.Pattern[str]
    attempts: int
    delay_s: float
    longest_delay_s: float
    jitter: float


class SlurmSettings(NamedTuple):
    queue_size: int
    account: str
    memory_per_cpu: bool
    poll_s: float  # between looks at the task folders
    queue_stat_s: float  # the longest wait between two `squeue` calls
    exit_read_s: float  # for a shared disk to show the `.exitcode` of a job that has ended
    retry: Retry


def read_settings(settings: Mapping[str, Value]) -> SlurmSettings:
    if settings.get("submitRateLimit") or settings.get("jobName"):
        raise Unsupported("apply `executor.submitRateLimit` or `executor.jobName`")
    return SlurmSettings(
        queue_size=cast(settings.get("queueSize", 100), "Integer"),
        account=show(settings.get("account") or ""),
        memory_per_cpu=show(settings.get("perCpuMemAllocation")).lower() in ("true", "yes", "on"),
        poll_s=_seconds(settings, "pollInterval", 0.25),
        queue_stat_s=_seconds(settings, "queueStatInterval", 60),
        exit_read_s=_seconds(settings, "exitReadTimeout", 270),
        retry=_read_retry(settings.get("retry") or {}),
    )


def _read_retry(settings: Value) -> Retry:
    if not isinstance(settings, dict):
        hint = "Write its settings, as in `executor.retry.maxAttempts = 5`."
        raise AbortError("bad-setting", "`executor.retry` is a scope, not a value", None, hint)
    try:
        reason = re.compile(show(settings.get("reason") or "Socket timed out"))
    except re.error as error:
        raise AbortError("bad-setting", f"`executor.retry.reason` is not a valid pattern: {error}") from None
    return Retry(
        reason,
        cast(settings.get("maxAttempts") or 3, "Integer"),
        _seconds(settings, "delay", 0.5),
        _seconds(settings, "maxDelay", 30),
        min(1.0, abs(cast(settings.get("jitter") or 0.25, "Double"))),
    )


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
