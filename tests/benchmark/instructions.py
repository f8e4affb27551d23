"""Counts machine instructions with Valgrind. Neither the processor's caches nor its load change them."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path


def counted(actions):
    """In the child. Valgrind writes its count so far, and starts again, at each call of `getppid`."""
    os.getppid()
    results = [action() for action in actions]
    os.getppid()
    return results


def count_in_child(code, *args):
    """The lines that the Python code prints, and the instructions of each of its calls of `counted`."""
    with tempfile.TemporaryDirectory() as folder:
        tool = ("--tool=callgrind", "--dump-before=getppid", f"--callgrind-out-file={folder}/part")
        done = subprocess.run(
            ["valgrind", *tool, sys.executable, "-c", code, *args],
            cwd=Path(__file__).parents[1],
            capture_output=True,
            check=True,
            encoding="utf-8",
        )
        parts = sorted(Path(folder).glob("part.*"), key=lambda path: int(path.suffix[1:]))
        counts = [int(re.search(rb"^totals: (\d+)", part.read_bytes(), re.M)[1]) for part in parts[1::2]]
    return done.stdout.splitlines(), counts
