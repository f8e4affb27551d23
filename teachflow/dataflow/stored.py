"""Finished channels, kept as their items so that a later run can read them."""

from collections.abc import Sequence

from teachflow.support.named_tuples import NamedTuple
from teachflow.values import Value


class Stored(NamedTuple):
    """A finished channel that enters a run as its items: from an earlier cell, or from Python."""

    values: Sequence[Value]
    is_value: bool = False
    ordered: bool = True
    varies: bool = False  # whether what the items hold depends on an order that is not guaranteed
    sender: str = ""  # the process that sent the items to a topic


class StoredBundle(NamedTuple):
    """The outputs of a process, `branch` or `multiMap`, with None for an outlet that has no name."""

    outlets: Sequence[tuple[str | None, Stored]]
