"""The entries of a folder, for a script that searches it once for each row of a sheet."""

from __future__ import annotations

import os
import re
import time
from bisect import bisect_left
from functools import lru_cache
from operator import attrgetter

_NAME = attrgetter("name")
_TICK_S = 0.05  # a file system's clock may not tell two changes apart within this
_COARSE_TICK_S = 2


def entries_that_may_match(folder: str, status: os.stat_result, glob: str) -> list[os.DirEntry[str]]:
    """In order of name: those that have the plain text in the glob's first name."""
    tick = _TICK_S if status.st_ctime_ns % 10**9 else _COARSE_TICK_S
    if time.time() - status.st_ctime > tick:
        # Some mounted stores never change a folder's time, so a listing lasts for a second at most.
        found = _kept_listing(folder, (status.st_ino, status.st_ctime_ns, int(time.monotonic())))
    else:
        found = _listing(folder)
    plain = re.split(r"[*?]", re.split(r"[/{\[\\]|\*\*", glob)[0])
    start, stop = (bisect_left(found, plain[0] + last, key=_NAME) for last in ("", "\U0010ffff"))
    longest = max(plain, key=len)
    return [entry for entry in found[start:stop] if longest in entry.name]


def _listing(folder: str, _version: object = None) -> list[os.DirEntry[str]]:
    with os.scandir(folder) as listing:
        return sorted(listing, key=_NAME)


_kept_listing = lru_cache(maxsize=8)(_listing)
