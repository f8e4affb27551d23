"""Builds the first payload of a view, and answers the browser when it wants more."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from os.path import realpath
from pathlib import Path
from typing import NamedTuple

from teachflow.dataflow import Node, Trace
from teachflow.diagnostics import Note
from teachflow.support.wording import clip
from teachflow.views.dag import Forms, all_forms
from teachflow.views.dag.layout import is_warming_up
from teachflow.views.model.entities import Describer, Json
from teachflow.views.model.lineage import Family, Lineage, Thing
from teachflow.views.model.previews import Files
from teachflow.views.model.steps import is_plain_chain, steps_of
from teachflow.views.model.structure import describe_lane, describe_node, describe_timeline, leftovers
from teachflow.views.model.task_details import task_details
from teachflow.views.static.cards import note_card

__all__ = ["FOR_CELL", "FOR_REPORT", "Json", "Presenter"]


class Allowance(NamedTuple):
    """How much travels before the browser asks for anything."""

    rows: int  # of each lane
    thing_bytes: int
    detail_bytes: int  # for tasks' details, and as much again for previews
    standalone: bool  # there will be no kernel to ask


FOR_CELL = Allowance(60, 60_000, 10_000, standalone=False)
FOR_REPORT = Allowance(2000, 3_000_000, 2_000_000, standalone=True)

_ROWS_ON_SHOW = 8
_DAG_NODES = 36
_SKIPPED_BYTES = 2000  # charged for what was too large to send, so that the search ends
_FEW = 3
_NOTED = 12
_RELATIVES = 12  # from each lane


class Presenter:
    def __init__(self, trace: Trace, notes: Sequence[Note] = (), allowance: Allowance = FOR_CELL) -> None:
        self.trace = trace
        self._notes = notes
        self._allowance = allowance
        self._lineage = Lineage(trace)
        self._files = Files(trace)
        self._describer = Describer(self._lineage, self._files)

    @cached_property
    def dag(self) -> Forms:
        return all_forms(self.trace)

    def payload(self, tabs: Sequence[str] | None = None, steps: Sequence[Node] | None = None) -> Json:
        """The first of `tabs` is open. The others are offered if they have anything to show."""
        trace, allowance, lanes = self.trace, self._allowance, self._lineage.lanes.values()
        steps = steps_of(trace) if steps is None else steps
        useful = {"flow": True, "dag": len(steps) > 1, "tasks": trace.tasks, "results": trace.published}
        if tabs is None and trace.failure and not trace.values and useful["dag"]:
            tabs = ["dag", "flow"]  # nothing flowed, so the fault is in the wiring
        first, *others = tabs or useful
        tabs = [first, *(tab for tab in others if useful[tab])]
        things = self._describer.describe_some(self._sample(), allowance.thing_bytes)
        all_sent = len(things) == sum(len(lane.members) for lane in lanes)
        tasks = [thing["task"]["id"] for thing in things if "task" in thing]
        with_dag = first == "dag" or ("dag" in tabs and self._dag_is_cheap(all_sent))
        return {
            "tabs": tabs,
            "steps": [node.id for node in steps],
            "nodes": [describe_node(node, self._lineage) for node in trace.nodes],
            "lanes": [describe_lane(lane, trace) for lane in lanes],
            "things": things,
            "complete": all_sent and not any("more_parents" in thing for thing in things),
            "playable": len(things) > 1,
            "notes": [self._note(note, {thing["key"] for thing in things}) for note in self._notes],
            "failure": trace.failure and clip(trace.failure.error.diagnostic.message.partition("\n")[0], 300),
            "timeline": describe_timeline(trace),
            "leftovers": leftovers(trace),
            "details": _as_many_as_fit(tasks, self.details, allowance.detail_bytes),
            "files": _as_many_as_fit(self._previewable(), self.preview, allowance.detail_bytes),
            "dag": self.dag if with_dag else None,
        }

    def page(self, lane_id: str, start: int) -> list[Json]:
        lane = self._lineage.lanes[lane_id]
        places = range(start, min(start + self._allowance.rows, len(lane.members)))
        return self._describer.describe_some(map(lane.thing, places), self._allowance.thing_bytes)

    def family(self, key: str) -> Json:
        """Exact counts of a thing's ancestors and descendants in each lane, and the first few of them."""
        thing = Thing.parse(key)
        before, after = (
            self._by_lane(self._lineage.ancestors(thing)),
            self._by_lane(self._lineage.descendants(thing)),
        )
        groups = [*before.values(), *after.values()]
        chosen = [
            thing,
            *(group[place] for place in range(_RELATIVES) for group in groups if place < len(group)),
        ]
        things = self._describer.describe_some(chosen, self._allowance.thing_bytes)
        items = {each.id for each in chosen if each.kind == "channel"}
        for described in (each for each in things if "more_parents" in each):
            parents, _ = self._lineage.parents(Thing.parse(described["key"]))
            described["parents"] += [Thing("channel", item).key for item in items.intersection(parents)]
        return {
            "things": things,
            "before": [[lane, len(group)] for lane, group in before.items()],
            "after": [[lane, len(group)] for lane, group in after.items()],
            "whole": self._describer.whole(thing.id) if thing.kind == "channel" else None,
        }

    def details(self, task: int) -> Json:
        return task_details(self.trace.tasks[task], self.trace, self._files)

    def preview(self, number: int) -> Json:
        return self._files.preview(number)

    def _dag_is_cheap(self, all_sent: bool) -> bool:
        """Otherwise the browser asks for it, if its tab is ever opened."""
        if self._allowance.standalone:
            return True
        if is_warming_up() and is_plain_chain(self.trace):  # any other DAG belongs in the saved notebook
            return False
        return len(self.trace.nodes) <= (_DAG_NODES if all_sent else _DAG_NODES // 3)

    def _by_lane(self, family: Family) -> dict[str, list[Thing]]:
        groups = {
            lane.id: [Thing(lane.kind, each) for each in sorted(family[lane.kind].intersection(lane.members))]
            for lane in self._lineage.lanes.values()
        }
        return {lane: group for lane, group in groups.items() if group}

    def _sample(self) -> Iterator[Thing]:
        """What went wrong comes first, then a row from each lane in turn."""
        trace = self.trace
        if trace.failure and trace.failure.item is not None:
            yield Thing("channel", trace.failure.item)
        yield from islice(
            (Thing("tasks", task.id) for task in trace.tasks if task.status == "failed"), _NOTED
        )
        yield from (Thing("channel", item) for note in self._notes for item in note.items[:_NOTED])
        for place in range(self._allowance.rows):
            for lane in self._lineage.lanes.values():
                if place < len(lane.members):
                    yield lane.thing(place)
                    yield from self._few_parents(lane.thing(place)) if place < _ROWS_ON_SHOW else ()
            if place < _FEW:
                yield from (
                    Thing("channel", item)
                    for node in trace.nodes
                    for item in islice(node.drops, place, place + 1)
                )

    def _few_parents(self, thing: Thing) -> list[Thing]:
        """Where a row came from, so that its wires have somewhere to start."""
        found = [thing]
        for each in islice(found, 4 * _FEW):
            items, task = self._lineage.parents(each)
            found += [Thing("channel", item) for item in items] if len(items) <= _FEW else []
            found += [] if task is None else [Thing("tasks", task)]
        return found

    def _note(self, note: Note, sent: set[str]) -> Json:
        keys = [Thing("channel", item).key for item in note.items[: self._allowance.rows]]
        return {"html": note_card(note), "keys": [key for key in keys if key in sent], "nodes": note.nodes}

    def _previewable(self) -> Iterator[int]:
        """A report is passed around, so it previews only what the run itself made."""
        work_dir = self.trace.info.work_dir.resolve()
        published = {file.target for file in self.trace.published}
        for number, path in enumerate(self._files.paths):
            if (
                not self._allowance.standalone
                or path in published
                or Path(realpath(path)).is_relative_to(work_dir)
            ):
                yield number


def _as_many_as_fit(ids: Iterable[int], describe: Callable[[int], Json], room: int) -> dict[int, Json]:
    found = {}
    for each in ids:
        described = describe(each)
        size = len(json.dumps(described))
        if size <= room:
            found[each] = described
        room -= min(size, _SKIPPED_BYTES) if size > room else size
        if room <= 0:
            break
    return found
