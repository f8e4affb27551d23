"""Writes a file so that a reader, a failure or a full disk sees the old content or the new, never half."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


def write_atomically(
    target: Path, content: bytes, *, executable: bool = False, durable: bool = False
) -> None:
    """Makes the folder too. `durable` waits for the disk, so that the file survives a power cut."""
    target.parent.mkdir(parents=True, exist_ok=True)
    mode = 0o777 if executable else 0o666
    with replacing(target) as draft, open(os.open(draft, os.O_WRONLY | os.O_CREAT, mode), "wb") as stream:
        stream.write(content)
        if durable:
            stream.flush()
            os.fsync(stream.fileno())


@contextmanager
def replacing(target: Path, swap: Callable[[Path, Path], object] = os.replace) -> Iterator[Path]:
    """Gives an unused path beside `target`. What the block puts there takes the target's name at the end.

    A link at `target` is replaced, not followed. An OSError names the target in place of the draft.
    """
    draft = spare_name(target)
    try:
        yield draft
        swap(draft, target)
    except OSError as error:
        if error.filename is None or os.fspath(draft) == str(error.filename):
            error.filename, error.filename2 = os.fspath(target), None
        raise
    finally:
        with suppress(OSError):
            remove(draft)


def rename_over(new: Path, target: Path) -> None:
    """As `os.replace`, but either may be a folder."""
    if not (os.path.lexists(target) and (is_folder(new) or is_folder(target))):
        new.replace(target)
        return
    old = target.rename(spare_name(target))  # a folder cannot be replaced in one step
    try:
        new.replace(target)
    except BaseException:
        old.rename(target)
        raise
    remove(old)


def spare_name(target: Path) -> Path:
    return target.parent / f".teachflow-{os.urandom(6).hex()}.part"


def is_folder(path: Path) -> bool:
    """A link to a folder is not one."""
    return path.is_dir() and not path.is_symlink()


def remove(path: Path) -> None:
    """A file, a link or a whole folder, if it is there."""
    if is_folder(path):
        import shutil  # slow to import, and seldom needed

        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
