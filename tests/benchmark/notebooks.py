"""Cells in a real kernel, from request to reply."""

import tempfile
import time
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import psutil
from benchmark import pipelines
from benchmark.measuring import MEGABYTE, Measured, beside_peer, tenfold
from support.kernel import started_kernel
from support.running import write_files


@contextmanager
def new_kernel(name="teachflow"):
    with tempfile.TemporaryDirectory() as folder, started_kernel(Path(folder), name) as kernel:
        yield kernel


def size_of(kernel):
    return psutil.Process(kernel.manager.provisioner.pid).memory_info().rss


def cpu_time_of(kernel):
    return sum(psutil.Process(kernel.manager.provisioner.pid).cpu_times()[:4])


def against_python():
    def first_result(name, cell):
        started = time.perf_counter()
        with new_kernel(name) as kernel:
            assert kernel.run(cell).displays
            return Measured(time.perf_counter() - started)

    ours = partial(first_result, "teachflow", "channel.of(1, 2, 3).map { n -> n * 2 }")
    theirs = partial(first_result, "python3", "[n * 2 for n in (1, 2, 3)]")
    yield beside_peer("Kernel start to first view", ours, theirs, "ipykernel's first result")


def growth():
    def cells(count):
        with new_kernel() as kernel:
            kernel.run("%%channel step0\nchannel.of(1..20)")
            started = cpu_time_of(kernel)
            for n in range(count):
                kernel.run(f"%%channel step{n + 1}\nstep{n}.map {{ n -> n + 1 }}", f"cell{n}")
            return Measured(0, size_of(kernel), cpu=cpu_time_of(kernel) - started)

    yield tenfold("cells, each reading the one before", cells, 30)


def reruns():
    def sizes(work, cell, count):
        """Garbage comes and goes, so this compares the peaks of two equal stretches."""
        with new_kernel() as kernel:
            write_files(kernel.folder, {"rows.csv": pipelines.rows(300_000)["rows.csv"]})
            kernel.run(pipelines.SHOUT)
            after = [kernel.run(cell, "cell") and size_of(kernel) / MEGABYTE for _ in range(count * 2)]
        return f"{work}, {count} runs", f"{max(after[:count]):.0f} MB", f"{max(after[count:]):.0f} MB"

    small = "%%channel words\nchannel.of(1..5000).map { n -> [n, n * 2] }\nshout(channel.of('a', 'b', 'c'))"
    yield sizes("10,000 items and three tasks", small, 200)
    yield sizes("300,000 rows", pipelines.ROWS, 5)
