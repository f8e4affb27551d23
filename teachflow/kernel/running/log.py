"""A run's log and output, as a cell shows them."""

from __future__ import annotations

import sys
from collections import Counter, deque

from teachflow.dataflow import Trace
from teachflow.dataflow.observer import TaskNews
from teachflow.diagnostics import limits
from teachflow.views.console import PlainLog

_LIMIT = limits.CELL_OUTPUT
_LAST_LINES = 10
_TASK_LINES = 20
_LONGEST_LINE = 500
_USUAL_LINE = 100  # longer text counts as several lines


class BoundedOutput:
    """Writes the start of a long output as it comes, and its last lines on `close`."""

    def __init__(self) -> None:
        self._stream = sys.stdout
        self._room = _LIMIT.value
        self._last: deque[str] = deque(maxlen=_LAST_LINES)
        self._held_back = 0

    def write(self, text: str) -> None:
        # Never flushed: Jupyter sends what has gathered five times a second, and drops a flood of messages.
        if len(text) <= self._room:
            self._room -= len(text)
            self._stream.write(text)
            return
        cut = 0
        if not self._held_back:
            cut, self._room = text.rfind("\n", 0, self._room) + 1, 0
            self._stream.write(f"{text[:cut]}[The output goes on. Its end will appear here.]\n")
        self._held_back += len(text) - cut
        self._last.append(text[max(cut, len(text) - _LAST_LINES * _LONGEST_LINE) :])

    def close(self) -> None:
        if self._held_back:
            notice = f"[{self._held_back:,} more characters: raise {_LIMIT.variable} to see them. They end:]"
            last = [line[-_LONGEST_LINE:] for line in "".join(self._last).splitlines()[-_LAST_LINES:]]
            self._stream.write("\n".join([notice, *last, ""]))
            self._held_back = 0


class CellLog(PlainLog):
    """With `brief`, it lists only the first tasks, since those of a real pipeline would hide its view."""

    def __init__(self, *, quiet: bool, banner: bool, brief: bool = False) -> None:
        super().__init__(sys.stdout, quiet, banner=banner)
        self._output = BoundedOutput()
        self._lines_left = limits.CELL_LINES.value
        self._brief = brief
        self._said: Counter[str] = Counter()

    def on_output(self, text: str) -> None:
        had_room = self._lines_left >= 0
        self._lines_left -= 1 + len(text) // _USUAL_LINE
        if had_room and self._lines_left < 0:  # only once, since the run has more to say as it ends
            raise limits.CELL_LINES.exceeded()
        self._output.write(text)

    def on_task_line(self, news: TaskNews, message: str) -> None:
        self._said[news] += self._brief and news in ("submitted", "cached")
        if self._said[news] <= _TASK_LINES:
            super().on_task_line(news, message)
        elif self._said[news] == _TASK_LINES + 1:
            self.on_log("info", f"[More were {news}. The Tasks tab and .nextflow.log list them all.]")

    def on_end(self, trace: Trace) -> None:
        super().on_end(trace)
        self._output.close()
