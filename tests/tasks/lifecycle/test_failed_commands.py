"""Watching for failed commands changes nothing that a script can see."""

import subprocess

import pytest
from support.command import teachflow

SCRIPT = """
IFS=:
false | true
echo "status $?"
[[ abc =~ b ]] && echo yes | cat
env | grep -c -e ^NXF_WATCH -e ^BASH.ENV=.*teachflow/tasks || true
echo "${FROM_SITE:-unset}"
f() { return 3; }
f || echo "f gave $?"
f | cat
exit 0
"""


@pytest.mark.parametrize("directive", ["", "beforeScript 'true'"], ids=["started directly", "wrapped"])
def test_a_script_prints_what_it_prints_under_plain_bash(directive, tmp_path):
    (site := tmp_path / "site.sh").write_text("FROM_SITE=loaded\n")
    process = f"process P {{\n{directive}\noutput: stdout\nscript:\n'''{SCRIPT}'''\n}}\n"
    (tmp_path / "main.nf").write_text(process + "workflow { P().view() }")
    done = teachflow(tmp_path, "-q", "run", "main.nf", BASH_ENV=str(site))
    [script] = tmp_path.glob("work/*/*/.command.sh")
    plain = subprocess.run(["bash", "-ue", script], env={"BASH_ENV": site}, capture_output=True, text=True)
    assert done.stdout.strip() == plain.stdout.strip() == "status 0\nyes\n0\nloaded\nf gave 3"
    assert script.with_name(".command.failed").read_text() == "pipe 3 1 0\npipe 6 0 1\npipe 10 3 0\n"
