"""`%%writefile`: a cell whose text becomes a file of the launch folder."""

from __future__ import annotations

import os
import stat
from pathlib import Path
from typing import NamedTuple

from teachflow.cells.reading.cell import Cell
from teachflow.diagnostics import AbortError
from teachflow.support.atomic import replacing
from teachflow.support.work_folders import detach

_APPEND = ("-a", "--append")


class Written(NamedTuple):
    path: Path
    text: str
    appends: bool

    def record(self, texts: dict[Path, str]) -> None:
        texts[self.path] = (texts.get(self.path, "") if self.appends else "") + self.text

    def save(self) -> None:
        if not (self.text.strip() or self.appends) and self.path.is_file() and self.path.stat().st_size:
            hint = "Put the file's text below the `%%writefile` line. To empty it, remove it first."
            raise AbortError("writefile", f"The cell is empty, so {self.path} was left as it is.", None, hint)
        try:
            detach(self.path)
            if self.appends or not self.path.is_file():
                with self.path.open("a", encoding="utf-8") as file:
                    file.write(self.text)
            else:
                _replace(self.path.resolve(), self.text)
            if is_script(self.path):
                make_executable(self.path)
        except OSError as error:
            raise AbortError("writefile", f"Cannot write {self.path}: {error.strerror}") from None


def _replace(path: Path, text: str) -> None:
    """The old text stays if the new one cannot be written in full."""
    path.open("ab").close()  # a file that may not be written may not be replaced either
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8")
        draft.chmod(stat.S_IMODE(path.stat().st_mode))


def written_by(cell: Cell, launch_dir: Path) -> Written:
    names = [word for word in cell.words if word not in _APPEND]
    if len(names) != 1:
        hint = (
            "Write `%%writefile NAME`, or `%%writefile -a NAME` to append. Put a name with spaces in quotes."
        )
        raise AbortError("magic-line", "`%%writefile` takes one file name.", None, hint)
    path = Path(os.path.normpath(launch_dir / os.path.expanduser(names[0])))
    text = cell.body.replace("\r\n", "\n")
    return Written(path, text if text.endswith("\n") or not text else f"{text}\n", len(cell.words) > 1)


def is_script(path: Path) -> bool:
    return path.parent.name == "bin"


def make_executable(path: Path) -> None:
    mode = path.stat().st_mode
    readers = mode & (stat.S_IRUSR | stat.S_IRGRP | stat.S_IROTH)
    path.chmod(mode | readers >> 2)  # whoever may read it may run it
