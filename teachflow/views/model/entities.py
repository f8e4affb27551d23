"""Describes items, tasks and published files for the browser, and chooses which to send."""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import Any, TypeAlias

from teachflow.dataflow import Moment, Publication, Task
from teachflow.support.wording import clip
from teachflow.values import FilePath, is_collection, type_name
from teachflow.views.model.labels import short_path, task_label
from teachflow.views.model.lineage import Lane, Lineage, Thing
from teachflow.views.model.previews import Files
from teachflow.views.model.shapes import Shape, Shaper
from teachflow.views.model.timing import has_run, times_of

Json: TypeAlias = dict[str, Any]

_PARENTS_LISTED = 60
_ROOM_FOR_ONE = 3000  # characters, when one item is shown alone


class Describer:
    def __init__(self, lineage: Lineage, files: Files) -> None:
        self.lineage = lineage
        self.trace = lineage.trace
        self._files = files
        self._last_published = {file.target: file for file in self.trace.published}

    def describe_some(self, things: Iterable[Thing], room: int) -> list[Json]:
        """The first of `things` that fit in about `room` bytes, each once."""
        described: dict[Thing, Json] = {}
        for thing in things:
            if thing not in described:
                described[thing] = self._describe(thing)
                room -= len(json.dumps(described[thing], separators=(",", ":")))
                if room <= 0:
                    break
        return list(described.values())

    def whole(self, item: int) -> Shape:
        return Shaper(_ROOM_FOR_ONE, self._files.number).shape(self.trace.value(item))

    def _describe(self, thing: Thing) -> Json:
        lane, place = self.lineage.locate(thing)
        items, task = self.lineage.parents(thing)
        parents = [Thing("channel", item).key for item in items[:_PARENTS_LISTED]]
        if task is not None:
            parents.append(Thing("tasks", task).key)
        if thing.kind == "channel":
            own = self._item(thing.id, lane)
        elif thing.kind == "tasks":
            own = self._task(self.trace.tasks[thing.id])
        else:
            own = self._file(self.trace.published[thing.id])
        own["more_parents"] = len(items) > _PARENTS_LISTED
        facts = {name: fact for name, fact in own.items() if fact}
        return {"key": thing.key, "lane": lane.id, "place": place, "parents": parents, **facts}

    def _item(self, item: int, lane: Lane) -> Json:
        value = self.trace.value(item)
        shaper = Shaper(number_file=self._files.number)
        readers = lane.channel.readers if lane.channel else ()
        size = f" of {len(value):,}" if is_collection(value) or isinstance(value, dict) else ""
        return {
            "at": [item + 1, 0],
            "shape": shaper.shape(value),
            "clipped": shaper.clipped,
            "type": type_name(value) + size,
            "drops": {node.id: clip(node.drops[item], 200) for node in readers if item in node.drops},
            "failed": self.trace.failure and self.trace.failure.item == item,
        }

    def _task(self, task: Task) -> Json:
        ran = has_run(task)
        return {
            "at": self._place(task.started if ran and task.started else task.created),
            "until": ran and task.ended and self._place(task.ended),
            "failed": task.status == "failed",
            "task": {
                "id": task.id,
                "name": clip(task.name, 200),
                "label": task_label(task),
                "status": task.status,
                "hash": task.short_hash if task.hash else "",
                "ran": ran,
                "times": {
                    name: round(time, 4) for name, time in times_of(task, self.trace)._asdict().items()
                },
            },
        }

    def _file(self, file: Publication) -> Json:
        path = short_path(file.target, self.trace)
        replaced = self._last_published[file.target].source != file.source
        holder = file.source if replaced else file.target
        made = file.task and file.task.ended
        after = self._place(made) if made else [len(self.trace.values), 0]
        return {
            "at": [after[0], after[1] + 1e-6] if file.item is None else [file.item + 1, 0.5],
            "shape": {"kind": "file", "text": path, "file": self._files.number(FilePath(holder))},
            "type": "File",
            "path": path,
            "mode": file.mode,
            "writer": file.task and clip(file.task.name, 200),
            "replaced": replaced,
        }

    def _place(self, moment: Moment) -> list[float]:
        """Sorts after the items that came before it, and by time among other moments."""
        return [moment.items, round(1 + max(0, moment.time - self.trace.started), 6)]
