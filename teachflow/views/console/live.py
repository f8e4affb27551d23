"""The log on a terminal: output scrolls by above a live table of progress."""

from __future__ import annotations

import threading
from contextlib import suppress
from typing import TextIO

from rich.console import Console, Group
from rich.live import Live
from rich.segment import Segment, Segments
from rich.style import Style
from rich.text import Text

from teachflow.dataflow import Level, Trace
from teachflow.dataflow.observer import TaskNews
from teachflow.diagnostics import ScriptError
from teachflow.support.threads import Background
from teachflow.views.console.plain import BANNER, PlainLog, decorated
from teachflow.views.console.progress import progress_rows

_REFRESH_S = 0.1
_STYLES = {"warn": Style(color="yellow"), "error": Style(color="red")}


class LiveLog(PlainLog):
    """Draws on `screen`. Output is gathered between frames, so that a flood of it stays fast."""

    def __init__(self, output: TextIO, screen: TextIO) -> None:
        super().__init__(output)
        self._shares_screen = output.isatty() and screen.isatty()
        self._console = Console(file=screen, highlight=False, markup=False, emoji=False)
        self._live = Live(
            console=self._console, auto_refresh=False, redirect_stdout=False, redirect_stderr=False
        )
        self._pending: list[Segment] = []
        self._unfinished = ""  # a line without its newline would be drawn over
        self._lock = threading.Lock()
        self._stopped = threading.Event()
        self._painter = Background(self._keep_painting, "progress")

    def introduce(self, trace: Trace) -> None:
        info = trace.info
        banner = Text(BANNER)
        banner.highlight_words(["N E X T F L O W"], "bold cyan3")
        launching = Text.assemble(
            "Launching ",
            (f"`{info.script}`", "magenta"),
            (" [", "dim"),
            (info.name, "bold cyan"),
            ("] ", "dim"),
            (f"revision: {info.revision}", "cyan"),
        )
        self._console.print(Group("", banner, "", launching, ""), soft_wrap=True)
        self._live.start()
        self._painter.start()

    def on_output(self, text: str) -> None:
        if not self._shares_screen:
            super().on_output(text)
            return
        lines, newline, rest = text.rpartition("\n")
        if newline:
            self._queue(Segment(self._unfinished + lines + newline))
        self._unfinished = rest if newline else self._unfinished + rest

    def show_message(self, level: Level, message: str) -> None:
        self._queue(Segment(decorated(level, message), _STYLES.get(level)), Segment.line())

    def on_task_line(self, news: TaskNews, message: str) -> None:
        if news == "note":  # the table shows the rest
            super().on_task_line(news, message)

    def on_end(self, trace: Trace) -> None:
        super().on_end(trace)
        if self._unfinished:
            self.on_output("\n")
        self._stopped.set()
        self._painter.wait()
        with suppress(OSError):  # the terminal has gone
            self._paint()
            self._live.stop()

    def show_failure(self, error: ScriptError, errors: TextIO) -> None:
        headline, newline, rest = error.render().lstrip("\n").partition("\n")
        self._console.print(Segments([Segment.line(), Segment(headline, _STYLES["error"])]), soft_wrap=True)
        print(newline + rest, file=errors)

    def _queue(self, *segments: Segment) -> None:
        with self._lock:
            self._pending += segments

    def _keep_painting(self) -> None:
        with suppress(OSError):
            while not self._stopped.wait(_REFRESH_S):
                self._paint()

    def _paint(self) -> None:
        with self._lock:
            pending, self._pending = self._pending, []
        if pending:
            self._console.print(Segments(pending), soft_wrap=True)
        if self._trace is not None:
            rows = progress_rows(self._trace, self._console.width, self._console.height - 2)
            self._live.update(Group(*rows), refresh=True)
