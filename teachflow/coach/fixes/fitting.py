"""Fits the names of a `tuple` declaration, or a closure's parameters, to the elements of an item."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, count, starmap
from typing import NamedTuple

from teachflow.coach.analysis.code import inside, uses
from teachflow.diagnostics import Edit
from teachflow.syntax import nodes as n
from teachflow.values import FilePath, Value, is_list, member_names

_LONGEST = 12  # every way to pair names with elements is tried


class Fit(NamedTuple):
    pairs: dict[int, int]  # from a name's place to its element's
    is_only: bool  # no other pairing suits the code


class ElementNames:
    """`parts` are the qualifiers or parameters, and `code` is the process or closure that uses them."""

    def __init__(self, takes: str, names: Sequence[str], parts: Sequence[n.Node], code: n.Node) -> None:
        self.takes, self.names, self.parts, self.code = takes, names, parts, code
        self.is_closure = isinstance(code, n.ClosureExpr)

    def fit(self, values: Sequence[Value]) -> Fit | None:
        """Pair names with elements, in order, so that each element suits the way its name is used."""
        if not self.parts or max(len(values), len(self.parts)) > _LONGEST:
            return None
        size = min(len(values), len(self.parts))
        pairings = (
            dict(zip(places, elements, strict=True))
            for places in combinations(range(len(self.parts)), size)
            for elements in combinations(range(len(values)), size)
        )
        suits = cache(lambda place, at: self._suits(place, values[at]))
        found = [pairs for pairs in pairings if all(starmap(suits, pairs.items()))]
        found = [pairs for pairs in found if self._reads_only(pairs)] or found
        return Fit(found[0], len(found) == 1) if found else None

    def rewritten(self, fit: Fit, values: Sequence[Value]) -> list[Edit]:
        """Adds names for spare elements, or removes spare names that nothing reads."""
        if len(values) < 2 or not self._reads_only(fit.pairs):  # one name alone takes an item whole
            return []
        kept = {at: self.parts[place].span.text for place, at in fit.pairs.items()}
        spare = self._spare_names()
        texts = [kept.get(at) or self._declaring(next(spare), value) for at, value in enumerate(values)]
        return [Edit(self.parts[0].span.to(self.parts[-1].span), ", ".join(texts))]

    def _suits(self, place: int, value: Value) -> bool:
        part = self.parts[place]
        if isinstance(part, n.Call) and (part.name in ("path", "file")) != (qualifier(value) == "path"):
            return False
        members = (each for each in n.walk(self.code) if isinstance(each, n.Property | n.Call))
        reads = uses(self.code, self.names[place])
        wanted = {each.name for each in members if each.receiver in reads}
        return wanted <= set(member_names(value))

    def _reads_only(self, pairs: dict[int, int]) -> bool:
        declarations = 0 if self.is_closure else 1  # a tuple's member is itself a use of its name
        spare = (name for place, name in enumerate(self.names) if place not in pairs)
        return all(len(uses(self.code, name)) <= declarations for name in spare)

    def _spare_names(self) -> Iterator[str]:
        taken = {*self.names, *(each.name for each in inside(self.code, n.Name))}
        names = (f"{'_' * self.is_closure}extra{number}" for number in count(1))
        return (name for name in names if name not in taken)

    def _declaring(self, name: str, value: Value) -> str:
        return name if self.is_closure else f"{qualifier(value)}({name})"


def qualifier(value: Value) -> str:
    first = next(iter(value), None) if is_list(value) else value
    return "path" if isinstance(first, FilePath) else "val"
