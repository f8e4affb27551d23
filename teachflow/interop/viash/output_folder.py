"""Writing a component's files without harming any that a build did not write.

A manifest in the folder lists what each component wrote, with a digest. Only a file that still has its
recorded digest is ever replaced or removed.
"""

from __future__ import annotations

import hashlib
import json
import os
from pathlib import Path

from teachflow.diagnostics.errors import AbortError
from teachflow.interop.viash.resources import File
from teachflow.support.atomic import write_atomically

_MANIFEST = ".teachflow-build.json"
Manifest = dict[str, dict[str, str]]


def install(owner: str, files: dict[str, File], folder: Path) -> None:
    """Write `files` into `folder`. If one would replace something that is not the owner's, write none."""
    try:
        manifest = _read_manifest(folder)
        previous = manifest.get(owner, {})
        kept = {
            name: file for name, file in files.items() if _should_write(name, file, folder, owner, manifest)
        }
        manifest[owner] = {name: _digest(file.content) for name, file in kept.items()}
        for name, file in kept.items():
            # In one step, since bash reads a running executable bit by bit.
            write_atomically(folder / name, file.content, executable=file.executable)
        for name, digest in previous.items():
            if (
                not any(name in written for written in manifest.values())
                and _on_disk(folder / name) == digest
            ):
                (folder / name).unlink()
        write_atomically(folder / _MANIFEST, json.dumps(manifest, indent=1, sort_keys=True).encode())
    except OSError as error:
        raise AbortError("viash-output", f"{error.filename or folder}: {error.strerror}.") from None


def _should_write(name: str, file: File, folder: Path, owner: str, manifest: Manifest) -> bool:
    """Whether to write the file. A learner's identical copy stays theirs; any other stops the build."""
    path = folder / name
    for parent in path.parents:
        if os.path.lexists(parent) and not parent.is_dir():
            raise _in_the_way(owner, parent, "is a file, where a folder is needed")
    if not os.path.lexists(path):
        return True
    found = _on_disk(path)
    writers = [writer for writer, written in manifest.items() if name in written]
    untouched = any(manifest[writer][name] == found for writer in writers)
    if found == _digest(file.content):
        return untouched
    if untouched and owner in writers:
        return True
    if untouched:
        raise _in_the_way(owner, path, f"belongs to the component {writers[0]}")
    raise _in_the_way(
        owner, path, "was changed after it was built" if writers else "was not written by a build"
    )


def _in_the_way(owner: str, path: Path, why: str) -> AbortError:
    hint = "It was left as it is. Move it away, or build into another folder."
    return AbortError("viash-output", f"Cannot build {owner}: {path} {why}.", None, hint)


def _read_manifest(folder: Path) -> Manifest:
    path = folder / _MANIFEST
    if not path.exists():
        return {}
    try:
        return {owner: dict(written) for owner, written in json.loads(path.read_bytes()).items()}
    except (ValueError, TypeError, AttributeError):
        hint = "Delete it and the built files beside it, then build again."
        raise AbortError(
            "viash-output", f"{path}, the record of earlier builds, is damaged.", None, hint
        ) from None


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _on_disk(path: Path) -> str | None:
    return _digest(path.read_bytes()) if path.is_file() and not path.is_symlink() else None
