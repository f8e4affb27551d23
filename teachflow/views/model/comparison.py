"""What differs between two runs of one cell, in different orders."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable
from itertools import islice

from teachflow.dataflow import Channel, Trace
from teachflow.views.model.entities import Json
from teachflow.views.model.fingerprints import fingerprints, pair_up
from teachflow.views.model.lineage import Thing, lane_id
from teachflow.views.model.shapes import Shape, Shaper

_EXAMPLES = 3
_MOVES_MARKED = 60


def compare(first: Trace, second: Trace) -> Json:
    """`changes` lists the channels that differ, and `moved` gives the place that an item had before."""
    changes, moved = [], {}
    for old, new in zip(first.channels, second.channels, strict=False):
        was, now = fingerprints(first, old), fingerprints(second, new)
        if was == now:
            continue
        lost, gained = Counter(was) - Counter(now), Counter(now) - Counter(was)
        examples = {"was": _examples(first, old, was, lost), "now": _examples(second, new, now, gained)}
        changes.append({"lane": lane_id(new), "kind": "content" if lost or gained else "order", **examples})
        for place, before in pair_up(now[:_MOVES_MARKED], was):
            if place != before:
                moved[Thing("channel", new.items[place]).key] = before
    return {"changes": changes, "moved": moved}


def _examples(trace: Trace, channel: Channel, found: list[Hashable], odd: Counter[Hashable]) -> list[Shape]:
    items = (item for item, fingerprint in zip(channel.items, found, strict=True) if fingerprint in odd)
    return [Shaper().shape(trace.value(item)) for item in islice(items, _EXAMPLES)]
