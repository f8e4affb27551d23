"""Builds a view's payload, which is bounded, and answers when the browser wants more."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, zip_longest
from typing import NamedTuple, TypeVar

from teachflow.dataflow import Node, Trace
from teachflow.diagnostics import Note
from teachflow.support.wording import clip
from teachflow.values import FilePath, Value, inspect
from teachflow.views.model import structure
from teachflow.views.model.differences import Differences
from teachflow.views.model.entities import Describer, to_json
from teachflow.views.model.forms import is_wide
from teachflow.views.model.labels import short_path
from teachflow.views.model.lanes import EntityId, Lanes, items
from teachflow.views.model.lineage import WHOLE, family_of
from teachflow.views.model.notes import describe_note
from teachflow.views.model.previews import Files
from teachflow.views.model.sampling import in_order_of_interest, with_sources
from teachflow.views.model.schema import (
    VERSION,
    Entity,
    Family,
    Matches,
    Path,
    Payload,
    Shape,
    Tab,
    TaskDetails,
)
from teachflow.views.model.shapes import Shaper, container_kind, leaves_of, part_at
from teachflow.views.model.steps import nodes_of, steps_of
from teachflow.views.model.task_details import task_details

_T = TypeVar("_T")


class Allowance(NamedTuple):
    """How much travels before the browser asks for anything."""

    rows: int  # of each lane
    item_length: int  # characters
    entity_bytes: int
    detail_bytes: int  # for tasks' details, and as much again for previews
    listed: int  # of each task's files, and 200 times as many bytes of what it printed


FOR_CELL = Allowance(60, 1200, 45_000, 8_000, 12)
FOR_SMALL_CELL = Allowance(300, 6000, 200_000, 40_000, 40)
FOR_REPORT = Allowance(2000, 200_000, 5_000_000, 3_000_000, 2000)

_SMALL_RUN = 300  # entities, which are then all sent
_BYTES_FOR_A_LANE = 1200  # so that each step of a large pipeline has a row to show
_MOST_BYTES = 400_000
_SKIPPED_BYTES = 2000  # charged for what was too large to send, so that the search ends
_PAGE_BYTES = 200_000
_PAGE_LENGTH = 20_000
_RELATIVES = 12  # from each lane
_MATCHES = 50


class Presenter:
    def __init__(self, trace: Trace, notes: Sequence[Note] = (), allowance: Allowance | None = None) -> None:
        self.trace = trace
        self.files = Files(trace)
        self._notes = notes
        self._lanes = Lanes(trace)
        self._allowance = allowance or self._fitting_allowance()
        self._wide = {channel for channel in trace.channels if is_wide(self._lanes, channel)}
        self._differences = Differences(self._lanes) if self._wide else None
        self._forms = self._differences.forms if self._differences else {}
        self._describer = Describer(self._lanes, self.files, self._forms, self._allowance.item_length)

    def payload(self, tabs: Sequence[Tab] | None = None, steps: Sequence[Node] | None = None) -> Payload:
        """The first of `tabs` is open. The others are offered if they have anything to show."""
        trace, allowance, lanes = self.trace, self._allowance, self._lanes
        flow = steps_of(trace) if steps is None else steps
        sample = in_order_of_interest(lanes, self._notes, self._forms.values(), allowance.rows)
        entities = self._describer.describe_some(sample, allowance.entity_bytes)
        sent = {entity["key"] for entity in entities}
        tasks = [entity["task"]["id"] for entity in entities if "task" in entity]
        differences = self._differences.of_step if self._differences else {}
        cause = structure.failed_task(trace)
        span, at_once = structure.extent_of_tasks(trace)
        return {
            "version": VERSION,
            "view": "",
            "seed": 0,
            "tabs": structure.tabs_for(trace, flow, tabs),
            "steps": [structure.describe_step(node, lanes, differences.get(node)) for node in trace.nodes],
            "graph": [node.id for node in nodes_of(trace)],
            "flow": [node.id for node in flow],
            "opening": structure.opening_step(trace, flow, self._notes),
            "cause": EntityId("tasks", cause.id).key if cause else None,
            "lanes": [
                structure.describe_lane(lane, trace, self._wide, self._forms) for lane in lanes.by_id.values()
            ],
            "entities": entities,
            "complete": len(sent) == self._count() and not self._describer.clipped,
            "notes": [
                describe_note(
                    note, [each.key for each in items(note.items[: allowance.rows]) if each.key in sent]
                )
                for note in self._notes
            ],
            "failure": trace.failure and clip(trace.failure.error.diagnostic.message.partition("\n")[0], 300),
            "span": span,
            "at_once": at_once,
            "leftovers": structure.leftovers(trace),
            "details": _as_many_as_fit(tasks, self.details, allowance.detail_bytes),
            "previews": _as_many_as_fit(
                self.files.made_by_the_run(), self.files.preview, allowance.detail_bytes
            ),
            "exports": {},
            "reorder": None,
        }

    def rows(self, wanted: dict[str, tuple[int, int]]) -> list[Entity]:
        """From each lane, those between two places."""
        lanes = self._lanes
        rows = _in_turn(lanes.by_id[lane].entities(*places) for lane, places in wanted.items())
        return self._describer.describe_some(with_sources(lanes, rows), _PAGE_BYTES)

    def search(self, lane_ids: Sequence[str], text: str) -> Matches:
        wanted, lanes = text.lower(), self._lanes
        found = {
            lane: [each for each in lanes.by_id[lane].entities() if self._mentions(each, wanted)]
            for lane in lane_ids
        }
        chosen = _in_turn(each[:_MATCHES] for each in found.values())
        entities = self._describer.describe_some(chosen, _PAGE_BYTES)
        counts = {lane: len(each) for lane, each in found.items()}
        return {"entities": entities, "keys": [entity["key"] for entity in entities], "counts": counts}

    def family(self, key: str, path: Path) -> Family:
        start = EntityId.parse(key)
        family = family_of(self._lanes, start, path, _RELATIVES)
        chosen = [start, *_in_turn(family.members.values())]
        entities = self._describer.describe_some(chosen, _PAGE_BYTES)
        numbers = {each.number for each in chosen if each.kind == "channel"}
        for entity in (each for each in entities if "more_parents" in each):
            _, parents = self._lanes.parents(EntityId.parse(entity["key"]))
            entity["parents"] += [each.key for each in items(numbers.intersection(parents))]
        described = (EntityId.parse(entity["key"]) for entity in entities)
        parts = {each.key: family.parts.get(each, WHOLE)[:_MATCHES] for each in described}
        shapes = {
            entity["key"]: [
                (path, self._shape_at(entity["key"], path)) for path in parts[entity["key"]][:_RELATIVES]
            ]
            for entity in entities
            if "more_parents" in entity and [] not in parts[entity["key"]]
        }
        return {"entities": entities, "parts": parts, "shapes": shapes, "counts": family.counts}

    def part(self, key: str, path: Path, start: int) -> Shape:
        """More of a container that was cut short, or all of a long text."""
        value = part_at(self._lanes.value(EntityId.parse(key)), path)
        room = _PAGE_LENGTH if container_kind(value) else 2 * start + 10 * _PAGE_LENGTH
        return Shaper(room, self.files.number).shape(value, start)

    def details(self, task: int, listed: int | None = None) -> TaskDetails:
        return task_details(self.trace.tasks[task], self.trace, self.files, listed or self._allowance.listed)

    def _shape_at(self, key: str, path: Path) -> Shape:
        value = part_at(self._lanes.value(EntityId.parse(key)), path)
        return Shaper(self._allowance.item_length, self.files.number).shape(value)

    def _count(self) -> int:
        return sum(len(lane.numbers) for lane in self._lanes.by_id.values())

    def _fitting_allowance(self) -> Allowance:
        filled = sum(bool(lane.numbers) for lane in self._lanes.by_id.values())
        allowance = FOR_SMALL_CELL if self._count() <= _SMALL_RUN else FOR_CELL
        needed = min(filled * _BYTES_FOR_A_LANE, _MOST_BYTES)
        return allowance._replace(entity_bytes=max(allowance.entity_bytes, needed))

    def _mentions(self, entity: EntityId, wanted: str) -> bool:
        if entity.kind == "channel":
            return any(
                wanted in _shown_text(leaf).lower() for leaf in leaves_of(self.trace.value(entity.number))
            )
        if entity.kind == "tasks":
            task = self.trace.tasks[entity.number]
            return wanted in f"{task.name} {task.status}".lower()
        return wanted in short_path(self.trace.published[entity.number].target, self.trace).lower()


def _shown_text(leaf: Value) -> str:
    return leaf if isinstance(leaf, str) else leaf.name if isinstance(leaf, FilePath) else inspect(leaf)


def _in_turn(groups: Iterable[Iterable[EntityId]]) -> Iterator[EntityId]:
    return filter(None, chain.from_iterable(zip_longest(*groups)))


def _as_many_as_fit(ids: Iterable[int], describe: Callable[[int], _T], room: int) -> dict[str, _T]:
    """Describes them until `room` bytes are spent. The first, perhaps a failed task, gets more."""
    found: dict[str, _T] = {}
    for each in ids:
        described = describe(each)
        size = len(to_json(described))
        if size <= room or (not found and size <= 4 * room):
            found[str(each)] = described
        room -= size if str(each) in found else min(size, _SKIPPED_BYTES)
        if room <= 0:
            break
    return found
