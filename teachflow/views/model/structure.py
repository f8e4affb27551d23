"""Describes a run's steps and lanes for the view model. Their counts are always exact."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import islice
from pathlib import Path

from teachflow.dataflow import Channel, Node, Task, Trace
from teachflow.diagnostics import Note
from teachflow.support.wording import clip
from teachflow.views.model.forms import ChannelForm
from teachflow.views.model.labels import channel_name, code_of, drop_reasons, groups_of, short_path
from teachflow.views.model.lanes import LaneMembers, Lanes, lane_id
from teachflow.views.model.schema import Difference, Lane, Step, Tab
from teachflow.views.model.steps import has_failed
from teachflow.views.model.timing import has_run, most_at_once, times_of

# Other operators know what they have dropped only once their input has closed.
_DROP_AT_ONCE = frozenset(
    {"branch", "distinct", "filter", "first", "flatMap", "map", "take", "unique", "until"}
)
_STEPS_OF_A_CELL = 6
_FOLDERS_SEARCHED = 20
_LEFTOVERS_LISTED = 40


def describe_step(node: Node, lanes: Lanes, difference: Difference | None) -> Step:
    step: Step = {
        "id": node.id,
        "kind": node.kind,
        "name": clip(node.name, 80),
        "code": code_of(node),
        "groups": [*groups_of(node)],
        "inputs": [lane_id(channel) for channel in node.inputs],
        "labels": node.input_labels,
        "outputs": [lane_id(channel) for channel in node.outputs],
    }
    for lane in lanes.of_node[node]:
        if lane.kind != "channel":
            step[lane.kind] = lane.id
    if node.details.by:
        step["by"] = [*node.details.by]
    if node.drops:
        step["drops"] = drop_reasons(node)
        step["drops_at_once"] = node.kind == "operator" and node.name in _DROP_AT_ONCE
    if node.details.implicit:
        step["implicit"] = True
    if node.details.stale:
        step["stale"] = True
    if has_failed(node, lanes.trace):
        step["failed"] = True
    if difference:
        step["difference"] = difference
    return step


def describe_lane(
    members: LaneMembers, trace: Trace, wide: Collection[Channel], forms: Mapping[Channel, ChannelForm]
) -> Lane:
    node, channel, count = members.node, members.channel, len(members.numbers)
    lane: Lane = {"id": members.id, "kind": members.kind, "step": node.id, "count": count, "name": ""}
    if members.kind == "tasks":
        lane["statuses"] = Counter(trace.tasks[task].status for task in members.numbers)
    elif channel is None:
        lane["name"] = "publishDir" if node.kind == "process" else ""
    else:
        lane["name"] = channel_name(channel)
        if channel.is_value:
            lane["value"] = True
        if not channel.ordered and count > 1:
            lane["unordered"] = True
        if not channel.closed:
            lane["unfinished"] = True
        if channel in wide:
            lane["wide"] = True
        if channel in forms:
            lane["form"] = forms[channel].form
    return lane


def tabs_for(trace: Trace, flow: Sequence[Node], wanted: Sequence[Tab] | None) -> list[Tab]:
    useful: dict[Tab, object] = {
        "flow": True,
        "dag": len(flow) > 1,
        "tasks": trace.tasks,
        "results": trace.published,
    }
    if wanted is None and trace.failure and not trace.values and useful["dag"]:
        wanted = ["dag", "flow"]  # nothing flowed, so the fault is in the wiring
    elif wanted is None and any(node.scope for node in flow) and len(flow) > 10 * _STEPS_OF_A_CELL:
        wanted = ["dag", "flow", "tasks", "results"]  # a whole pipeline is best met as a map
    first, *others = wanted or useful
    return [first, *(tab for tab in others if useful[tab])]


def opening_step(trace: Trace, flow: Sequence[Node], notes: Sequence[Note]) -> int | None:
    """Where it went wrong; or else what a cell ends with; or else where a pipeline's work begins."""
    noted = {node for note in notes for node in note.nodes}
    working = {task.node for task in trace.tasks if len(task.node.outputs) and task.index > 1}
    written = (node for node in flow if node.kind != "topic" or node.span)  # not a topic that nothing reads
    filled = [node for node in written if any(channel.items for channel in node.outputs)]
    candidates = [
        *(node for node in flow if has_failed(node, trace)),
        *(
            node
            for node in flow
            if node.id in noted and any(each.items for each in node.inputs + node.outputs)
        ),
        *(node for node in flow if node in working and len(flow) > _STEPS_OF_A_CELL),
        *reversed(filled),
        *flow,
    ]
    return candidates[0].id if candidates else None


def failed_task(trace: Trace) -> Task | None:
    fatal = (
        task for task in trace.tasks if task.status == "failed" and task.action not in ("retry", "ignore")
    )
    return next(fatal, None)


def extent_of_tasks(trace: Trace) -> tuple[float, int]:
    """How many seconds they spanned, and the most that ran at once."""
    times = [times_of(task, trace) for task in trace.tasks if has_run(task)]
    span = max([0.001, *(each.ended for each in times)])
    return round(span, 4), most_at_once((each.started, each.ended) for each in times)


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
