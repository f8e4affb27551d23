"""Writes `.command.run`, which runs a task from nothing but its folder. Keeps to bash 3.2 and BSD tools."""

from __future__ import annotations

import os
import site
import sys
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from shlex import quote

from teachflow.tasks.environments.protocol import Place, Wrapping
from teachflow.tasks.lifecycle import failed_commands, folder
from teachflow.tasks.lifecycle.job import Job, Setup
from teachflow.tasks.supervision.usage import MEASURE, TIME_FORMAT

STAGE_IN = {"symlink": "ln -sfn", "rellink": "ln -sfn", "link": "ln -f", "copy": "cp -fRL"}
STAGE_OUT = {"copy": "cp -fRL", "move": "mv -f", "rsync": "rsync -rl"}

_START = f"""\
set -e
cd "$NXF_HOME_DIR"
NXF_SCRATCH=''
nxf_status=0
nxf_on_stop() {{ true; }}
nxf_on_exit() {{ true; }}
nxf_stop() {{
    trap '' INT USR2 TERM
    nxf_on_stop > /dev/null 2>&1 || true
    exit $1
}}
nxf_exit() {{
    local last=$?
    [[ $nxf_status != 0 ]] || nxf_status=$last
    cd "$NXF_HOME_DIR"
    nxf_on_exit > /dev/null 2>&1 || true
    [[ -z $NXF_SCRATCH ]] || rm -rf "$NXF_SCRATCH" || true
    printf %s $nxf_status > {folder.EXIT}
    exit $nxf_status
}}
trap nxf_exit EXIT
trap 'nxf_stop 130' INT
trap ': > "$NXF_HOME_DIR/{folder.WARNED}"; nxf_stop 140' USR2
trap 'nxf_stop 143' TERM
rm -f {folder.EXIT} {folder.WARNED}
: > {folder.BEGIN}"""

_TASK = f"""\
nxf_task() (
    cd "$NXF_TASK_WORKDIR" || exit
    set +eu +o pipefail
    TIMEFORMAT='{TIME_FORMAT.replace("%", "%%")}'
    {{ time {{ %s 1>&3 2>&4 3>&- 4>&- & echo $!; wait $! 2>&4; }}; }} 2>&1 |
        nxf_measure 2> /dev/null > "$NXF_HOME_DIR/{folder.TRACE}"
    exit ${{PIPESTATUS[0]}}
) 3>&1 4>&2"""

# In the background, since this shell runs no trap while a command is in the foreground.
_LAUNCH = f"""\
nxf_launch() {{
    %s
}}
(
    set +e -o pipefail
    {{ nxf_launch 2>&1 1>&3 3>&- | tee "$NXF_HOME_DIR/{folder.STDERR}" >&2; }} 3>&1 |
        tee "$NXF_HOME_DIR/{folder.STDOUT}"
) &
wait $! || nxf_status=$?"""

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
    wrapping = _wrapping(job) if setup.environments else Wrapping()
    stdin = "/dev/null" if setup.stdin is None else f'"$NXF_HOME_DIR/{folder.STDIN}"'
    yield "#!/bin/bash"
    yield from header
    yield f"### name: {job.name!r}"
    yield f"NXF_HOME_DIR={quote(str(job.folder))}"
    yield MEASURE
    watching = {} if wrapping.bash else failed_commands.watching(job)  # a container cannot see that file
    prefix = 'NXF_WATCH_BASH_ENV="$BASH_ENV" ' * bool(watching)
    prefix += "".join(f"{name}={quote(value)} " for name, value in watching.items())
    yield _TASK % f'{prefix}{interpreter_of(job.script)} "$NXF_HOME_DIR/{folder.SCRIPT}" < {stdin}'
    if wrapping.bash:
        # A container runs this file again, for this part alone.
        inside = [*_variables(setup), "nxf_task", "nxf_status=$?", wrapping.after, "exit $nxf_status"]
        yield "\n    ".join(["if [[ $1 == nxf_task ]]; then", *filter(None, inside)]) + "\nfi"
    yield _START
    yield from _software(setup, wrapping)
    yield "set -u"
    yield from () if wrapping.bash else _variables(setup)
    if setup.scratch:
        yield f'nxf_base={_scratch_base(setup.scratch)}; mkdir -p "$nxf_base"'
        yield 'NXF_SCRATCH=$(cd "$nxf_base" && mktemp -d "$PWD/nxf.XXXXXXXXXX"); cd "$NXF_SCRATCH"'
    yield 'export NXF_TASK_WORKDIR="$PWD"'
    yield from _stage_in(job)
    elsewhere = f'{wrapping.bash} "$NXF_HOME_DIR/{folder.WRAPPER}" nxf_task < /dev/null'
    yield _LAUNCH % (elsewhere if wrapping.bash else "nxf_task")
    if setup.scratch:
        yield f'[[ ! -f {folder.CAPTURED} ]] || cp {folder.CAPTURED} "$NXF_HOME_DIR"'
    if setup.outputs:
        yield _stage_out(job)
    if setup.after:
        yield f"set +e\n{setup.after}"


def _wrapping(job: Job) -> Wrapping:
    """The bash of all its environments together. Only one of them can start bash somewhere else."""
    setup = job.setup
    linked = () if setup.stage_in == "copy" else setup.staged
    inputs = dict.fromkeys(Path(os.path.realpath(each.source)).parent for each in linked)
    place = Place(job.folder, [*inputs, *setup.bin_dirs], bool(setup.scratch))
    each = [environment.wrapping(place) for environment in setup.environments]
    return Wrapping._make("\n".join(filter(None, parts)) for parts in zip(*each, strict=True))


def _software(setup: Setup, wrapping: Wrapping) -> Iterator[str]:
    if not setup.environments:  # where it would hide an environment's own Python
        yield f'export PATH={quote(own_tools())}:"$PATH"'
    if setup.before:
        yield setup.before
    if setup.modules:
        yield _MODULES
        yield from (f"module load {quote(module)}" for module in setup.modules)
    if wrapping.activate:
        yield wrapping.activate
    for name, command in (("nxf_on_stop", wrapping.on_stop), ("nxf_on_exit", wrapping.on_exit)):
        if command:
            yield f"{name}() {{ {command}; }}"


def _variables(setup: Setup) -> Iterator[str]:
    """In double quotes, as in Nextflow, so that bash expands them."""
    yield from (f'export {name}="{value}"' for name, value in setup.exports.items())
    yield from (f'export PATH="$PATH":{quote(str(path))}' for path in setup.bin_dirs)
    yield from (f'export {name}="{value}"' for name, value in setup.variables.items())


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
