"""What a rule is, and the note that it writes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import TypeAlias

from teachflow.coach.context import RuleContext
from teachflow.dataflow import Node
from teachflow.diagnostics import Note, Span
from teachflow.diagnostics.notes import Edit

Notes: TypeAlias = Iterator[Note]

MAX_ITEMS = 100


class Rule:
    def __init__(
        self, codes: Sequence[str], find: Callable[[RuleContext], Notes], one_per_file: bool, needs_fix: bool
    ) -> None:
        self.codes = codes
        self.find = find
        self.one_per_file = one_per_file
        self.needs_fix = needs_fix


def rule(
    *codes: str, one_per_file: bool = False, needs_fix: bool = False
) -> Callable[[Callable[[RuleContext], Notes]], Rule]:
    """Declare a function as a rule. Its notes have the first code, unless they set another of `codes`.

    Each code needs an entry in `entries/`. Notes at one place fold into one. With `one_per_file`, so do all
    those in one file. With `needs_fix`, a note whose edits fail their check is dropped with them.
    """
    return lambda find: Rule(codes, find, one_per_file, needs_fix)


def note(
    title: str,
    cause: str,
    span: Span | None,
    advice: str = "",
    edits: Iterable[Edit] = (),
    *,
    items: Iterable[int] = (),
    nodes: Iterable[Node] = (),
    repeats: int = 1,
    more: str = "",
) -> Note:
    """Make a note. The review adds the rule's code, checks `edits`, and writes the fix out from them.

    `title`, `cause` and `advice` are one short sentence each: any further ones move to `more`, which folds
    away. `advice` must stand alone, for when no edit can be made. Give `edits` only where the record shows
    the cause: an edit that merely makes the symptom go away does harm.
    """
    ids = tuple(islice(items, MAX_ITEMS)), tuple(node.id for node in nodes)
    return Note("", title, cause, span, advice, "", *ids, repeats, tuple(edits), more)
