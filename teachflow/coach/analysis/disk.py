"""When files changed. Two such times are compared with each other, since a disk's clock may not be ours."""

from __future__ import annotations

import os
from pathlib import Path


def modified(path: Path | str) -> int:
    """0 for a file that is not there."""
    try:
        return os.stat(path).st_mtime_ns
    except OSError:
        return 0
