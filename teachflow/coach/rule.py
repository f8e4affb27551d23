"""What a rule is, and the note that it writes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TypeAlias

from teachflow.coach.context import RuleContext
from teachflow.dataflow import Node
from teachflow.diagnostics import Note, Span
from teachflow.diagnostics.notes import Edit

Notes: TypeAlias = Iterator[Note]

MAX_ITEMS = 100


class Rule:
    def __init__(self, code: str, find: Callable[[RuleContext], Notes], one_per_file: bool) -> None:
        self.code = code
        self.find = find
        self.one_per_file = one_per_file


def rule(code: str, *, one_per_file: bool = False) -> Callable[[Callable[[RuleContext], Notes]], Rule]:
    """Declare a function as a rule that gives notes with this code, which needs an entry in `entries/`.

    Notes at one place fold into one. With `one_per_file`, so do all those in one file.
    """
    return lambda find: Rule(code, find, one_per_file)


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
) -> Note:
    """Make a note. The review adds the rule's code, and writes the fix out from `edits`.

    `advice` must stand alone, for when no edit can be made.
    """
    ids = tuple(islice(items, MAX_ITEMS)), tuple(node.id for node in nodes)
    return Note("", title, cause, span, advice, "", *ids, repeats, tuple(edits))
