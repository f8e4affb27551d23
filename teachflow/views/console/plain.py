"""Nextflow's plain log, as `-ansi-log false` prints it."""

from __future__ import annotations

from contextlib import suppress
from typing import TextIO

from teachflow.dataflow import Level, Observer, Trace
from teachflow.diagnostics import AbortError, ScriptError, Unsupported
from teachflow.runtime.metadata import NEXTFLOW_VERSION

BANNER = f"teachflow, following N E X T F L O W  ~  version {NEXTFLOW_VERSION.rpartition('.')[0]}"


def decorated(level: Level, message: str) -> str:
    if level == "error":
        return ScriptError("logged", message).render()
    return f"WARN: {message}" if level == "warn" else message


class PlainLog(Observer):
    """With `quiet`, only the script's own output and errors. `banner` adds the two opening lines."""

    def __init__(self, stream: TextIO, quiet: bool = False, *, banner: bool = True) -> None:
        self._stream = stream
        self._quiet = quiet
        self._banner = banner and not quiet
        self._trace: Trace | None = None
        self._early: list[tuple[Level, str]] | None = []  # what was logged before the banner

    def on_begin(self, trace: Trace) -> None:
        self._trace = trace
        self.introduce(trace)
        self._release_early()

    def on_output(self, text: str) -> None:
        with suppress(OSError):  # a reader that has gone, such as `head`, does not stop the run
            self._stream.write(text)
            self._stream.flush()

    def on_log(self, level: Level, message: str) -> None:
        if level == "debug" or (self._quiet and level != "error"):
            return
        if self._early is None:
            self.show_message(level, message)
        else:
            self._early.append((level, message))

    def on_end(self, trace: Trace) -> None:
        self._release_early()

    def introduce(self, trace: Trace) -> None:
        if self._banner:
            info = trace.info
            self.on_output(f"{BANNER}\nLaunching `{info.script}` [{info.name}] - revision: {info.revision}\n")

    def show_message(self, level: Level, message: str) -> None:
        self.on_output(f"{decorated(level, message)}\n")

    def show_failure(self, error: ScriptError, errors: TextIO) -> None:
        """As in Nextflow, a refusal to start goes to `errors`, and any other failure to the log."""
        if isinstance(error, Unsupported) or (isinstance(error, AbortError) and self._trace is None):
            print(error.render(), file=errors)
        else:
            self.on_output(f"{error.render()}\n")

    def close(self, success: bool) -> None:
        """The last word, after any failure is shown. The plain log has none."""

    def _release_early(self) -> None:
        early, self._early = self._early, None
        for level, message in early or ():
            self.show_message(level, message)
