"""Whole commands, from start to exit."""

import os
import sys
from functools import partial
from pathlib import Path

from benchmark import pipelines
from benchmark.measuring import RUN, TEACHFLOW, beside_peer, command, in_turns, seconds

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


def run(files):
    return command(TEACHFLOW, *RUN, files=files)


def lint(program, folder, files):
    """The two word their findings differently, so only the time counts."""
    return command("sh", "-c", '"$0" lint "$1" >/dev/null || [ $? = 1 ]', program, folder, files=files)


def row(work, measure, turns):
    measure(TEACHFLOW)  # writes the bytecode
    mine, theirs = in_turns(partial(measure, TEACHFLOW), partial(measure, "nextflow"), turns)
    return work, seconds(mine), seconds(theirs), f"{theirs / mine:.1f}"


def running(files, *flags):
    return lambda program: command(program, *RUN, *flags, files=files)


def against_nextflow():
    yield row("3 tasks", running(pipelines.tasks(3)), 9)
    yield row("1,000 tasks", running(pipelines.tasks(1000)), 1)
    yield row(
        "300,000 rows through `splitCsv`, `map`, `filter`, `groupTuple`", running(pipelines.rows(300_000)), 3
    )
    yield row("100,000 reads through `splitFastq`, `map`, `sum`", running(pipelines.reads(100_000)), 1)
    yield row("The stubs of a pipeline of 100 modules", running(pipelines.modules(100), "-stub"), 1)
    if folder := os.environ.get("NF_CORE_MODULES"):
        yield row("`lint` on nf-core/modules", partial(lint, folder=os.path.abspath(folder), files={}), 1)
    else:
        yield row(
            "`lint` on 1,000 modules", partial(lint, folder="modules", files=pipelines.modules(1000)), 1
        )


def closures(folder):
    for path in sorted((Path(__file__).parent / folder).glob("*.nf")):
        script = path.read_text(encoding="utf-8")
        yield row(script.partition("\n")[0].removeprefix("// "), running({"main.nf": script}), 3)


def against_the_floor():
    bare = "seq 1000 | xargs -P2 -I{} bash -c 'echo {} > {}.txt'; echo 1000"
    in_bash = partial(command, "bash", "-c", bare, files={})
    yield beside_peer("1,000 tasks", partial(run, pipelines.tasks(1000)), in_bash, "`xargs -P2` on bare bash")
    files = pipelines.rows(300_000)
    in_python = partial(command, sys.executable, "-c", ROWS_IN_PYTHON, files=files)
    yield beside_peer("300,000 rows", partial(run, files), in_python, "A plain Python script", 3)
