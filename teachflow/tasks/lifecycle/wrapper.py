"""Writes `.command.run`, which runs a task from nothing but its folder. Keeps to bash 3.2 and BSD tools."""

from __future__ import annotations

import os
import site
import sys
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from shlex import quote

from teachflow.tasks.lifecycle import folder
from teachflow.tasks.lifecycle.job import Job, Setup

STAGE_IN = {"symlink": "ln -sfn", "rellink": "ln -sfn", "link": "ln -f", "copy": "cp -fRL"}
STAGE_OUT = {"copy": "cp -fRL", "move": "mv -f", "rsync": "rsync -rl"}

_START = f"""\
set -e
NXF_HOME_DIR=$PWD
NXF_SCRATCH=''
nxf_status=0
nxf_exit() {{
    local last=$?
    [[ $nxf_status != 0 ]] || nxf_status=$last
    cd "$NXF_HOME_DIR"
    [[ -z $NXF_SCRATCH ]] || rm -rf "$NXF_SCRATCH" || true
    printf %s $nxf_status > {folder.EXIT}
    exit $nxf_status
}}
trap nxf_exit EXIT
trap 'exit 130' INT
trap 'exit 140' USR2
trap 'exit 143' TERM
rm -f {folder.EXIT}
: > {folder.BEGIN}"""

# A file in a folder that is only linked here is someone's own, so it is never moved.
_UNSTAGE = """\
nxf_unstage() {{
    local name parent command
    for name in "$@"; do
        [[ -e ./$name || -L ./$name ]] || continue
        parent=$(dirname "./${{name%/}}")
        command='{command}'
        [[ $(cd "$parent" && pwd -P)/ == "$(pwd -P)"/* ]] || command='{copy}'
        mkdir -p "$NXF_HOME_DIR/$parent"
        $command "./${{name%/}}" "$NXF_HOME_DIR/$parent/" || cp -fR "./${{name%/}}" "$NXF_HOME_DIR/$parent/"
    done
}}
[[ $nxf_status != 0 ]] || nxf_unstage {patterns}"""

_MODULES = """\
type module > /dev/null 2>&1 || [[ ! -f /etc/profile.d/modules.sh ]] || source /etc/profile.d/modules.sh"""


@cache
def own_tools() -> str:
    """Where this interpreter's `python3` and `teachflow` are, for PATH. `pip --user` keeps them apart."""
    beside = os.path.dirname(sys.executable)
    is_users = site.USER_BASE and site.ENABLE_USER_SITE and __file__.startswith(f"{site.USER_BASE}/")
    return f"{beside}:{site.USER_BASE}/bin" if is_users else beside


def interpreter_of(script: str) -> str:
    return script[2 : script.index("\n")].strip()


def write_files(job: Job, header: Sequence[str] = ()) -> None:
    folder.write(f"{job.folder}/{folder.SCRIPT}", job.script)
    folder.write(f"{job.folder}/{folder.WRAPPER}", "\n".join(_lines(job, header)) + "\n")
    if job.setup.stdin is not None:
        folder.write(f"{job.folder}/{folder.STDIN}", job.setup.stdin)


def link_target(job: Job, name: str, source: Path) -> str:
    real = os.path.realpath(source)
    if job.setup.stage_in == "rellink" and not job.setup.scratch:
        return os.path.relpath(real, (job.folder / name).parent.resolve())
    return real


def _lines(job: Job, header: Sequence[str]) -> Iterator[str]:
    setup = job.setup
    yield "#!/bin/bash"
    yield from header
    yield f"### name: {job.name!r}"
    yield f"cd {quote(str(job.folder))} || exit"
    yield _START
    yield from _environment(setup)
    if setup.scratch:
        yield f'nxf_base={_scratch_base(setup.scratch)}; mkdir -p "$nxf_base"'
        yield 'NXF_SCRATCH=$(cd "$nxf_base" && mktemp -d "$PWD/nxf.XXXXXXXXXX"); cd "$NXF_SCRATCH"'
    yield 'export NXF_TASK_WORKDIR="$PWD"'
    yield from _stage_in(job)
    yield _launch(job, is_batch=bool(header))
    if setup.scratch:
        yield f'[[ ! -f {folder.CAPTURED} ]] || cp {folder.CAPTURED} "$NXF_HOME_DIR"'
    if setup.outputs:
        yield _stage_out(job)
    if setup.after:
        yield f"set +e\n{setup.after}"


def _environment(setup: Setup) -> Iterator[str]:
    yield f'export PATH={quote(own_tools())}:"$PATH"'
    if setup.before:
        yield setup.before
    if setup.modules:
        yield _MODULES
        yield from (f"module load {quote(module)}" for module in setup.modules)
    yield from (f'export {name}="{value}"' for name, value in setup.exports.items())
    yield from (f'export PATH="$PATH":{quote(str(path))}' for path in setup.bin_dirs)
    yield from (f"export {name}={quote(value)}" for name, value in setup.variables.items())


def _scratch_base(scratch: str) -> str:
    if scratch == "true":
        return '"${TMPDIR:-/tmp}"'
    if scratch.lower() in ("ramdisk", "ram-disk"):
        return "/dev/shm"
    return f'"{scratch}"'  # may name a variable of the node that runs the task


def _stage_in(job: Job) -> Iterator[str]:
    command = STAGE_IN[job.setup.stage_in]
    for _, name, source in job.setup.staged:
        here = quote(f"./{name}")
        if "/" in name:
            yield f"mkdir -p {quote('./' + name.rpartition('/')[0])}"
        if job.setup.stage_in == "copy":
            yield f"rm -rf {here}"
        yield f"{command} -- {quote(link_target(job, name, source))} {here}"


def _launch(job: Job, is_batch: bool) -> str:
    command = f'{interpreter_of(job.script)} "$NXF_HOME_DIR/{folder.SCRIPT}"'
    stdin = "/dev/null" if job.setup.stdin is None else f'"$NXF_HOME_DIR/{folder.STDIN}"'
    # Slurm warns only this shell, which runs no trap while a command is in the foreground.
    waiting = " & wait $!" if is_batch else ""
    return f"""\
nxf_launch() {{
    {command} < {stdin}
}}
(
    set +e -o pipefail
    {{ nxf_launch 2>&1 1>&3 3>&- | tee "$NXF_HOME_DIR/{folder.STDERR}" >&2; }} 3>&1 |
        tee "$NXF_HOME_DIR/{folder.STDOUT}"
){waiting} || nxf_status=$?"""


def _stage_out(job: Job) -> str:
    setup = job.setup
    return _UNSTAGE.format(
        command=STAGE_OUT[setup.stage_out or "copy"],
        copy=STAGE_OUT["copy"],
        patterns=" ".join(dict.fromkeys(map(_shell_pattern, setup.outputs))),
    )


def _shell_pattern(glob: str) -> str:
    """The glob for bash, which has no `**`: the whole folder above one is taken."""
    if "**" in glob:
        glob = glob[: glob.index("**")].rpartition("/")[0] or "*"
    pieces, escaped = [], False
    for letter in glob:
        if letter == "\\" and not escaped:
            escaped = True
            continue
        pieces.append(letter if letter in "*?[]{},!" and not escaped else quote(letter))
        escaped = False
    return "".join(pieces)
