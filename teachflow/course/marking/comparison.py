"""Whether two snapshots are the same in everything that an exercise says counts."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from teachflow.course.content.exercises import Strictness
from teachflow.course.marking.snapshot import File
from teachflow.values import Bag, Value, equals, is_number, type_name

_WORD = re.compile(r"[\w.]+|\S")


class Comparison:
    def __init__(self, strictness: Strictness) -> None:
        self._counts = strictness

    def unmatched(self, expected: Sequence[Value], actual: Sequence[Value]) -> tuple[list[int], list[int]]:
        """The places of the expected items that are missing, and of the actual ones that are extra."""
        waiting: defaultdict[tuple[str, ...], list[int]] = defaultdict(list)
        for place, item in enumerate(actual):
            waiting[self._rough(item)].append(place)
        missing = []
        for place, item in enumerate(expected):
            candidates = waiting[self._rough(item)]
            match = next((each for each in candidates if self.same(item, actual[each])), None)
            if match is None:
                missing.append(place)
            else:
                candidates.remove(match)
        return missing, sorted(place for places in waiting.values() for place in places)

    def in_step(self, expected: Sequence[Value], actual: Sequence[Value]) -> bool:
        return len(expected) == len(actual) and all(map(self.same, expected, actual))

    def same(self, expected: Value, actual: Value) -> bool:
        if isinstance(expected, File):
            return isinstance(actual, File) and self._file(expected) == self._file(actual)
        if isinstance(expected, str):
            # `echo` ends a line and `printf` does not. That counts only where the model trims it.
            if not isinstance(actual, str) or (expected == expected.strip() and actual != actual.strip()):
                return False
            return self._text(expected) == self._text(actual)
        if isinstance(expected, dict):
            # A record is a map too, but a map is not a record.
            alike = isinstance(actual, type(expected)) and expected.keys() == actual.keys()
            return alike and all(self.same(expected[key], actual[key]) for key in expected)
        if isinstance(expected, list):
            return isinstance(actual, list) and self._same_list(expected, actual)
        if is_number(expected):
            return is_number(actual) and bool(equals(expected, actual))
        return expected is actual

    def _same_list(self, expected: list[Value], actual: list[Value]) -> bool:
        if len(expected) != len(actual):
            return False
        if self._is_unordered(expected):
            return self.unmatched(expected, actual) == ([], [])
        return self.in_step(expected, actual) and self._columns_line_up(expected, actual)

    def _is_unordered(self, items: list[Value]) -> bool:
        if isinstance(items, Bag):
            return not self._counts.group_order
        return not self._counts.list_order and len(set(map(type_name, items))) <= 1

    def _columns_line_up(self, expected: list[Value], actual: list[Value]) -> bool:
        """The lists that `groupTuple` makes may come in any order, but all in the same one."""
        columns = [place for place, item in enumerate(expected) if isinstance(item, Bag)]
        if len(columns) < 2 or len({len(expected[place]) for place in columns}) > 1:
            return True
        wanted, found = (
            [dict(enumerate(row)) for row in zip(*(item[place] for place in columns), strict=True)]
            for item in (expected, actual)
        )
        return self.unmatched(wanted, found) == ([], [])

    def _file(self, file: File) -> tuple[object, ...]:
        counts = self._counts
        return (
            file.text if counts.file_names else file.parent,
            file.contents is None,
            self._text(file.contents or "") if counts.file_contents else None,
            counts.publish_mode and file.is_link,
        )

    def _text(self, text: str) -> list[str]:
        # Some systems' `wc` and `uniq -c` pad with spaces and others do not.
        lines = [re.sub(" +", " ", line).strip() for line in text.strip().splitlines()]
        if not self._counts.word_order:
            lines = [" ".join(sorted(_WORD.findall(line))) for line in lines]
        return lines if self._counts.line_order else sorted(lines)

    def _rough(self, value: Value) -> tuple[str, ...]:
        """Equal for all that are the same, so that long channels need not be compared pair by pair."""
        return tuple(sorted(self._leaves(value)))

    def _leaves(self, value: Value) -> Iterator[str]:
        if isinstance(value, dict | list):
            for item in value.values() if isinstance(value, dict) else value:
                yield from self._leaves(item)
        elif isinstance(value, str):
            yield from self._text(value)
        elif isinstance(value, File) and self._counts.file_names:
            yield value.text
        elif is_number(value):
            yield f"{float(value) + 0.0:.6g}" if abs(value) < 1e300 else "huge"
