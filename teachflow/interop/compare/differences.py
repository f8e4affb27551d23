"""Lists what differs between two observations."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from teachflow.interop.compare.observation import Observation
from teachflow.support.wording import one_line, plural

_LINES_SHOWN = 8
_WIDTH = 200


class Difference(NamedTuple):
    subject: str
    teachflow: Sequence[str]
    nextflow: Sequence[str]

    def render(self) -> str:
        return "\n".join(
            [
                one_line(self.subject, _WIDTH),
                *_side("teachflow", self.teachflow),
                *_side("Nextflow", self.nextflow),
            ]
        )


def _side(engine: str, lines: Sequence[str]) -> Iterator[str]:
    shown = [one_line(line.removesuffix("\n"), _WIDTH) or "(an empty line)" for line in lines[:_LINES_SHOWN]]
    if len(lines) > _LINES_SHOWN:
        shown.append(f"and {plural(len(lines) - _LINES_SHOWN, 'more line')}")
    for index, line in enumerate(shown):
        yield f"  {'' if index else engine:11}{line}"


def ending(run: Observation) -> str:
    if run.status is None:
        return "ran out of time"
    verdict = f"failed with exit status {run.status}" if run.status else "succeeded"
    return f"{verdict}: {run.error}" if run.error else verdict


def differences(ours: Observation, theirs: Observation) -> Iterator[Difference]:
    """The order of lines never counts, since Nextflow's own order changes from run to run."""
    if (ours.status, ours.error) != (theirs.status, theirs.error) or ours.status is None:
        yield Difference("The end of the run", [ending(ours)], [ending(theirs)])
    if ours.status != 0 or theirs.status != 0:
        return  # how far a failed run gets is a matter of timing
    yield from _lines("Lines that only one printed", ours.printed, theirs.printed)
    for process in sorted(ours.tasks | theirs.tasks):
        if (here := ours.tasks[process]) != (there := theirs.tasks[process]):
            yield Difference(f"Tasks of {process}", [f"{here:,}"], [f"{there:,}"])
    yield from _lines("Files that only one wrote", list(ours.files), list(theirs.files))
    yield from _lines("Files that only one removed", ours.removed, theirs.removed)
    for name in sorted(ours.files.keys() & theirs.files.keys()):
        yield from _lines(f"Lines of {name}", ours.files[name], theirs.files[name])


def reordered(ours: Observation, theirs: Observation) -> Iterator[str]:
    """What holds the same lines in another order."""
    pairs = {"the output": (ours.printed, theirs.printed)}
    pairs |= {name: (lines, theirs.files.get(name, [])) for name, lines in ours.files.items()}
    return (name for name, (here, there) in pairs.items() if here != there and sorted(here) == sorted(there))


def _lines(subject: str, ours: Sequence[str], theirs: Sequence[str]) -> Iterator[Difference]:
    here, there = Counter(ours), Counter(theirs)
    if here != there:
        yield Difference(subject, list((here - there).elements()), list((there - here).elements()))
