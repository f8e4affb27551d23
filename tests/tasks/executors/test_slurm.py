import os

import pytest
from support.running import run_script, write_files
from support.software import IMAGE, IN_IMAGE
from support.waiting import in_background, statuses, wait_for

pytest_plugins = ["support.slurm", "support.software"]
pytestmark = [pytest.mark.slurm, pytest.mark.xdist_group("slurm")]


def on_slurm(script, directives="", items="1"):
    return f"""
        process P {{
            executor 'slurm'
            {directives}
            input:
            val n
            output:
            stdout
            script:
            \"\"\"{script}\"\"\"
        }}
        workflow {{ P(channel.of({items})).view {{ text -> text.trim() }} }}
    """


def test_a_pipeline_gives_the_same_result_as_locally_and_resumes(slurm, tmp_path):
    script = """
        process COUNT {
            input:
            path text
            output:
            path '*.n'
            script:
            "wc -w < ${text} > ${text}.n"
        }
        process SUM {
            publishDir 'results', mode: 'copy'
            input:
            path counts
            output:
            path 'sum'
            script:
            "cat ${counts} | total > sum"
        }
        workflow { SUM(COUNT(channel.fromPath('*.txt')).collect()).view { f -> f.text.trim() } }
    """
    total = "#!/bin/sh\nawk '{ n += $1 } END { print n }'\n"
    files = {"a b.txt": "one two\n", "é.txt": "three\n", "bin/total": total}
    folder = tmp_path / "it's 100%j here"
    assert run_script(script, folder, files=files).lines == ["3"]

    queued = run_script(script, folder, "-process.executor=slurm")
    assert queued.lines == ["3"]
    assert [task.resources.executor for task in queued.trace.tasks] == ["slurm"] * 3
    assert sum(call.startswith("sbatch") for call in slurm.calls()) == 3
    assert all((task.work_dir / ".command.log").exists() for task in queued.trace.tasks)
    assert statuses(run_script(script, folder, "-process.executor=slurm", "-resume")) == ["cached"] * 3


def test_directives_reach_the_job(slurm, run):
    directives = """
        cpus 2
        memory 300.MB
        time 1.h + 30.m
        queue 'main'
        clusterOptions '--comment=hello'
        beforeScript 'module() { export LOADED=$2; }'
        module 'tool/1.0'
    """
    result = run(on_slurm(r"echo \$LOADED; scontrol show job \$SLURM_JOB_ID", directives))
    shown = result.stdout.split()
    assert shown[0] == "tool/1.0"
    assert f"JobId={result.trace.tasks[0].native_id}" in shown
    wanted = {"CPUs/Task=2", "MinMemoryNode=300M", "TimeLimit=01:30:00", "Partition=main", "Comment=hello"}
    assert wanted <= set(shown)


def test_a_failing_job_is_reported(slurm, run):
    report = run(on_slurm("echo broken >&2; exit 3")).error.render()
    assert "terminated with an error exit status (3)" in report
    assert "Command error:\n  broken" in report


def test_a_refused_submission_gives_slurms_reason(slurm, run):
    report = run(on_slurm("true", "queue 'nowhere'")).error.render()
    assert "Failed to submit process to grid scheduler for execution" in report
    assert "invalid partition specified: nowhere" in report


def test_queue_size_holds_and_an_interrupt_cancels_only_the_runs_own_jobs(slurm, tmp_path):
    other = slurm.ask("sbatch", "--parsable", "--job-name=nf-P_(1)", "--wrap=sleep 60")
    files = {"nextflow.config": "executor.queueSize = 2"}
    with in_background(on_slurm("sleep 60", items="1..5"), tmp_path, files=files) as result:
        wait_for(lambda: statuses(result).count("running") == 2)
        wait_for(lambda: any("%T" in call for call in slurm.calls()))
        assert statuses(result).count("waiting") == 3
        assert len(slurm.active_jobs()) == 3
        result.cancel.cancel()
    assert statuses(result) == ["aborted"] * 5
    assert slurm.active_jobs() == [other]
    ids = {task.native_id for task in result.trace.tasks}
    assert not any(ids & set(call.split()) for call in slurm.calls() if call.startswith("squeue"))


@pytest.mark.parametrize(
    ("directives", "status"), [("", "running"), ("clusterOptions '--hold'", "submitted")]
)
def test_a_job_cancelled_from_outside(slurm, tmp_path, directives, status):
    with in_background(on_slurm("sleep 60", directives), tmp_path) as result:
        wait_for(lambda: statuses(result) == [status])
        slurm.ask("scancel", result.trace.tasks[0].native_id)
    assert "it was cancelled from outside this run" in result.error.render()


def test_terminate_stops_just_the_chosen_jobs(slurm, tmp_path):
    script = on_slurm(f"until [ -e {tmp_path}/go ]; do sleep 0.1; done; echo $n", 'tag "t$n"', "1, 2")
    with in_background(script, tmp_path) as result:
        wait_for(lambda: statuses(result) == ["running"] * 2)
        result.terminate(lambda task: task.tag == "t1")
        assert slurm.active_jobs() == [result.trace.tasks[1].native_id]
        (tmp_path / "go").touch()
    assert (statuses(result), result.lines, result.error) == (["aborted", "completed"], ["2"], None)


def test_a_time_limit(slurm, tmp_path):
    # Slurm's shortest limit is a minute, and it looks every 30 s. This warning is due at its next look.
    directives = "time 1.m\nclusterOptions '--signal=B:USR2@90'"
    with in_background(on_slurm("sleep 100", directives), tmp_path) as result:
        pass
    assert result.trace.tasks[0].exit_status == 140
    assert "it reached its time limit" in result.error.render()


def test_a_controller_that_is_briefly_down(slurm, tmp_path):
    script = on_slurm(f"until [ -e {tmp_path}/go ]; do sleep 0.1; done; echo $n", "maxForks 1", "1, 2")
    with in_background(script, tmp_path) as result:
        wait_for(lambda: statuses(result) == ["running", "waiting"])
        with slurm.controller_down():
            wait_for(lambda: result.warnings)
            (tmp_path / "go").touch()
            wait_for(lambda: sum(call.startswith("sbatch") for call in slurm.calls()) >= 3)
    assert result.warnings == ["Slurm's controller does not answer -- Waiting for it to come back"]
    assert (result.lines, result.error) == (["1", "2"], None)


def with_own_sbatch(slurm, monkeypatch, folder, script):
    """A site's wrapper, in which $real is Slurm's own."""
    write_files(folder, {"site/bin/sbatch": f"#!/bin/bash\nreal={slurm.bin}/sbatch\n{script}\n"})
    monkeypatch.setenv("PATH", f"{folder}/site/bin:{os.environ['PATH']}")


@pytest.mark.parametrize(
    "wrapper", ['echo "90% of your allocation is used"; $real "$@"', '$real --parsable "$@"']
)
def test_the_job_id_is_read_from_a_sites_wrapper(slurm, run, tmp_path, monkeypatch, wrapper):
    with_own_sbatch(slurm, monkeypatch, tmp_path, wrapper)
    result = run(on_slurm(r"echo \$SLURM_JOB_ID"))
    assert result.lines == [result.trace.tasks[0].native_id]


def test_an_answer_without_an_id_is_a_failure(slurm, run, tmp_path, monkeypatch):
    with_own_sbatch(slurm, monkeypatch, tmp_path, 'echo "90% of your allocation is used"')
    assert "Invalid SLURM submit response" in run(on_slurm("true")).error.render()
    assert not any(call.startswith("scancel") for call in slurm.calls())


@pytest.mark.parametrize(("attempts", "lines"), [(2, []), (3, ["1"])])
def test_a_submission_is_retried_as_configured(slurm, run, tmp_path, monkeypatch, attempts, lines):
    busy = 'echo >> tries; [[ $(wc -l < tries) == 3 ]] || { echo "too busy"; exit 1; }; $real "$@"'
    with_own_sbatch(slurm, monkeypatch, tmp_path, busy)
    retry = f"executor.retry = [reason: 'too b.sy', delay: '10ms', maxAttempts: {attempts}]"
    result = run(on_slurm("echo $n"), files={"nextflow.config": retry})
    assert (result.lines, len(result.warnings)) == (lines, attempts - 1)


def test_a_job_whose_answer_was_lost_is_not_submitted_twice(slurm, run, tmp_path, monkeypatch):
    with_own_sbatch(slurm, monkeypatch, tmp_path, '$real "$@" > /dev/null; echo "Socket timed out"; exit 1')
    assert run(on_slurm("echo $n")).lines == ["1"]
    assert sum(call.startswith("sbatch") for call in slurm.calls()) == 1


def test_a_job_is_seen_whatever_the_shell_tells_squeue(slurm, run, monkeypatch):
    monkeypatch.setenv("SQUEUE_PARTITION", "other")
    assert run(on_slurm("sleep 2; echo $n"), "-executor.exitReadTimeout=100ms").lines == ["1"]


def test_a_scripts_own_status_140_is_no_time_out(slurm, run):
    report = run(on_slurm("exit 140")).error.render()
    assert "error exit status (140)" in report
    assert "time limit" not in report


def test_a_failed_job_has_exit_read_timeout_to_show_its_status(slurm, tmp_path):
    script = on_slurm("true", r"beforeScript 'trap - EXIT; exit 3'")
    with in_background(script, tmp_path) as result:
        wait_for(lambda: slurm.ask("squeue", "-h", "-t", "failed"))
        wait_for(lambda: sum("%T" in call for call in slurm.calls()) >= 5)  # over more than five seconds
        (result.trace.tasks[0].work_dir / ".exitcode").write_text("3")
    assert result.trace.tasks[0].exit_status == 3


def test_a_container_runs_in_a_job_and_ends_with_it(slurm, podman, tmp_path):
    script = on_slurm(r"ls /bin; [ $n = 1 ] || sleep 60", f"container '{IMAGE}'", "1, 2")
    with in_background(script, tmp_path, "-with-podman") as result:
        wait_for(lambda: result.lines and len(podman("ps", "--quiet").split()) == 1)
        result.cancel.cancel()
    assert result.lines == list(IN_IMAGE)
    assert result.trace.tasks[0].usage is not None
    wait_for(lambda: not podman("ps", "--all", "--quiet"))
