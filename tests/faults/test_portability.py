"""Reads the shell that teachflow writes for what macOS's bash 3.2 and BSD tools lack."""

import re
from pathlib import Path

import pytest
from support.faults import process

import teachflow
from teachflow.tasks.lifecycle.wrapper import STAGE_IN, STAGE_OUT

NOT_ON_MACOS = re.compile(
    r"""
    \b(mapfile|readarray|coproc|BASHPID|EPOCH\w+|globstar|lastpipe|wait\ -n) \b
    | \b(declare|local|typeset)\ -\w*[Agln] | \[\[\ -v\  | &>> | \|& | ;;?& | exec\ \{
    | \$\{\w+(,,?|\^\^?|@[A-Z])\} | \[-\d+\]\}
    | \b(realpath|nproc|tac|timeout|md5sum|sha\d+sum|setsid|flock|shuf)\s
    | \b(readlink\ -\w*[fem]|stat\ -c|sed\ -i|grep\ -\w*P|ln\ -\w*r) \b
    | \b((cp|mv)\ -\w*[tTu]|mktemp\ -\w*p|date\ -d) \b
    | \b(cp|mv|ln|rm|mkdir|mktemp|tee|dirname|cat|sed|awk|sort|head)\ --\w
    """,
    re.VERBOSE,
)


def lacking(script):
    code = (line for line in script.splitlines() if not line.lstrip().startswith("#"))
    return [line for line in code if NOT_ON_MACOS.search(line)]


@pytest.mark.parametrize("line", ["declare -A seen", "echo ${name,,}", "ln -sr a b", "cp --parents a b"])
def test_the_check_knows_a_newer_feature(line):
    assert lacking(line)


@pytest.mark.parametrize(
    "directives",
    [f"stageInMode '{mode}'" for mode in STAGE_IN]
    + [f"scratch true; stageOutMode '{mode}'" for mode in STAGE_OUT]
    + ["storeDir 'store'; module 'tool'; beforeScript 'true'; afterScript 'true'"],
)
def test_a_tasks_scripts(run, directives):
    output = "path 'out'" if "storeDir" in directives else "path 'out'\nenv 'HOME'\neval 'echo 1'"
    script = process("touch out", output, directives).replace("val n", "path 'in/put'")
    [task] = run(script + "workflow { P(file('main.nf')) }").trace.tasks
    for name in (".command.run", ".command.sh"):
        assert lacking((task.work_dir / name).read_text()) == []


def test_a_components_runtime():
    runtime = Path(teachflow.__file__).parent / "interop" / "viash" / "runtime.sh"
    assert lacking(runtime.read_text(encoding="utf-8")) == []
