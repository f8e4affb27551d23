"""How Conda environments are made and cached, against a stand-in."""

import re
import signal
import subprocess
import sys
from contextlib import ExitStack

import pytest
from support.running import write_files
from support.waiting import in_background, statuses, wait_for

pytest_plugins = ["support.software"]


def using(wanted):
    process = f'process P {{\nconda "{wanted}"\ninput:\nval n\noutput:\nstdout\nscript:\n"tool"\n}}'
    return f"{process}\nworkflow {{ P(channel.of(1, 2)).view {{ text -> text.trim() }} }}"


def creations(stand_ins):
    return sum(" create " in call for call in stand_ins.calls())


def test_one_environment_for_each_specification(stand_ins, run):
    first = run(using("env.yml"), "-with-conda", files={"env.yml": "dependencies: [a]"})
    assert first.lines == ["from conda"] * 2
    assert first.trace.tasks[0].software[:2] == ("conda", "env.yml")
    assert statuses(run(using("env.yml"), "-with-conda", "-resume")) == ["cached"] * 2
    assert creations(stand_ins) == 1

    edited = run(using("env.yml"), "-with-conda", "-resume", files={"env.yml": "dependencies: [b]"})
    assert edited.trace.tasks[0].why_ran == "its Conda environment or container changed"
    assert creations(stand_ins) == 2


def test_an_existing_environment_is_only_activated(stand_ins, run):
    result = run(using("envs/mine"), "-with-conda", files={"envs/mine/bin/tool": "#!/bin/sh\necho mine"})
    assert (result.lines, creations(stand_ins)) == (["mine"] * 2, 0)


def test_an_activation_that_does_nothing_fails_the_task(stand_ins, run):
    (stand_ins.bin / "activate").write_text("true")
    assert "Cannot activate" in run(using("jq"), "-with-conda").error.render()


def test_runs_that_share_a_cache_make_it_once_and_show_the_wait(stand_ins, tmp_path, monkeypatch):
    monkeypatch.setenv("NXF_CONDA_CACHEDIR", str(tmp_path / "cache"))
    (stand_ins.bin / "slow").touch()
    with ExitStack() as stack:
        for name in "abcd":
            write_files(tmp_path / name, {"nextflow.config": "conda.enabled = true"})
        runs = [stack.enter_context(in_background(using("jq"), tmp_path / name)) for name in "abcd"]

        def reasons():
            return sorted(re.sub(r"\d+", "N", task.waiting_for) for each in runs for task in each.trace.tasks)

        making, waiting = "N s so far: Solving N", "another run is making it"
        expected = [f"the Conda environment `jq` ({news})" for news in [making] * 2 + [waiting] * 6]
        wait_for(lambda: reasons() == expected)
        (stand_ins.bin / "slow").unlink()
    assert [each.lines for each in runs] == [["from conda"] * 2] * 4
    assert creations(stand_ins) == 1


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_environment_is_never_used(stand_ins, run, tmp_path, number):
    def is_creating():
        return str(tmp_path / "work/conda") in subprocess.check_output(
            ["ps", "-Aww", "-o", "args="], text=True
        )

    (stand_ins.bin / "slow").touch()
    write_files(tmp_path, {"main.nf": using("jq")})
    command = [sys.executable, "-m", "teachflow", "-q", "run", "main.nf", "-with-conda"]
    with subprocess.Popen(command, cwd=tmp_path) as process:
        wait_for(lambda: list(tmp_path.glob("work/conda/env-*/bin")))
        process.send_signal(number)
    wait_for(lambda: not is_creating())
    (stand_ins.bin / "slow").unlink()
    assert run(using("jq"), "-with-conda").lines == ["from conda"] * 2


@pytest.mark.parametrize(("trouble", "words"), [("broken", "No such package"), ("slow", "createTimeout")])
def test_a_failed_environment_is_reported_and_removed(stand_ins, run, tmp_path, trouble, words):
    (stand_ins.bin / trouble).touch()
    config = "conda.enabled = true\nconda.createTimeout = '1s'\nprocess.errorStrategy = 'ignore'"
    report = run(using("jq"), files={"nextflow.config": config}).error.render()
    assert "Failed to create Conda environment" in report
    assert words in report
    assert not list(tmp_path.glob("work/conda/env-*"))


@pytest.mark.parametrize("wanted", ["jq", "envs/mine"])
def test_without_conda_nothing_runs_on_the_host(run, tmp_path, monkeypatch, wanted):
    write_files(tmp_path, {"envs/mine/bin/other": "", "host/bin/tool": "#!/bin/sh\necho from the host"})
    (tmp_path / "host/bin/rm").symlink_to("/bin/rm")
    monkeypatch.setenv("PATH", str(tmp_path / "host/bin"))
    result = run(using(wanted), "-with-conda")
    assert "`conda` is not on PATH" in result.error.render()
    assert result.lines == []


@pytest.mark.parametrize(
    ("wanted", "words"),
    [
        ("gone.yml", "Conda environment file does not exist: gone.yml"),
        ("no/such", "Conda prefix path does not exist"),
        ("jq<2", "in quotes of its own"),
    ],
)
def test_a_bad_directive(stand_ins, run, wanted, words):
    assert words in run(using(wanted), "-with-conda").error.render()


def test_a_bound_that_nextflow_would_lose_draws_a_warning(stand_ins, run):
    [warning] = run(using("jq>=1.7"), "-with-conda").warnings
    assert "Nextflow would ignore what follows `>`" in warning
