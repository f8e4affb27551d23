"""A run's steps as columns of numbered items. Numbers stand in for the live view's wires."""

from __future__ import annotations

from base64 import b64encode
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence

from markupsafe import Markup

from teachflow.dataflow import Channel, Item, Node, Trace
from teachflow.diagnostics import Note
from teachflow.support.wording import clip, plural
from teachflow.views.model.labels import channel_name, code_of, drop_reasons, kind_of, short_path
from teachflow.views.model.shapes import Shaper, text_of
from teachflow.views.model.steps import has_failed, is_plain_chain, steps_of
from teachflow.views.static.cards import STATUS_COLOURS, note_cards, prose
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
    render,
    tag,
    tinted,
)

_ROWS = 8
_SOURCES = 4
_ROOM = 40_000  # characters of HTML
_COLUMN = "display:inline-block;vertical-align:top;min-width:120px;max-width:420px;margin:0 10px 12px 0"
_ROW = f"margin:3px 0;padding:1px 9px;border:{LINE};border-radius:12px"
_ARROW = tag("div", "→", style=f"display:inline-block;vertical-align:top;margin:5px 10px 0 0;color:{GREY}")


def run_picture(trace: Trace, notes: Sequence[Note] = (), dag: str | None = None) -> Static:
    """Every step with its items. `dag` is an SVG picture to fold away beneath them."""
    steps = steps_of(trace)
    columns: list[Content] = []
    texts = [note.render() for note in notes]
    room = _ROOM
    for place, node in enumerate(steps):
        if room <= 0:
            texts.append(f"and {plural(len(steps) - place, 'more step')}")
            columns.append(muted(texts[-1]))
            break
        follows = place > 0 and any(channel.producer is steps[place - 1] for channel in node.inputs)
        column = _step(trace, node, names_inputs=len(node.inputs) > 1 or not follows)
        columns.append([_ARROW if follows else tag("br") if place else None, column])
        texts.append(_step_text(trace, node))
        room -= len(column)
    folded = (
        tag("details", tag("summary", "DAG"), dag_image(dag)) if dag and not is_plain_chain(trace) else None
    )
    return Static.of([note_cards(notes).html if notes else None, columns, folded], "\n".join(texts))


def step_picture(trace: Trace, node: Node, hide_name: bool = False) -> Static:
    """One step's inputs and outputs. With `hide_name`, nothing says which operator it is."""
    roles = node.input_labels if len(node.inputs) > 1 else [""]
    before = [
        _channel(trace, channel, [node], sources=False, role=role)
        for channel, role in zip(node.inputs, roles, strict=False)
    ]
    after = [_channel(trace, channel, []) for channel in node.outputs]
    title = "?" if hide_name else code_of(node)
    middle = [_heading(node, title), None if hide_name else _outcome(trace, node)]
    columns = [
        tag("div", tag("div", tag("b", "before")), before, style=_COLUMN) if before else None,
        _ARROW if before else None,
        tag("div", middle, style=_COLUMN.replace("120px", "30px")),
        _ARROW,
        tag("div", tag("div", tag("b", "after")), after, style=_COLUMN),
    ]
    lines = [
        *(f"before: {_channel_text(trace, channel)}" for channel in node.inputs),
        f"step: {title}",
        *(f"after: {_channel_text(trace, channel)}" for channel in node.outputs),
    ]
    return Static.of(columns, "\n".join(lines))


def dag_image(svg: str) -> Markup:
    """An image, because an untrusted notebook loses inline SVG."""
    source = f"data:image/svg+xml;base64,{b64encode(svg.encode('utf-8')).decode()}"
    return tag("img", src=source, alt="The DAG", style=f"max-width:100%;border:{LINE};border-radius:8px")


def _step(trace: Trace, node: Node, *, names_inputs: bool) -> Markup:
    names = ", ".join(channel_name(channel) or channel.producer.name for channel in node.inputs)
    return tag(
        "div",
        _heading(node, code_of(node)),
        tag("div", f"from {names}", style=MUTED) if names and names_inputs else None,
        tag("div", _task_counts(trace, node)) if node.kind == "process" else None,
        [_channel(trace, channel, channel.readers) for channel in node.outputs],
        _published(trace, node),
        _outcome(trace, node),
        style=_COLUMN,
    )


def _heading(node: Node, title: str) -> Markup:
    tint = "rgba(13,192,157,0.13)" if node.kind == "process" else WASH
    stale = muted(" stale") if node.details.stale else None
    return tag(
        "div",
        code(title),
        stale,
        style=f"padding:4px 9px;border:{LINE};border-radius:7px;background-color:{tint}",
    )


def _task_counts(trace: Trace, node: Node) -> Content:
    statuses = Counter(task.status for task in trace.tasks if task.node is node)
    counts = [
        tinted(STATUS_COLOURS.get(status, GREY), f" {count:,} {status}") for status, count in statuses.items()
    ]
    return muted(plural(statuses.total(), "task"), ":" * bool(counts), counts)


def _channel(
    trace: Trace, channel: Channel, readers: Sequence[Node], *, sources: bool = True, role: str = ""
) -> Markup:
    count = len(channel.items)
    shown = channel.items[: count if count <= _ROWS + 2 else _ROWS]
    unordered = tinted(AMBER, " · order not guaranteed") if not channel.ordered and count > 1 else None
    head = [
        muted(tag("i", f"{role}: ")) if role else None,
        code(tag("b", channel_name(channel))),
        muted(f" {kind_of(channel)} · {plural(count, 'item')}", unordered),
    ]
    rows = []
    for place, item in enumerate(shown, 1):
        value = code(shape_html(Shaper().shape(trace.value(item))))
        origin = _origin(trace, channel.producer, item) if sources else ""
        content = tag("del", value) if any(item in reader.drops for reader in readers) else value
        rows.append(
            tag("div", muted(f"#{place}\u2002"), content, muted(origin) if origin else None, style=_ROW)
        )
    return render([tag("div", head, style="margin-top:4px"), rows, _rest(count - len(shown))])


def _origin(trace: Trace, node: Node, item: Item) -> str:
    """The numbers of the rows that an item came from."""
    parents = trace.parents_of(item)
    labels = node.input_labels if len(node.inputs) > 1 else [""]
    places = [
        f"{label or channel_name(channel) * (len(labels) > 1)} #{place + 1:,}".strip()
        for parent in parents[:_SOURCES]
        for label, channel in zip(labels, node.inputs, strict=False)
        if (place := bisect_left(channel.items, parent)) < len(channel.items)
        and channel.items[place] == parent
    ]
    return f" ← {', '.join(places)}{', …' * (len(parents) > _SOURCES)}" if places else ""


def _published(trace: Trace, node: Node) -> Content:
    files = [file for file in trace.published if file.node is node]
    rows = [
        tag(
            "div",
            code(short_path(file.target, trace)),
            muted(f" ← {clip(file.task.name, 80)}") if file.task else None,
        )
        for file in files[:_ROWS]
    ]
    return (
        [tag("div", f"published {plural(len(files), 'file')}", style=MUTED), rows, _rest(len(files) - _ROWS)]
        if files
        else None
    )


def _rest(count: int) -> Content:
    return tag("div", f"and {count:,} more", style=MUTED) if count > 0 else None


def _outcome(trace: Trace, node: Node) -> Content:
    lines: list[Content] = [
        [tinted(RED, f"✕ {count:,} dropped: "), prose(why)] for why, count in drop_reasons(node)
    ]
    if has_failed(node, trace):
        lines.append(tinted(RED, "✕ failed here"))
    return [tag("div", line, style=f"{MUTED};max-width:260px") for line in lines]


def _step_text(trace: Trace, node: Node) -> str:
    files = [short_path(file.target, trace) for file in trace.published if file.node is node]
    lines = [
        *(_channel_text(trace, channel) for channel in node.outputs),
        *(f"{count:,} dropped: {reason}" for reason, count in drop_reasons(node)),
        *([f"published: {_listing(files[:_ROWS], len(files))}"] if files else []),
        *(["failed here"] if has_failed(node, trace) else []),
    ]
    return "\n    ".join([clip(" ".join(code_of(node).split()), 100), *lines])


def _channel_text(trace: Trace, channel: Channel) -> str:
    count = len(channel.items)
    head = f"{channel_name(channel)} ({kind_of(channel)}, {plural(count, 'item')})".lstrip()
    return (
        f"{head}: {_listing((text_of(trace.value(item)) for item in channel.items[:_ROWS]), count)}"
        if count
        else head
    )


def _listing(first: Iterable[str], count: int) -> str:
    return ", ".join(first) + ", …" * (count > _ROWS)
