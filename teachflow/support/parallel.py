"""Spreads work that has no side effects over the machine's cores."""

from __future__ import annotations

import signal
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar

from teachflow.support.machine import usable_cpus

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

_MOST_PROCESSES = 8


def in_shares(
    work: Callable[[Sequence[_Item]], _Result], items: Sequence[_Item], smallest_share: int
) -> list[_Result]:
    """What `work` gives for each share of the items. If a process fails, it all runs here, to show why."""
    if (count := min(usable_cpus(), len(items) // smallest_share, _MOST_PROCESSES)) > 1:
        from concurrent.futures import ProcessPoolExecutor  # slow to import

        shares = [items[len(items) * n // count : len(items) * (n + 1) // count] for n in range(count)]
        quiet_interrupt = (signal.SIGINT, signal.SIG_DFL)
        with suppress(Exception), ProcessPoolExecutor(count, None, signal.signal, quiet_interrupt) as pool:
            return list(pool.map(work, shares))
    return [work(items)]
