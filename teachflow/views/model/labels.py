"""The names and short texts that every form of a view shares."""

from __future__ import annotations

from collections import Counter
from pathlib import Path
from textwrap import dedent

from teachflow.dataflow import Channel, Node, Task, Trace
from teachflow.diagnostics import Span
from teachflow.support.wording import clip

_CODE_LENGTH = 400
_REASONS_LISTED = 5


def seconds(time: float) -> str:
    if time < 1:
        return f"{time * 1000:.0f} ms"
    return f"{time:.1f} s" if time < 60 else f"{time // 60:.0f} min {int(time % 60)} s"


def source_text(span: Span) -> str:
    """The span's text, without the indentation of the place where it stood."""
    first, _, rest = span.text.partition("\n")
    return f"{first}\n{dedent(rest)}".rstrip()


def code_of(node: Node) -> str:
    if node.details.stored and (sender := node.details.stored.sender):
        return clip(f"{sender} → {node.name}", _CODE_LENGTH)
    return clip(source_text(node.span) if node.span and node.kind != "stored" else node.name, _CODE_LENGTH)


def groups_of(node: Node) -> tuple[str, ...]:
    """Its cell and the workflows around it, outermost first."""
    return (clip(node.details.cell, 40), *node.scope) if node.details.cell else node.scope


def channel_name(channel: Channel) -> str:
    topics = [f"topic: {reader.name}" for reader in channel.readers if reader.kind == "topic"]
    return clip(next(filter(None, [*channel.variables, channel.label, *topics]), ""), 60)


def kind_of(channel: Channel) -> str:
    return "value" if channel.is_value else "queue"


def task_label(task: Task) -> str:
    """Its name without the workflows around it."""
    name = task.name.removeprefix("".join(f"{scope}:" for scope in task.node.scope))
    return clip(name, 80) + (f" try {task.attempt}" if task.attempt > 1 else "")


def drop_reasons(node: Node) -> list[tuple[str, int]]:
    """The commonest reasons why the node dropped items, with counts that add up to all of them."""
    listed = Counter(node.drops.values()).most_common(_REASONS_LISTED)
    rest = len(node.drops) - sum(count for _, count in listed)
    reasons = [(clip(reason, 200), count) for reason, count in listed]
    return [*reasons, ("for other reasons", rest)] if rest else reasons


def short_path(path: Path, trace: Trace) -> str:
    home = trace.info.launch_dir
    return clip(str(path.relative_to(home) if path.is_relative_to(home) else path), 400)
