"""For tests that act on a run while it goes."""

import threading
import time
from contextlib import contextmanager

from support.running import Result, write_files

from teachflow.dataflow import CancelToken, Observer, Trace, Transcript
from teachflow.diagnostics import Source
from teachflow.runtime.flags import parse_flags
from teachflow.runtime.host import Host
from teachflow.runtime.options import RunOptions
from teachflow.runtime.run import run


def wait_for(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return found


class Background(Result, Observer):
    """`run` is set once the run has ended."""

    trace = None

    def __init__(self):
        super().__init__(None, Transcript())
        self.trace, self.cancel = Trace(), CancelToken()

    def on_flow(self, live):
        self.trace, self.terminate = live.trace, live.terminate

    def execute(self, script, options):
        self.run = run(script, options, Host([self.transcript, self], self.cancel))
        self.trace = self.run.trace


@contextmanager
def in_background(script, folder, *flags, files=None, seconds=60):
    """Gives a Background at once, and waits for the run's end on the way out."""
    write_files(folder, files or {})
    result, options = Background(), parse_flags(flags, RunOptions(folder)).options
    thread = threading.Thread(target=result.execute, args=[Source("main.nf", script), options], daemon=True)
    thread.start()
    try:
        yield result
        thread.join(seconds)
        assert not thread.is_alive(), "the run did not end"
    finally:
        result.cancel.cancel()
        thread.join(10)


def statuses(result):
    return [task.status for task in list(result.trace.tasks)]
