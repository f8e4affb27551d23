"""Measures the CPU time and peak memory of a task: from here, or in bash where the wrapper runs it.

As in Nextflow, memory is sampled from Linux's `/proc`, as the sum of the peaks of the task's processes.
"""

from __future__ import annotations

import os
import re
import time
from contextlib import suppress
from pathlib import Path

from teachflow.dataflow.task_record import Usage
from teachflow.support.machine import BYTES_PER_PEAK_UNIT, peak_memory_mb

_SHORTEST_PAUSE_S, _LONGEST_PAUSE_S = 0.02, 1.0

# Reads a task's process id, samples it until the output of `time` follows, and prints all as one line.
MEASURE = """\
nxf_add_memory() {
    local name size rest list child
    while read -r name size rest; do
        [[ $name != VmHWM: ]] || rss=$((rss + size))
        [[ $name != VmPeak: ]] || vmem=$((vmem + size))
    done < /proc/$1/status
    for list in /proc/$1/task/*/children; do
        read -r rest < $list
        for child in $rest; do nxf_add_memory $child; done
    done
}
nxf_measure() {
    local task times rss vmem peak_rss=0 peak_vmem=0 looks=0 pause=0.02
    read -r task
    until read -r -t $pause times; do
        (($? > 128)) || { read -r times; break; }
        rss=0 vmem=0
        nxf_add_memory $task
        ((rss < peak_rss)) || peak_rss=$rss
        ((vmem < peak_vmem)) || peak_vmem=$vmem
        case $((looks += 1)) in 10) pause=0.1 ;; 40) pause=1 ;; esac
    done
    echo "$times peak_rss=$peak_rss peak_vmem=$peak_vmem"
}"""
TIME_FORMAT = "real=%R user=%U system=%S"


def read_usage(path: Path) -> Usage | None:
    """What `MEASURE` wrote."""
    with suppress(OSError, KeyError, ValueError):
        pairs = re.findall(rb"(\w+)=([\d.,]+)", path.read_bytes())
        found = {name.decode(): float(number.replace(b",", b".")) for name, number in pairs}
        peaks = (int(found[name]) << 10 or None for name in ("peak_rss", "peak_vmem"))
        return Usage(found["real"], found["user"] + found["system"], *peaks)
    return None


class Meter:
    """Follows one child of this process. It looks often at first, and less as the task goes on."""

    def __init__(self, process: int, began: float) -> None:
        self._process, self._began = process, began
        self._due = began + _SHORTEST_PAUSE_S
        self._resident = self._virtual = 0
        self._result: tuple[int, Usage] | None = None

    def look(self) -> float:
        """Takes a sample if one is due, and gives the seconds until the next."""
        now = time.monotonic()
        if now >= self._due:
            resident, virtual = _peaks(self._process)
            self._resident, self._virtual = max(self._resident, resident), max(self._virtual, virtual)
            self._due = now + min(max((now - self._began) / 8, _SHORTEST_PAUSE_S), _LONGEST_PAUSE_S)
        return self._due - now

    def has_ended(self) -> bool:
        self._result = self._wait(os.WNOHANG)
        return self._result is not None

    def collect(self) -> tuple[int, Usage]:
        """Waits for the process. Gives its exit status as a shell would, and what it used."""
        result = self._result or self._wait(0)
        assert result is not None
        return result

    def _wait(self, options: int) -> tuple[int, Usage] | None:
        process, status, used = os.wait4(self._process, options)
        if not process:
            return None
        # The system's own figure misses no brief peak, but it starts from the peak of this process.
        largest = used.ru_maxrss * BYTES_PER_PEAK_UNIT
        resident = max(self._resident, largest if largest >> 20 > peak_memory_mb() else 0)
        seconds, code = time.monotonic() - self._began, os.waitstatus_to_exitcode(status)
        usage = Usage(seconds, used.ru_utime + used.ru_stime, resident or None, self._virtual or None)
        return (128 - code if code < 0 else code), usage


def _peaks(process: int) -> tuple[int, int]:
    """Resident and virtual bytes, of the process and all that it started."""
    resident = virtual = 0
    pending = [process]
    while pending:
        home = f"/proc/{pending.pop()}"
        with suppress(OSError):  # it has just ended, or this is not Linux
            sizes = dict(re.findall(rb"Vm(HWM|Peak):\s*(\d+)", _content(f"{home}/status")))
            resident += int(sizes.get(b"HWM", 0)) << 10
            virtual += int(sizes.get(b"Peak", 0)) << 10
            for thread in os.listdir(f"{home}/task"):
                pending += map(int, _content(f"{home}/task/{thread}/children").split())
    return resident, virtual


def _content(path: str) -> bytes:
    with open(path, "rb", buffering=0) as file:
        return file.read()
