"""Finds the work folders that past runs made, and what removing them would break."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from teachflow.runtime.history.past_runs import History, PastRun
from teachflow.runtime.history.run_manifest import all_manifests, manifest_path, read_manifest
from teachflow.tasks.lifecycle.folder import WORK_FOLDER


class Cleaning(NamedTuple):
    folders: list[Path]
    broken_links: list[Path]
    manifests: list[Path]


def plan_cleaning(history: History, runs: Sequence[PastRun] | None) -> Cleaning:
    """With `runs` None, every run and notebook cell. A folder that another run also used is kept."""
    records = {path: read_manifest(path, history.folder.parent) for path in all_manifests(history.folder)}
    named = {manifest_path(history.folder, run.name, run.session) for run in runs or ()}
    manifests = [path for path in records if runs is None or path in named]
    doomed = {folder for path in manifests for folder in records[path].folders}
    needed = {folder for path in records.keys() - manifests for folder in records[path].folders}
    folders = sorted(filter(_is_work_folder, doomed - needed))
    published = {target for record in records.values() for target in record.published}
    real = {folder.resolve() for folder in folders}
    broken = sorted({link for link in _links_among(published) if _leads_into(link, real)})
    return Cleaning(folders, broken, manifests)


def _is_work_folder(path: Path) -> bool:
    """The manifest is only a file, so it is not trusted to name anything but a task's folder."""
    return bool(re.search(rf"{WORK_FOLDER}\Z", str(path))) and path.is_dir() and not path.is_symlink()


def _links_among(targets: Iterable[Path]) -> Iterator[Path]:
    for target in targets:
        if target.is_symlink():
            yield target
        elif target.is_dir():
            for folder, subfolders, files in os.walk(target):
                yield from filter(Path.is_symlink, (Path(folder, name) for name in (*subfolders, *files)))


def _leads_into(link: Path, folders: set[Path]) -> bool:
    """Whether the link ends inside one of the folders, or passes through one."""
    while link.exists() and link.is_symlink():
        onward = link.parent.resolve() / link.readlink()
        link = onward.parent.resolve() / onward.name
        if not folders.isdisjoint([link, *link.parents]):
            return True
    return False
