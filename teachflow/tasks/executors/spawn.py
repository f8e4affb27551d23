"""Runs one job on this machine, from staging to `.exitcode`."""

from __future__ import annotations

import os
import re
import select
import subprocess
import time
from collections.abc import Callable, Mapping

from teachflow.tasks.executors import reaper
from teachflow.tasks.lifecycle import folder, wrapper
from teachflow.tasks.lifecycle.job import Job, Outcome, system_trouble

TIME_LIMIT = "Process exceeded running time limit"

_NEEDS_SHELL = re.compile(r'[$`"\\]')
_PLAIN_COMMAND = re.compile(r"/[\w/.+ -]+")
_LOOK_UP_MS = 100  # between looks at the clock and at `stopping`, while a task is silent
_CHUNK = 1 << 16


def run_job(job: Job, environ: Mapping[str, str], on_spawn: Callable[[int], None]) -> Outcome:
    try:
        wrapper.write_files(job)
        command = _direct_command(job)
        if command:
            return _run_directly(job, command, environ, on_spawn)
        return _supervise(job, ["/bin/bash", folder.WRAPPER], environ, on_spawn, direct=False)
    except OSError as error:
        return system_trouble(error, job.folder)
    except ValueError as error:  # a NUL character, which no name or variable can hold
        return Outcome(problem=f"Unable to start the task -- {error}", fatal=True)


def _direct_command(job: Job) -> list[str] | None:
    """The script's own interpreter, if the wrapper has nothing to do that cannot be done from here."""
    setup, interpreter = job.setup, wrapper.interpreter_of(job.script)
    if setup.before or setup.after or setup.modules or setup.scratch:
        return None
    if setup.stage_in != "symlink" or any(map(_NEEDS_SHELL.search, setup.exports.values())):
        return None
    if not _PLAIN_COMMAND.fullmatch(interpreter):
        return None
    program, *flags = interpreter.split()
    runnable = os.path.isfile(program) and os.access(program, os.X_OK)
    return [program, *flags, f"{job.folder}/{folder.SCRIPT}"] if runnable else None


def _run_directly(
    job: Job, command: list[str], environ: Mapping[str, str], on_spawn: Callable[[int], None]
) -> Outcome:
    """Does the wrapper's work here, which saves it a second bash, two `tee`s and an `ln` for each input."""
    setup, here = job.setup, str(job.folder)
    variables = {**environ, "PATH": f"{wrapper.own_tools()}:{environ.get('PATH', os.defpath)}"}
    variables.update(setup.exports, PWD=here, NXF_TASK_WORKDIR=here)
    variables["PATH"] += "".join(f":{path}" for path in setup.bin_dirs)
    variables.update(setup.variables)
    for _, name, source in setup.staged:
        if "/" in name:
            os.makedirs(f"{here}/{name.rpartition('/')[0]}", exist_ok=True)
        os.symlink(wrapper.link_target(job, name, source), f"{here}/{name}")
    folder.write(f"{here}/{folder.BEGIN}", "")
    outcome = _supervise(job, command, variables, on_spawn, direct=True)
    folder.write(f"{here}/{folder.EXIT}", str(outcome.status))
    return outcome


def _supervise(
    job: Job, command: list[str], variables: Mapping[str, str], on_spawn: Callable[[int], None], direct: bool
) -> Outcome:
    opened: list[int] = []

    def keep(descriptor: int) -> int:
        opened.append(descriptor)
        return descriptor

    try:
        log = keep(folder.create(f"{job.folder}/{folder.LOG}"))
        sinks: list[tuple[int, ...]] = [
            (keep(folder.create(f"{job.folder}/{name}")), log) if direct else (log,)
            for name in (folder.STDOUT, folder.STDERR)
        ]
        source = os.devnull if job.setup.stdin is None else f"{job.folder}/{folder.STDIN}"
        # Pipes, as in Nextflow: `> /dev/stderr` must not truncate, and `cmd &` holds the task open.
        out, out_end = map(keep, os.pipe())
        err, err_end = map(keep, os.pipe())
        process = subprocess.Popen(
            command,
            stdin=keep(os.open(source, os.O_RDONLY)),
            stdout=out_end,
            stderr=err_end,
            cwd=job.folder,
            env=variables,
            start_new_session=True,
        )
        for end in (out_end, err_end):
            opened.remove(end)
            os.close(end)
        return _see_out(job, process, {out: sinks[0], err: sinks[1]}, on_spawn)
    finally:
        for descriptor in opened:
            os.close(descriptor)


def _see_out(
    job: Job,
    process: subprocess.Popen[bytes],
    streams: dict[int, tuple[int, ...]],
    on_spawn: Callable[[int], None],
) -> Outcome:
    deadline = None if job.resources.seconds is None else time.monotonic() + job.resources.seconds
    finished = False
    try:
        on_spawn(process.pid)
        finished = _copy_streams(job, streams, deadline) and _wait(process, deadline)
    finally:
        if not finished:
            reaper.end_sessions([process.pid])
        status = process.wait()
    status = 128 - status if status < 0 else status
    if job.stopping:
        return Outcome(status, stopped=True)
    return Outcome(status) if finished else Outcome(status or 143, TIME_LIMIT)


def _copy_streams(job: Job, streams: dict[int, tuple[int, ...]], deadline: float | None) -> bool:
    poll = select.poll()
    for pipe in streams:
        poll.register(pipe, select.POLLIN)
    while streams:
        if job.stopping or (deadline is not None and time.monotonic() > deadline):
            return False
        for pipe, events in poll.poll(_LOOK_UP_MS):
            if events & select.POLLIN and (chunk := os.read(pipe, _CHUNK)):
                for sink in streams[pipe]:
                    folder.write_all(sink, chunk)
            else:
                poll.unregister(pipe)
                del streams[pipe]
    return True


def _wait(process: subprocess.Popen[bytes], deadline: float | None) -> bool:
    try:
        process.wait(None if deadline is None else deadline - time.monotonic())
    except subprocess.TimeoutExpired:
        return False
    return True
