import csv

import pytest
from support.faults import process

from teachflow.cli.main import main

# Two processes at once, each with 40 MB and a fifth of a second of work.
HUNGRY = """
work='import time; held = b"x" * 40_000_000
while time.process_time() < 0.2: pass
time.sleep(0.3)'
python3 -S -c "$work" & python3 -S -c "$work"; wait
"""


@pytest.mark.parametrize("directives", ["", "beforeScript 'true'"])
def test_cpu_time_and_memory_of_all_a_tasks_processes(run, directives):
    script = process(HUNGRY, directives=directives) + "workflow { P(1) }"
    [task] = run(script).trace.tasks
    assert 0.39 < task.usage.cpu_seconds < min(1, 2 * task.usage.seconds)
    assert 80e6 < task.usage.peak_memory < 130e6
    assert run(script, "-resume").trace.tasks[0].usage == task.usage


def test_a_small_task_is_not_given_the_memory_of_teachflow(run):
    [task] = run(process("exec > log 2>&1; sleep 0.2") + "workflow { P(1) }").trace.tasks
    assert task.usage.peak_memory < 15e6


def test_the_trace_file_holds_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "main.nf").write_text(process(HUNGRY) + "workflow { P(1) }")
    assert main(["run", "main.nf", "-with-trace", "trace.txt"]) == 0
    [row] = csv.DictReader((tmp_path / "trace.txt").read_text().splitlines(), delimiter="\t")
    assert 0 < float(row["%cpu"].removesuffix("%")) < 200
    assert 76 < float(row["peak_rss"].removesuffix(" MB")) < 124
