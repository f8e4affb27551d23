"""Writes a project's files. None is replaced unasked, and none that someone edited is lost."""

from __future__ import annotations

import filecmp
import os
import shutil
from collections.abc import Mapping
from pathlib import Path

from teachflow.diagnostics import AbortError
from teachflow.support.events import FileSetAside
from teachflow.support.safekeeping import Safekeeper
from teachflow.support.wording import listed


def write_project(
    files: Mapping[str, str | Path], target: Path, home: Path, force: bool
) -> list[FileSetAside]:
    """`files` gives each one's text, or the file to copy. `home` is the notebook's folder.

    A replaced file that no export wrote as it now stands is set aside in `home`, or in `target` if
    `home` is read-only.
    """
    changed = {name: content for name, content in files.items() if not _holds(target / name, content)}
    if not force and (present := [name for name in changed if os.path.lexists(target / name)]):
        message = f"Nothing was exported, since it would overwrite files in {target}: {listed(present)}"
        hint = (
            "Choose another folder, or add --force to replace them. That keeps a copy of any that you edited."
        )
        raise AbortError("export-exists", message, None, hint)
    target.mkdir(parents=True, exist_ok=True)
    set_aside: list[FileSetAside] = []
    safekeeper = Safekeeper(home if os.access(home, os.W_OK) else target, set_aside.append)
    for name, content in changed.items():
        try:
            with safekeeper.replacing(target / name) as draft:
                if isinstance(content, str):
                    draft.write_bytes(content.encode())
                else:
                    shutil.copy(content, draft)
        except OSError as error:
            raise AbortError("export", f"Cannot export {name} to {target}: {error.strerror}") from None
    return set_aside


def _holds(path: Path, content: str | Path) -> bool:
    if not path.is_file():
        return False
    if isinstance(content, str):
        return path.read_bytes() == content.encode()
    return filecmp.cmp(content, path, shallow=False)
