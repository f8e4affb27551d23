"""Rewrites a function that runs often, for the types that its sites have met.

Neighbouring lines that have shortcuts become one stretch of plain Python, which tests each type only once:

    try:
        if type(a) is not int: raise Miss
        b = a + 1
        ...
    except MISSED:
        the same lines as they were

Each line of a stretch fills a new local and changes nothing else. So a tested type stays true, and after a
miss the stretch can start again. A shortcut that often misses is given up.

A site with no shortcut calls the function for its types directly.
"""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from time import perf_counter
from typing import Any, TypeAlias

from teachflow.interpreter.compiler.lines import Line, Operand, Site, Types, line_at, listing
from teachflow.interpreter.compiler.shortcuts import NAMES, Shortcut, find_shortcut

Written: TypeAlias = tuple[int, str, Line]  # depth, code, and the line that it stands for

_USUAL = 0.9  # the share of a site's runs that makes their types worth a shortcut
_BEARABLE_SLOW_LINES_PER_S = 50_000  # which take about a twentieth of that second
_LINES_PER_MISS = 4  # raising and catching it takes as long as this many slow lines
# What a failed test raises, and what Python raises where a shortcut does not serve.
_ERRORS = {"Miss": LookupError, "MISSED": (LookupError, ArithmeticError, ValueError)}


class Specialiser:
    def __init__(
        self, lines: Sequence[Line], names: dict[str, Any], constant: Callable[[object], Operand]
    ) -> None:
        self._lines, self._names, self._new_constant = lines, names, constant
        self._constants: dict[int, str] = {}
        self._version: list[Written] = []
        self._written_at = 0.0
        self._chosen: dict[Site, tuple[Types, Shortcut]] = {}
        self._given_up: set[tuple[Site, Types]] = set()
        self._misses: Counter[Site | None] = Counter()
        self._tables: dict[Site, dict[object, Any]] = {}
        self._stretches: list[list[Line]] = []
        self._alone: set[Line] = set()
        names.update(NAMES, missed=self._missed, **_ERRORS)

    def next_version(self) -> list[Written] | None:
        """None if it would be the same as the last."""
        self._give_up_failing_shortcuts()
        for site in (line.site for line in self._lines if line.site):
            if site not in self._chosen:
                self._choose_shortcut(site)
            site.counts.clear()
        self._stretches.clear()
        last, self._version = self._version, list(self._written())
        self._misses.clear()
        self._written_at = perf_counter()
        return None if self._version == last else self._version

    def _give_up_failing_shortcuts(self) -> None:
        """The dearest, until the misses that are left are bearable."""
        bearable = (perf_counter() - self._written_at) * _BEARABLE_SLOW_LINES_PER_S
        costs = [
            (misses * (len(stretch) + _LINES_PER_MISS), line.site, stretch[place + 1 :])
            for stretch in self._stretches
            for place, line in enumerate(stretch)
            if line.site and (misses := self._misses[line.site])
        ]
        for cost, site, rest in sorted(costs, key=itemgetter(0)):
            bearable -= cost
            if bearable < 0:
                self._given_up.add((site, self._chosen.pop(site)[0]))
                self._alone.update(rest)  # hardly tried so far: apart, one round tries them all

    def _missed(self) -> None:
        place = sys.exc_info()[2]
        assert place is not None
        self._misses[line_at(place.tb_frame, place).site] += 1

    def _choose_shortcut(self, site: Site) -> None:
        for types, count in site.counts.items():
            is_promising = count >= _USUAL * sum(site.counts.values()) and (site, types) not in self._given_up
            if is_promising and (shortcut := find_shortcut(site.operation, types, self._constant)):
                self._chosen[site] = types, shortcut

    def _constant(self, value: object) -> str:
        if id(value) not in self._constants:
            self._constants[id(value)] = self._new_constant(value).code
        return self._constants[id(value)]

    def _written(self) -> Iterator[Written]:
        def place(line: Line) -> tuple[int, bool, Line | None]:
            may_join = line.is_pure or line.tested is not None or line.site in self._chosen
            return line.depth, may_join, line if line in self._alone else None

        for (depth, may_join, _), group in groupby(self._lines, place):
            lines = list(group)
            if may_join and any(line.site for line in lines):
                self._stretches.append(lines)
                yield depth, "try:", lines[0]
                yield from ((depth + 1, code, line) for code, line in self._stretch(lines))
                yield depth, "except MISSED:", lines[0]
                yield depth + 1, "missed()", lines[0]
                yield from ((depth + 1, line.code, line) for line in lines)
            else:
                yield from ((depth, self._called_directly(line), line) for line in lines)

    def _stretch(self, lines: list[Line]) -> Iterator[tuple[str, Line]]:
        kinds: dict[str, type | None] = {}  # what the lines so far have settled
        for line in lines:
            if line.site:
                yield from ((code, line) for code in self._by_shortcut(line, kinds))
            elif not line.tested:
                yield line.code, line
            elif kinds.get(value := line.tested.operand.code) in (None, *line.tested.types):
                yield f"if type({value}) in {self._constant(line.tested.types)}: raise Miss", line

    def _by_shortcut(self, line: Line, kinds: dict[str, type | None]) -> Iterator[str]:
        assert line.site and line.result
        (types, shortcut), result = self._chosen[line.site], line.result.code
        operands = [operand.code for operand in line.site.operands]
        tests = []
        for operand, kind in zip(line.site.operands, types, strict=True):
            if (operand.kind or kinds.get(operand.code)) is not kind:
                tests.append(f"type({operand.code}) is not {self._constant(kind)}")
                kinds[operand.code] = kind
        tests += [test.format(*operands) for test in shortcut.unless if self._may_hold(test, operands)]
        if tests:
            yield f"if {' or '.join(tests)}: raise Miss"
        yield f"{result} = {shortcut.expression.format(*operands)}"
        if shortcut.unless_result:
            yield f"if {shortcut.unless_result.format(result)}: raise Miss"
        kinds[result] = shortcut.kind

    def _may_hold(self, test: str, operands: list[str]) -> bool:
        """A test of constants alone is settled now."""
        is_constant = all(code in self._names for at, code in enumerate(operands) if f"{{{at}}}" in test)
        return not is_constant or bool(eval(test.format(*operands), self._names))

    def _called_directly(self, line: Line) -> str:
        if not (site := line.site) or not site.functions:
            return line.code
        assert line.result
        start, values = f"{line.result.code} = ", listing(site.operands).code
        varying = {at: f"type({each.code})" for at, each in enumerate(site.operands) if each.kind is None}
        if len(site.functions) == 1:
            [(types, function)] = site.functions.items()
            found = self._constant(function)
            test = " and ".join(f"{kind} is {self._constant(types[at])}" for at, kind in varying.items())
        else:
            table = self._tables.setdefault(site, {})
            for types, function in site.functions.items():
                key = tuple(types[at] for at in varying)
                table[key[0] if len(key) == 1 else key] = function
            found, test = "f", f"(f := {self._constant(table)}.get(({', '.join(varying.values())})))"
        return f"{start}{found}({values}) if {test or True} else {line.code.removeprefix(start)}"
