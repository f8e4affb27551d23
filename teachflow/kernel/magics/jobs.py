"""`%jobs`: lists, waits for and terminates the tasks of background workflows."""

from __future__ import annotations

import time
from collections import Counter, deque

from teachflow.dataflow import Task
from teachflow.diagnostics import AbortError, did_you_mean
from teachflow.kernel.errors import NextflowError
from teachflow.kernel.running.background import LIVE, BackgroundRun, BackgroundRuns
from teachflow.kernel.running.cards import display, say
from teachflow.support.wording import listed, plural
from teachflow.views.static import table

_USAGE = "Write `%jobs [--tag T]`, `%jobs wait`, `%jobs terminate --tag T` or `%jobs terminate --all`."
_MOST_ROWS = 200


def run_jobs_magic(jobs: BackgroundRuns, words: list[str]) -> None:
    tags, others = _split_tags(words)
    match others:
        case []:
            _list(jobs, tags)
        case ["wait"] if not tags:
            _wait(jobs)
        case ["terminate"] if tags:
            _terminate(jobs, tags)
        case ["terminate", "--all"] if not tags:
            names = [job.trace.info.name for job in jobs.stop_all()]
            say(f"Stopped {', '.join(names)}." if names else "No background run is going.")
        case _:
            raise AbortError("magic-line", f"`%jobs` cannot do `{' '.join(words)}`.", None, _USAGE)


def _split_tags(words: list[str]) -> tuple[list[str], list[str]]:
    tags, others, left = [], [], deque(words)
    while left:
        word = left.popleft()
        if word == "--tag" and left:
            tags.append(left.popleft())
        elif word.startswith("--tag="):
            tags.append(word.removeprefix("--tag="))
        else:
            others.append(word)
    return tags, others


def _list(jobs: BackgroundRuns, tags: list[str]) -> None:
    with jobs.paused():
        found = sorted(jobs.tasks(tags), key=lambda pair: pair[1].status not in LIVE)
        rows = [_row(job, task) for job, task in found[:_MOST_ROWS]]
        counts = Counter(task.status for _, task in found)
    if not found:
        say(_none_with(jobs, tags) if tags else "No jobs. `%%workflow -bg` starts some.")
        return
    display(table(["run", "task", "tag", "status", "executor", "id", "time"], rows))
    more = f" The first {_MOST_ROWS} are listed." if len(found) > _MOST_ROWS else ""
    say(", ".join(f"{count:,} {status}" for status, count in counts.items()) + f".{more}")


def _row(job: BackgroundRun, task: Task) -> list[str]:
    seconds = ((task.ended.time if task.ended else time.time()) - task.started.time) if task.started else None
    return [
        job.trace.info.name,
        task.name,
        task.tag or "",
        f"waits for {task.waiting_for}" if task.status == "waiting" and task.waiting_for else task.status,
        task.resources.executor or "",
        task.native_id,
        "" if seconds is None else f"{seconds:.1f} s",
    ]


def _wait(jobs: BackgroundRuns) -> None:
    awaited = [job for job in jobs.listed() if not job.awaited]
    for job in awaited:
        job.thread.wait()
    for job in awaited:
        job.awaited = True
        if job.trace.failure:
            raise NextflowError.of(job.trace.failure.error, logged=True)
    _list(jobs, [])


def _terminate(jobs: BackgroundRuns, tags: list[str]) -> None:
    stopped = jobs.terminate(tags)
    if stopped:
        names = ", ".join(task.name for task in stopped[:10]) + (", …" if len(stopped) > 10 else "")
        say(f"Terminated {plural(len(stopped), 'job')}: {names}")
    else:
        say("Those jobs have already ended." if any(jobs.tasks(tags)) else _none_with(jobs, tags))
    if expecting := _expecting_input(jobs):
        say(
            f"More tasks with that tag may follow, since more items can still reach {listed(expecting)}."
            " Terminate those when they appear, or stop every background run with `%jobs terminate --all`."
        )


def _expecting_input(jobs: BackgroundRuns) -> list[str]:
    """The processes that tag their tasks, and may yet start more."""
    with jobs.paused():
        nodes = (node for job in jobs.listed() if job.is_alive for node in job.trace.nodes)
        return [
            f"`{node.qualified_name}`"
            for node in nodes
            if node.details.has_tag and not all(channel.closed for channel in node.inputs)
        ]


def _none_with(jobs: BackgroundRuns, tags: list[str]) -> str:
    near = did_you_mean(tags[0], {task.tag for _, task in jobs.tasks([]) if task.tag})
    return f"No job has the tag {' or '.join(tags)}. {near or ''}".rstrip()
