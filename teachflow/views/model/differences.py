"""What a step did to its items: the parts that it added, changed, gathered, removed, read or keyed on."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import get_args

from teachflow.dataflow import Channel, Item, Node
from teachflow.support.wording import listed
from teachflow.values import FilePath, Value, files_in
from teachflow.views.model.fingerprints import Fingerprinter
from teachflow.views.model.forms import ChannelForm
from teachflow.views.model.lanes import Lanes, lane_id
from teachflow.views.model.links import key_places
from teachflow.views.model.part_names import names_given_by
from teachflow.views.model.row_sources import MOST_PARTS, ColumnPath, Row, Source, first_parts, row_of
from teachflow.views.model.schema import Difference, FormPart, Role
from teachflow.views.model.shapes import container_kind, part_at, parts_of
from teachflow.views.model.steps import in_flow_order

_ODD_ROWS = 4
_OUTPUTS_SUMMED_UP = 3
_VERBS: dict[Role, str] = {
    "key": "by",
    "added": "adds",
    "changed": "changes",
    "gathered": "gathers",
    "spread": "spreads",
    "removed": "leaves out",
    "read": "uses",
}


class Differences:
    """What each step did, and each channel's form. A part keeps its name from step to step."""

    def __init__(self, lanes: Lanes) -> None:
        trace = lanes.trace
        self.forms = {channel: ChannelForm(lanes, channel) for channel in trace.channels if channel.items}
        self.of_step: dict[Node, Difference] = {}
        for node in in_flow_order(trace.nodes):
            if difference := _StepComparer(node, lanes, self.forms).compare():
                self.of_step[node] = difference


class _StepComparer:
    def __init__(self, node: Node, lanes: Lanes, forms: dict[Channel, ChannelForm]) -> None:
        self._node, self._lanes, self._forms = node, lanes, forms
        self._fingerprint = Fingerprinter(widest=MOST_PARTS)
        self._marks: defaultdict[Channel, dict[ColumnPath, Role]] = defaultdict(dict)
        self._carried: set[tuple[int, ColumnPath]] = set()  # the columns of inputs that are in some output
        self._reached: set[tuple[int, ColumnPath]] = set()  # those that are in only some of its items
        self._compared: set[int] = set()  # the inputs that some output came from
        self._passes_whole = False

    def compare(self) -> Difference | None:
        node = self._node
        for channel in (each for each in node.outputs if each in self._forms):
            self._compare_output(channel)
        inputs = [(place, each) for place, each in enumerate(node.inputs) if each in self._forms]
        for place, channel in inputs:
            self._mark_input(place, channel)
        names = {
            channel: names_given_by(node, channel, self._lanes, self._forms[channel]) for _, channel in inputs
        }
        marks = {channel: found for channel, found in self._marks.items() if found}
        if not marks and not any(names.values()):
            return None
        return {
            "marks": {
                lane_id(each): [([*at], role) for at, role in found.items()] for each, found in marks.items()
            },
            "names": {lane_id(channel): found for channel, found in names.items() if found},
            "summary": [*self._summary(names)],
        }

    def _compare_output(self, channel: Channel) -> None:
        form = self._forms[channel]
        rows = [self._row(item) for item in form.rows]
        self._compared |= {place for row in rows for place, _ in row.parents}
        same = self._fingerprint
        # A column that reaches only some items, as from `flatMap`, is not left out.
        for row in [
            *rows,
            *map(self._row, islice(filter(form.is_odd, channel.items[:MOST_PARTS]), _ODD_ROWS)),
        ]:
            for part in (row.value, *first_parts(row.value).values()):
                self._reached |= {source[:2] for source in row.sources.get(same(part), ())}
        passed = all(len(row.parents) == 1 and same(row.value) == same(row.parents[0][1]) for row in rows)
        self._passes_whole |= passed
        given = next(
            filter(None, (names_given_by(each, channel, self._lanes, form) for each in channel.readers)), []
        )
        for place, part in enumerate(form.form["parts"]):
            inherited = (
                self._compare_part(channel, part, rows[:1] if passed else rows) if self._compared else None
            )
            if form.form["kind"] in ("list", "single"):
                part["name"] = inherited or (given[place] if given else part["name"])
        is_taken_whole = form.form["kind"] != "list" and all(same(row.value) in row.sources for row in rows)
        if passed or is_taken_whole or form.form["kind"] == "single":
            self._marks[channel] = {
                at: role for at, role in self._marks[channel].items() if role in ("gathered", "key")
            }

    def _compare_part(self, channel: Channel, part: FormPart, rows: list[Row]) -> str | None:
        """Marks the part, and gives the name that it had before."""
        path, marks = tuple(part["path"]), self._marks[channel]
        values = [part_at(row.value, path) for row in rows]
        if source := self._common_source(path, rows, values):
            self._carried.add(source[:2])
            before = self._forms[self._node.inputs[source.input]]
            is_column = any(tuple(each["path"]) == source.path for each in before.form["parts"])
            was_field = bool(source.path) and isinstance(source.path[-1], str)
            if path and path[0] in key_places(self._node):
                marks[path] = "key"
            elif source.element:
                marks[path] = self._marks[self._node.inputs[source.input]][source.path] = "spread"
            elif not is_column or (was_field and path != source.path) or self._adds(source):
                marks[path] = "added"
            name = str(source.path[-1]) if was_field else before.name_at([*source.path]) if is_column else ""
            return name.removesuffix("s") if source.element else name
        if gathered := self._gathered_from(path, rows, values):
            self._carried |= {each[:2] for each in gathered}
            marks[path] = "gathered"
            name = self._forms[self._node.inputs[gathered[0].input]].name_at([*gathered[0].path])
            return name.removesuffix("s") + "s" if len(gathered) == 1 else None
        if isinstance(values[0], dict) and path:
            return self._compare_map(channel, path, rows, values)
        return self._compare_new(channel, path, rows[0], values[0])

    def _compare_map(
        self, channel: Channel, path: ColumnPath, rows: list[Row], maps: list[Value]
    ) -> str | None:
        """Field by field, against the input's map that has the most fields in common."""
        marks, fields = self._marks[channel], [first_parts(each) for each in maps]
        names = dict.fromkeys(name for each in fields for name in each)
        bases = Counter[tuple[int, ColumnPath]]()
        for place, parent in dict(rows[0].parents).items():
            for at, old in ((), parent), *(((at,), part) for at, part in first_parts(parent).items()):
                bases[place, at] = len(names.keys() & old.keys()) if isinstance(old, dict) else 0
        place, base = bases.most_common(1)[0][0] if bases.total() else (0, ())
        old_form = self._forms.get(self._node.inputs[place])
        olds = [self._fields_at(row, place, base) for row in rows] if base else []
        for name in names:
            having = [(row, each[name]) for row, each in zip(rows, fields, strict=True) if name in each]
            source = self._common_source((*base, name), *map(list, zip(*having, strict=True)))
            self._carried |= {source[:2]} if source else set()
            if base and source != (place, (*base, name), False):
                marks[(*path, name)] = "changed" if any(name in old for old in olds) else "added"
        if not base or not old_form:
            marks[path] = "added"
            return None
        self._carried.add((place, base))
        for name in dict.fromkeys(name for old in olds for name in old):
            if name not in names or marks.get((*path, name)) == "changed":
                self._marks[self._node.inputs[place]][(*base, name)] = (
                    "changed" if name in names else "removed"
                )
        return old_form.name_at([*base])

    def _compare_new(self, channel: Channel, path: ColumnPath, row: Row, value: Value) -> str | None:
        """A value of the same type in the same place has changed. Any other is new."""
        self._marks[channel][path] = "added"
        if len(row.parents) != 1 or not path or self._node.kind == "process":
            return None
        place, parent = row.parents[0]
        old = first_parts(parent)
        is_alike = isinstance(path[0], str) or (
            len(old) == len(row.value) and _is_alike(old.get(path[0]), value)
        )
        moved = self._fingerprint(old.get(path[0])) in {
            self._fingerprint(part) for _, part in parts_of(row.value)
        }
        if path[0] not in old or not is_alike or (moved and isinstance(path[0], int)):
            return None
        self._marks[channel][path] = self._marks[self._node.inputs[place]][path] = "changed"
        return self._forms[self._node.inputs[place]].name_at([*path])

    def _mark_input(self, place: int, channel: Channel) -> None:
        node, form, marks = self._node, self._forms[channel], self._marks[channel]
        mentioned = set(
            re.findall(r"(?:\.|\[['\"])(\w+)", node.span.text if node.span and node.details.closure else "")
        )
        is_lossy = place in self._compared and not self._passes_whole and node.details.closure is not None
        example = self._lanes.item_value(form.rows[0])
        for path in (tuple(part["path"]) for part in form.form["parts"] if part["path"]):
            value = part_at(example, path)
            is_carried = (place, path) in self._carried or (place, ()) in self._carried
            if path[0] in node.details.by:
                marks[path] = "key"
            elif path[0] in mentioned or (node.kind == "process" and not is_carried and any(files_in(value))):
                marks.setdefault(path, "read")
            elif is_lossy and not is_carried and (place, path) not in self._reached:
                marks.setdefault(path, "removed")
            for name in mentioned & value.keys() if isinstance(value, dict) else ():
                marks.setdefault((*path, name), "read")

    def _summary(self, names: dict[Channel, list[str]]) -> Iterator[tuple[Role, str]]:
        for role in get_args(Role):
            side = self._node.inputs if role in ("key", "spread", "removed", "read") else self._node.outputs
            found = dict.fromkeys(
                self._name(channel, path, names.get(channel))
                for channel in side
                for path, each in self._marks[channel].items()
                if each == role
            )
            if found and not (role == "added" and len(self._node.outputs) > _OUTPUTS_SUMMED_UP):
                yield role, f"{_VERBS[role]} {listed((f'`{name}`' for name in found), most=5)}"

    def _name(self, channel: Channel, path: ColumnPath, given: list[str] | None) -> str:
        if given and path and isinstance(path[0], int):
            return ".".join(map(str, [given[path[0]], *path[1:]]))
        return self._forms[channel].name_at([*path])

    def _adds(self, source: Source) -> bool:
        """What `join` and its like take from their second input is new to the first."""
        return source.input > 0 and self._node.kind == "operator"

    def _row(self, item: Item) -> Row:
        return row_of(item, self._node, self._lanes, self._forms, self._fingerprint)

    def _sources(self, rows: list[Row], values: list[Value]) -> set[Source]:
        found = (
            row.sources.get(self._fingerprint(value), set()) for row, value in zip(rows, values, strict=True)
        )
        return set.intersection(*found)

    def _common_source(self, path: ColumnPath, rows: list[Row], values: list[Value]) -> Source | None:
        """The column that holds the same values in every row. The nearest, if there are several."""

        def distance(source: Source) -> tuple[object, ...]:
            is_taken = source[:2] in self._carried
            return (
                source.element,
                source.path != path,
                is_taken,
                -bool(source.path),
                len(source.path),
                str(source),
            )

        return min(self._sources(rows, values), key=distance, default=None)

    def _gathered_from(self, path: ColumnPath, rows: list[Row], values: list[Value]) -> list[Source]:
        if not all(container_kind(value) == "list" and len(value) for value in values):
            return []
        columns = zip(*([part for _, part in islice(parts_of(value), 4)] for value in values), strict=False)
        found = [self._common_source(path, rows, list(column)) for column in columns]
        if self._node.name == "groupTuple":  # its parents may be too many to look through
            found = [Source(0, path)]
        return [*dict.fromkeys(filter(None, found))] if all(found) else []

    def _fields_at(self, row: Row, place: int, path: ColumnPath) -> dict[int | str, Value]:
        return dict(parts_of(dict(parts_of(dict(row.parents).get(place))).get(path[0])))


def _is_alike(old: Value, new: Value) -> bool:
    return (container_kind(old), isinstance(old, FilePath)) == (
        container_kind(new),
        isinstance(new, FilePath),
    )
