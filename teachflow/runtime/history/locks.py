"""Locks among the runs that share a launch folder. The system lets go of them if a run is killed."""

from __future__ import annotations

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from teachflow.diagnostics import AbortError


@contextmanager
def lock(path: Path, how: int = fcntl.LOCK_EX) -> Iterator[bool]:
    """Gives False if `how` says not to wait and another holds it."""
    with path.open("a+", encoding="utf-8") as file:
        held = True
        try:
            fcntl.flock(file, how)
        except BlockingIOError:
            held = False
        except OSError:
            pass  # some cluster file systems have no locks
        yield held


@contextmanager
def running(state_dir: Path, session: str) -> Iterator[None]:
    """Held by a live run."""
    own = state_dir / f"{session}.lock"
    with lock(state_dir / "runs.lock", fcntl.LOCK_SH), lock(own, fcntl.LOCK_EX | fcntl.LOCK_NB) as alone:
        if not alone:
            hint = "The run that you are resuming is still going. Wait for it, or leave out `-resume`."
            raise AbortError(
                "session-in-use", f"Unable to acquire lock on session with ID {session}", None, hint
            )
        try:
            yield
        finally:
            own.unlink(missing_ok=True)


@contextmanager
def no_run_alive(state_dir: Path) -> Iterator[None]:
    """Refuses while a run is alive, and keeps new runs waiting."""
    with lock(state_dir / "runs.lock", fcntl.LOCK_EX | fcntl.LOCK_NB) as alone:
        if not alone:
            message = (
                "A run is still going in this folder and may need its work folders. Nothing was removed."
            )
            raise AbortError("run-alive", message)
        yield
