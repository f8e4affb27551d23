"""The one way in which a run puts a file in the place of another, so that nobody's own file is destroyed.

What would be lost, and no run wrote as it now stands, is first kept in `set-aside/N/` in the launch folder.
"""

from __future__ import annotations

import errno
import itertools
import os
import stat
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, suppress
from functools import partial
from pathlib import Path

from teachflow.support.atomic import is_folder, remove, rename_over, replacing
from teachflow.support.events import FileSetAside
from teachflow.support.work_folders import in_work_folder, is_result_link, make_parents
from teachflow.support.written_files import WrittenFiles

FOLDER = "set-aside"

_RESULT_LINK = "result link"  # the stamp of a link into a task's folder
_CLUTTER = ("/.ipynb_checkpoints/", "/.DS_Store")  # left by merely looking at a result


class Safekeeper:
    """Replaces files for one run. A lock makes runs that share a launch folder take turns."""

    def __init__(self, launch_dir: Path, report: Callable[[FileSetAside], object]) -> None:
        self._launch_dir = launch_dir = Path(os.path.realpath(launch_dir))
        self._report = report
        self._written = WrittenFiles(launch_dir)

    def replacing(self, target: Path, *, is_result: bool = True) -> AbstractContextManager[Path]:
        """Gives an unused path. The file or folder that the block puts there takes the place of `target`.

        Without `is_result` it counts as someone's own, which a later run must keep in its turn.
        """
        self.make_parents(target)
        return replacing(target, partial(self._swap, is_result=is_result))

    def make_parents(self, target: Path) -> None:
        make_parents(target, self._launch_dir)

    def move(self, source: Path, target: Path, copy: Callable[[Path, Path], object]) -> None:
        """`copy` is used if the target lies on another file system."""
        is_result = self.is_result(source)
        self.make_parents(target)
        try:
            self._swap(source, target, is_result)
        except OSError as error:
            if error.errno != errno.EXDEV:
                raise
            with self.replacing(target, is_result=is_result) as draft:
                copy(source, draft)
            remove(source)

    def is_result(self, path: Path) -> bool:
        """Whether it lies in a task's folder, or a run wrote all of it as it now stands."""
        place = _place(path)
        if in_work_folder(place, self._launch_dir):
            return True
        with self._written.locked():
            return not self._not_written(place)

    def _swap(self, new: Path, target: Path, is_result: bool) -> None:
        place = _place(target)
        if in_work_folder(place, self._launch_dir):
            rename_over(new, target)
            return
        with self._written.locked():
            own = self._not_written(place) if os.path.lexists(place) else []
            # A file that is replaced by its own double is not lost, but it stays someone's own.
            doubles = {name for name in own if _same(f"{place}{name}", f"{new}{name}", new)}
            lost = [name for name in own if name not in doubles]
            is_loss = any(not any(clutter in name for clutter in _CLUTTER) for name in lost)
            kept_at = self._keep(place, lost) if is_loss else None
            rename_over(new, target)
            with suppress(OSError):  # at worst, a later run keeps what it need not
                self._written.add(
                    {
                        f"{place}{name}": stamp if is_result and name not in doubles else ""
                        for name, stamp in self._stamps(str(place))
                    }
                )
        if kept_at:
            self._report(FileSetAside(target, kept_at, [Path(f"{target}{name}") for name in lost]))

    def _not_written(self, place: Path) -> list[str]:
        """The files at `place` that no run wrote as they now stand, by what follows `place` in their path."""
        stamp_of = self._written.stamp_of
        self._written.refresh()
        if is_result_link(place, self._launch_dir) and not any(map(stamp_of, (place, *place.parents))):
            return []  # as Nextflow leaves them. Its files stay in the work folder.
        stamps = self._stamps(str(place))
        return [name for name, stamp in stamps if stamp not in (_RESULT_LINK, stamp_of(f"{place}{name}"))]

    def _stamps(self, root: str, name: str = "", follow: bool = True) -> Iterator[tuple[str, str]]:
        """Each file below `root`, with its size and time.

        It looks behind a link into a task's folder, since an editor saves through that link.
        """
        path = root + name
        status = os.lstat(path)
        if follow and stat.S_ISLNK(status.st_mode) and is_result_link(path, self._launch_dir):
            yield name, _RESULT_LINK
            if not (os.path.exists(path) and in_work_folder(os.path.realpath(path), self._launch_dir)):
                return
            status, follow = os.stat(path), False
        if stat.S_ISDIR(status.st_mode):
            for child in sorted(os.listdir(path)):
                yield from self._stamps(root, f"{name}/{child}", follow)
        elif stat.S_ISLNK(status.st_mode):
            yield name, f"-> {os.readlink(path)}"
        else:
            yield name, f"{status.st_size} {status.st_mtime_ns}"

    def _keep(self, place: Path, names: Sequence[str]) -> Path:
        """Saves the files in the first numbered folder that has room for them, or holds them already."""
        home = self._launch_dir / FOLDER
        if home.is_relative_to(place):
            raise OSError(errno.EINVAL, "the target holds the launch folder")
        base = self._launch_dir if place.is_relative_to(self._launch_dir) else place.anchor
        sources = {name: self._behind_link(f"{place}{name}") for name in names}
        for number in itertools.count(1):
            kept_at = home / str(number) / place.relative_to(base)
            if all(_same(source, f"{kept_at}{name}", kept_at) for name, source in sources.items()):
                break
            in_the_way = (parent for parent in kept_at.parents if parent.is_relative_to(home / str(number)))
            if not os.path.lexists(kept_at) and all(
                is_folder(parent) or not os.path.lexists(parent) for parent in in_the_way
            ):
                kept_at.parent.mkdir(parents=True, exist_ok=True)
                with replacing(kept_at) as draft:
                    for name, source in sources.items():
                        duplicate(source, Path(f"{draft}{name}"))
                break
        return kept_at

    def _behind_link(self, path: str) -> str:
        return os.path.realpath(path) if is_result_link(path, self._launch_dir) else path


def duplicate(source: str | Path, copy: Path) -> None:
    """Makes a hard link, which takes no time or room, or failing that a copy."""
    copy.parent.mkdir(parents=True, exist_ok=True)
    if os.path.islink(source):
        copy.symlink_to(os.path.realpath(source))
        return
    try:
        os.link(source, copy)
    except OSError:
        import shutil  # slow to import

        shutil.copy2(source, copy)


def _place(path: Path) -> Path:
    """The real path of its folder, with its own name, so that a link stays a link."""
    return Path(os.path.realpath(path.parent), path.name)


def _same(path: str, other: str, root: Path) -> bool:
    """Whether `other`, which lies in `root`, holds what `path` does, and not just through a link."""
    if os.path.islink(path) and os.path.islink(other):
        return os.path.realpath(path) == os.path.realpath(other)
    if os.path.realpath(other) != str(_place(root)) + other.removeprefix(str(root)):
        return False
    import filecmp

    filecmp.clear_cache()
    return os.path.isfile(path) and os.path.isfile(other) and filecmp.cmp(path, other, shallow=False)
