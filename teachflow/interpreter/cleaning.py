"""Finds the work folders that past runs made, and what removing them would break."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from teachflow.interpreter.history import History, PastRun
from teachflow.interpreter.ledger import all_ledgers, ledger_path, read_ledger

_WORK_FOLDER = r"/[0-9a-f]{2}/[0-9a-f]{30}\Z"


class Cleaning(NamedTuple):
    folders: list[Path]
    broken_links: list[Path]
    ledgers: list[Path]


def plan_cleaning(history: History, runs: Sequence[PastRun] | None) -> Cleaning:
    """With `runs` None, every run and notebook cell. A folder that another run also used is kept."""
    records = {path: read_ledger(path) for path in all_ledgers(history.folder)}
    wanted = (
        set(records) if runs is None else {ledger_path(history.folder, run.name, run.session) for run in runs}
    )
    used = {path: {task["workdir"] for task in tasks} for path, (tasks, _) in records.items()}
    doomed = {folder for path in records if path in wanted for folder in used[path]}
    doomed -= {folder for path in records if path not in wanted for folder in used[path]}
    folders = sorted(Path(folder) for folder in doomed if _is_work_folder(folder))
    published = {target for _, targets in records.values() for target in targets}
    real = {folder.resolve() for folder in folders}
    broken = sorted({link for link in _links_among(published) if _leads_into(link, real)})
    return Cleaning(folders, broken, [path for path in records if path in wanted])


def _is_work_folder(path: str) -> bool:
    """The ledger is only a file, so it is not trusted to name anything but a task's folder."""
    return bool(re.search(_WORK_FOLDER, path)) and os.path.isdir(path) and not os.path.islink(path)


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
