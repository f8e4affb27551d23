"""Times commands, and turns pairs of measurements into rows."""

import subprocess
import sys
import tempfile
from operator import attrgetter
from pathlib import Path
from statistics import median
from typing import NamedTuple

from support.running import write_files

TEACHFLOW = str(Path(sys.executable).with_name("teachflow"))
RUN = ("-q", "run", "main.nf")
MEGABYTE = 2**20
# Removed only at the end: for a while after many files are deleted, ext4 is slower to create new ones.
FOLDERS = tempfile.TemporaryDirectory()

# A child's peak memory counts that of its parent, so the parent must be small.
# On Linux it adopts orphans (prctl 36), so that the CPU time of workers under a fork server counts too.
METER = """
import contextlib, ctypes, os, resource, sys, time
if sys.platform == "linux":
    ctypes.CDLL(None).prctl(36, 1)
started = time.perf_counter()
_, status = os.waitpid(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
seconds = time.perf_counter() - started
with contextlib.suppress(ChildProcessError):
    while True:
        os.wait()
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(f"\\n{status} {seconds} {usage.ru_maxrss} {usage.ru_utime + usage.ru_stime}", end="")
"""


class Measured(NamedTuple):
    seconds: float
    peak: float = 0
    printed: str = ""
    cpu: float = 0  # seconds, those of child processes included


def command(*argv, files, first=()):
    """One whole command, in a fresh folder. The commands that come `first` are not timed."""
    folder = tempfile.mkdtemp(dir=FOLDERS.name)
    write_files(Path(folder), files)
    for each in first:
        subprocess.run(each, cwd=folder, capture_output=True, check=True)
    ran = subprocess.run(
        [sys.executable, "-S", "-c", METER, *argv], cwd=folder, capture_output=True, text=True
    )
    printed, _, report = ran.stdout.rpartition("\n")
    if not report.startswith("0 "):
        sys.exit(f"{' '.join(argv)} failed:\n{printed[-2000:]}{ran.stderr[-2000:]}")
    _, seconds, peak, cpu = map(float, report.split())
    return Measured(seconds, peak * (1 if sys.platform == "darwin" else 1024), printed.strip(), cpu)


def in_turns(ours, theirs, turns):
    """The median time of each side. Both must print the same."""
    pairs = [(ours(), theirs()) for _ in range(turns)]
    for mine, other in pairs:
        if mine.printed != other.printed:
            sys.exit(f"The two sides differ:\n{mine.printed}\n{other.printed}")
    return [median(each.seconds for each in side) for side in zip(*pairs, strict=True)]


def seconds(time):
    return f"{time:.3g} s"


def beside_peer(work, ours, theirs, peer, turns=9):
    mine, other = in_turns(ours, theirs, turns)
    return work, seconds(mine), f"{peer}, {seconds(other)}", f"{mine / other:.1f} times as long"


def tenfold(work, measure, size):
    """The small input gets three turns, since noise is a larger part of its time. The least counts."""
    small, large = min((measure(size) for _ in range(3)), key=attrgetter("cpu")), measure(size * 10)
    return (
        f"{size:,} to {size * 10:,} {work}",
        f"{small.cpu:.2f} to {large.cpu:.2f} s, {large.cpu / small.cpu:.1f} times",
        f"{small.peak / MEGABYTE:.0f} to {large.peak / MEGABYTE:.0f} MB, {large.peak / small.peak:.1f} times",
    )
