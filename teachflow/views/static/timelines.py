"""Timelines on one scale, to show what ran in parallel and to compare runs."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import cycle
from pathlib import Path
from typing import TypeAlias

from markupsafe import Markup

from teachflow.dataflow import Trace
from teachflow.support.wording import clip, listed, plural
from teachflow.views.model.labels import seconds, task_label
from teachflow.views.model.timing import most_at_once, times_of
from teachflow.views.static.markup import MUTED, WASH, Static, code, muted, tag

Row: TypeAlias = tuple[str, float, float]  # label, start and end in seconds

_COLOURS = ("#3f93e8", "#d9792b", "#36a860", "#c26fbb", "#14a5b0", "#ad9410")
_ROWS = 40
_CELL = "display:inline-block;vertical-align:middle"


def timeline(runs: Mapping[str, Trace | str | Sequence[Row]]) -> Static:
    """Each run starts at zero. Rows whose labels begin with the same word share a colour.

    A string names a raw trace file whose fields are `name,start,complete`.
    """
    if missing := [run for run in runs.values() if isinstance(run, str) and not Path(run).exists()]:
        advice = f"First run the cells above that write {listed(missing)}."
        return Static.of(advice, advice)
    tables = {title: _rows(run) for title, run in runs.items()}
    longest = max((end for rows in tables.values() for _, _, end in rows), default=0) or 1
    families = dict.fromkeys(_family(label) for rows in tables.values() for label, _, _ in rows)
    colours = dict(zip(families, cycle(_COLOURS)))
    sections, texts = [], []
    for title, rows in tables.items():
        took = seconds(max((end for _, _, end in rows), default=0))
        at_once = most_at_once((start, end) for _, start, end in rows)
        summary = f"{plural(len(rows), 'task')} in {took}, at most {at_once:,} at once"
        rest = f"and {len(rows) - _ROWS:,} more" if len(rows) > _ROWS else ""
        bars = [_bar(row, longest, colours[_family(row[0])]) for row in rows[:_ROWS]]
        sections.append(
            tag("div", tag("b", title), " ", muted(summary), bars, muted(rest), style="margin:4px 0 12px")
        )
        lines = [f"{label}: {start:.2f} s to {end:.2f} s" for label, start, end in rows[:_ROWS]]
        texts.append("\n    ".join(filter(None, [f"{title}: {summary}", *lines, rest])))
    return Static.of(sections, "\n".join(texts))


def _rows(run: Trace | str | Sequence[Row]) -> list[Row]:
    if isinstance(run, str):
        lines = (line.split("\t") for line in Path(run).read_text(encoding="utf-8").splitlines())
        run = [(name, int(at) / 1000, int(end) / 1000) for name, at, end in lines if (at + end).isdigit()]
    if not isinstance(run, Trace):
        origin = min((start for _, start, _ in run), default=0)
        return [(clip(label, 80), start - origin, end - origin) for label, start, end in run]
    return [
        (
            task_label(task) + ("" if task.status == "completed" else f" {task.status}"),
            *times_of(task, run)[1:],
        )
        for task in run.tasks
    ]


def _family(label: str) -> str:
    return label.partition(" ")[0]


def _bar(row: Row, longest: float, colour: str) -> Markup:
    label, start, end = row
    left, width = min(99.5, 100 * start / longest), max(0.5, 100 * (end - start) / longest)
    bar = tag(
        "div",
        style=f"margin-left:{left:.1f}%;width:{width:.1f}%;height:12px;border-radius:3px;background-color:{colour}",
    )
    return tag(
        "div",
        tag("div", code(label), style=f"{_CELL};width:26%"),
        tag("div", bar, style=f"{_CELL};width:62%;background-color:{WASH}"),
        tag("div", seconds(end - start), style=f"{_CELL};{MUTED};width:11%;text-align:right"),
        style="max-width:860px",
    )
