"""Conda and container engines to test against: real ones, and stand-ins that record how they are called.

Use it with `pytest_plugins = ["support.software"]`. The `podman` fixture is the real program, with a store of
its own that holds one image, `IMAGE`, which is built from this machine's programs. It never pulls.
"""

import os
import re
import shutil
import subprocess
import tarfile
from pathlib import Path

import pytest
from support.running import write_files

IMAGE = "localhost/tools:1"
IN_IMAGE = ("bash", "cat", "id", "ls", "sed", "sleep", "sort", "touch")

_CONTAINERS_CONF = """
[containers]
netns = "none"
default_ulimits = ["nofile=1024:1024", "nproc=1024:1024"]
[engine]
runtime = "runc"
cgroup_manager = "cgroupfs"
events_logger = "none"
pull_policy = "never"
tmp_dir = "{home}/tmp"
"""
_STORAGE_CONF = """
[storage]
driver = "vfs"
graphroot = "{home}/store"
runroot = "{home}/run"
"""

# Each records its call. An engine then runs on this machine what it was told to run in the container.
_RECORD = '#!/bin/bash\necho "${0##*/} $*" >> "${0%/*}/calls"\n'
_ENGINE = """
env | grep -E '^(SINGULARITY|APPTAINER)' | sort | sed 's/^/  /' >> "${0%/*}/calls"
while [[ $# != 0 && $1 != /bin/bash ]]; do
    [[ $1 != --name || " $* " == *" /bin/bash "* ]] || touch "$2"
    shift
done
export NXF_TASK_WORKDIR=$PWD
exec "$@"
"""
_CONDA = """
here=${0%/*}
case $1 in
    info) echo "\\"conda_prefix\\": \\"${here%/*}\\"," ;;
    shell) echo 'micromamba() { CONDA_PREFIX=$2 PATH=$2/bin:$PATH; }' ;;
    *)
        while [[ $1 != --prefix ]]; do shift; done
        mkdir -p "$2/bin" && echo "Solving $$"
        while [[ -e $here/slow ]]; do sleep 0.02; done
        [[ ! -e $here/broken ]] || { echo "No such package" >&2; exit 1; }
        printf '#!/bin/sh\\necho from conda\\n' > "$2/bin/tool" && chmod +x "$2/bin/tool"
esac
"""
_ACTIVATE = "CONDA_PREFIX=$1 PATH=$1/bin:$PATH\n"


class StandIns:
    def __init__(self, home):
        self.bin = home / "bin"
        engines = dict.fromkeys(("docker", "podman", "apptainer", "singularity"), _RECORD + _ENGINE)
        managers = dict.fromkeys(("conda", "mamba", "micromamba"), _RECORD + _CONDA)
        write_files(self.bin, {**engines, **managers, "activate": _ACTIVATE, "calls": ""})

    def calls(self):
        return (self.bin / "calls").read_text().splitlines()


@pytest.fixture
def stand_ins(tmp_path_factory, monkeypatch):
    made = StandIns(tmp_path_factory.mktemp("engines"))
    monkeypatch.setenv("PATH", f"{made.bin}:{os.environ['PATH']}")
    return made


def need(*programs):
    if missing := [name for name in programs if not shutil.which(name)]:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"missing {', '.join(missing)}")


def ask_podman(*args):
    return subprocess.run(["podman", *args], check=True, capture_output=True, text=True).stdout.strip()


def _build_image(archive):
    programs = [shutil.which(name) for name in IN_IMAGE]
    libraries = set(re.findall(r"(/\S+) \(0x", subprocess.check_output(["ldd", *programs], text=True)))
    with tarfile.open(archive, "w", dereference=True) as image:
        for program in programs:
            image.add(program, f"bin/{Path(program).name}")
        for library in libraries:
            image.add(library)
    ask_podman("import", "--change", "ENV PATH=/bin", archive, IMAGE)


@pytest.fixture(scope="module")
def podman(tmp_path_factory):
    need("podman", "runc")
    home = tmp_path_factory.mktemp("pod")
    files = {
        "CONTAINERS_CONF": _CONTAINERS_CONF.format(home=home),
        "CONTAINERS_STORAGE_CONF": _STORAGE_CONF.format(home=home),
        "CONTAINERS_REGISTRIES_CONF": "",
    }
    write_files(home, files)
    with pytest.MonkeyPatch.context() as patch:
        for name in files:
            patch.setenv(name, str(home / name))
        _build_image(home / "image.tar")
        yield ask_podman
        ask_podman("rm", "--all", "--force", "--time=0")
