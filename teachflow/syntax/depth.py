"""Refuses code that is nested so deeply that a recursive pass would overflow Python's stack."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from teachflow.diagnostics import AbortError, Span, limits
from teachflow.syntax.nodes import Node, children

# `a.b().c()` and `a + b + c` read as flat but make a deep tree. This many links count as one level.
LINKS_PER_LEVEL = 10


def check_depth(root: Node) -> None:
    level = [root]
    for _ in range(limits.NESTING.value * LINKS_PER_LEVEL):
        level = [child for node in level for child in children(node)]
        if not level:
            return
    raise chain_too_long(level[0].span)


def chain_too_long(span: Span) -> AbortError:
    limit = limits.NESTING
    return AbortError(
        "limit",
        f"teachflow stops at {limit.value * LINKS_PER_LEVEL:,} calls, operators or branches in one chain.",
        span,
        f"This limit is teachflow's, not Nextflow's. Split the chain, or raise {limit.variable}.",
    )


@contextmanager
def stack_guard(where: Callable[[], Span]) -> Iterator[None]:
    try:
        yield
    except RecursionError:
        hint = "This limit is teachflow's, not Nextflow's. Move the inner parts into variables or functions."
        raise AbortError(
            "limit", "This code has too many levels of nesting for teachflow.", where(), hint
        ) from None
