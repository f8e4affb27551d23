"""Puts one file or folder in its published place, for `publishDir`, `storeDir` and the `output` block."""

from __future__ import annotations

import errno
import os
from collections.abc import Callable
from pathlib import Path

from teachflow.diagnostics import ScriptError
from teachflow.support.atomic import is_folder
from teachflow.support.events import FileNotMoved
from teachflow.values import ambient

MODES = ("symlink", "rellink", "link", "copy", "copyNoFollow", "move")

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
    checkpoint: Callable[[], object] = lambda: None,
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
        ambient().safekeeper.make_parents(target)
        if os.path.lexists(target) and not _should_replace(source, target, mode, overwrite):
            return False
        _place(source, target, mode, checkpoint, keep_times)
    except OSError as error:
        raise ScriptError(
            "publish-failed",
            f"Failed to publish file: {source}; to: {target} [{mode.lower()}] -- {error.strerror}",
        ) from error
    return True


def store(source: Path, target: Path, mode: str) -> None:
    """Brings an output to its `storeDir`, by 'move' or 'copy'. A folder that is there is added to."""
    if is_folder(source) and target.is_dir():
        for child in list(source.iterdir()):
            store(child, target / child.name, mode)
    elif os.path.lexists(source):  # or it went with its folder
        publish(source, target, mode, True, ambient().checkpoint)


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


def _place(source: Path, target: Path, mode: str, checkpoint: Callable[[], object], keep_times: bool) -> None:
    if mode not in ("symlink", "rellink") and target.parent.resolve().is_relative_to(source.resolve()):
        raise OSError(errno.EINVAL, "the target lies inside the folder that is being published")
    safekeeper = ambient().safekeeper
    if mode == "move" and safekeeper.is_result(source):
        safekeeper.move(source, target, lambda _, draft: _duplicate(source, draft, mode, checkpoint))
        return
    with safekeeper.replacing(target) as draft:
        if mode == "symlink":
            draft.symlink_to(source)
        elif mode == "rellink":
            draft.symlink_to(os.path.relpath(source.parent.resolve() / source.name, target.parent.resolve()))
        else:
            _duplicate(source, draft, mode, checkpoint)
        if keep_times and mode in ("copy", "copyNoFollow"):
            _copy_times(source, draft)
    if mode == "move":
        ambient().record(FileNotMoved(source.parent.resolve() / source.name, target))


def _duplicate(source: Path, copy: Path, mode: str, checkpoint: Callable[[], object]) -> None:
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
