"""What a cell or a question's code did, and which of its writer's claims that contradicts."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from teachflow.course.content.claims import Claims, is_found, matches
from teachflow.course.marking.printout import Printout, pair_off, scrub
from teachflow.course.marking.trial import Trial, find_channel, tasks_of
from teachflow.dataflow import Stored
from teachflow.diagnostics import Note
from teachflow.runtime.result import RunResult
from teachflow.values import Value, interpolate


class Evidence(NamedTuple):
    printout: Printout
    run: RunResult | None
    output: str  # all the text that it showed
    error: str  # empty if it did not fail
    notes: Sequence[Note]
    aliases: Mapping[str, Value] = {}  # names that the run itself did not bind

    @classmethod
    def of(cls, trial: Trial) -> Evidence:
        logged = (message for level, message in trial.printout.logged if level != "debug")
        output = "\n".join([trial.printout.stdout, *logged])
        return cls(trial.printout, trial.run, output, trial.error_text, trial.notes)

    def clean(self, text: str) -> str:
        return scrub(text, self.printout.trace)

    def channel(self, name: str) -> Stored | None:
        return find_channel(self.run, name, self.aliases) if self.run else None

    def items(self, stored: Stored) -> list[str]:
        texts = (self.clean(interpolate(value)) for value in stored.values)
        return [line.strip() for text in texts for line in text.splitlines() if line.strip()]

    def published(self) -> list[str]:
        trace = self.printout.trace
        return sorted({os.path.relpath(each.target, trace.info.launch_dir) for each in trace.published})

    def against(self, claims: Claims) -> Iterator[str]:
        """One sentence for each claim that is false. Without `raises`, a failure is reported too."""
        yield from contradicted_output(claims, self.clean(self.output), self.clean(self.error))
        if self.error and not claims.raises:
            return
        if claims.prints is not None and not self.printout.allows(claims.prints, matches):
            yield _contrast("prints", claims.prints, self.printout.texts())
        codes = sorted({note.code for note in self.notes})
        if claims.notes not in (None, ("...",)) and codes != sorted(set(claims.notes or ())):
            yield _contrast(
                "notes", claims.notes or (), [f"{note.code}: {note.title}" for note in self.notes]
            )
        if claims.publishes is not None and not pair_off(claims.publishes, self.published(), matches):
            yield _contrast("publishes", claims.publishes, self.published())
        yield from self._against_counts("tasks", claims.tasks)
        yield from self._against_counts("cached", claims.cached)
        yield from self._against_channels(claims)

    def _against_counts(self, claim: str, counts: Mapping[str, int]) -> Iterator[str]:
        trace = self.printout.trace
        names = {
            name
            for node in trace.nodes
            if node.kind == "process"
            for name in (node.name, node.qualified_name)
        }
        for process, count in counts.items():
            actual = len(tasks_of(trace, process, cached=claim == "cached"))
            if process and process not in names:
                yield f"`{claim}` names the process `{process}`, which was not called"
            elif actual != count:
                yield f"`{claim}` claims {count}{f' for {process}' if process else ''}, but it is {actual}"

    def _against_channels(self, claims: Claims) -> Iterator[str]:
        for name in dict.fromkeys([*claims.items, *claims.kinds]):
            stored = self.channel(name)
            if stored is None:
                yield f"no channel `{name}` was made"
                continue
            kind = "value" if stored.is_value else "queue"
            if claims.kinds.get(name, kind) != kind:
                yield f"`{name}` is a {kind} channel"
            wanted = claims.items.get(name, len(stored.values))
            if isinstance(wanted, int):
                if wanted != len(stored.values):
                    yield f"`items` claims {wanted} for {name}, but it holds {len(stored.values)}"
                continue
            actual = self.items(stored)
            if not pair_off(wanted, actual, matches) or (
                stored.ordered and not all(map(matches, wanted, actual))
            ):
                yield _contrast(f"items.{name}", wanted, actual)


def contradicted_output(claims: Claims, output: str, error: str) -> Iterator[str]:
    """The claims that text alone can settle."""
    if error and not claims.raises:
        yield f"it fails, and does not say so with `raises`:\n{error.strip()}"
        return
    if claims.raises and not error:
        yield "`raises` claims a failure, but it did not fail"
    for claim, wanted, text in (
        ("raises", claims.raises if error else (), error),
        ("shows", claims.shows, output + error),
    ):
        for fragment in (each for each in wanted if not is_found(each, text)):
            yield f"`{claim}` claims the text {fragment!r}, which is not in:\n{text.strip()}"


def _contrast(claim: str, claimed: Sequence[str], actual: Sequence[str]) -> str:
    listed = ["\n".join(f"    {line}" for line in lines or ["(nothing)"]) for lines in (claimed, actual)]
    return f"`{claim}` claims\n{listed[0]}\nbut it is\n{listed[1]}"
