"""Describes a run's nodes and lanes for the browser. Their counts are always exact."""

from __future__ import annotations

import os
from collections import Counter
from itertools import islice
from pathlib import Path

from teachflow.dataflow import Node, Trace
from teachflow.support.wording import clip
from teachflow.views.model.entities import Json
from teachflow.views.model.labels import channel_name, code_of, drop_reasons, short_path
from teachflow.views.model.lineage import Lane, Lineage, lane_id
from teachflow.views.model.steps import has_failed
from teachflow.views.model.timing import has_run, most_at_once, times_of

# Other operators know what they have dropped only once their input has closed.
_DROP_AT_ONCE = frozenset(
    {"branch", "distinct", "filter", "first", "flatMap", "map", "take", "unique", "until"}
)
_FOLDERS_SEARCHED = 20
_LEFTOVERS_LISTED = 40


def describe_node(node: Node, lineage: Lineage) -> Json:
    optional = {
        "by": node.details.by,
        "cell": node.details.cell,
        "stale": node.details.stale,
        "failed": has_failed(node, lineage.trace),
        "drops_at_once": node.kind == "operator" and node.name in _DROP_AT_ONCE,
        **{kind: f"{kind}{node.id}" for kind in ("tasks", "files") if f"{kind}{node.id}" in lineage.lanes},
    }
    return {
        "id": node.id,
        "kind": node.kind,
        "name": clip(node.name, 80),
        "code": code_of(node),
        "scope": node.scope,
        "inputs": [lane_id(channel) for channel in node.inputs],
        "labels": node.input_labels,
        "outputs": [lane_id(channel) for channel in node.outputs],
        "drops": drop_reasons(node),
        **{name: fact for name, fact in optional.items() if fact},
    }


def describe_lane(lane: Lane, trace: Trace) -> Json:
    common = {"id": lane.id, "kind": lane.kind, "node": lane.node.id, "count": len(lane.members)}
    if channel := lane.channel:
        name = channel_name(channel)
        return {
            **common,
            "name": name,
            "value": channel.is_value,
            "ordered": channel.ordered,
            "closed": channel.closed,
        }
    if lane.kind == "tasks":
        return {**common, "statuses": Counter(trace.tasks[task].status for task in lane.members)}
    return {**common, "name": "publishDir" if lane.node.kind == "process" else ""}


def describe_timeline(trace: Trace) -> Json:
    times = {task: times_of(task, trace) for task in trace.tasks}
    return {
        "span": max([0.001, *(each.ended for each in times.values())]),
        "at_once": most_at_once((each.started, each.ended) for task, each in times.items() if has_run(task)),
    }


def leftovers(trace: Trace) -> list[str]:
    """Files that lie beside the published ones, but that this run did not put there."""
    published = {file.target for file in trace.published}
    folders = dict.fromkeys(file.target.parent for file in trace.published)
    folders.pop(trace.info.launch_dir, None)  # the learner's own files are there
    found = [
        path for folder in islice(folders, _FOLDERS_SEARCHED) for path in _files_in(folder, len(published))
    ]
    return [short_path(path, trace) for path in sorted(set(found) - published)[:_LEFTOVERS_LISTED]]


def _files_in(folder: Path, published: int) -> list[Path]:
    try:
        with os.scandir(folder) as entries:
            some = list(islice(entries, published + _LEFTOVERS_LISTED))
    except OSError:
        return []
    return [Path(entry) for entry in some if not entry.is_dir() and not entry.name.startswith(".")]
