"""What a run printed, and how much of its order Nextflow guarantees."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Sequence
from pathlib import Path
from typing import NamedTuple

from teachflow.dataflow import Level, RunInfo, Trace, Transcript
from teachflow.dataflow.observer import TaskNews

# Lines that always come in one order share a lane.
_BODY = "body"  # the lane of what the workflow's body prints, before any item flows


class Line(NamedTuple):
    text: str
    lane: Hashable


class Printout(Transcript):
    def __init__(self, launch_dir: Path) -> None:
        super().__init__()
        self.trace = Trace()
        self.trace.info = RunInfo(launch_dir=launch_dir)
        self.remarks: list[str] = []  # the log's warnings, and its lines on failures that did not end the run
        self._chunks: list[tuple[str, int | None]] = []  # with the id that the next item will have

    def on_begin(self, trace: Trace) -> None:
        self.trace = trace
        self._chunks.clear()

    def on_output(self, text: str) -> None:
        super().on_output(text)
        flowing = self.trace.values or self.trace.tasks
        self._chunks.append((text, len(self.trace.values) if flowing else None))

    def on_outputs_listed(self, text: str) -> None:
        super().on_output(text)  # it is in `stdout`, but not among the lines

    def on_log(self, level: Level, message: str) -> None:
        super().on_log(level, message)
        if level == "warn":
            self.remarks.append(f"WARN: {message}")

    def on_task_line(self, news: TaskNews, message: str) -> None:
        super().on_task_line(news, message)
        if news == "note":
            self.remarks.append(message)

    def lines(self) -> list[Line]:
        """The printed lines, without blank ones, the launch folder and the hashes of tasks."""
        lines, unfinished = [], ""
        for place, (text, mark) in enumerate([*self._chunks, ("\n", None)]):
            *whole, unfinished = (unfinished + text).split("\n")
            lane = self._lane(mark, place) if place < len(self._chunks) else place
            lines += [Line(scrub(line, self.trace).strip(), lane) for line in whole if line.strip()]
        return lines

    def texts(self) -> list[str]:
        return [line.text for line in self.lines()]

    @property
    def in_one_order(self) -> bool:
        return len({line.lane for line in self.lines()} - {_BODY}) <= 1

    def allows(self, texts: Sequence[str], same: Callable[[str, str], bool]) -> bool:
        """Whether these are the printed lines, in an order that Nextflow could give."""
        lines = self.lines()
        if not pair_off(texts, [line.text for line in lines], same):
            return False
        body = [line.text for line in lines if line.lane == _BODY]
        if not all(map(same, texts, body)):
            return False
        for lane in {line.lane for line in lines} - {_BODY}:
            rest = iter(texts[len(body) :])
            if not all(any(same(text, line.text) for text in rest) for line in lines if line.lane == lane):
                return False
        return True

    def _lane(self, mark: int | None, place: int) -> Hashable:
        if mark is None:
            return _BODY
        trace = self.trace
        # `view` prints an item and then passes it on. Any other closure prints for the item that just came.
        if mark < len(trace.values) and (node := trace.channel_of(mark).producer).name == "view":
            return node if node.inputs[0].ordered else place
        if mark and (channel := trace.channel_of(mark - 1)).ordered and len(channel.readers) == 1:
            return channel.readers[0] if channel.readers[0].kind == "operator" else place
        return place


def pair_off(patterns: Sequence[str], texts: Sequence[str], same: Callable[[str, str], bool]) -> bool:
    """Whether each pattern can have a text of its own, with no text left over."""
    assigned: dict[int, str] = {}

    def assign(pattern: str, tried: set[int]) -> bool:
        for place in sorted(range(len(texts)), key=assigned.__contains__):
            if place not in tried and same(pattern, texts[place]):
                tried.add(place)
                if place not in assigned or assign(assigned[place], tried):
                    assigned[place] = pattern
                    return True
        return False

    return len(patterns) == len(texts) and all(assign(pattern, set()) for pattern in patterns)


def scrub(text: str, trace: Trace) -> str:
    return scrub_folder(text, trace.info.launch_dir)


def scrub_folder(text: str, launch_dir: Path) -> str:
    """Cuts the launch folder from paths, and hashes from the folders of tasks."""
    if "/" not in text:
        return text
    text = text.replace(f"{launch_dir}/", "").replace(str(launch_dir), ".")
    return re.sub(r"(?:tmp/)?\b[0-9a-f]{2}/[0-9a-f]{30}\b", "xx", text)
