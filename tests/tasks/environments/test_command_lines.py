"""The engines and Conda are called as Nextflow 26.04.6 calls them. With `nextflow` on PATH, it is run too."""

import os
import re
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest
from support.running import run_script, write_files

pytest_plugins = ["support.software"]

SCRIPT = """
process P {
    input:
    path given
    output:
    path 'out'
    script:
    "cat ${given} > out"
}
workflow { P(file('data/a.txt')) }
"""
FILES = {"data/a.txt": "", "tools.sif": "", "env.yml": "dependencies: [jq]", "list.txt": "@EXPLICIT\n"}
CASES = tomllib.loads(Path(__file__).with_name("command_lines.toml").read_text(encoding="utf-8"))


def tidied(calls, folder):
    """Without what differs from run to run, and what differs on purpose: see docs/software.md."""
    text = "\n".join(calls).replace(str(folder), "DIR").replace(os.environ["HOME"], "HOME")
    for pattern, mark in (
        (r" /bin/bash .*| --quiet| -f\b| --debug(?= rm)|/\.(?=/)", ""),
        (r"DIR/work/\w\w/\w{30}", "TASK"),
        (r"[^\s:=]*/nxf\.\w+", "SCRATCH"),
        (r"nxf-\S+", "BOX"),
        (r"env-\w+", "env-HASH"),
        (r"(pull .*--name) \S+", r"\1 DRAFT"),
        (r"=\d+:\d+", "=USER"),
    ):
        text = re.sub(pattern, mark, text, flags=re.MULTILINE)
    return text.splitlines()


@pytest.mark.parametrize("name", CASES)
def test_teachflow_makes_the_recorded_calls(stand_ins, tmp_path, name):
    result = run_script(SCRIPT, tmp_path, files={**FILES, "nextflow.config": CASES[name]["config"]})
    assert (result.error, result.trace.tasks[0].status) == (None, "completed")
    assert tidied(stand_ins.calls(), tmp_path) == CASES[name]["calls"].splitlines()


@pytest.mark.skipif(not shutil.which("nextflow"), reason="there is no `nextflow` on PATH")
@pytest.mark.parametrize("name", CASES)
def test_nextflow_makes_the_recorded_calls(stand_ins, tmp_path, name):
    write_files(tmp_path, {**FILES, "main.nf": SCRIPT, "nextflow.config": CASES[name]["config"]})
    subprocess.run(["nextflow", "-q", "run", "-offline", "main.nf"], cwd=tmp_path, check=True)
    assert tidied(stand_ins.calls(), tmp_path) == CASES[name]["calls"].splitlines()
