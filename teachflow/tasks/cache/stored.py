"""What the files in a `storeDir` were made from. Nextflow keeps no such record, so only notes read it."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from teachflow.tasks.cache.store import digest


class StoredFiles:
    """One task's files in a `storeDir`. Editing or replacing one of them voids the record."""

    def __init__(self, launch_dir: Path, files: Sequence[Path]) -> None:
        self._files = sorted(files)
        self._record = launch_dir / ".nextflow" / "stored" / digest(repr(list(map(str, self._files))))

    def remember(self, parts: Mapping[str, str]) -> None:
        with suppress(OSError):
            self._record.parent.mkdir(parents=True, exist_ok=True)
            self._record.write_text(json.dumps([self._times(), parts]), encoding="ascii")

    def recall(self) -> Mapping[str, str] | None:
        with suppress(OSError, ValueError):
            times, parts = json.loads(self._record.read_bytes())
            return dict(parts) if times == self._times() else None
        return None

    def _times(self) -> list[int]:
        return [file.stat().st_mtime_ns for file in self._files]
