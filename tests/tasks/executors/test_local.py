import subprocess
import sys

import pytest
from support.faults import under_ulimit
from support.waiting import in_background, statuses, wait_for

from teachflow.tasks.executors.local import machine

ROOMY = {"nextflow.config": "executor { cpus = 4; queueSize = 4; memory = 4.GB }"}


def process(script, directives="", items="1..6"):
    return f"""
        process P {{
            {directives}
            input:
            val n
            output:
            val n
            script:
            \"\"\"{script}\"\"\"
        }}
        workflow {{ P(channel.of({items})).view() }}
    """


def until(name):
    return f"until [ -e '${{launchDir}}/{name}' ]; do sleep 0.02; done"


def most_at_once(*results):
    tasks = [task for result in results for task in result.trace.tasks]
    return max(
        sum(other.started.time <= task.started.time < other.ended.time for other in tasks) for task in tasks
    )


@pytest.mark.parametrize(
    ("directives", "flags", "width", "reason"),
    [
        ("", (), 4, "1 free CPU"),
        ("maxForks 3", (), 3, "(`maxForks 3`)"),
        ("cpus 2", (), 2, "2 free CPUs"),
        ("memory 3.GB", (), 1, "3 GB of free memory"),
        ("", ("-qs", "2"), 2, "(`executor.queueSize` is 2)"),
    ],
)
def test_limits_on_how_many_run_at_once(tmp_path, directives, flags, width, reason):
    with in_background(process(until("go"), directives), tmp_path, *flags, files=ROOMY) as result:
        wait_for(lambda: statuses(result).count("running") >= width and len(statuses(result)) == 6)
        assert all(task.waiting_for.endswith(reason) for task in result.trace.tasks[width:])
        (tmp_path / "go").touch()
    assert most_at_once(result) == width
    assert sorted(result.lines) == list("123456")


def test_runs_share_the_machine_but_none_starves(tmp_path):
    with in_background(process(until("go"), f"cpus {max(4, machine().cpus)}"), tmp_path, files=ROOMY) as long:
        wait_for(lambda: "running" in statuses(long))
        script = process(until("on"), items="1, 2")
        with in_background(script, tmp_path, files=ROOMY) as short:
            wait_for(lambda: statuses(short) == ["running", "waiting"])
            assert short.trace.tasks[1].waiting_for.endswith("since another run is using the machine")
            (tmp_path / "on").touch()
        assert (short.lines, long.lines) == (["1", "2"], [])
        (tmp_path / "go").touch()


def test_tasks_get_gpus_of_their_own(tmp_path, monkeypatch):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "4,5,6")
    script = process(f"printf \\$CUDA_VISIBLE_DEVICES; {until('go')}", "accelerator 1", "1..4")
    with in_background(script, tmp_path, files=ROOMY) as result:
        wait_for(lambda: statuses(result).count("running") >= 3)
        (tmp_path / "go").touch()
    assert most_at_once(result) == 3
    assert [(task.work_dir / ".command.out").read_text() for task in result.trace.tasks[:3]] == list("456")


@pytest.mark.parametrize(
    ("directives", "early", "lines"), [("", ["2"], ["2", "1"]), ("fair true", [], ["1", "2"])]
)
def test_outputs_leave_as_tasks_end_unless_fair(tmp_path, directives, early, lines):
    script = process(f"[ $n = 2 ] || {until('go')}", directives, "1, 2")
    with in_background(script, tmp_path, files=ROOMY) as result:
        wait_for(lambda: statuses(result) == ["running", "completed"] and result.lines == early)
        (tmp_path / "go").touch()
    assert result.lines == lines


def test_a_seed_fixes_the_order_however_tasks_are_timed(run):
    def order(seed, script="true", directives=""):
        return "".join(run(process(script, directives), "-shuffle", str(seed), files=ROOMY).lines)

    assert order(1) == order(1, "sleep 0.0${7 - n}")
    assert len({order(seed) for seed in range(4)}) > 1
    assert order(1, directives="fair true") == "123456"


def test_terminate_starts_nothing_after_the_failure(run):
    result = run(process("[ $n != 2 ]", "maxForks 1", "1..4"))
    assert statuses(result) == ["completed", "failed", "aborted", "aborted"]
    assert [bool(task.started) for task in result.trace.tasks] == [True, True, False, False]
    assert (result.trace.failure.node.name, result.trace.value(result.trace.failure.item)) == ("P", 2)


def test_finish_lets_running_tasks_end_and_still_fails(tmp_path):
    script = process(f"[ $n != 2 ]; {until('go')}", "errorStrategy 'finish'\nmaxForks 2", "1..3")
    with in_background(script, tmp_path, files=ROOMY) as result:
        wait_for(lambda: statuses(result) == ["running", "failed", "aborted"])
        (tmp_path / "go").touch()
    assert (result.lines, result.error.task.name) == (["1"], "P (2)")


def test_terminating_some_tasks_lets_the_run_go_on(tmp_path):
    script = process(until("go"), "tag { n % 2 ? 'odd' : 'even' }\nmaxForks 2", "1..4")
    with in_background(script, tmp_path, files=ROOMY) as result:
        wait_for(lambda: statuses(result) == ["running", "running", "waiting", "waiting"])
        stopped = result.terminate(lambda task: task.tag == "odd")
        wait_for(lambda: statuses(result) == ["aborted", "running", "aborted", "running"])
        (tmp_path / "go").touch()
    assert [task.index for task in stopped] == [1, 3]
    assert (sorted(result.lines), result.error) == (["2", "4"], None)


def test_items_that_lead_to_no_output_are_dropped_with_the_reason(run):
    result = run("""
        process P {
            errorStrategy 'ignore'
            input:
            val n
            val letter
            val shared
            output:
            val n
            when:
            n != 1
            script:
            "[ $n != 2 ]"
        }
        workflow { P(channel.of(1, 2, 3, 4), channel.of('a', 'b', 'c'), 'kept') }
    """)
    trace = result.trace
    node = trace.tasks[0].node
    skipped, ignored = "`when:` was false in `P`", "`P (2)` failed, and errorStrategy is 'ignore'"
    left = "the input `letter` ran out after 3 items, so nothing was left to pair with"
    assert {trace.value(item): why for item, why in node.drops.items()} == {
        1: skipped,
        "a": skipped,
        2: ignored,
        "b": ignored,
        4: left,
    }
    [item] = node.outputs[0].items
    assert list(map(trace.value, trace.parents_of(item))) == [3, "c", "kept"]


def test_the_limit_on_tasks(run, monkeypatch):
    monkeypatch.setenv("TEACHFLOW_MAX_TASKS", "3")
    assert "teachflow stops at 3 tasks in one run" in run(process("true")).error.render()


def test_tasks_wait_when_few_files_may_be_open(tmp_path):
    (tmp_path / "main.nf").write_text(process("echo $n; sleep 0.3", items="1..80"))
    command = [sys.executable, "-m", "teachflow", "-q", "run", "main.nf", "-qs", "80", "-executor.cpus", "80"]
    done = subprocess.run([*under_ulimit("-n 128"), *command], cwd=tmp_path, capture_output=True, text=True)
    assert sorted(map(int, done.stdout.split())) == list(range(1, 81))
