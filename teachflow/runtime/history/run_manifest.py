"""What each run left on disk, for `teachflow clean` and `teachflow log`."""

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Any, TextIO

from teachflow.dataflow import Observer, Task, Trace
from teachflow.support.named_tuples import NamedTuple
from teachflow.support.work_folders import WORK_FOLDER
from teachflow.values import files_in

TASK_FIELDS = "task_id hash process name tag status exit attempt workdir container"

_RECORDED = ("submitted", "completed", "cached", "failed", "aborted")


class Manifest(NamedTuple):
    tasks: list[dict[str, Any]]  # the last word on each, by TASK_FIELDS
    folders: set[Path]
    published: list[Path]


class RunManifest(Observer):
    """Appends as the run goes, so that a killed run is on record too."""

    def __init__(self, state_dir: Path, trace: Trace) -> None:
        self._path = manifest_path(state_dir, trace.info.name, trace.info.session)
        self._trace = trace
        self._inside = f"{trace.info.launch_dir}/"
        self._published = 0
        self._file: TextIO | None = None

    def on_task(self, task: Task) -> None:
        if task.work_dir is None or task.status not in _RECORDED:
            return
        self._write(
            task_id=task.id + 1,
            hash=task.short_hash,
            process=task.node.qualified_name,
            name=task.name,
            tag=task.tag,
            status=task.status.upper(),
            exit=task.exit_status,
            attempt=task.attempt,
            container=task.software.location if task.software and task.software.is_container else None,
            workdir=self._portable(task.work_dir),
        )
        self._write_published()

    def on_end(self, trace: Trace) -> None:
        self._write_published()
        for folder in _other_folders(trace):
            self._write(folder=self._portable(folder))
        if self._file is not None:
            with suppress(OSError):
                self._file.close()

    def _write_published(self) -> None:
        for publication in self._trace.published[self._published :]:
            self._write(published=self._portable(publication.target))
        self._published = len(self._trace.published)

    def _portable(self, path: Path) -> str:
        """Relative where it can be, so that cleaning a copy of a project never touches the original."""
        return str(path).removeprefix(self._inside)

    def _write(self, **entry: object) -> None:
        with suppress(OSError):  # a full disk is reported by whatever else it stops
            if self._file is None:
                self._path.parent.mkdir(exist_ok=True)
                self._file = self._path.open("a", buffering=1, encoding="utf-8")
            self._file.write(json.dumps(entry) + "\n")


def _other_folders(trace: Trace) -> set[Path]:
    """Work folders that no task ran in: for `collectFile`, split files and text staged as a file."""
    temporary = trace.info.work_dir / "tmp"
    sources = (str(staged.source) for task in trace.tasks for staged in task.staged)
    files = [source for source in sources if source.startswith(f"{temporary}/")]
    for node in trace.nodes:
        for channel in node.outputs if node.name.startswith(("collectFile", "split")) else ():
            if channel.items and any(files_in(trace.values[channel.items[0]])):
                files += (file.text for item in channel.items for file in files_in(trace.values[item]))
    inside = re.compile(f"{re.escape(str(trace.info.work_dir))}(/tmp)?{WORK_FOLDER}(?=/)")
    return {Path(folder) for folder in {match[0] for match in map(inside.match, files) if match}}


def manifest_path(state_dir: Path, run_name: str, session: str) -> Path:
    return state_dir / "runs" / f"{session}.{run_name}.jsonl"


def all_manifests(state_dir: Path) -> list[Path]:
    return sorted((state_dir / "runs").glob("*.jsonl"))


def read_manifest(path: Path, launch_dir: Path) -> Manifest:
    tasks: dict[int, dict[str, Any]] = {}
    folders, published = set(), []
    for line in path.read_bytes().splitlines() if path.exists() else ():
        with suppress(ValueError, KeyError, TypeError):  # a kill can cut a line short
            entry = json.loads(line)
            if "published" in entry:
                published.append(launch_dir / entry["published"])
                continue
            folder = launch_dir / entry["folder" if "folder" in entry else "workdir"]
            folders.add(folder)
            if "task_id" in entry:
                tasks[entry["task_id"]] = {
                    **dict.fromkeys(TASK_FIELDS.split()),
                    **entry,
                    "workdir": str(folder),
                }
    return Manifest(list(tasks.values()), folders, published)
