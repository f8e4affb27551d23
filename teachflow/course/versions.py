"""Remembers which version of each file a learner was given, so that an upgrade can tell what they edited."""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from teachflow.course.files import copy_file, unused_name
from teachflow.course.notebooks import NotANotebook, read_notebook
from teachflow.support.atomic import write_atomically
from teachflow.support.wording import plural


class Changes(NamedTuple):
    """Paths from the course folder."""

    added: list[str]
    updated: list[str]
    outdated: list[str]  # edited, and so kept although there is a newer version

    def report(self, folder: Path) -> Iterator[str]:
        if self.added:
            yield f"Added {plural(len(self.added), 'file')} to {folder}"
        if self.updated:
            yield f"Updated {plural(len(self.updated), 'file')} that you had not edited."
        if self.outdated:
            yield "You edited these, so they are as you left them, but each has a newer version:"
            yield from (f"  {name}" for name in self.outdated)
            yield (
                "To get one, rename your file and run this command again."
                " `teachflow init --fresh LESSON` puts a whole new lesson beside yours."
            )


class Versions:
    def __init__(self, folder: Path, own_folder: Path) -> None:
        """`own_folder` is where teachflow keeps its own files for the course in `folder`."""
        self._folder, self._replaced = folder, own_folder / "replaced"
        self.path = own_folder / "versions.json"
        self._given: dict[str, str] = {}
        self.outdated: list[str] = []
        with suppress(OSError, ValueError, TypeError, KeyError):  # then whatever differs counts as edited
            saved = json.loads(self.path.read_bytes())
            self._given, self.outdated = dict(saved["given"]), list(saved["outdated"])

    def assume_given(self, files: Mapping[str, Path]) -> None:
        self._given = {name: _digest(path) for name, path in files.items()}
        self._save()

    def update(self, files: Mapping[str, Path]) -> Changes:
        """Adds or updates each path from the file with its newest version, unless it was edited."""
        changes = Changes([], [], [])
        for name, source in files.items():
            target, newest, given = self._folder / name, _digest(source), self._given.get(name)
            if not os.path.lexists(target):
                copy_file(source, self._folder, name)
                changes.added.append(name)
            elif given != newest and (theirs := _digest(target)) != newest:
                if theirs != given or target.is_symlink():
                    changes.outdated.append(name)
                    continue
                self._keep_outputs(target)
                copy_file(source, self._folder, name)
                changes.updated.append(name)
            self._given[name] = newest
        self.outdated = changes.outdated
        self._save()
        return changes

    def _keep_outputs(self, path: Path) -> None:
        """Saves a copy of a notebook that was run but not edited, before it is replaced."""
        with suppress(NotANotebook):
            if path.suffix == ".ipynb" and any(c.outputs for c in read_notebook(path.read_bytes()).cells):
                write_atomically(unused_name(self._replaced, path.stem, path.suffix), path.read_bytes())

    def _save(self) -> None:
        saved = {"given": self._given, "outdated": self.outdated}
        write_atomically(self.path, json.dumps(saved, indent=1).encode())


def _digest(path: Path) -> str:
    """A hash of the file. Of a notebook, only the cells' text counts: JupyterLab rewrites the rest."""
    raw = path.read_bytes() if path.is_file() else b"not a file"
    with suppress(NotANotebook):
        if path.suffix == ".ipynb":
            return read_notebook(raw).digest
    return hashlib.sha256(raw).hexdigest()[:16]
