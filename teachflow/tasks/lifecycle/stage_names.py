"""The names that input files get in a task's folder."""

from __future__ import annotations

import re
from collections.abc import Sequence


def staged_names(pattern: str, names: Sequence[str]) -> list[str]:
    """Apply a `stageAs` pattern to the files' own names."""
    if pattern in ("", "*"):
        return list(names)
    if len(names) > 1 and "*" not in pattern and "?" not in pattern:
        pattern += "*"
    parent, slash, last = pattern.rpartition("/")
    if len(names) == 1 and last != "*":
        last = last.replace("*", "") or last
    return [
        _numbered(parent, place) + slash + (name if last in ("", "*") else _numbered(last, place))
        for place, name in enumerate(names, 1)
    ]


def _numbered(pattern: str, place: int) -> str:
    return re.sub(r"\?+", lambda run: str(place).zfill(len(run[0])), pattern.replace("*", str(place)))
