"""Puts one file or folder in its published place, for `publishDir` and the `output` block."""

from __future__ import annotations

import errno
import os
import re
from collections.abc import Callable
from pathlib import Path

from teachflow.diagnostics import ScriptError
from teachflow.support.atomic import is_folder, remove, replacing, spare_name
from teachflow.tasks.lifecycle.folder import WORK_FOLDER

MODES = ("symlink", "rellink", "link", "copy", "copyNoFollow", "move")

_IN_TASK_FOLDER = re.compile(f"{WORK_FOLDER}(/|$)")
_CHUNK = 1 << 20


def publish_mode(name: str) -> str:
    """The mode as `MODES` spells it. Nextflow takes any letter case."""
    for mode in MODES:
        if mode.lower() == name.lower():
            return mode
    raise ScriptError(
        "publish-mode", f"Unknown file publish mode: {name}", None, f"The modes are: {', '.join(MODES)}."
    )


def publish(
    source: Path,
    target: Path,
    mode: str = "symlink",
    overwrite: bool | str = True,
    checkpoint: Callable[[], None] = lambda: None,
    *,
    keep_times: bool = False,
) -> bool:
    """Make `target` stand for `source`, and say whether anything was written. Both are absolute.

    `overwrite` may also be 'standard' (when size or time differ), 'lenient' (size) or 'deep' (content).
    `checkpoint` is called now and then during a copy, and may raise to abandon it.
    With `keep_times`, a copied file has its source's time of last change.
    """
    mode = publish_mode(mode)
    try:
        _make_parents(target)
        if os.path.lexists(target) and not _should_replace(source, target, mode, overwrite):
            return False
        _place(source, target, mode, checkpoint)
        if keep_times and mode in ("copy", "copyNoFollow"):
            _copy_times(source, target)
    except OSError as error:
        raise ScriptError(
            "publish-failed",
            f"Failed to publish file: {source}; to: {target} [{mode.lower()}] -- {error.strerror}",
            source=source,
            target=target,
        ) from error
    return True


def _make_parents(target: Path) -> None:
    if os.path.realpath(target.parent) != str(target.parent):
        for folder in reversed(target.parents):
            if _is_published_link(folder):
                _unfold(folder)
    target.parent.mkdir(parents=True, exist_ok=True)


def _is_published_link(path: Path) -> bool:
    return path.is_symlink() and bool(_IN_TASK_FOLDER.search(os.readlink(path)))


def _unfold(link: Path) -> None:
    """Turn a link to a task's folder into a folder of links, so that nothing is written to the task's."""
    behind = Path(os.path.normpath(link.parent.resolve() / link.readlink()))
    children = list(behind.iterdir()) if behind.is_dir() else []
    link.unlink()
    link.mkdir()
    for child in children:
        (link / child.name).symlink_to(child)


def _should_replace(source: Path, target: Path, mode: str, overwrite: bool | str) -> bool:
    real_source = Path(os.path.realpath(source))
    place = target.parent.resolve() / target.name
    if place in (real_source, source.parent.resolve() / source.name) or overwrite is False:
        return False
    if real_source.is_relative_to(place) or source.is_relative_to(target):
        raise OSError(errno.EINVAL, "replacing the target would delete the file that is being published")
    if mode in ("symlink", "rellink"):
        if Path(os.path.realpath(target)) == real_source:
            return False
    elif target.is_symlink():
        return True
    return overwrite is True or _differs(source, target, overwrite)


def _differs(source: Path, target: Path, how: str) -> bool:
    if source.is_dir() and target.is_dir():
        names = sorted(os.listdir(source))
        return names != sorted(os.listdir(target)) or any(
            _differs(source / name, target / name, how) for name in names
        )
    if not (source.is_file() and target.is_file()):
        return True
    if how in ("deep", "sha256"):
        import filecmp

        return not filecmp.cmp(source, target, shallow=False)
    new, old = source.stat(), target.stat()
    return new.st_size != old.st_size or (how != "lenient" and new.st_mtime_ns != old.st_mtime_ns)


def _place(source: Path, target: Path, mode: str, checkpoint: Callable[[], None]) -> None:
    if mode not in ("symlink", "rellink") and target.parent.resolve().is_relative_to(source.resolve()):
        raise OSError(errno.EINVAL, "the target lies inside the folder that is being published")
    if mode == "move":
        try:
            _swap_in(source, target)
            return
        except OSError as error:
            if error.errno != errno.EXDEV:
                raise
    with replacing(target, _swap_in) as draft:
        if mode == "symlink":
            draft.symlink_to(source)
        elif mode == "rellink":
            draft.symlink_to(os.path.relpath(source.parent.resolve() / source.name, target.parent.resolve()))
        else:
            _duplicate(source, draft, mode, checkpoint)
    if mode == "move":
        remove(source)


def _duplicate(source: Path, copy: Path, mode: str, checkpoint: Callable[[], None]) -> None:
    checkpoint()
    if mode in ("copyNoFollow", "move") and source.is_symlink():
        copy.symlink_to(source.readlink())
    elif source.is_dir():
        copy.mkdir()
        for child in source.iterdir():
            _duplicate(child, copy / child.name, mode, checkpoint)
    elif mode == "link":
        copy.hardlink_to(source.resolve())
    else:
        with source.open("rb") as reader, copy.open("xb") as writer:
            while chunk := reader.read(_CHUNK):
                writer.write(chunk)
                checkpoint()
        copy.chmod(source.stat().st_mode & 0o777)


def _copy_times(source: Path, copy: Path) -> None:
    if is_folder(copy):
        for child in copy.iterdir():
            _copy_times(source / child.name, child)
    elif not copy.is_symlink():
        times = source.stat()
        os.utime(copy, ns=(times.st_atime_ns, times.st_mtime_ns))


def _swap_in(new: Path, target: Path) -> None:
    if not (os.path.lexists(target) and (is_folder(new) or is_folder(target))):
        new.replace(target)
        return
    old = target.rename(spare_name(target))  # a folder cannot be replaced in one step
    try:
        new.rename(target)
    except BaseException:
        old.rename(target)
        raise
    remove(old)
