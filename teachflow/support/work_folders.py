"""Tells the folders that tasks run in, and the links that publishing makes to them, from other paths."""

from __future__ import annotations

import os
import re
from pathlib import Path

from teachflow.support.atomic import replacing

WORK_FOLDER = r"/[0-9a-f]{2}/[0-9a-f]{30}"  # how the path of a task's folder ends

_INSIDE = re.compile(f"{WORK_FOLDER}(/|$)")


def in_work_folder(path: str | Path, launch_dir: str | Path = "") -> bool:
    """Whether it lies in a task's folder. One that holds the launch folder itself does not count."""
    return bool(_INSIDE.search(os.fspath(path).removeprefix(os.fspath(launch_dir))))


def is_result_link(path: str | Path, launch_dir: str | Path = "") -> bool:
    return os.path.islink(path) and in_work_folder(os.readlink(path), launch_dir)


def make_parents(target: Path, launch_dir: str | Path = "") -> None:
    """Makes its folders. A link into a task's folder becomes a folder of links, to spare the task's."""
    if os.path.realpath(target.parent) != str(target.parent):
        for link in reversed(target.parents):
            if is_result_link(link, launch_dir) and not in_work_folder(link, launch_dir):
                behind = Path(os.path.normpath(link.parent.resolve() / link.readlink()))
                children = list(behind.iterdir()) if behind.is_dir() else []
                link.unlink()
                link.mkdir()
                for child in children:
                    (link / child.name).symlink_to(child)
    target.parent.mkdir(parents=True, exist_ok=True)


def detach(path: Path) -> None:
    """Makes a published file a copy of its own, so that writing to it leaves the task's folder alone."""
    import shutil  # slow to import

    make_parents(path)
    if is_result_link(path) and not path.exists():
        path.unlink()
    elif path.is_file() and (is_result_link(path) or path.lstat().st_nlink > 1):
        with replacing(path) as draft:
            shutil.copy2(path, draft)
