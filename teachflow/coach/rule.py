"""What a rule is, and the note that it writes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TypeAlias

from teachflow.coach.context import RuleContext
from teachflow.dataflow import Node, Task
from teachflow.diagnostics import Edit, Note, Span

Notes: TypeAlias = Iterator[Note]

MAX_ITEMS = 100


class Rule:
    """Declares a function as a rule. Its notes have the first code, unless they set another of `codes`.

    Each code needs an entry in `entries/`. Notes at one place fold into one. With `one_per_file`, so do all
    those in one file. With `needs_fix`, a note whose edits fail their check is dropped with them.
    """

    def __init__(self, *codes: str, one_per_file: bool = False, needs_fix: bool = False) -> None:
        self.codes, self.one_per_file, self.needs_fix = codes, one_per_file, needs_fix

    def __call__(self, find: Callable[[RuleContext], Notes]) -> Rule:
        self.find = find
        return self


rule = Rule


def note(
    title: str,
    cause: str,
    place: Span | Node | None,
    advice: str = "",
    edits: Iterable[Edit] = (),
    *,
    task: Task | None = None,
    items: Iterable[int] = (),
    nodes: Iterable[Node] = (),
    repeats: int = 1,
    more: str = "",
) -> Note:
    """Make a note. The review adds the rule's code, checks `edits`, and writes the fix out from them.

    `title`, `cause` and `advice` are one short sentence each: any further ones move to `more`, which folds
    away. `advice` must stand alone, for when no edit can be made. Give `edits` only where the record shows
    the cause: an edit that merely makes the symptom go away does harm.

    The views highlight `items` and `nodes`. A step as `place`, or a `task`, brings its own.
    """
    if task:
        items, nodes = task.parents, [task.node, *nodes]
    if isinstance(place, Node):
        nodes, place = [place, *nodes], place.span
    ids = tuple(islice(items, MAX_ITEMS)), tuple(dict.fromkeys(node.id for node in nodes))
    return Note("", title, cause, place, advice, "", *ids, repeats, tuple(edits), more)
