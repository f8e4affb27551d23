"""What differs between two runs of one cell in different orders, said in the learner's terms."""

from __future__ import annotations

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path

from teachflow.dataflow import Channel, Node, Task, Trace
from teachflow.support.wording import clip, listed, plural
from teachflow.tasks.lifecycle import folder
from teachflow.values import FilePath, Value, files_in
from teachflow.views.model.fingerprints import Fingerprinter, leaf_text, pair_up, path_text, task_folders
from teachflow.views.model.labels import channel_name, short_path, task_label
from teachflow.views.model.lanes import EntityId, lane_id
from teachflow.views.model.schema import Finding, Outcome, Verdict
from teachflow.views.model.shapes import leaves_of, text_of
from teachflow.views.model.steps import in_flow_order

_FINDINGS_LISTED = 4
_MOVES_MARKED = 60
_UNSTEADY = "Something other than the order has changed."


def changed_inputs(trace: Trace) -> Verdict | None:
    """A verdict if an input file has changed since the run, which makes a second run pointless."""
    written = {path_text(file) for file in _files_of(trace, "collectFile")}
    changed = []
    for text in {path_text(file) for file in _files_of(trace)} - written:
        path = trace.info.launch_dir / text
        with suppress(OSError, ValueError):
            is_input = path.is_file() and not path.is_relative_to(trace.info.work_dir)
            if is_input and path.stat().st_mtime > (trace.ended or trace.started):
                changed.append(f"`{short_path(path, trace)}`")
    if not changed:
        return None
    verb = "has" if len(changed) == 1 else "have"
    text = f"{listed(sorted(changed))} {verb} changed since this cell ran. Run it again, and then try."
    return _verdict("input changed", "An input has changed.", [{"text": text}])


def _files_of(trace: Trace, step: str | None = None) -> Iterator[FilePath]:
    channels = [channel for channel in trace.channels if step in (None, channel.producer.name)]
    return files_in([trace.values[item] for channel in channels for item in channel.items])


class _Run:
    """Fingerprints a run's items and tasks, so that they can be matched with another run's.

    A task's folder is new in each run, so a file in one is known by what that task was given.
    """

    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        self.tasks = [task for task in trace.tasks if task.action != "retry"]
        self._folders = task_folders(trace)
        self._makers = {str(task.work_dir): task for task in trace.tasks}
        self.fingerprint = Fingerprinter(self._identify)
        self.given: dict[Task, int] = {}
        for task in trace.tasks:  # each comes after those that it depends on
            self.given[task] = hash((task.node.id, self.fingerprint(self.inputs_of(task))))
        self.items = {each.id: [*map(self.fingerprint, trace.values_in(each))] for each in trace.channels}

    def inputs_of(self, task: Task) -> list[Value]:
        repeated = [*task.inputs.values()] if task.node.details.each else []
        return [*map(self.trace.value, task.parents), *repeated]

    def name(self, leaf: Value, *, with_maker: bool = False) -> str:
        if not isinstance(leaf, FilePath):
            return f"`{text_of(leaf)}`"
        found = self._folders.match(path_text(leaf))
        maker = self._makers.get(found[0]) if found and with_maker else None
        return f"`{clip(leaf.name, 100)}`" + (f" from {task_label(maker)}" if maker else "")

    def _identify(self, leaf: Value) -> str:
        def maker(found: re.Match[str]) -> str:
            if task := self._makers.get(found[0]):
                return str(self.given.get(task))
            return _digest(Path(path_text(leaf))) if isinstance(leaf, FilePath) else ""

        return self._folders.sub(maker, leaf_text(leaf))


def compare(first_trace: Trace, second_trace: Trace) -> Verdict:
    """How the second run differs. It says "same" only if every task and every channel agree."""
    if failure := second_trace.failure:
        message = clip(failure.error.diagnostic.message.partition("\n")[0], 300)
        return _verdict("fails", "In this order the run fails.", [{"text": message}])
    if [node.name for node in first_trace.nodes] != [node.name for node in second_trace.nodes]:
        return _verdict("unsteady", _UNSTEADY, [{"text": "The run has other steps now. Run the cell again."}])
    first, second = _Run(first_trace), _Run(second_trace)
    pairs = list(zip(first_trace.channels, second_trace.channels, strict=True))
    altered = {new for _, new in pairs if Counter(first.items[new.id]) != Counter(second.items[new.id])}
    shifted = {new for _, new in pairs if first.items[new.id] != second.items[new.id]}
    origins = [
        channel
        for node in in_flow_order(second_trace.nodes)
        for channel in node.outputs
        if channel in altered and altered.isdisjoint(node.inputs)
    ]
    # The order is not to blame where a step, or a task, was given exactly the same.
    unsteady = [each for each in origins if not _order_explains(each.producer, shifted)]
    causes = [_new_items(first, second, each, "was given the same, but now gives") for each in unsteady]
    causes += _other_outputs(first, second)
    effects = [*_other_inputs(first, second)] or [
        _new_items(first, second, each, "now gives") for each in origins if each not in unsteady
    ]
    if unsteady or (causes and not effects):
        verdict = _verdict("unsteady", _UNSTEADY, causes)
    elif effects or altered:
        headline = "In this order the result differs, and Nextflow could give you either."
        verdict = _verdict("differs", headline, effects + causes)
    else:
        verdict = _reassurance(second, len(shifted))
    verdict["lanes"] = {lane_id(each): "content" if each in altered else "order" for each in shifted}
    verdict["moved"] = {
        EntityId("channel", channel.items[place]).key: before
        for channel in shifted
        for place, before in pair_up(second.items[channel.id][:_MOVES_MARKED], first.items[channel.id])
        if place != before
    }
    return verdict


def _verdict(outcome: Outcome, headline: str, findings: Sequence[Finding]) -> Verdict:
    shown = [*findings[:_FINDINGS_LISTED]]
    more = len(findings) - len(shown)
    return {
        "outcome": outcome,
        "headline": headline,
        "findings": shown,
        "more": more,
        "lanes": {},
        "moved": {},
    }


def _order_explains(node: Node, shifted: set[Channel]) -> bool:
    is_direct = node.details.order_sensitive or len(node.inputs) > 1 or node.name == "fromFilePairs"
    return not shifted.isdisjoint(node.inputs) or (is_direct and node.kind != "process")


def _reassurance(run: _Run, shifted: int) -> Verdict:
    headline = (
        f"The same items, in another order, in {plural(shifted, 'channel')}."
        if shifted
        else "Nothing changed this time."
    )
    findings: list[Finding] = [{"text": "Every task got the same, and wrote the same."}] if run.tasks else []
    if risky := [f"`{node.name}`" for node in steps_that_order_can_change(run.trace)]:
        steps = listed(dict.fromkeys(risky))
        findings.append({"text": f"Another order may still differ, since order matters to {steps}."})
    return _verdict("same", headline, findings)


def steps_that_order_can_change(trace: Trace) -> list[Node]:
    def pairs_by_arrival(node: Node) -> bool:
        queues = [each for each in node.inputs if len(each.items) > 1]
        return node.kind == "process" and len(queues) > 1 and not all(each.ordered for each in queues)

    return [node for node in trace.nodes if node.details.order_sensitive or pairs_by_arrival(node)]


def _new_items(first: _Run, second: _Run, channel: Channel, verb: str) -> Finding:
    def only_in(run: _Run, other: _Run) -> list[int]:
        matched = {place for place, _ in pair_up(run.items[channel.id], other.items[channel.id])}
        return [
            item for place, item in enumerate(run.trace.channels[channel.id].items) if place not in matched
        ]

    gained, lost = only_in(second, first), only_in(first, second)
    name = f"`{channel.producer.name}`" + (f" (`{channel_name(channel)}`)" if channel_name(channel) else "")
    now, before = (
        listed((f"`{text_of(run.trace.value(item))}`" for item in found), len(found), most=2)
        for run, found in ((second, gained), (first, lost))
    )
    finding: Finding = {
        "text": f"{name} {verb} {now if gained else 'fewer items'}" + f", not {before}" * bool(lost) + "."
    }
    if gained:
        finding["key"] = EntityId("channel", gained[0]).key
    return finding


def _other_inputs(first: _Run, second: _Run) -> Iterator[Finding]:
    """Each task that is given something new, beside the earlier task that is most like it."""
    matched = dict(
        pair_up([second.given[task] for task in second.tasks], [first.given[task] for task in first.tasks])
    )
    taken = set(matched.values())
    earlier: defaultdict[int, list[Task]] = defaultdict(list)
    for task in (task for place, task in enumerate(first.tasks) if place not in taken):
        earlier[task.node.id].append(task)
    fresh = [task for place, task in enumerate(second.tasks) if place not in matched]
    for nth, task in enumerate(sorted(fresh, key=lambda task: (task.node.id, task.name))):
        candidates, change = earlier[task.node.id], "runs only in this order"
        if candidates and nth < _FINDINGS_LISTED:
            candidates.remove(old := _most_alike(task, candidates, first, second))
            change = f"now gets {_difference(first, old, second, task)}"
        elif candidates:  # it is only counted
            candidates.pop()
        text = f"{task_label(task)} {change}."
        yield {"text": text, "key": EntityId("tasks", task.id).key}
    for task in chain(*earlier.values()):
        yield {"text": f"{task_label(task)} no longer runs."}


def _leaves(run: _Run, task: Task) -> dict[int, Value]:
    return {run.fingerprint(leaf): leaf for leaf in leaves_of(run.inputs_of(task))}


def _most_alike(task: Task, candidates: list[Task], first: _Run, second: _Run) -> Task:
    """The one with the same tag, or else the one whose inputs begin most like its own."""
    now = [*_leaves(second, task)]

    def likeness(old: Task) -> tuple[bool, list[bool]]:
        before = _leaves(first, old)
        return task.tag is not None and old.tag == task.tag, [each in before for each in now]

    return max(candidates, key=likeness)


def _difference(first: _Run, old: Task, second: _Run, new: Task) -> str:
    before, now = _leaves(first, old), _leaves(second, new)
    gained = _files_first([leaf for each, leaf in now.items() if each not in before])
    lost = _files_first([leaf for each, leaf in before.items() if each not in now])
    if not gained and not lost:
        moved = _files_first([now[each] for each, was in zip(now, before, strict=True) if each != was])
        names = listed(map(second.name, moved), len(moved), most=3)
        return "the same values in another order" + f": {names}" * bool(moved)
    alike = not set(map(second.name, gained)).isdisjoint(map(first.name, lost))
    new_names, old_names = (
        listed((run.name(leaf, with_maker=alike) for leaf in leaves), len(leaves), most=2)
        for run, leaves in ((second, gained), (first, lost))
    )
    return (
        f"{new_names}, not {old_names}"
        if gained and lost
        else f"{new_names} too"
        if gained
        else f"no {old_names}"
    )


def _files_first(leaves: list[Value]) -> list[Value]:
    """A file's name says more than the fields that came with it."""
    return [leaf for leaf in leaves if isinstance(leaf, FilePath)] or leaves


def _other_outputs(first: _Run, second: _Run) -> Iterator[Finding]:
    for place, before in pair_up(
        [second.given[t] for t in second.tasks], [first.given[t] for t in first.tasks]
    ):
        task = second.tasks[place]
        now, was = _written_by(task), _written_by(first.tasks[before])
        if names := sorted(name for name in now | was if now.get(name) != was.get(name)):
            what = listed("its output" if name == folder.STDOUT else f"`{clip(name, 100)}`" for name in names)
            text = f"{task_label(task)} was given the same, but {what} came out differently."
            yield {"text": text, "key": EntityId("tasks", task.id).key}


def _written_by(task: Task) -> dict[str, str]:
    names = [folder.STDOUT, *(name for each in task.expected for name in each.found)]
    staged = {each.name for each in task.staged}
    return {name: _digest(task.work_dir / name) for name in names if task.work_dir and name not in staged}


def _digest(path: Path) -> str:
    if path.is_dir():
        return str(
            sorted((str(each.relative_to(path)), _digest(each)) for each in path.rglob("*") if each.is_file())
        )
    with suppress(OSError):
        if path.is_file():  # reading a pipe could wait for ever
            with path.open("rb") as file:
                return hashlib.file_digest(file, "blake2b").hexdigest()
    return ""
