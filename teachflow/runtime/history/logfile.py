"""`.nextflow.log`: everything a run logs, whatever the console shows."""

from __future__ import annotations

import time
from contextlib import suppress
from pathlib import Path

from teachflow.dataflow import Level, Observer, Trace

_KEPT = 9


class LogFile(Observer):
    """Rotates the log and opens a new one, or raises OSError. Make it with the history locked."""

    def __init__(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.is_file() and not path.is_symlink():
            _rotate(path)
        self._file = path.open("a", buffering=1, encoding="utf-8", errors="backslashreplace")

    def on_begin(self, trace: Trace) -> None:
        info = trace.info
        self.on_log("debug", f"Launching `{info.script}` [{info.name}] - revision: {info.revision}")
        self.on_log("debug", f"Session UUID: {info.session}")
        self.on_log("debug", f"Work-dir: {info.work_dir}")

    def on_log(self, level: Level, message: str) -> None:
        now = time.time()
        stamp = f"{time.strftime('%b-%d %H:%M:%S', time.localtime(now))}.{int(now % 1 * 1000):03}"
        with suppress(OSError):  # a full disk is reported by whatever else it stops
            self._file.write(f"{stamp} [main] {level.upper():5} teachflow - {message}\n")

    def on_end(self, trace: Trace) -> None:
        if trace.failure is not None:
            self.on_log("error", trace.failure.error.render(prefix="").strip())
        self.on_log(
            "debug", "Execution interrupted" if trace.interrupted else "Execution complete -- Goodbye"
        )
        with suppress(OSError):
            self._file.close()


def _rotate(path: Path) -> None:
    names = [path, *(path.with_name(f"{path.name}.{n}") for n in range(1, _KEPT + 1))]
    for older in range(_KEPT, 0, -1):
        with suppress(FileNotFoundError):
            names[older - 1].replace(names[older])
