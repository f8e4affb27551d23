"""Describes items, tasks and published files for the view model."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping

from teachflow.dataflow import Channel, Moment, Publication, Task
from teachflow.support.wording import clip, plural
from teachflow.values import FilePath, MemoryUnit
from teachflow.views.model.forms import ChannelForm
from teachflow.views.model.labels import short_path, task_label
from teachflow.views.model.lanes import EntityId, Lanes
from teachflow.views.model.links import links_of
from teachflow.views.model.previews import Files
from teachflow.views.model.schema import Entity, Usage
from teachflow.views.model.shapes import Shaper
from teachflow.views.model.timing import has_run, times_of


def to_json(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))


class Describer:
    """Each item gets about `room` characters. `clipped` says whether any has needed more."""

    def __init__(self, lanes: Lanes, files: Files, forms: Mapping[Channel, ChannelForm], room: int) -> None:
        self.clipped = False
        self._lanes, self._trace, self._files, self._forms = lanes, lanes.trace, files, forms
        self._room = room
        self._most_parents = max(room // 24 + 2, 24)
        self._last_published = {file.target: file for file in self._trace.published}

    def describe_some(self, ids: Iterable[EntityId], budget: int) -> list[Entity]:
        """The first of `ids` that fit in about `budget` bytes, each once."""
        described: dict[EntityId, Entity] = {}
        for each in ids:
            if each not in described:
                described[each] = self._describe(each)
                budget -= len(to_json(described[each]))
                if budget <= 0:
                    break
        return list(described.values())

    def _describe(self, id: EntityId) -> Entity:
        lanes = self._lanes
        entity: Entity = {
            "key": id.key,
            "lane": lanes.lane_of(id).id,
            "place": lanes.place_of(id),
            "parents": [parent.key for parent in lanes.parent_ids(id, self._most_parents)],
            "at": (id.number + 1, 0),
        }
        if len(lanes.parents(id)[1]) > self._most_parents:
            entity["more_parents"] = self.clipped = True
        if links := links_of(lanes, id, self._most_parents):
            entity["links"] = links
        if id.kind == "tasks":
            self._add_task(entity, self._trace.tasks[id.number])
        elif id.kind == "files":
            self._add_file(entity, self._trace.published[id.number])
        elif channel := lanes.lane_of(id).channel:
            self._add_item(entity, id.number, channel)
        return entity

    def _add_item(self, entity: Entity, item: int, channel: Channel) -> None:
        shaper = Shaper(self._room, self._files.number)
        entity["shape"] = shaper.shape(self._lanes.item_value(item))
        self.clipped |= shaper.clipped
        if drops := {
            str(node.id): clip(node.drops[item], 200) for node in channel.readers if item in node.drops
        }:
            entity["drops"] = drops
        if self._trace.failure and self._trace.failure.item == item:
            entity["failed"] = True
        if channel in self._forms and self._forms[channel].is_odd(item):
            entity["odd"] = True

    def _add_task(self, entity: Entity, task: Task) -> None:
        entity["task"] = {
            "id": task.id,
            "name": clip(task.name, 200),
            "label": task_label(task),
            "status": task.status,
            "hash": task.short_hash if task.hash else "",
        }
        entity["at"] = self._place(task.started if has_run(task) and task.started else task.created)
        if has_run(task):
            created, started, ended = (round(time, 4) for time in times_of(task, self._trace))
            entity["task"]["times"] = created, started, ended
            if task.ended:
                entity["until"] = self._place(task.ended)
        if usage := _usage_of(task):
            entity["task"]["usage"] = usage
        if task.status == "failed":
            entity["failed"] = True

    def _add_file(self, entity: Entity, file: Publication) -> None:
        replaced = self._last_published[file.target].source != file.source
        number = self._files.number(FilePath(file.source if replaced else file.target))
        path = short_path(file.target, self._trace)
        made = file.task and file.task.ended
        emitted, time = self._place(made) if made else (len(self._trace.values), 0)
        entity["at"] = (emitted, round(time + 1e-6, 6)) if file.item is None else (file.item + 1, 0.5)
        entity["shape"] = {"kind": "file", "text": path, "file": number}
        writer = clip(file.task.name, 200) if file.task else ""
        entity["published"] = {"path": path, "mode": file.mode, "writer": writer, "replaced": replaced}

    def _place(self, moment: Moment) -> tuple[int, float]:
        """Sorts after the items that came before it, and by time among other moments."""
        return moment.items, round(1 + max(0, moment.time - self._trace.started), 6)


def _usage_of(task: Task) -> list[Usage]:
    """The CPU and memory that it used, beside what it asked for."""
    if task.usage is None:
        return []
    cpus, memory, peak = task.resources.cpus or 1, task.resources.memory, task.usage.peak_memory
    busy = task.usage.cpu_percent / 100
    return [
        {"name": "CPU", "used": f"{busy:.1f}", "asked": plural(cpus, "CPU"), "share": round(busy / cpus, 3)},
        {
            "name": "Memory",
            "used": str(MemoryUnit(peak)) if peak else "",
            "asked": str(memory) if memory and peak else "",
            "share": round(peak / memory.amount, 3) if peak and memory and memory.amount else None,
        },
    ]
