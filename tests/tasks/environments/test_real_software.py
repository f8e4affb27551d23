"""Tasks in real Podman, and in an environment that real micromamba makes from conda-forge."""

import signal
import subprocess
import sys

import pytest
from support.running import run_script, write_files
from support.software import IMAGE, need
from support.waiting import wait_for

pytest_plugins = ["support.software"]
pytestmark = pytest.mark.xdist_group("podman")

PIPELINE = r"""
process TRANSCRIBE {
    conda 'sed'
    container 'localhost/tools:1'
    input:
    path dna
    output:
    path '*.rna', emit: rna
    eval 'command -v sed', emit: tool
    script:
    "transcribe < ${dna} > '${dna.baseName}.rna'"
}
process GATHER {
    container 'localhost/tools:1'
    publishDir 'results', mode: 'copy'
    input:
    path rna
    stdin
    env 'WHO'
    output:
    path 'all.txt'
    script:
    "{ echo \$WHO \$LAB; sort - ${rna}; } > all.txt"
}
workflow {
    made = TRANSCRIBE(channel.fromPath('../data/*.dna'))
    made.tool.first().view()
    GATHER(made.rna.collect(), 'CCCC\n', 'made by')
}
"""
CONFIG = """
env.LAB = 'the lab'
profiles {
    host { }
    conda {
        conda.enabled = true
        conda.useMicromamba = true
        conda.channels = ['conda-forge']
    }
    podman { podman.enabled = true }
}
"""


@pytest.mark.parametrize("profile", ["host", "conda", "podman"])
def test_one_pipeline_gives_one_result_everywhere(podman, tmp_path, profile):
    if profile == "conda":
        need("micromamba")
    write_files(tmp_path, {"data/a b.dna": "GATT\n", "data/c.dna": "ACTG\n"})
    files = {"nextflow.config": CONFIG, "bin/transcribe": "#!/bin/bash\nsed y/T/U/\n"}
    folder = tmp_path / ("a project" if profile == "conda" else "it's here")  # micromamba trips over quotes
    result = run_script(PIPELINE, folder, "-profile", profile, files=files)
    assert result.error is None, result.error.render()
    assert (folder / "results/all.txt").read_text() == "made by the lab\nACUG\nCCCC\nGAUU\n"

    software = result.trace.tasks[0].software
    if profile == "host":
        assert software is None
    elif profile == "conda":
        assert result.lines == [f"{software.location}/bin/sed"]
    else:
        assert (result.lines, software) == (["/bin/sed"], ("podman", IMAGE, IMAGE))
        assert podman("ps", "--all", "--quiet") == ""


def in_container(script, directives=""):
    body = f"container '{IMAGE}'\n{directives}\noutput:\nstdout\nscript:\n'''\n{script}\n'''"
    return f"process P {{\n{body}\n}}\nworkflow {{ P().view {{ text -> text.trim() }} }}"


def test_only_what_is_handed_over_is_inside(podman, run, monkeypatch):
    monkeypatch.setenv("SHOWN", "shown")
    monkeypatch.setenv("HIDDEN", "hidden")
    config = "podman.enabled = true\npodman.envWhitelist = 'SHOWN'\npodman.runOptions = '-e RUN=run'"
    script = in_container("echo $SHOWN ${HIDDEN:-} $RUN $OWN", "scratch true\ncontainerOptions '-e OWN=own'")
    assert run(script, files={"nextflow.config": config}).lines == ["shown run own"]


def test_a_task_is_measured_inside(podman, run):
    script = in_container("printf -v big %20000000s; sleep 0.2; exit 3")
    [task] = run(script, "-with-podman").trace.tasks
    assert task.exit_status == 3
    assert 20e6 < task.usage.peak_memory < 200e6


def test_a_missing_image_is_an_error(podman, run):
    report = run(in_container("true").replace(IMAGE, "localhost/gone:1"), "-with-podman").error.render()
    assert "that the image `localhost/gone:1` exists" in report


def test_a_missing_engine_is_an_error(run, tmp_path, monkeypatch):
    (tmp_path / "host").mkdir()
    for name in ("rm", "tee"):
        (tmp_path / "host" / name).symlink_to(f"/bin/{name}")
    monkeypatch.setenv("PATH", str(tmp_path / "host"))
    result = run(in_container("echo from the host"), "-with-docker")
    assert "`docker` is not on PATH" in result.error.render()
    assert result.lines == []


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_a_signal_leaves_no_container(podman, tmp_path, number):
    write_files(tmp_path, {"main.nf": in_container("trap '' TERM; touch ready; sleep 60")})
    command = [sys.executable, "-m", "teachflow", "-q", "run", "main.nf", "-with-podman"]
    with subprocess.Popen(command, cwd=tmp_path) as process:
        wait_for(lambda: list(tmp_path.glob("work/*/*/ready")))
        process.send_signal(number)
    wait_for(lambda: not podman("ps", "--all", "--quiet"), seconds=0 if number == signal.SIGINT else 20)


def test_a_time_limit_leaves_no_container(podman, run):
    assert run(in_container("sleep 60", "time 1.s"), "-with-podman").error.diagnostic.code == "task-timeout"
    assert podman("ps", "--all", "--quiet") == ""
