import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest
from support.waiting import in_background, statuses, wait_for

# Helpers that leave the task's group, leave its session, lose their parent, and ignore TERM.
STUBBORN = """
    process P {
        // directives
        script:
        '''
        trap '' TERM
        python3 -c 'import os, time; os.setsid(); time.sleep(60)' & echo $! >> pids
        set -m
        (sleep 60 & echo $! >> pids)
        sleep 60 & echo $! $$ >> pids
        touch ready
        wait
        '''
    }
    workflow { P() }
"""


def started_processes(folder):
    [ready] = wait_for(lambda: list(folder.glob("work/*/*/ready")))
    pids = (ready.parent / "pids").read_text().split()
    assert len(alive(pids)) == 4
    return pids


def alive(pids):
    states = subprocess.run(["ps", "-o", "stat=", "-p", ",".join(pids)], capture_output=True, text=True)
    return [state for state in states.stdout.split() if not state.startswith("Z")]


@contextmanager
def command(folder, script):
    (folder / "main.nf").write_text(script, encoding="utf-8")
    argv = [sys.executable, "-m", "teachflow", "run", "main.nf"]
    with subprocess.Popen(argv, cwd=folder, stdout=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.mark.parametrize("directives", ["", "beforeScript 'true'"])
def test_cancel_leaves_nothing_alive(tmp_path, directives):
    with in_background(STUBBORN.replace("// directives", directives), tmp_path) as result:
        pids = started_processes(tmp_path)
        result.cancel.cancel()
    wait_for(lambda: not alive(pids))
    assert statuses(result) == ["aborted"]


def test_a_time_limit_leaves_nothing_alive(run, tmp_path):
    result = run(STUBBORN.replace("// directives", "time 1.s"))
    assert result.error.diagnostic.code == "task-timeout"
    pids = (result.trace.tasks[0].work_dir / "pids").read_text().split()
    wait_for(lambda: not alive(pids))


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_signal_to_teachflow_leaves_nothing_alive(tmp_path, number):
    with command(tmp_path, STUBBORN) as process:
        pids = started_processes(tmp_path)
        process.send_signal(number)
        wait_for(lambda: not alive(pids))


def test_resume_after_a_kill_reuses_only_finished_tasks(run, tmp_path):
    script = """
        process P {
            maxForks 1
            input:
            val n
            output:
            path 'out'
            script:
            \"""
            printf half > out
            [ $n = 1 -o -e '$launchDir/go' ] || { touch stuck; sleep 60; }
            printf +$n >> out
            \"""
        }
        workflow { P(channel.of(1, 2)).view { f -> f.text } }
    """
    with command(tmp_path, script):
        wait_for(lambda: list(tmp_path.glob("work/*/*/stuck")))
        wait_for(lambda: any(path.stat().st_size for path in tmp_path.glob(".nextflow/cache/*/*")))
    again = run(script, "-resume", files={"go": ""})
    assert (statuses(again), again.lines) == (["cached", "completed"], ["half+1", "half+2"])
