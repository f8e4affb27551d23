"""Bounded previews of the files that a view mentions. The browser can ask for no others."""

from __future__ import annotations

import base64
import gzip
import os
import zlib
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from teachflow.dataflow import Trace
from teachflow.support.text import decode
from teachflow.support.wording import clip
from teachflow.values import FilePath, MemoryUnit
from teachflow.views.model.fingerprints import path_text
from teachflow.views.model.labels import short_path
from teachflow.views.model.schema import Preview

_BYTES = 1500
_LINES = 20
_IMAGE_BYTES = 400_000
_IMAGES = {".png": "image/png", ".jpg": "image/jpeg", ".jpeg": "image/jpeg", ".svg": "image/svg+xml"}


class Files:
    """Gives each file a number as it is mentioned."""

    def __init__(self, trace: Trace) -> None:
        self.paths: list[Path] = []
        self._numbers: dict[str, int] = {}
        self._trace = trace

    def number(self, file: FilePath) -> int:
        text = path_text(file)
        if text not in self._numbers:
            self._numbers[text] = len(self.paths)
            self.paths.append(self._trace.info.launch_dir / text)
        return self._numbers[text]

    def made_by_the_run(self) -> Iterator[int]:
        """Its published and work files. Only these are previewed unasked: notebooks get passed around."""
        work_dir = self._trace.info.work_dir.resolve()
        published = {file.target for file in self._trace.published}
        for number, path in enumerate(self.paths):
            if path in published or Path(os.path.realpath(path)).is_relative_to(work_dir):
                yield number

    def preview(self, number: int) -> Preview:
        path = self.paths[number]
        try:
            found = _look_into(path)
        except FileNotFoundError:
            found = {"remark": "does not exist"}
        except (OSError, EOFError, ValueError, zlib.error) as error:
            cause = getattr(error, "strerror", None) or error
            found = {"remark": clip(f"cannot be read: {cause}", 200)}
        found["path"] = short_path(path, self._trace)
        return found


def names_in(folder: Path, most: int) -> list[str]:
    with os.scandir(folder) as entries:
        return sorted(entry.name for entry in islice(entries, most))


def _look_into(path: Path) -> Preview:
    size = path.stat().st_size
    if path.is_dir():
        names = names_in(path, _LINES + 1)
        return {
            "remark": "a folder",
            "text": clip("\n".join(names[:_LINES] + ["…"] * (len(names) > _LINES)), _BYTES),
        }
    if not path.is_file():  # reading a pipe or a device could wait for ever
        return {"remark": "not a regular file"}
    remark = str(MemoryUnit(size)) if size else "empty"
    if (image := _IMAGES.get(path.suffix.lower())) and 0 < size <= _IMAGE_BYTES:
        return {
            "remark": remark,
            "image": f"data:{image};base64,{base64.b64encode(path.read_bytes()).decode()}",
        }
    with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
        start = file.read(_BYTES + 1)
    if b"\0" in start:
        return {"remark": f"{remark}, not text"}
    lines = decode(start[:_BYTES]).splitlines()
    partly = len(start) > _BYTES or len(lines) > _LINES
    return {"remark": remark + ", the start of it" * partly, "text": clip("\n".join(lines[:_LINES]), _BYTES)}
