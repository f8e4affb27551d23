import os
import pty
import re
import signal
import subprocess
from contextlib import suppress

import pytest
from support.command import start, teachflow
from support.running import write_files
from support.waiting import wait_for

from teachflow.cli.main import COMMANDS, main

SHOUT = """
params.status = 0
process SHOUT {
    input:
    val word
    output:
    stdout
    script:
    "printf ${word} | tr a-z A-Z; echo hoarse >&2; exit ${params.status}"
}
workflow {
    log.info('starting')
    log.warn('careful')
    SHOUT(channel.of('hi')).view()
}
"""
SLEEP = """
process NAP {
    script:
    "echo \\$\\$ > ${launchDir}/pid.new; mv ${launchDir}/pid.new ${launchDir}/pid; exec sleep 60"
}
workflow { NAP() }
"""


@pytest.fixture
def folder(tmp_path):
    write_files(tmp_path, {"main.nf": SHOUT})
    return tmp_path


def test_the_plain_log(folder):
    done = teachflow(folder, "run", "main.nf")
    assert re.fullmatch(
        r"teachflow, following N E X T F L O W  ~  version 26\.04\n"
        r"Launching `main\.nf` \[[a-z]+_[a-z]+] - revision: [0-9a-f]{10}\n"
        r"starting\nWARN: careful\n"
        r"\[[0-9a-f]{2}/[0-9a-f]{6}] Submitted process > SHOUT \(1\)\nHI\n",
        done.stdout,
    )
    assert (done.returncode, done.stderr) == (0, "")


def test_quiet_prints_only_output_but_logs_everything(folder):
    assert teachflow(folder, "-q", "-log", "logs/run.log", "run", "main.nf").stdout == "HI\n"
    assert "Submitted process > SHOUT (1)" in (folder / "logs/run.log").read_text(encoding="utf-8")


def test_a_failed_task_is_reported_on_stdout(folder):
    done = teachflow(folder, "-q", "run", "main.nf", "--status", "3")
    assert done.returncode == 1
    assert done.stdout.startswith("ERROR ~ Error executing process > 'SHOUT (1)'")


def test_the_agent_log(folder):
    lines = teachflow(folder, "run", "main.nf", NXF_AGENT_MODE="1").stdout.splitlines()
    assert lines[:4] == [
        "[PIPELINE] main.nf | profile=standard",
        f"[WORKDIR] {folder}/work",
        "starting",
        "[WARN] careful",
    ]
    assert re.fullmatch(r"\[PROCESS \w\w/\w{6}] SHOUT \(1\)", lines[4])
    assert lines[5:] == ["HI", "", "[SUCCESS] completed=1 failed=0 cached=0"]
    failed = teachflow(folder, "run", "main.nf", "--status", "3", NXF_AGENT_MODE="true").stdout
    assert "[ERROR] SHOUT (1)\nexit: 3\ncmd: printf hi" in failed
    assert "\nstderr: hoarse\nworkdir: " in failed
    assert failed.endswith("\n\n[FAILED] completed=1 failed=1 cached=0\n")


def test_a_script_may_log_what_looks_like_a_task_line(tmp_path):
    write_files(tmp_path, {"main.nf": "workflow { log.info('[skipping] the slow part') }"})
    assert "[skipping] the slow part" in teachflow(tmp_path, "run", "main.nf", NXF_AGENT_MODE="1").stdout


def test_a_terminal_gets_live_progress(folder):
    screen, terminal = pty.openpty()
    with start(folder, "run", "main.nf", stdout=terminal, stderr=terminal) as child:
        os.close(terminal)
        drawn = b""
        with suppress(OSError):
            while chunk := os.read(screen, 4096):
                drawn += chunk
    os.close(screen)
    text = re.sub(r"\x1b\[[0-9;?]*[a-zA-Z]", "", drawn.decode())
    assert child.returncode == 0
    assert "HI\r\n" in text
    assert "Submitted process" not in text
    assert re.search(r"executor >  local \(1\)\r\n\[\w\w/\w{6}] SHOUT \(1\) \| 1 of 1 ✔\s*$", text)


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["run"], "No project name was specified"),
        (["run", "mian.nf"], "Did you mean `main.nf`?"),
        (["run", "nf-core/rnaseq"], "does not fetch remote projects"),
        (["run", "main.nf", "-profile", "big"], "Unknown configuration profile: 'big'"),
        (["run", "main.nf", "-with-charliecloud"], "does not run containers"),
        (["run", "main.nf", "-with-dag", "dag.pdf"], "does not write the DAG as a .pdf"),
        (["rnu"], "`teachflow --help` lists the commands"),
        (["pull", "x"], "does not have the `pull` command"),
    ],
)
def test_a_refusal_to_start_goes_to_stderr(folder, words, said):
    done = teachflow(folder, "-q", *words)
    assert (done.returncode, done.stdout) == (1, "")
    assert said in done.stderr
    assert not (folder / "work").exists()


def test_a_project_folder_and_a_script_on_stdin(tmp_path):
    config = "manifest.mainScript = 'go.nf'\nparams.from = 'project'"
    write_files(
        tmp_path, {"my project/go.nf": "println([params.from, args])", "my project/nextflow.config": config}
    )
    assert teachflow(tmp_path, "-q", "run", "my project", "a b").stdout == "[project, [a b]]\n"
    assert teachflow(tmp_path, "-q", "run", "-", typed="println(6 * 7)").stdout == "42\n"


def test_accents_work_in_the_c_locale(tmp_path):
    write_files(tmp_path, {"café.nf": 'println("naïve ${params.who}")'})
    done = teachflow(tmp_path, "run", "café.nf", "--who", "Zoë", LANG="C", LC_ALL="C")
    assert "`café.nf`" in done.stdout
    assert done.stdout.endswith("naïve Zoë\n")


def test_reports_are_written_and_not_overwritten_unasked(folder):
    words = ["-q", "run", "main.nf", "-with-trace", "trace.txt", "-with-dag"]
    assert teachflow(folder, *words).returncode == 0
    assert "SHOUT (1)" in (folder / "trace.txt").read_text(encoding="utf-8")
    assert len(list(folder.glob("dag-*.html"))) == 1
    assert "Trace file already exists" in teachflow(folder, *words).stderr
    write_files(folder, {"nextflow.config": "trace.overwrite = true"})
    assert teachflow(folder, *words).returncode == 0


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_the_tasks(tmp_path, number):
    write_files(tmp_path, {"main.nf": SLEEP})
    with start(tmp_path, "run", "main.nf") as child:
        wait_for((tmp_path / "pid").exists, seconds=30)
        child.send_signal(number)
        _, errors = child.communicate(timeout=30)
    assert child.returncode == 128 + number
    assert errors.startswith(f"Execution interrupted by {number.name}")
    with pytest.raises(ProcessLookupError):
        os.kill(int((tmp_path / "pid").read_text(encoding="utf-8")), 0)


def test_a_closed_pipe_is_quiet_and_the_run_goes_on(tmp_path):
    write_files(
        tmp_path,
        {"main.nf": "channel.of(1..50000).view().count().subscribe { n -> file('n').text = '' + n }"},
    )
    with start(tmp_path, "run", "main.nf") as child:
        child.stdout.close()
        assert child.stderr.read() == ""
    assert child.returncode == 0
    assert (tmp_path / "n").read_text(encoding="utf-8") == "50000"


def test_a_background_run_leaves_its_id_and_finishes(folder):
    with start(folder, "run", "main.nf", "-bg", stdin=subprocess.DEVNULL) as child:
        printed = child.stdout.read()
    assert int((folder / ".nextflow.pid").read_text(encoding="utf-8")) != child.pid
    assert printed.endswith("HI\n")


def test_help_and_version(capsys):
    assert main(["--help"]) == 0
    listed = capsys.readouterr().out
    assert all(f"  {name} " in listed for name in COMMANDS)
    assert main(["help", "run"]) == 0
    assert "-params-file FILE" in capsys.readouterr().out
    assert main(["--version"]) == 0
    assert re.fullmatch(r"teachflow \S+, following Nextflow 26\.04\.\d+\n", capsys.readouterr().out)


def test_windows_is_told_of_wsl(capsys, monkeypatch):
    monkeypatch.setattr("sys.platform", "win32")
    assert main(["lab"]) == 1
    assert "WSL" in capsys.readouterr().err


def test_resume_says_why_a_task_ran_again(tmp_path, monkeypatch, capsys):
    write_files(tmp_path, {"main.nf": SHOUT})
    monkeypatch.chdir(tmp_path)
    for flags in ([], ["-resume"]):
        assert main(["run", "main.nf", *flags]) == 0
    assert capsys.readouterr().err == ""
    assert main(["run", "main.nf", "-resume", "--status", "00"]) == 0
    assert (
        capsys.readouterr().err == "`-resume` could not reuse 1 task:\n  SHOUT (1): `params.status` changed\n"
    )
