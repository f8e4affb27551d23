"""What -resume remembers: one line for each task that succeeded, in a file of each run's own."""

import os
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from hashlib import blake2b
from json import dumps, loads
from pathlib import Path
from typing import Any

from teachflow.support.named_tuples import NamedTuple
from teachflow.tasks.lifecycle import folder

SCRIPT = "script"  # the one part of a fingerprint that every task has


class Fingerprint(NamedTuple):
    """All that decides whether a task is the same as an earlier one."""

    process: str
    parts: Mapping[str, str]  # a digest by what it stands for: "script", "input `reads`", "`params.k`"
    looks: str  # a digest of the inputs as a person sees them: values and file names

    @property
    def key(self) -> str:
        return digest(repr((self.process, *self.parts.items())))


class CachedTask(NamedTuple):
    fingerprint: Fingerprint
    task_index: int
    hash: str
    work_dir: str
    variables: str  # what the script set and the outputs need, as text
    usage: Sequence[Any] | None = None  # the fields of its `Usage`
    unseen: Mapping[str, str] | None = None  # digests of what it depends on, and the fingerprint leaves out


def digest(text: str) -> str:
    return blake2b(text.encode("utf-8", "surrogatepass"), digest_size=16).hexdigest()


class Cache:
    def __init__(self, launch_dir: Path, work_dir: Path, session: str, resumed: bool) -> None:
        self._folder = launch_dir / ".nextflow" / "cache" / session
        self._work_dir, self._session = work_dir, session
        self._journal: int | None = None
        self._tries: dict[str, int] = {}
        self._by_key: dict[str, list[CachedTask]] = {}
        self._nearest: dict[tuple[str, str | int | None], CachedTask] = {}
        self._seen: set[tuple[str, str, str]] = set()
        for record in self._read() if resumed else ():
            process = record.fingerprint.process
            self._by_key.setdefault(record.fingerprint.key, []).append(record)
            self._seen.update((process, *part) for part in record.fingerprint.parts.items())
            for likeness in (record.fingerprint.looks, record.task_index, None):
                self._nearest[process, likeness] = record

    def take(self, key: str) -> Iterator[CachedTask]:
        """Earlier tasks with this key. Each is offered once, so that twins never share a folder."""
        records = self._by_key.get(key, [])
        while records:
            yield records.pop(0)

    def claim_folder(self, key: str) -> tuple[str, Path]:
        """A hash and its new folder. `mkdir` is atomic, so no other run can get the same one."""
        while True:
            tries = self._tries[key] = self._tries.get(key, 0) + 1
            name = digest(f"{self._session} {key} {tries}")
            path = self._work_dir / f"{name[:2]}/{name[2:]}"
            try:
                path.mkdir(parents=True)
            except FileExistsError:
                if not os.path.lexists(path):  # a file stands where a parent should be
                    raise
            else:
                return name, path

    def remember(self, record: CachedTask) -> None:
        if self._journal is None:
            self._folder.mkdir(parents=True, exist_ok=True)
            self._journal = folder.create(f"{self._folder}/{time.time_ns()}-{os.urandom(4).hex()}.jsonl")
        folder.write_all(self._journal, f"{dumps(record)}\n".encode("ascii"))

    def close(self) -> None:
        if self._journal is not None:
            os.close(self._journal)

    def why_new(self, new: Fingerprint, index: int) -> str:
        """In plain words, how a task differs from the nearest one that succeeded earlier."""
        if (new.process, None) not in self._nearest:
            return "no task of this process had succeeded in the earlier run"
        twin = self._nearest.get((new.process, new.looks))
        old = twin or self._nearest.get((new.process, index))
        if old is None:
            return self._unmatched(new)
        before = old.fingerprint.parts
        changed = [part for part in {**before, **new.parts} if before.get(part) != new.parts.get(part)]
        reasons = [_change(part) if twin or not _is_input(part) else self._unmatched(new) for part in changed]
        return "; ".join(dict.fromkeys(reasons)) or "the earlier run had fewer tasks with these same inputs"

    def _unmatched(self, new: Fingerprint) -> str:
        unseen = [
            part
            for part in filter(_is_input, new.parts)
            if (new.process, part, new.parts[part]) not in self._seen
        ]
        which = f": its {unseen[0]} is new" if len(unseen) == 1 else ""
        return f"no task with these inputs had succeeded in the earlier run{which}"

    def _read(self) -> Iterator[CachedTask]:
        for path in sorted(self._folder.glob("*.jsonl")):
            for line in path.read_bytes().splitlines():
                with suppress(ValueError, TypeError):  # the last line of a run that was killed
                    fingerprint, *rest = loads(line)
                    yield CachedTask(Fingerprint(*fingerprint), *rest)


def _is_input(part: str) -> bool:
    return part.startswith("input")


def _change(part: str) -> str:
    if part == SCRIPT:
        return "its script was edited"
    if _is_input(part):  # it looks the same, so the difference is on the disk
        return f"a file in its {part} was changed, touched, or made again by a task upstream"
    return f"{part} changed"
