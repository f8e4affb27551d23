"""A lock among processes and threads. The system lets go of it if its holder is killed."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import locket  # filelock would add a fifth to the time of a small run, by its import alone


@contextmanager
def file_lock(path: Path, *, wait: bool = True) -> Iterator[bool]:
    """Gives False if another holds it and `wait` is off. Raises OSError if `path` cannot be written.

    Some cluster file systems have no locks. There the block runs without one, as if it were alone.
    """
    with ExitStack() as held:
        alone = True
        try:
            held.enter_context(locket.lock_file(path, timeout=None if wait else 0))
        except locket.LockError:
            alone = False
        except OSError as error:
            if error.filename:  # opening failed, not locking
                raise
        yield alone
