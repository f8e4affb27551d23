"""A run's steps with their numbered items, drawn from the view model. Numbers stand in for its wires."""

from __future__ import annotations

from base64 import b64encode
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from markupsafe import Markup

from teachflow.dataflow import Node, Trace
from teachflow.diagnostics import Note
from teachflow.support.wording import clip, plural
from teachflow.views.model.presenter import Presenter
from teachflow.views.model.schema import Entity, Lane, Payload, Step
from teachflow.views.model.shapes import shape_text
from teachflow.views.static.cards import STATUS_COLOURS
from teachflow.views.static.chips import shape_html
from teachflow.views.static.markup import (
    AMBER,
    GREY,
    LINE,
    MUTED,
    RED,
    WASH,
    Content,
    Static,
    code,
    muted,
    prose,
    tag,
    tinted,
)
from teachflow.views.static.notes import note_card
from teachflow.views.static.tables import ROLE_COLOURS, item_table

_ROWS = 8
_ROWS_IN_ALL = 200
_STEPS_DRAWN = 120  # more are listed as text
_SOURCES = 4
_TEXT_LENGTH = 200
_COLUMN = "display:inline-block;vertical-align:top;min-width:120px;max-width:420px;margin:0 10px 12px 0"
_ROW = f"margin:3px 0;padding:1px 9px;border:{LINE};border-radius:12px"
_ARROW = tag("div", "→", style=f"display:inline-block;vertical-align:top;margin:5px 10px 0 0;color:{GREY}")


def run_picture(trace: Trace, notes: Sequence[Note] = ()) -> Static:
    return picture_of(Presenter(trace, notes).payload(), notes)


def picture_of(payload: Payload, notes: Sequence[Note] = ()) -> Static:
    """Every step, with fewer rows if there are many steps."""
    painter = _Painter(payload)
    steps = [payload["steps"][each] for each in payload["flow"]]
    texts = [*map(painter.step_text, steps)]
    drawn: list[Content] = [*map(note_card, payload["notes"])]
    if len(steps) > _STEPS_DRAWN:
        drawn.append(tag("details", tag("summary", f"{len(steps):,} steps"), code("\n".join(texts))))
    for previous, step in zip([None, *steps], steps if len(steps) <= _STEPS_DRAWN else (), strict=False):
        follows = previous is not None and not set(previous["outputs"]).isdisjoint(step["inputs"])
        runs_on = previous and not (painter.is_wide(step) or painter.is_wide(previous))
        drawn += [_ARROW if follows else tag("br")] if runs_on else []
        drawn.append(painter.step(step, names_inputs=len(step["inputs"]) > 1 or not follows))
    return Static.of(drawn, "\n".join([*(note.render() for note in notes), *texts]))


def step_picture(trace: Trace, node: Node, hide_name: bool = False) -> Static:
    """One step's inputs and outputs. With `hide_name`, nothing says which operator it is."""
    payload = Presenter(trace).payload()
    painter, step = _Painter(payload, tables=False), payload["steps"][node.id]
    roles = step["labels"] if len(step["inputs"]) > 1 else [""]
    before = [
        painter.channel(lane, {str(node.id)}, sources=False, role=role)
        for lane, role in zip(step["inputs"], roles, strict=False)
    ]
    after = [painter.channel(lane, ()) for lane in step["outputs"]]
    title = "?" if hide_name else step["code"]
    middle = [_heading(step, title), None if hide_name else _outcome(step)]
    columns = [
        tag("div", tag("div", tag("b", "before")), before, style=_COLUMN) if before else None,
        _ARROW if before else None,
        tag("div", middle, style=_COLUMN.replace("120px", "30px")),
        _ARROW,
        tag("div", tag("div", tag("b", "after")), after, style=_COLUMN),
    ]
    lines = [
        *(f"before: {painter.channel_text(lane)}" for lane in step["inputs"]),
        f"step: {title}",
        *(f"after: {painter.channel_text(lane)}" for lane in step["outputs"]),
    ]
    return Static.of(columns, "\n".join(lines))


def dag_image(svg: str) -> Markup:
    """The SVG as an `<img>`, because an untrusted notebook loses inline SVG."""
    source = f"data:image/svg+xml;base64,{b64encode(svg.encode('utf-8')).decode()}"
    return tag("img", src=source, alt="The DAG", style=f"max-width:100%;border:{LINE};border-radius:8px")


class _Painter:
    def __init__(self, payload: Payload, *, tables: bool = True) -> None:
        self._steps, self._tables = payload["steps"], tables
        self._lanes = {lane["id"]: lane for lane in payload["lanes"]}
        self._entities = {entity["key"]: entity for entity in payload["entities"]}
        filled = sum(lane["count"] > 0 for lane in payload["lanes"])
        self._most = max(1, min(_ROWS, _ROWS_IN_ALL // max(filled, 1)))
        self._rows: defaultdict[str, list[Entity]] = defaultdict(list)
        for entity in sorted(payload["entities"], key=lambda entity: entity["place"]):
            fits = self._most == _ROWS and self._lanes[entity["lane"]]["count"] <= _ROWS + 2
            if fits or entity["place"] < self._most:
                self._rows[entity["lane"]].append(entity)

    def is_wide(self, step: Step) -> bool:
        return any("wide" in self._lanes[lane] for lane in step["outputs"])

    def step(self, step: Step, *, names_inputs: bool) -> Markup:
        inputs = (self._lanes[lane] for lane in step["inputs"])
        names = ", ".join(lane["name"] or self._steps[lane["step"]]["name"] for lane in inputs)
        summary = step["difference"]["summary"] if "difference" in step else []
        return tag(
            "div",
            _heading(step, step["code"]),
            tag("div", f"from {names}", style=MUTED) if names and names_inputs else None,
            [[tinted(ROLE_COLOURS[role], text.replace("`", "")), "\u2003"] for role, text in summary],
            tag("div", _task_counts(self._lanes[step["tasks"]])) if "tasks" in step else None,
            [self.channel(lane, None) for lane in step["outputs"]],
            self._published(step["files"]) if "files" in step else None,
            _outcome(step),
            style="margin:0 0 14px" if self.is_wide(step) else _COLUMN,
        )

    def channel(
        self, lane_id: str, readers: Collection[str] | None, *, sources: bool = True, role: str = ""
    ) -> Content:
        """Items are struck out if one of `readers` dropped them. None stands for any reader."""
        lane = self._lanes[lane_id]
        step = self._steps[lane["step"]]
        unordered = tinted(AMBER, " · order not guaranteed") if "unordered" in lane else None
        head = [
            muted(tag("i", f"{role}: ")) if role else None,
            code(tag("b", lane["name"])),
            muted(f" {_kind(lane)} · {plural(lane['count'], 'item')}", unordered),
        ]
        rows = [(entity, self._origin(step, entity) if sources else "") for entity in self._rows[lane_id]]
        if self._tables and "wide" in lane and rows:
            marks = step["difference"]["marks"].get(lane_id, []) if "difference" in step else []
            body = item_table(lane["form"], marks, rows, in_full=self._most == _ROWS)
        else:
            body = [_chip(entity, origin, readers) for entity, origin in rows]
        return [tag("div", head, style="margin-top:4px"), body, _rest(lane["count"] - len(rows))]

    def step_text(self, step: Step) -> str:
        files = self._rows[step.get("files", "")]
        paths = (entity["published"]["path"] for entity in files)
        lines = [
            *map(self.channel_text, step["outputs"]),
            *(f"{count:,} dropped: {reason}" for reason, count in step.get("drops", ())),
            *([f"published: {self._listing(step['files'], paths)}"] if files else []),
            *(["failed here"] if "failed" in step else []),
        ]
        return "\n    ".join([clip(" ".join(step["code"].split()), 100), *lines])

    def channel_text(self, lane_id: str) -> str:
        lane = self._lanes[lane_id]
        head = f"{lane['name']} ({_kind(lane)}, {plural(lane['count'], 'item')})".lstrip()
        texts = (clip(shape_text(entity["shape"]), _TEXT_LENGTH) for entity in self._rows[lane_id])
        return f"{head}: {self._listing(lane_id, texts)}" if lane["count"] else head

    def _listing(self, lane_id: str, texts: Iterable[str]) -> str:
        return ", ".join([*texts, *"…" * (self._lanes[lane_id]["count"] > len(self._rows[lane_id]))])

    def _origin(self, step: Step, entity: Entity) -> str:
        """The numbers of the rows that an item came from, through its task if it had one."""
        keys = entity["parents"]
        if keys and "task" in (maker := self._entities.get(keys[0], entity)):
            keys = maker["parents"]
        names = zip(step["inputs"], step["labels"], strict=True) if len(step["inputs"]) > 1 else ()
        labels = {lane: label or self._lanes[lane]["name"] for lane, label in names}
        parents = (self._entities[key] for key in keys[:_SOURCES] if key in self._entities)
        places = [f"{labels.get(each['lane'], '')} #{each['place'] + 1:,}".strip() for each in parents]
        return f" ← {', '.join(places)}{', …' * (len(keys) > len(places))}" if places else ""

    def _published(self, lane_id: str) -> Content:
        count, files = self._lanes[lane_id]["count"], [each["published"] for each in self._rows[lane_id]]
        rows = [
            tag("div", code(each["path"]), each["writer"] and muted(f" ← {each['writer']}")) for each in files
        ]
        head = tag("div", f"published {plural(count, 'file')}", style=MUTED)
        return [head, rows, _rest(count - len(rows))] if count else None


def _chip(entity: Entity, origin: str, readers: Collection[str] | None) -> Markup:
    value = code(shape_html(entity["shape"]))
    is_dropped = any(readers is None or reader in readers for reader in entity.get("drops", ()))
    content = tag("del", value) if is_dropped else value
    return tag("div", muted(f"#{entity['place'] + 1}\u2002"), content, origin and muted(origin), style=_ROW)


def _kind(lane: Lane) -> str:
    return "value" if "value" in lane else "queue"


def _heading(step: Step, title: str) -> Markup:
    tint = "rgba(13,192,157,0.13)" if step["kind"] == "process" else WASH
    style = f"padding:4px 9px;border:{LINE};border-radius:7px;background-color:{tint}"
    return tag("div", code(title), muted(" stale") if "stale" in step else None, style=style)


def _task_counts(lane: Lane) -> Content:
    counts = [
        tinted(STATUS_COLOURS.get(status, GREY), f" {count:,} {status}")
        for status, count in lane["statuses"].items()
    ]
    return muted(plural(lane["count"], "task"), ":" * bool(counts), counts)


def _rest(count: int) -> Content:
    return tag("div", f"and {count:,} more", style=MUTED) if count > 0 else None


def _outcome(step: Step) -> Content:
    lines: list[Content] = [
        [tinted(RED, f"✕ {count:,} dropped: "), prose(why)] for why, count in step.get("drops", ())
    ]
    if "failed" in step:
        lines.append(tinted(RED, "✕ failed here"))
    return [tag("div", line, style=f"{MUTED};max-width:260px") for line in lines]
