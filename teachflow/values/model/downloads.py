"""Fetches the http(s) addresses that a script names. Each is kept on disk, and asked for again once a run."""

from __future__ import annotations

import filecmp
import json
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

import requests

from teachflow.diagnostics import ScriptError, limits
from teachflow.support.atomic import replacing, write_atomically
from teachflow.support.locking import file_lock
from teachflow.support.threads import call_stoppably
from teachflow.values.model.errors import failure, no_such_file
from teachflow.values.model.runtime_context import ambient

_T = TypeVar("_T")
_CHUNK = 1 << 20
_MISSING = (404, 410)
_UNCHANGED = 304
_VALIDATORS = {"ETag": "If-None-Match", "Last-Modified": "If-Modified-Since"}


def download(url: str, copy: Path, headers: Mapping[str, str]) -> None:
    """Brings `copy` up to date. One that has not changed keeps its time stamp, so that `-resume` finds it."""
    run = ambient()
    if copy not in run.downloaded:
        _online(url, copy, lambda: _refresh(url, copy, headers, run.checkpoint))
        run.downloaded.add(copy)


def remote_size(url: str, copy: Path) -> int | None:
    """None if there is no such file, and -1 if the server does not give its size."""

    def ask() -> int | None:
        with _response(url, {}) as response:
            size = response.headers.get("Content-Length", "")
            return None if response.status_code in _MISSING else int(size) if size.isdecimal() else -1

    if copy in ambient().downloaded:
        return copy.stat().st_size
    return _online(url, copy, ask, lambda: copy.stat().st_size)


def _online(
    url: str, copy: Path, work: Callable[[], _T], instead: Callable[[], _T | None] = lambda: None
) -> _T | None:
    """Where the server cannot be asked, the copy from an earlier run serves."""
    run = ambient()
    try:
        if run.environ.get("NXF_OFFLINE") != "true":
            return call_stoppably(work, run.checkpoint)
        if not copy.exists():
            hint = "Unset NXF_OFFLINE, or download the file and give its path."
            raise failure("offline", "IOException", f"NXF_OFFLINE is set, so {url} is not fetched", hint)
    except ScriptError as error:
        if error.diagnostic.code != "unreachable" or not copy.exists():
            raise
        run.warn(f"{error.diagnostic.message}. The copy from an earlier run is used.")
    return instead()


def _refresh(url: str, copy: Path, headers: Mapping[str, str], checkpoint: Callable[[], object]) -> None:
    copy.parent.mkdir(parents=True, exist_ok=True)
    note = copy.parent.with_suffix(".json")
    known: dict[str, str] = {}
    with file_lock(copy.parent.with_suffix(".lock")):
        with suppress(OSError, ValueError):
            known = json.loads(note.read_bytes()) if copy.exists() else {}
        with _response(url, {**headers, **known}) as response:
            if response.status_code in _MISSING:
                raise no_such_file(url)
            if response.status_code != _UNCHANGED:
                _save(response, copy, checkpoint)
                known = {
                    ask: response.headers[name]
                    for name, ask in _VALIDATORS.items()
                    if name in response.headers
                }
                write_atomically(note, json.dumps(known).encode())


def _save(response: requests.Response, copy: Path, checkpoint: Callable[[], object]) -> None:
    response.raw.headers.pop("Content-Encoding", None)  # some servers say it of every .gz file
    with replacing(copy) as draft:
        with open(draft, "wb") as file:
            for chunk in response.iter_content(_CHUNK):
                checkpoint()
                file.write(chunk)
        if copy.exists() and filecmp.cmp(draft, copy, shallow=False):
            status = copy.stat()
            os.utime(draft, ns=(status.st_atime_ns, status.st_mtime_ns))


@contextmanager
def _response(url: str, headers: Mapping[str, str]) -> Iterator[requests.Response]:
    patience = limits.DOWNLOAD_WAIT
    try:
        asked = {"Accept-Encoding": "identity", **headers}
        with requests.get(url, headers=asked, stream=True, timeout=patience.value or None) as response:
            if not response.ok and response.status_code not in _MISSING:
                message = f"Cannot fetch {url}: the server answers {response.status_code} {response.reason}"
                raise failure("unreachable" if response.status_code >= 500 else "io", "IOException", message)
            yield response
    except (requests.RequestException, ValueError) as error:
        cause: BaseException = error
        while deeper := cause.__cause__ or cause.__context__:
            cause = deeper
        is_slow = isinstance(cause, TimeoutError)
        reason = f"no answer for {patience.value} s" if is_slow else getattr(cause, "strerror", None) or cause
        hint = (
            f"To wait longer, raise {patience.variable}." if is_slow else "Check the address and the network."
        )
        raise failure("unreachable", "IOException", f"Cannot fetch {url}: {reason}", hint) from None
