"""Finds the candidates that make the code compile, within a fixed amount of parsing."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import groupby
from operator import attrgetter

from teachflow.coach.context import Compile
from teachflow.coach.fixes.dry_run import dry_run
from teachflow.coach.fixes.edits import followed_by
from teachflow.coach.fixes.repair.candidate import Candidate, Site
from teachflow.coach.fixes.repair.excerpt import Excerpt
from teachflow.coach.fixes.repair.judging import is_absurd, meaning
from teachflow.coach.program import Compiled
from teachflow.diagnostics import Diagnostic, Edit

Propose = Callable[[Site], Iterable[Candidate]]
_Tried = tuple[Candidate, Compiled]

_BUDGET = 1_500_000  # characters parsed, which takes about a second. Unlike a clock, it gives one answer.
_LEAST_COST = 1_000
_SHORT = 2_000  # characters that are cheap to parse whole
_REPEATS = 8  # times that one slip may be mended in one fix
_DRY_RUNS = 4
_RANK = attrgetter("rank")


class _OutOfBudgetError(Exception):
    pass


class Search:
    def __init__(self, compile: Compile, propose: Propose) -> None:
        self._compile, self._propose = compile, propose
        self._left = _BUDGET

    def repairs(self, site: Site) -> list[Candidate]:
        """The likeliest candidates that work, one for each program that they give. Empty if in doubt."""
        try:
            return self._repairs(site)
        except _OutOfBudgetError:
            return []

    def _repairs(self, site: Site) -> list[Candidate]:
        excerpt = Excerpt(site.region) if len(site.source.text) > _SHORT else None
        partial: list[_Tried] = []
        for _, candidates in groupby(sorted(self._propose(site), key=_RANK), _RANK):
            possible = (each for each in candidates if self._may_work(each, excerpt))
            tried = [(each, compiled) for each in possible if (compiled := self._try(each.edits))]
            if found := _distinct(site, tried):
                return found
            partial += (each for each in tried if each[1].errors)
        return _distinct(site, filter(None, (self._repeated(site, *each) for each in partial)))

    def _repeated(self, site: Site, first: Candidate, compiled: Compiled) -> _Tried | None:
        """Mends the same slip again at each later error."""
        reached = site.span.end
        for _ in range(_REPEATS):
            error = compiled.errors[0]
            if not error.span or error.span.source.name != site.source.name or error.span.end <= reached:
                return None
            reached = error.span.end
            others = (each for each in self._propose(Site(error, error.span)) if each.cause == first.cause)
            steps = (followed_by(first.edits, each.edits) for each in others if _is_alike(first, each))
            tried = ((edits, result) for edits in steps if edits and (result := self._try(edits)))
            better = [each for each in tried if _gets_past(each[1].errors, reached)]
            if len(better) != 1:
                return None
            first, compiled = first._replace(edits=better[0][0]), better[0][1]
            if not compiled.errors:
                return first, compiled
        return None

    def _try(self, edits: Sequence[Edit]) -> Compiled | None:
        compiled = self._compile(edits)
        read = sum(len(tree.span.source.text) for tree in compiled.trees) if compiled else 0
        self._spend(max(_LEAST_COST, len(edits[0].span.source.text), read))
        return compiled

    def _may_work(self, candidate: Candidate, excerpt: Excerpt | None) -> bool:
        self._spend(excerpt.size if excerpt else 0)
        return not (excerpt and excerpt.rules_out(candidate.edits))

    def _spend(self, characters: int) -> None:
        self._left -= characters
        if self._left < 0:
            raise _OutOfBudgetError


def _is_alike(first: Candidate, other: Candidate) -> bool:
    """Whether both mend the same slip. Never for brackets or quotes, where one guess could undo another."""
    same_word = first.code == "punctuation" or first.title == other.title
    return first.code != "unclosed" and same_word and first.rank == other.rank


def _gets_past(errors: Sequence[Diagnostic], position: int) -> bool:
    return all(error.span and error.span.end > position + 2 for error in errors)


def _distinct(site: Site, tried: Iterable[_Tried]) -> list[Candidate]:
    working: dict[Hashable, _Tried] = {}
    for candidate, compiled in tried:
        if not (compiled.errors or is_absurd(candidate, compiled)):
            own = (tree for tree in compiled.trees if tree.span.source.path == site.source.path)
            working.setdefault(tuple(map(meaning, own)), (candidate, compiled))
    found = list(working.values())
    if 1 < len(found) <= _DRY_RUNS:
        runs = [dry_run(compiled) for _, compiled in found]
        found = [each for each, run in zip(found, runs, strict=True) if not (run and run.error)] or found
    return [candidate for candidate, _ in found]
