"""What each run left on disk, and which runs are alive: what `teachflow clean` and `log` go by."""

from __future__ import annotations

import fcntl
import json
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, TextIO

from teachflow.dataflow import Observer, Task, Trace
from teachflow.diagnostics import AbortError

Entry = dict[str, Any]

TASK_FIELDS = (
    "task_id",
    "hash",
    "process",
    "name",
    "tag",
    "status",
    "exit",
    "attempt",
    "workdir",
    "container",
)

_RECORDED = ("submitted", "completed", "cached", "failed", "aborted")


class Ledger(Observer):
    """Appends a line for each task as it goes, so that a killed run is on record too."""

    def __init__(self, state_dir: Path, run_name: str, session: str) -> None:
        self._path = ledger_path(state_dir, run_name, session)
        self._file: TextIO | None = None

    def on_task(self, task: Task) -> None:
        if task.work_dir is None or task.status not in _RECORDED:
            return
        self._write(
            {
                "task_id": task.id + 1,
                "hash": task.short_hash,
                "process": task.node.qualified_name,
                "name": task.name,
                "tag": task.tag,
                "status": task.status.upper(),
                "exit": task.exit_status,
                "attempt": task.attempt,
                "workdir": str(task.work_dir),
                "container": None,  # tasks never run in one
            }
        )

    def on_end(self, trace: Trace) -> None:
        for publication in trace.published:
            self._write({"published": str(publication.target)})
        if self._file is not None:
            with suppress(OSError):
                self._file.close()

    def _write(self, entry: Entry) -> None:
        with suppress(OSError):  # a full disk is reported by whatever else it stops
            if self._file is None:
                self._path.parent.mkdir(exist_ok=True)
                self._file = self._path.open("a", buffering=1, encoding="utf-8")
            self._file.write(json.dumps(entry, default=str) + "\n")


def ledger_path(state_dir: Path, run_name: str, session: str) -> Path:
    return state_dir / "runs" / f"{session}.{run_name}.jsonl"


def all_ledgers(state_dir: Path) -> list[Path]:
    return sorted((state_dir / "runs").glob("*.jsonl"))


def read_ledger(path: Path) -> tuple[list[Entry], list[Path]]:
    """The last word on each task, and the published files."""
    tasks: dict[int, Entry] = {}
    published = []
    for line in path.read_bytes().splitlines() if path.exists() else ():
        with suppress(ValueError, KeyError, TypeError):  # a kill can cut a line short
            entry = json.loads(line)
            if "published" in entry:
                published.append(Path(entry["published"]))
            else:
                tasks[entry["task_id"]] = entry
    return list(tasks.values()), published


@contextmanager
def running(state_dir: Path, session: str) -> Iterator[None]:
    """Held by a live run. The system lets go of the locks if the run is killed."""
    session_lock = state_dir / f"{session}.lock"
    with ExitStack() as held:
        _lock(held, state_dir / "runs.lock", fcntl.LOCK_SH)
        if not _lock(held, session_lock, fcntl.LOCK_EX | fcntl.LOCK_NB):
            raise AbortError(
                "session-in-use",
                f"Unable to acquire lock on session with ID {session}",
                None,
                "The run that you are resuming is still going. Wait for it, or leave out `-resume`.",
            )
        held.callback(session_lock.unlink, missing_ok=True)
        yield


@contextmanager
def no_run_alive(state_dir: Path) -> Iterator[None]:
    """Refuses while a run is alive, and keeps new runs waiting."""
    with ExitStack() as held:
        if not _lock(held, state_dir / "runs.lock", fcntl.LOCK_EX | fcntl.LOCK_NB):
            message = (
                "A run is still going in this folder, and may need its work folders. Nothing was removed."
            )
            raise AbortError("run-alive", message)
        yield


def _lock(held: ExitStack, path: Path, how: int) -> bool:
    file = held.enter_context(path.open("a+", encoding="utf-8"))
    try:
        fcntl.flock(file, how)
    except BlockingIOError:
        return False
    except OSError:
        pass  # some cluster file systems have no locks
    return True
