"""What a writer says that a cell, a question's code or an option does."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from teachflow.course.content.tables import Table

ALL_PROCESSES = ""  # the key of a count that covers every process


class Claims(NamedTuple):
    """None, or an empty collection, where nothing is claimed."""

    prints: tuple[str, ...] | None = None
    shows: tuple[str, ...] = ()
    raises: tuple[str, ...] = ()
    notes: tuple[str, ...] | None = None
    tasks: Mapping[str, int] = {}
    cached: Mapping[str, int] = {}
    items: Mapping[str, int | tuple[str, ...]] = {}
    kinds: Mapping[str, str] = {}
    publishes: tuple[str, ...] | None = None

    @property
    def made(self) -> bool:
        return self != Claims()


CLAIM_KEYS = Claims._fields


def matches(claimed: str, text: str) -> bool:
    """In a claim, `...` stands for anything on that line."""
    return claimed == text or ("..." in claimed and re.fullmatch(_pattern(claimed), text) is not None)


def is_found(claimed: str, text: str) -> bool:
    return re.search(_pattern(claimed), text) is not None


def _pattern(claimed: str) -> str:
    return ".*".join(map(re.escape, claimed.split("...")))


def read_claims(table: Table) -> Claims:
    items, kinds = table.table("items"), table.table("kinds")
    if not all(kind in ("queue", "value") for kind in kinds.data.values()):
        raise kinds.error("each kind must be `queue` or `value`; put a name that has a dot in quotes")
    return Claims(
        prints=_lines(table.data["prints"], table) if "prints" in table.data else None,
        shows=table.texts("shows"),
        raises=table.texts("raises"),
        notes=table.texts("notes") if "notes" in table.data else None,
        tasks=_counts(table, "tasks"),
        cached=_counts(table, "cached"),
        items={name: each if type(each) is int else _lines(each, items) for name, each in items.data.items()},
        kinds=kinds.data,
        publishes=table.texts("publishes") if "publishes" in table.data else None,
    )


def _lines(value: Any, table: Table) -> tuple[str, ...]:
    values = value if isinstance(value, list) else [value]
    if not all(type(each) in (str, int) for each in values):
        raise table.error("write the lines as text, in quotes or as a block")
    return tuple(line.strip() for each in values for line in str(each).splitlines() if line.strip())


def _counts(table: Table, key: str) -> dict[str, int]:
    if type(table.data.get(key)) is int:
        return {ALL_PROCESSES: table.data[key]}
    counts = table.table(key)
    return {name: counts.get(name, 0) for name in counts.data}
