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
_KEPT_FOR = 50  # times as long as listing took: some mounted stores never change a folder's time


class _Listing:
    def __init__(self, folder: str, *_version: int) -> None:
        self._folder = folder
        self._entries: list[os.DirEntry[str]] = []
        self._expires = 0.0

    def entries(self) -> list[os.DirEntry[str]]:
        if (started := time.monotonic()) >= self._expires:
            with os.scandir(self._folder) as listing:
                self._entries = sorted(listing, key=_NAME)
            self._expires = started + (time.monotonic() - started) * _KEPT_FOR
        return self._entries


_kept_listing = lru_cache(maxsize=8)(_Listing)


def entries_that_may_match(folder: str, status: os.stat_result, glob: str) -> list[os.DirEntry[str]]:
    """In order of name: those that have the plain text in the glob's first name."""
    tick = _TICK_S if status.st_ctime_ns % 10**9 else _COARSE_TICK_S
    is_settled = time.time() - status.st_ctime > tick
    found = (_kept_listing if is_settled else _Listing)(folder, status.st_ino, status.st_ctime_ns).entries()
    plain = re.split(r"[*?]", re.split(r"[/{\[\\]|\*\*", glob)[0])
    start, stop = (bisect_left(found, plain[0] + last, key=_NAME) for last in ("", "\U0010ffff"))
    longest = max(plain, key=len)
    return [entry for entry in found[start:stop] if longest in entry.name]
