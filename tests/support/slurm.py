"""A private one-node Slurm, in a network namespace of its own.

Use it with `pytest_plugins = ["support.slurm"]` and the `slurm` fixture.
It needs root, and Debian's slurmctld, slurmd, slurm-client, munge and iproute2. Slurm's commands on PATH
enter the namespace, so a run in this process or in a child needs nothing more.
"""

import os
import shlex
import shutil
import signal
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import pytest
from support.waiting import wait_for

_CLIENTS = ("sbatch", "squeue", "scancel", "scontrol", "sinfo")
_NEEDED = (*_CLIENTS, "slurmctld", "slurmd", "munged", "mungekey", "unshare", "nsenter", "ip")

# A second address, since the resolver offers none while 127.0.0.1 is the only one.
_NETWORK = "ip link set lo up && ip addr add 127.0.0.2/8 dev lo && hostname localhost && echo up && exec cat"


class Cluster:
    def __init__(self, home, running):
        self.bin = home / "bin"
        self._home, self._running = home, running
        self._calls = home / "calls"
        holder = self._start(
            ["unshare", "--net", "--uts", "sh", "-c", _NETWORK], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        if holder.stdout.readline() != b"up\n":
            _unavailable("a network namespace cannot be made here")
        running.callback(_end_all_in, os.readlink(f"/proc/{holder.pid}/ns/net"))
        namespace = ["nsenter", f"--target={holder.pid}", "--net", "--uts"]
        self._inside = [*namespace, "env", f"SLURM_CONF={home}/slurm.conf"]
        self._configure()
        self._write_commands()
        self._start_munge()
        self._controller = self._daemon("slurmctld", "-D")
        self._daemon("slurmd", "-D", "-N", "localhost")
        wait_for(lambda: self.ask("sinfo", "-h", "-o", "%t") == "idle", seconds=30)

    def ask(self, command, *args):
        done = subprocess.run([self.bin / command, *args], capture_output=True, text=True, cwd=self._home)
        return done.stdout.strip()

    def active_jobs(self):
        return self.ask("squeue", "-h", "-o", "%i", "-t", "pending,running").split()

    def calls(self):
        """The command lines used since the test began."""
        return self._calls.read_text(encoding="utf-8").splitlines()

    def reset(self):
        self.ask("scancel", "--user=root")
        wait_for(lambda: not self.ask("squeue", "-h"), seconds=30)
        self._calls.write_bytes(b"")

    @contextmanager
    def controller_down(self):
        _end(self._controller)
        try:
            yield
        finally:
            self._controller = self._daemon("slurmctld", "-D")

    def _configure(self):
        home = self._home
        settings = {
            "ClusterName": "teachflow",
            "SlurmctldHost": "localhost(127.0.0.1)",
            "SlurmUser": "root",
            "AuthInfo": f"socket={home}/munge.socket",
            "CommunicationParameters": "NoCtldInAddrAny,NoInAddrAny",
            "MessageTimeout": 2,
            "StateSaveLocation": home / "state",
            "SlurmdSpoolDir": home / "spool",
            "SlurmctldPidFile": home / "slurmctld.pid",
            "SlurmdPidFile": home / "slurmd.pid",
            "SlurmdParameters": "config_overrides",
            "ProctrackType": "proctrack/linuxproc",
            "TaskPlugin": "task/none",
            "SelectType": "select/cons_tres",
            "SelectTypeParameters": "CR_CPU",
            "SchedulerParameters": "batch_sched_delay=0",
            "NodeName": "localhost NodeAddr=127.0.0.1 CPUs=4 RealMemory=2000",
            "PartitionName": "main Nodes=localhost Default=YES",
        }
        (home / "slurm.conf").write_text("".join(f"{k}={v}\n" for k, v in settings.items()), encoding="utf-8")
        for folder in ("state", "spool", "bin"):
            (home / folder).mkdir()

    def _write_commands(self):
        for name in _CLIENTS:
            command = shlex.join([*self._inside, shutil.which(name)])
            script = f'#!/bin/sh\necho {name} "$@" >> {self._calls}\nexec {command} "$@"\n'
            (self.bin / name).write_text(script, encoding="utf-8")
            (self.bin / name).chmod(0o755)

    def _start_munge(self):
        home = self._home
        subprocess.run(["mungekey", "--create", f"--keyfile={home}/munge.key"], check=True)
        files = [f"--{kind}-file={home}/munge.{kind}" for kind in ("key", "pid", "seed")]
        self._daemon("munged", "--foreground", "--force", f"--socket={home}/munge.socket", *files)
        wait_for((home / "munge.socket").exists)

    def _daemon(self, *command):
        with (self._home / f"{command[0]}.log").open("ab") as log:
            return self._start([*self._inside, *command], stdout=log, stderr=log)

    def _start(self, command, **streams):
        process = self._running.enter_context(subprocess.Popen(command, **streams))
        self._running.callback(_end, process)
        return process


def _end(process):
    process.terminate()
    try:
        process.wait(10)
    except subprocess.TimeoutExpired:
        process.kill()


def _end_all_in(namespace):
    """A job's slurmstepd detaches, and can outlive the daemons."""
    for link in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if os.readlink(link / "ns/net") == namespace:
                os.kill(int(link.name), signal.SIGKILL)


def _unavailable(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"no Slurm to test against: {reason}")


@contextmanager
def private_slurm():
    if missing := [name for name in _NEEDED if not shutil.which(name)]:
        _unavailable(f"missing {', '.join(missing)}")
    if os.geteuid() != 0:
        _unavailable("starting one needs root")
    with ExitStack() as running:
        home = Path(running.enter_context(tempfile.TemporaryDirectory(prefix="slurm-")))
        home.chmod(0o755)
        cluster = Cluster(home, running)
        running.callback(cluster.reset)
        yield cluster


@pytest.fixture(scope="module")
def cluster():
    with private_slurm() as started:
        yield started


@pytest.fixture
def slurm(cluster, monkeypatch):
    """An idle cluster, with its commands first on PATH."""
    cluster.reset()
    monkeypatch.setenv("PATH", f"{cluster.bin}:{os.environ['PATH']}")
    return cluster
