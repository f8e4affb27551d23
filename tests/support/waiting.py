"""For tests that act on a run while it goes."""

import threading
import time
from contextlib import contextmanager

from support.running import Result, write_files

from teachflow.dataflow import Transcript
from teachflow.diagnostics import Source
from teachflow.runtime.flags import parse_flags
from teachflow.runtime.options import RunOptions
from teachflow.runtime.run import Run


def wait_for(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return found


@contextmanager
def in_background(script, folder, *flags, files=None, seconds=60):
    """Gives the Result at once, and waits for the run's end on the way out."""
    write_files(folder, files or {})
    transcript = Transcript()
    run = Run(Source("main.nf", script), parse_flags(flags, RunOptions(folder)).options, [transcript])
    thread = threading.Thread(target=run.execute, daemon=True)
    thread.start()
    try:
        yield Result(run, transcript)
        thread.join(seconds)
        assert not thread.is_alive(), "the run did not end"
    finally:
        run.cancel.cancel()
        thread.join(10)


def statuses(result):
    return [task.status for task in list(result.trace.tasks)]
