"""Runs a script on teachflow and on the `nextflow` on PATH."""

import re
import shutil
from pathlib import Path

import pytest
from support.running import write_files

from teachflow.interop.compare.comparison import compare

needs_nextflow = [
    pytest.mark.nextflow,
    pytest.mark.skipif(not shutil.which("nextflow"), reason="there is no `nextflow` on PATH"),
]

# Nextflow would reach out for these, and tests stay offline.
_REMOTE = re.compile(
    r"\w://|fromSRA|plugins *\{|plugin/|\.enabled *= *true|-with-(docker|podman|conda|\w+ity|apptainer)"
)


def compare_script(script, folder, *flags, files=None, seconds=120):
    files = {**(files or {}), "main.nf": script}
    if _REMOTE.search("\n".join([*flags, *(text for text in files.values() if isinstance(text, str))])):
        pytest.skip("it names something remote")
    write_files(folder / "launch", files)
    return compare(Path("main.nf"), flags, folder / "launch", folder / "runs", seconds)


def assert_agreement(comparison, *, races):
    """With `races`, what is gathered may come in any order, also within a line."""
    if races and comparison.teachflow.status == comparison.nextflow.status == 0:
        assert _letters(comparison.teachflow) == _letters(comparison.nextflow), comparison.render()
    else:
        assert not comparison.differences, comparison.render()


def _letters(run):
    files = {name: sorted("".join(lines)) for name, lines in run.files.items()}
    return sorted(map(sorted, run.printed)), run.tasks, files
