"""Removes the work folders that past runs made, once the results that link into them stand on their own."""

from __future__ import annotations

import os
import re
import shutil
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from teachflow.runtime.history.past_runs import History, PastRun
from teachflow.runtime.history.run_manifest import all_manifests, manifest_path, read_manifest
from teachflow.support.atomic import rename_over, replacing
from teachflow.support.named_tuples import NamedTuple
from teachflow.support.safekeeping import duplicate
from teachflow.support.work_folders import WORK_FOLDER

_WORK_FOLDER = re.compile(rf"{WORK_FOLDER}\Z")
_INTO_WORK_FOLDER = re.compile(rf"({WORK_FOLDER})(?:/(.*))?\Z", re.DOTALL)
_MOST_LINKS = 40  # in one chain, as in Linux


class Cleaning(NamedTuple):
    folders: list[Path]
    links: Mapping[Path, Path]  # the results that lead into those folders, each with where it ends
    manifests: list[Path]


def plan_cleaning(history: History, runs: Sequence[PastRun] | None) -> Cleaning:
    """With `runs` None, every run and notebook cell. A folder that another run also used is kept."""
    launch_dir = history.folder.parent
    records = {path: read_manifest(path, launch_dir) for path in all_manifests(history.folder)}
    named = {manifest_path(history.folder, run.name, run.session) for run in runs or ()}
    manifests = [path for path in records if runs is None or path in named]
    doomed = {folder for path in manifests for folder in records[path].folders}
    needed = {folder for path in records.keys() - manifests for folder in records[path].folders}
    folders = sorted(filter(_is_work_folder, doomed - needed))
    published = {target for record in records.values() for target in record.published}
    by_hash = {f"/{folder.parent.name}/{folder.name}": folder.resolve() for folder in folders}
    found = set(_links_to_look_at(launch_dir, published)) if folders else ()
    links = {link: end for link in sorted(found) if (end := _end_if_through(link, by_hash))}
    return Cleaning(folders, links, manifests)


def keep_results(cleaning: Cleaning) -> None:
    """Puts in each link's place what it leads to."""
    folders = {folder.resolve() for folder in cleaning.folders}
    for link, end in cleaning.links.items():
        with replacing(link, rename_over) as draft:
            _bring_out(end, draft, folders, ())


def remove_folders(cleaning: Cleaning) -> Iterator[Path]:
    """Yields each once it is gone."""
    for folder in cleaning.folders:
        shutil.rmtree(folder)
        with suppress(OSError):
            folder.parent.rmdir()  # only if that was the last one in it
        yield folder
    for manifest in cleaning.manifests:
        manifest.unlink()


def _is_work_folder(path: Path) -> bool:
    """The manifest is only a file, so it is not trusted to name anything but a task's folder."""
    return bool(_WORK_FOLDER.search(str(path))) and path.is_dir() and not path.is_symlink()


def _links_to_look_at(launch_dir: Path, published: Iterable[Path]) -> Iterator[Path]:
    """All in the launch folder. For a result elsewhere that has gone, all as deep in the nearest folder."""
    yield from _links_in(launch_dir)
    depths: dict[Path, int] = {}
    for target in published:
        if target.is_symlink():
            yield target
        elif target.is_dir():
            yield from _links_in(target)
        elif not target.exists() and not target.resolve().is_relative_to(launch_dir.resolve()):
            depth, folder = next(each for each in enumerate(target.parents, 1) if each[1].is_dir())
            if folder.parent != folder:
                depths[folder] = max(depth, depths.get(folder, 0))
    for folder, depth in depths.items():
        yield from _links_in(folder, depth)


def _links_in(folder: Path, depth: int = -1) -> Iterator[Path]:
    with suppress(OSError):
        for entry in list(os.scandir(folder)) if depth else ():
            if entry.is_symlink():
                yield Path(entry.path)
            elif entry.is_dir() and not _WORK_FOLDER.search(entry.path):
                yield from _links_in(Path(entry.path), depth - 1)


def _end_if_through(link: Path, folders: Mapping[str, Path]) -> Path | None:
    """Where a link ends, if that is in one of the folders or the way there leads through one."""
    passes = False
    for _ in range(_MOST_LINKS):
        if not link.is_symlink():
            return link if passes and link.exists() else None
        onward = Path(os.path.normpath(link.parent.resolve() / link.readlink()))
        inside = _INTO_WORK_FOLDER.search(str(onward))
        if inside and (folder := folders.get(inside[1])):
            named = Path(str(onward)[: inside.end(1)])
            if not named.exists() or named.resolve() == folder:  # the project may have been renamed since
                passes, onward = True, folder / (inside[2] or "")
        link = Path(os.path.realpath(onward.parent), onward.name)
    return None


def _bring_out(source: Path, copy: Path, folders: set[Path], above: tuple[Path, ...]) -> None:
    real = Path(os.path.realpath(source))
    if folders.isdisjoint([real, *real.parents]) or real in above or not real.exists():
        copy.symlink_to(real)
    elif real.is_dir():
        copy.mkdir()
        for child in real.iterdir():
            _bring_out(child, copy / child.name, folders, (*above, real))
    else:
        duplicate(real, copy)
