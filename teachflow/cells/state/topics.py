"""Topics across cells: what the live names sent, who must rerun, and cycles that span several cells."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from teachflow.cells.state.cell_runs import CellRun, Variable, channels, outlets, stored
from teachflow.cells.state.namespace import Namespace
from teachflow.dataflow import Channel, LiveRun, Node, Observer, Stored, Trace
from teachflow.diagnostics import AbortError


class Send(NamedTuple):
    """One process output that went to a topic."""

    topic: str
    process: str
    cell_run: CellRun
    items: Stored
    channel: Channel
    owners: list[Variable]  # it counts while one of these is live
    fed_by: frozenset[str]  # the topics upstream of the process


def topic_key(name: str) -> str:
    return f"topic '{name}'"


class NotebookTopics:
    def __init__(self, namespace: Namespace) -> None:
        self._namespace = namespace
        self._sends: list[Send] = []

    def visible_to(self, cell_run: CellRun, binds: Iterable[str]) -> list[Send]:
        """What still counts once the cell run has taken its names, so that a rerun sends nothing twice."""
        replaced = set(binds)

        def stays(owner: Variable) -> bool:
            if owner.name in replaced:
                return cell_run.descends_from(owner.cell_run)
            return self._namespace.is_live(owner)

        return [send for send in self.live() if any(map(stays, send.owners))]

    def record(self, cell_run: CellRun, visible: Iterable[Send]) -> None:
        """Call once the cell run has its names."""
        assert cell_run.trace
        read = {node.name for node in cell_run.trace.nodes if node.kind == "topic" and node.span}
        self._namespace.watch(cell_run, map(topic_key, read))
        replays = {id(node.details.stored): node for node in cell_run.trace.nodes if node.kind == "stored"}
        for send in (send for send in visible if id(send.items) in replays):
            cell_run.heard[replays[id(send.items)]] = send.channel
            cell_run.stale = cell_run.stale or send.cell_run.stale
            for owner in send.owners:
                owner.readers.add(cell_run)
        if read or any(variable.topics for variable in cell_run.inputs.values()):
            for variable in cell_run.variables.values():
                variable.topics = _topics_behind(cell_run, channels(variable.made))
        sends = list(_sends_of(cell_run))
        if sends:
            self._sends = [*self.live(), *sends]
        for topic in {send.topic for send in sends}:
            self._namespace.outdate(topic_key(topic), cell_run)

    def live(self) -> list[Send]:
        """Forgets what was sent along with names that are gone."""
        self._sends = [
            send
            for send in self._sends
            if not send.cell_run.released and any(map(self._namespace.is_live, send.owners))
        ]
        return self._sends


def by_topic(sends: Iterable[Send]) -> dict[str, list[Stored]]:
    found: dict[str, list[Stored]] = {}
    for send in sends:
        found.setdefault(send.topic, []).append(send.items)
    return found


class CycleCheck(Observer):
    """Refuses a cell that closes a topic cycle with earlier cells. The run finds one within the cell."""

    def __init__(self, cell_run: CellRun, earlier: Iterable[Send]) -> None:
        self._cell_run, self._earlier = cell_run, earlier

    def on_flow(self, live: LiveRun) -> None:
        cell_run, trace = self._cell_run, live.trace
        own = [(topic, sender, _topics_behind(cell_run, [sender])) for topic, sender in _senders(trace)]
        if not any(fed_by for _, _, fed_by in own):
            return
        leads_to: dict[str, dict[str, str]] = {}
        for send in self._earlier:
            for source in send.fed_by:
                leads_to.setdefault(source, {})[send.topic] = send.process
        for topic, sender, fed_by in own:
            for source in fed_by:
                leads_to.setdefault(source, {})[topic] = sender.producer.qualified_name
        for topic, sender, fed_by in own:
            if way := _way(topic, fed_by, leads_to):
                raise _cycle_error(way, leads_to, sender.producer)


def _way(start: str, goals: frozenset[str], leads_to: dict[str, dict[str, str]]) -> list[str]:
    ways, seen = [[start]], {start}
    for way in ways:
        if way[-1] in goals:
            return way
        for following in leads_to.get(way[-1], {}).keys() - seen:
            seen.add(following)
            ways.append([*way, following])
    return []


def _cycle_error(way: list[str], leads_to: dict[str, dict[str, str]], closing: Node) -> AbortError:
    topic = way[0]
    processes = [leads_to[here][there] for here, there in pairwise(way)]
    processes.append(closing.qualified_name)
    steps = " -> ".join(
        f"{topic_key(name)} -> {process}" for name, process in zip(way, processes, strict=True)
    )
    return AbortError(
        "topic-cycle",
        f"Topic '{topic}' is part of a cycle: {steps} -> {topic_key(topic)}",
        closing.span,
        f"`{closing.name}` writes to the topic, and reads what an earlier cell took from it. In one script "
        "Nextflow would wait forever, with no message. "
        f"Remove `topic: '{topic}'` from `{closing.name}`, or send that output to another topic.",
    )


def _senders(trace: Trace) -> Iterator[tuple[str, Channel]]:
    for topic in (node for node in trace.nodes if node.kind == "topic"):
        yield from ((topic.name, channel) for channel in topic.inputs if channel.producer.kind != "stored")


def _sends_of(cell_run: CellRun) -> Iterator[Send]:
    assert cell_run.trace
    senders = list(_senders(cell_run.trace))
    named = [variable for variable in cell_run.variables.values() if senders and not variable.is_outputs]
    upstream = {variable: _upstream(channels(variable.made)) for variable in named}
    for topic, sender in senders:
        owners = [variable for variable in named if sender.producer in upstream[variable]] or named
        process = sender.producer.qualified_name
        items = stored(sender, cell_run.trace)._replace(sender=process)
        yield Send(topic, process, cell_run, items, sender, owners, _topics_behind(cell_run, [sender]))


def _upstream(ends: Iterable[Channel]) -> set[Node]:
    return {node for channel in ends for node in channel.producer.upstream()}


def _topics_behind(cell_run: CellRun, ends: Iterable[Channel]) -> frozenset[str]:
    inherited = {
        id(outlet): each.topics for each in cell_run.inputs.values() for outlet in outlets(each.value)
    }
    found: set[str] = set()
    for node in _upstream(ends):
        if node.kind == "topic":
            found.add(node.name)
        elif node.kind == "stored":
            found.update(inherited.get(id(node.details.stored), ()))
    return frozenset(found)
