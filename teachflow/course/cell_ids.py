"""The IDs that the cells of a built notebook have."""

from __future__ import annotations

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator

# An exercise's cell has this ID and then the exercise's, so it is known even without its `%%exercise` line.
EXERCISE_CELL = "exercise-"

_LONGEST = 64  # as nbformat has it


def ids_from_text(texts: Iterable[str]) -> Iterator[str]:
    """An ID for each cell from its text alone, so that editing one cell changes no other's ID."""
    seen: Counter[str] = Counter()
    for text in texts:
        seen[text] += 1
        yield hashlib.sha256(f"{seen[text]} {text}".encode()).hexdigest()[:10]


def exercise_cell_id(exercise: str) -> str | None:
    """The ID of this exercise's cell, or None if nbformat would refuse it."""
    name = EXERCISE_CELL + exercise
    return name if name.isascii() and len(name) <= _LONGEST else None
