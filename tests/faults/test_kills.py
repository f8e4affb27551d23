"""`kill -9`, which leaves teachflow no chance to tidy up."""

import os
import subprocess
import sys

import pytest
from support.faults import process, tasks_alive
from support.kernel import eventually, started_kernel

HALVES = """%%process halves
maxForks 1
publishDir 'results', mode: 'copy'
input:
val n
output:
path "${n}.txt"
script:
\"""
printf half > ${n}.txt
[ $n = 1 -o -e '$launchDir/go' ] || { touch stuck; sleep 60; }
printf +$n >> ${n}.txt
\"""
"""


def run_with(folder, change, script):
    """`teachflow run`, after some Python that decides the moment of the kill."""
    (folder / "main.nf").write_text(script, encoding="utf-8")
    code = f"import os\n{change}\nfrom teachflow.cli.main import main\nmain(['run', 'main.nf'])"
    assert subprocess.run([sys.executable, "-c", code], cwd=folder, check=False).returncode == -9


def test_a_killed_kernel_leaves_no_task_and_resumes_only_whole_ones(tmp_path):
    workflow = "%%workflow -resume\nhalves(channel.of(1, 2))"
    with started_kernel(tmp_path) as kernel:
        kernel.run(HALVES)
        kernel.send(workflow)
        eventually(lambda: list(tmp_path.glob("work/*/*/stuck")) and (tmp_path / "results/1.txt").exists())
        assert tasks_alive(tmp_path)
    eventually(lambda: not tasks_alive(tmp_path))
    (tmp_path / "go").touch()
    with started_kernel(tmp_path) as kernel:
        kernel.run(HALVES)
        log = kernel.run(workflow).stdout
    assert "Cached process > halves (1)" in log
    assert "Submitted process > halves (2)" in log
    assert [(tmp_path / f"results/{n}.txt").read_text() for n in (1, 2)] == ["half+1", "half+2"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux shows another process's environment")
@pytest.mark.parametrize("directives", ["", "beforeScript 'true'"])
def test_a_task_that_has_only_just_started_is_ended_too(tmp_path, directives):
    change = (
        "import time\nfrom teachflow.tasks.supervision.watchdog import Watchdog\n"
        "def note(self, line, leader, grace_s=0):\n"
        "    while leader and not os.path.exists('began'): time.sleep(0.01)\n"
        "    if leader: os.kill(os.getpid(), 9)\n"
        "Watchdog.note = note"
    )
    task = process("touch ../../../began; sleep 100; true", directives=directives)
    run_with(tmp_path, change, task + "workflow { P(1) }")
    eventually(lambda: not tasks_alive(tmp_path))


def test_a_kill_during_a_copy_leaves_the_earlier_file_under_its_name(tmp_path):
    (tmp_path / "results").mkdir()
    (tmp_path / "results/big").write_text("earlier")
    change = (
        "from glob import glob\nfrom teachflow.dataflow import CancelToken\n"
        "CancelToken.check = lambda _: glob('results/.teachflow-*.part') and os.kill(os.getpid(), 9)"
    )
    task = process("head -c 3000000 /dev/zero > big", "path 'big'", "publishDir 'results', mode: 'copy'")
    run_with(tmp_path, change, task + "workflow { P(1) }")
    [draft] = tmp_path.glob("results/.teachflow-*.part")
    assert 0 < os.path.getsize(draft) < 3_000_000
    assert (tmp_path / "results/big").read_text() == "earlier"
