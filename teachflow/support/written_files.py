"""`.nextflow/written.jsonl`: the files that runs wrote outside their work folders, as they then stood."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping
from contextlib import AbstractContextManager, suppress
from pathlib import Path

from teachflow.support.atomic import write_atomically
from teachflow.support.locking import file_lock

_SPARE_LINES = 2000  # outdated lines that may gather before the file is written afresh


class WrittenFiles:
    """Gives each path the stamp that was last added for it. Use it only while it is `locked`.

    A lost or damaged record does no harm: a file that is not on it is taken for someone's own.
    """

    def __init__(self, launch_dir: Path) -> None:
        self._inside = f"{launch_dir}/"  # left off each path, so that the project can be renamed
        self._file = launch_dir / ".nextflow" / "written.jsonl"
        self._stamps: dict[str, str] = {}
        self._first_line = b""
        self._bytes_read = self._lines_read = 0

    def locked(self) -> AbstractContextManager[bool]:
        self._file.parent.mkdir(exist_ok=True)
        return file_lock(self._file.with_suffix(".lock"))

    def stamp_of(self, path: str | Path) -> str | None:
        """As of the last `refresh`."""
        return self._stamps.get(os.fspath(path).removeprefix(self._inside))

    def add(self, stamps: Mapping[str, str]) -> None:
        with self._file.open("ab", buffering=0) as file:
            file.write(_lines({path.removeprefix(self._inside): stamp for path, stamp in stamps.items()}))

    def refresh(self) -> None:
        """Reads what this run and others have added since the last time."""
        with suppress(FileNotFoundError), self._file.open("rb") as file:
            if (first_line := file.readline()) != self._first_line:  # another run wrote it afresh
                self._first_line, self._bytes_read, self._lines_read = first_line, 0, 0
            file.seek(self._bytes_read)
            for line in file:
                self._lines_read += 1
                with suppress(ValueError, TypeError):  # a kill can cut a line short
                    path, stamp = json.loads(line)
                    self._stamps[path] = stamp
            self._bytes_read = file.tell()
        if self._lines_read > 2 * len(self._stamps) + _SPARE_LINES:
            self._stamps = {
                path: stamp
                for path, stamp in self._stamps.items()
                if os.path.lexists(os.path.join(self._inside, path))
            }
            write_atomically(self._file, _lines({"": os.urandom(6).hex()}) + _lines(self._stamps))
            self._lines_read = 0


def _lines(stamps: Mapping[str, str]) -> bytes:
    return "".join(f"{json.dumps(entry)}\n" for entry in stamps.items()).encode("ascii")
