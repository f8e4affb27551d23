"""Runs both engines, each in its own copy of the files, and words the result."""

from __future__ import annotations

import os
import shutil
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from teachflow.diagnostics import AbortError
from teachflow.interop.compare.differences import Difference, differences, ending, reordered
from teachflow.interop.compare.observation import Observation, observe
from teachflow.interop.compare.scratch import Scratch, inputs_of
from teachflow.runtime.metadata import NEXTFLOW_VERSION
from teachflow.support.wording import listed, plural

TIME_LIMIT = 600  # seconds for each engine

_REFUSED_FLAGS = {
    "-bg": "both runs must end before they can be compared",
    "-resume": "each run starts in a new folder",
    "-shuffle": "Nextflow has no such flag",
    "-log": "each run is read from its own log",
    "-ansi-log": "the runs are read from their plain output",
}


class Comparison(NamedTuple):
    teachflow: Observation
    nextflow: Observation

    @property
    def differences(self) -> list[Difference]:
        return list(differences(self.teachflow, self.nextflow))

    def render(self) -> str:
        return "\n\n".join(self._paragraphs())

    def _paragraphs(self) -> Iterator[str]:
        ours, theirs = self
        engines = f"teachflow and Nextflow {theirs.version}".strip()
        if found := self.differences:
            yield f"{engines} differ in {plural(len(found), 'way')}."
            yield from (each.render() for each in found)
        elif ours.status:
            yield f"{engines} agree. Each {ending(ours)}"
        else:
            counts = [
                plural(len(ours.printed), "printed line"),
                plural(ours.tasks.total(), "task"),
                plural(len(ours.files), "file"),
            ]
            yield f"{engines} agree on {listed(counts)}."
        if moved := list(reordered(ours, theirs)):
            yield f"The same lines came in another order in {listed(moved)}."
        if found and ours.status == theirs.status == 0:
            yield (
                "A result that holds a time, a random value or the order in which tasks end also differs"
                " between two runs of Nextflow. `teachflow run -shuffle 1` shows whether order matters."
            )
        if theirs.version not in ("", NEXTFLOW_VERSION):
            yield f"teachflow follows Nextflow {NEXTFLOW_VERSION}. Set NXF_VER to compare with that version."


def compare(
    script: Path, flags: Sequence[str], launch_dir: Path, scratch_dir: Path, seconds: float = TIME_LIMIT
) -> Comparison:
    """`script` is a file or a project folder. The runs are left in `scratch_dir`, which should be empty."""
    for flag in flags:
        if reason := _REFUSED_FLAGS.get(name := flag.partition("=")[0]):
            raise AbortError("bad-flag", f"`compare` does not take `{name}`: {reason}.")
    nextflow = shutil.which("nextflow")
    if nextflow is None:
        hint = "Install it as https://www.nextflow.io/docs/latest/install.html says. It needs Java."
        raise AbortError("no-nextflow", "There is no `nextflow` on PATH to compare with.", None, hint)
    path = Path(os.path.normpath(launch_dir / script))
    if not path.exists():
        raise AbortError("no-script", f"Cannot find script file: {script}")
    project = path if path.is_dir() else path.parent
    folders = [launch_dir] if project.is_relative_to(launch_dir) else [launch_dir, project]
    originals = inputs_of(folders)
    # Nextflow takes a bare name that is not a script's for a remote project.
    name = os.path.relpath(path, launch_dir)
    name = name if name.endswith(".nf") and not name.startswith("-") else os.path.join(os.curdir, name)

    def run_on(engine: str, *command: str) -> Observation:
        scratch = Scratch(scratch_dir.resolve() / engine, originals)
        words = [_redirected(flag, folders, scratch) for flag in flags]
        leading: list[str] = []
        while "-C" in words:  # Nextflow takes it only before its command
            at = words.index("-C")
            leading, words = [*leading, *words[at : at + 2]], [*words[:at], *words[at + 2 :]]
        return observe([*command, "-q", *leading, "run", name, *words], scratch, folders, seconds)

    return Comparison(
        run_on("teachflow", sys.executable, "-P", "-m", "teachflow"),
        run_on("nextflow", os.path.abspath(nextflow)),
    )


def _redirected(word: str, folders: Sequence[Path], scratch: Scratch) -> str:
    """An absolute path into a copied folder, as in `--outdir $PWD/results`, comes to mean the copy."""
    flag, equals, value = word.partition("=") if word.startswith("-") else ("", "", word)
    inside = any(Path(value).is_relative_to(folder) for folder in folders)
    return f"{flag}{equals}{scratch.root}{value}" if inside else word
