import errno
import os
import subprocess

import pytest
from support.running import run_script

FAILING = """
    process P {
        tag 'liver'
        input:
        val n
        output:
        path '*.txt'
        script:
        \"\"\"
        touch made.txt
        if true; then
            echo "no \\$PWD/in.fq" >&2
        fi
        exit ${n}
        \"\"\"
    }
    workflow { P(3) }
"""
REPORT = """\
ERROR ~ Error executing process > 'P (liver)'

Caused by:
  Process `P (liver)` terminated with an error exit status (3)


Command executed:

  touch made.txt
  if true; then
      echo "no $PWD/in.fq" >&2
  fi
  exit 3

Command exit status:
  3

Command output:
  (empty)

Command error:
  no in.fq

Work dir:
  {}

Tip: """


def simple(script, directives="", output="stdout"):
    return f"process P {{\n{directives}\noutput:\n{output}\nscript:\n'{script}'\n}}\nworkflow {{ P() }}"


def test_the_error_report_and_the_record_of_a_failed_task(run):
    result = run(FAILING)
    [task] = result.trace.tasks
    report = result.error.render()
    assert report.startswith(REPORT.format(task.work_dir))
    assert report.endswith("\n\n -- Check '.nextflow.log' file for details")
    assert result.error.task is task
    assert (task.status, task.action, task.exit_status, task.inputs) == ("failed", "terminate", 3, {"n": 3})
    assert [(each.pattern, each.found) for each in task.expected] == [("*.txt", ("made.txt",))]
    assert task.script == (task.work_dir / ".command.sh").read_text()
    assert "exit ${n}" in task.written.text


@pytest.mark.parametrize(
    "directives", ["", "scratch true", "stageInMode 'copy'", "stageInMode 'link'", "stageInMode 'rellink'"]
)
def test_odd_names_and_a_rerun_by_hand(tmp_path, directives):
    script = f"""
        process P {{
            {directives}
            input:
            path text
            env 'WORD'
            stdin
            output:
            path "-é '\\$x' out"
            script:
            \"\"\"
            echo \\$WORD \\$(cat - ./${{text}}) | tee ./"-é '\\\\\\$x' out"
            echo aside >&2
            \"\"\"
        }}
        workflow {{ P(channel.fromPath('*.txt'), "it's", 'piped ').view {{ f -> f.text.trim() }} }}
    """
    result = run_script(script, tmp_path / "a 'b' \"c\" $d é", files={"-my é's (1).txt": "read"})
    assert result.lines == ["it's piped read"]

    folder = result.trace.tasks[0].work_dir
    controls = {f".command.{kind}" for kind in ("sh", "run", "begin", "in", "out", "err", "log")}
    assert {name for name in os.listdir(folder) if name[0] == "."} - {".command.trace"} == {
        *controls,
        ".exitcode",
    }
    assert sorted((folder / ".command.log").read_text().splitlines()) == ["aside", "it's piped read"]
    made = {
        name: (folder / name).read_bytes()
        for name in (".command.out", ".command.err", ".exitcode", "-é '$x' out")
    }
    for name in made:
        (folder / name).unlink()
    again = subprocess.run(["bash", ".command.run"], cwd=folder, capture_output=True, check=True)
    assert (again.stdout, again.stderr) == (b"it's piped read\n", b"aside\n")
    assert {name: (folder / name).read_bytes() for name in made} == made


def test_store_dir_keeps_what_other_tasks_put_in_the_same_folder(run, tmp_path):
    script = simple("mkdir sub; touch sub/new.fa", "storeDir 'store'", "path 'sub/**.fa'")
    assert run(script, files={"store/sub/earlier.txt": ""}).error is None
    assert sorted(os.listdir(tmp_path / "store/sub")) == ["earlier.txt", "new.fa"]


@pytest.mark.parametrize("status", [0, 1])
def test_a_flood_of_output_is_shown_only_in_part(run, status):
    result = run(
        simple(f'head -c 20000000 /dev/zero | tr "\\\\0" x; echo end; exit {status}', "debug true", "val 1")
    )
    shown = result.error.render() if status else result.stdout
    assert "xend" in shown
    assert len(shown) < 1_100_000
    assert (result.trace.tasks[0].work_dir / ".command.out").stat().st_size == 20_000_004


def test_stdout_past_the_string_limit_is_refused(run, monkeypatch):
    monkeypatch.setenv("TEACHFLOW_MAX_STRING", "1000")
    assert run(simple("seq 1000")).error.diagnostic.code == "limit"


def test_a_work_folder_that_cannot_be_made(run):
    report = run(simple("true", "errorStrategy 'ignore'"), files={"work": "a file"}).error.render()
    assert "Unable to create file" in report
    assert "Not a directory" in report


@pytest.mark.parametrize("fails_on", [b"#!/bin/bash", b"printed"])
def test_a_full_disk_is_named_and_not_retried(run, monkeypatch, fails_on):
    real = os.write

    def write(descriptor, data):
        if data.startswith(fails_on):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return real(descriptor, data)

    monkeypatch.setattr(os, "write", write)
    result = run(simple("echo printed; sleep 60", "errorStrategy 'retry'"))
    assert "No space left on device" in result.error.render()
    assert len(result.trace.tasks) == 1


def test_slurm_that_is_not_installed(run, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "No such file or directory: 'sbatch'" in run(simple("true", "executor 'slurm'")).error.render()
