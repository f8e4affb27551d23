"""Measures teachflow against its peers, side by side: python tests/benchmark.py [NAME...]

Every figure is a ratio of medians from one run of this script, with the two sides taking turns.
`snakemake` must be on PATH, and the machine otherwise idle.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from support.kernel import started_kernel

TEACHFLOW = str(Path(sys.executable).with_name("teachflow"))
MEGABYTE = 2**20

SHOUT = """
process shout {
    input:
    val word

    output:
    path "${word}.txt"

    script:
    "echo ${word} > ${word}.txt"
}
"""
THREE_TASKS = "shout(channel.of('ant', 'bee', 'cat'))"
SNAKEFILE = """
rule all:
    input: expand("{word}.txt", word=["ant", "bee", "cat"])
rule shout:
    output: "{word}.txt"
    shell: "echo {wildcards.word} > {output}"
"""
ROWS = """
channel.fromPath('rows.csv')
    .splitCsv(header: true)
    .map { row -> tuple(row.sample, row.depth.toInteger()) }
    .filter { _sample, depth -> depth > 20 }
    .groupTuple()
    .count()
    .view()
"""
ROWS_IN_PYTHON = """
import csv
groups = {}
with open("rows.csv", newline="") as file:
    for row in csv.DictReader(file):
        sample, depth = row["sample"], int(row["depth"])
        if depth > 20:
            groups.setdefault(sample, []).append(depth)
print(len(groups))
"""
# A child's peak memory counts that of its parent, so the parent must be small.
METER = """
import os, sys, time
quiet = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
started = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet), 0)
print(status, time.perf_counter() - started, usage.ru_maxrss)
"""


def command(*argv, files):
    """Seconds and peak bytes of one command, in a fresh folder."""
    with tempfile.TemporaryDirectory() as folder:
        for name, text in files.items():
            Path(folder, name).write_text(text, encoding="utf-8")
        report = subprocess.check_output([sys.executable, "-S", "-c", METER, *argv], cwd=folder)
    status, seconds, peak = map(float, report.split())
    if status:
        sys.exit(f"{argv[0]} failed")
    return seconds, peak * (1 if sys.platform == "darwin" else 1024)


def pipeline(script, **files):
    return command(TEACHFLOW, "run", "main.nf", files={"main.nf": script, **files})


def snakemake():
    return command("snakemake", "--cores", "2", files={"Snakefile": SNAKEFILE})[0]


def many_tasks(count):
    return pipeline(f"{SHOUT}\nworkflow {{ shout(channel.of(1..{count})) }}")


def sheet(count):
    rows = (f"s{n % 1000},gene{n},{n * 7 % 101},L{n % 4}\n" for n in range(count))
    return {"rows.csv": "sample,gene,depth,lane\n" + "".join(rows)}


def timed(action):
    started = time.perf_counter()
    action()
    return time.perf_counter() - started


def kernel_bytes(kernel):
    pid = str(kernel.manager.provisioner.pid)
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", pid])) * 1024


def compare(work, ours, theirs, peer, turns=5):
    ours(), theirs()  # fills the caches
    times = [(ours(), theirs()) for _ in range(turns)]
    mine, other = (median(side) for side in zip(*times, strict=True))
    ratio = f"{other / mine:.1f} times faster than" if mine < other / 2 else f"{mine / other:.2f} times"
    print(f"{work}: {ratio} {peer} ({mine:.3f} s, {other:.3f} s)", flush=True)


def scale(work, measure, size):
    small, large = (
        [median(each) for each in zip(*(measure(count) for _ in range(3)), strict=True)]
        for count in (size, size * 10)
    )
    print(
        f"{size:,} to {size * 10:,} {work}: {large[0] / small[0]:.1f} times the time"
        f" ({small[0]:.2f} s, {large[0]:.2f} s), {large[1] / small[1]:.1f} times the memory"
        f" ({small[1] / MEGABYTE:.0f} MB, {large[1] / MEGABYTE:.0f} MB)",
        flush=True,
    )


def warm_cell():
    with tempfile.TemporaryDirectory() as folder, started_kernel(Path(folder)) as kernel:
        kernel.run(SHOUT)

        def cell():
            return timed(lambda: kernel.run(f"%%workflow\n{THREE_TASKS}", "cell"))

        compare("A warm cell with three tasks and its views", cell, snakemake, "Snakemake", turns=9)


def whole_command():
    script = f"{SHOUT}\nworkflow {{ {THREE_TASKS} }}"
    compare("teachflow run, three tasks", lambda: pipeline(script)[0], snakemake, "Snakemake", turns=9)


def thousand_tasks():
    bare = "seq 1000 | xargs -P2 -I{} bash -c 'echo {} > {}.txt'"
    compare(
        "1,000 trivial tasks",
        lambda: many_tasks(1000)[0],
        lambda: command("bash", "-c", bare, files={})[0],
        "xargs -P2",
    )


def rows():
    files = sheet(300_000)
    compare(
        "300,000 rows",
        lambda: pipeline(ROWS, **files)[0],
        lambda: command(sys.executable, "-c", ROWS_IN_PYTHON, files=files)[0],
        "plain Python",
    )


def kernel_start():
    def first_result(name, cell):
        with tempfile.TemporaryDirectory() as folder:
            started = time.perf_counter()
            with started_kernel(Path(folder), name) as kernel:
                assert kernel.run(cell).displays
                return time.perf_counter() - started

    compare(
        "Kernel start to first view",
        lambda: first_result("teachflow", "channel.of(1, 2, 3).map { n -> n * 2 }"),
        lambda: first_result("python3", "[n * 2 for n in (1, 2, 3)]"),
        "plain ipykernel",
        turns=9,
    )


def scaling():
    def cells(count):
        with tempfile.TemporaryDirectory() as folder, started_kernel(Path(folder)) as kernel:
            kernel.run("%%channel step0\nchannel.of(1..20)")
            texts = [f"%%channel step{n + 1}\nstep{n}.map {{ n -> n + 1 }}" for n in range(count)]
            return timed(lambda: [kernel.run(text, text) for text in texts]), kernel_bytes(kernel)

    scale("rows", lambda count: pipeline(ROWS, **sheet(count)), 100_000)
    scale("tasks", many_tasks, 500)
    scale("cells", cells, 30)


def reruns():
    def sizes(cell, count):
        """Garbage comes and goes, so this compares the peaks of two equal stretches."""
        with tempfile.TemporaryDirectory() as folder, started_kernel(Path(folder)) as kernel:
            Path(folder, "rows.csv").write_text(sheet(300_000)["rows.csv"], encoding="utf-8")
            kernel.run(SHOUT)
            after = [kernel.run(cell, "cell") and kernel_bytes(kernel) / MEGABYTE for _ in range(count * 2)]
        first, second = max(after[:count]), max(after[count:])
        return f"at most {first:.0f} MB in {count} runs, and {second:.0f} MB in {count} more"

    small = f"%%channel words\nchannel.of(1..5000).map {{ n -> [n, n * 2] }}\n{THREE_TASKS}"
    print(f"Rerunning a cell with 10,000 items and three tasks: {sizes(small, 200)}", flush=True)
    print(f"Rerunning a cell with 300,000 rows: {sizes(ROWS, 5)}", flush=True)


BENCHMARKS = {
    each.__name__: each
    for each in (warm_cell, whole_command, thousand_tasks, rows, kernel_start, scaling, reruns)
}

if __name__ == "__main__":
    chosen = sys.argv[1:] or list(BENCHMARKS)
    if unknown := set(chosen) - set(BENCHMARKS):
        sys.exit(f"Unknown: {', '.join(unknown)}. Choose from {', '.join(BENCHMARKS)}.")
    if {"warm_cell", "whole_command"} & set(chosen) and not shutil.which("snakemake"):
        sys.exit("Put `snakemake` on PATH.")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode
    for name in chosen:
        BENCHMARKS[name]()
