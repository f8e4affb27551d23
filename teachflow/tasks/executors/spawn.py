"""Runs one job on this machine, from staging to `.exitcode`."""

from __future__ import annotations

import os
import re
import select
import subprocess
import threading
import time
from collections.abc import Mapping
from functools import cache
from typing import Protocol, TypeAlias

from teachflow.tasks.lifecycle import failed_commands, folder, wrapper
from teachflow.tasks.lifecycle.job import Job, Outcome, Setup, system_trouble
from teachflow.tasks.supervision.usage import Meter, read_usage

FILES_PER_JOB = 3  # that a running job holds open: two pipes, and now and then a log
FILES_TO_START = 28  # that the jobs which are just starting hold besides

_STARTING = threading.Semaphore(4)
_NEEDS_SHELL = re.compile(r'[$`"\\]')
_PLAIN_COMMAND = re.compile(r"/[\w/.+ -]+")
_LOOK_UP_S = 0.1  # between looks at the clock and at `stopping`, while a task is silent
_CHUNK = 1 << 16
_NO_SETUP = Setup()

Environ: TypeAlias = Mapping[bytes, bytes]  # encoded once for all jobs


class Supervisor(Protocol):
    def began(self, job: Job, leader: int) -> None: ...
    def end(self, job: Job) -> None: ...


def encoded(variables: Mapping[str, str]) -> dict[bytes, bytes]:
    return {os.fsencode(name): os.fsencode(value) for name, value in variables.items()}


def run_job(job: Job, environ: Environ, supervisor: Supervisor) -> Outcome:
    try:
        wrapper.write_files(job)
        if command := _direct_command(job):
            return _run_directly(job, command, environ, supervisor)
        logs = [[folder.LOG]] * 2
        outcome = _supervise(job, ["/bin/bash", folder.WRAPPER], environ, logs, supervisor)
        return outcome._replace(usage=read_usage(job.folder / folder.TRACE))
    except OSError as error:
        return system_trouble(error, job.folder)
    except ValueError as error:  # a NUL character, which no name or variable can hold
        return Outcome(problem=f"Unable to start the task -- {error}", fatal=True)


def _direct_command(job: Job) -> list[str] | None:
    """The script's own interpreter, if the wrapper has nothing to do that cannot be done from here."""
    setup, interpreter = job.setup, wrapper.interpreter_of(job.script)
    # Named by what is done here, so that any other part of a setup, present or future, gets the wrapper.
    done_here = _NO_SETUP._replace(
        exports=setup.exports,
        variables=setup.variables,
        bin_dirs=setup.bin_dirs,
        staged=setup.staged,
        stdin=setup.stdin,
    )
    values = (*setup.exports.values(), *setup.variables.values())
    if setup != done_here or any(map(_NEEDS_SHELL.search, values)):
        return None
    words = _runnable(interpreter)
    return [*words, f"{job.folder}/{folder.SCRIPT}"] if words else None


@cache
def _runnable(interpreter: str) -> list[str]:
    """Its words, or none if it takes a shell to make sense of it or to say what is wrong."""
    words = interpreter.split() if _PLAIN_COMMAND.fullmatch(interpreter) else []
    return words if words and os.path.isfile(words[0]) and os.access(words[0], os.X_OK) else []


def _run_directly(job: Job, command: list[str], environ: Environ, supervisor: Supervisor) -> Outcome:
    """Does the wrapper's work here, which saves it a second bash, two `tee`s and an `ln` for each input."""
    setup, here = job.setup, str(job.folder)
    changed = {"PATH": f"{wrapper.own_tools()}:{os.fsdecode(environ.get(b'PATH', os.defpath))}"}
    changed.update(setup.exports, PWD=here, NXF_TASK_WORKDIR=here)
    changed["PATH"] += "".join(f":{path}" for path in setup.bin_dirs)
    changed.update(setup.variables)
    if watching := failed_commands.watching(job):
        own = changed.get("BASH_ENV") or os.fsdecode(environ.get(b"BASH_ENV", b""))
        changed.update(watching, NXF_WATCH_BASH_ENV=own)
    variables = {**environ, **encoded(changed)}
    for _, name, source in setup.staged:
        if "/" in name:
            os.makedirs(f"{here}/{name.rpartition('/')[0]}", exist_ok=True)
        os.symlink(wrapper.link_target(job, name, source), f"{here}/{name}")
    for name in (folder.BEGIN, folder.STDOUT, folder.STDERR):
        folder.write(f"{here}/{name}", "")
    logs = [[folder.STDOUT, folder.LOG], [folder.STDERR, folder.LOG]]
    outcome = _supervise(job, command, variables, logs, supervisor)
    folder.write(f"{here}/{folder.EXIT}", str(outcome.status))
    return outcome


def _supervise(
    job: Job, command: list[str], variables: Environ, logs: list[list[str]], supervisor: Supervisor
) -> Outcome:
    """`logs` names the files that get the standard output, and those that get the standard error."""
    folder.write(f"{job.folder}/{folder.LOG}", "")
    pipes: list[int] = []
    try:
        process, meter = _start(job, command, variables, pipes)
        deadline = time.monotonic() + (job.resources.seconds or float("inf"))
        finished = False
        try:
            supervisor.began(job, process.pid)
            finished = _follow(job, meter, dict(zip(pipes, logs, strict=True)), deadline)
        finally:
            if not finished:
                supervisor.end(job)
            status, usage = meter.collect()
            process.returncode = status
    finally:
        for pipe in pipes:
            os.close(pipe)
    if job.stopping:
        return Outcome(status, stopped=True)
    return Outcome(status, usage=usage) if finished else Outcome(status or 143, timed_out=True, usage=usage)


def _start(
    job: Job, command: list[str], variables: Environ, pipes: list[int]
) -> tuple[subprocess.Popen[bytes], Meter]:
    """Pipes, as in Nextflow: `> /dev/stderr` must not truncate, and `cmd &` holds the task open."""
    source = os.devnull if job.setup.stdin is None else f"{job.folder}/{folder.STDIN}"
    with _STARTING:
        given = [os.open(source, os.O_RDONLY)]
        try:
            for _ in range(2):
                ours, theirs = os.pipe()
                pipes.append(ours)
                given.append(theirs)
            stdin, stdout, stderr = given
            began = time.monotonic()
            process = subprocess.Popen(
                command,
                stdin=stdin,
                stdout=stdout,
                stderr=stderr,
                cwd=str(job.folder),
                env=variables,
                start_new_session=True,
            )
            return process, Meter(process.pid, began)
        finally:
            for descriptor in given:
                os.close(descriptor)


def _follow(job: Job, meter: Meter, streams: dict[int, list[str]], deadline: float) -> bool:
    """Copies the output until the task has ended. False if it is out of time, or must stop."""
    poll, nap = select.poll(), 0.0001
    for pipe in streams:
        poll.register(pipe, select.POLLIN)
    while streams or not meter.has_ended():
        if job.stopping or time.monotonic() > deadline:
            return False
        pause = min(meter.look(), _LOOK_UP_S)
        if not streams:  # it is about to end, or it has sent its output elsewhere
            time.sleep(nap := min(2 * nap, pause) or nap)
            continue
        for pipe, events in poll.poll(1000 * pause):
            if events & select.POLLIN and (chunk := os.read(pipe, _CHUNK)):
                for name in streams[pipe]:
                    folder.append(f"{job.folder}/{name}", chunk)
            else:
                poll.unregister(pipe)
                del streams[pipe]
    return True
