"""`teachflow lint --fix` and `--diff`: writes or shows the upgraded files, and says what is left."""

from __future__ import annotations

import codecs
import shutil
import sys
from collections.abc import Iterator, Sequence
from difflib import unified_diff
from os.path import relpath
from pathlib import Path

from teachflow.coach.upgrading.project import Upgrade, upgrade
from teachflow.support.events import FileSetAside
from teachflow.support.safekeeping import Safekeeper
from teachflow.support.wording import plural


def show_diff(files: Sequence[Path]) -> int:
    """The diff goes alone to standard output, so that it can be saved as a patch."""
    result = upgrade(files, Path.cwd())
    for path, new in result.after.items():
        old = result.before.get(path)
        lines = unified_diff(
            old.text.splitlines(True) if old else [],
            new.text.splitlines(True),
            f"a/{new.name}" if old else "/dev/null",
            f"b/{new.name}",
        )
        for line in lines:
            print(line, end="" if line.endswith("\n") else "\n\\ No newline at end of file\n")
    sys.stdout.flush()
    summary = f"{plural(len(result.after), 'file')} would change."
    print(*_remarks(result, "Would fix"), summary, sep="\n", file=sys.stderr)
    return 0


def fix(files: Sequence[Path]) -> list[Path]:
    """Gives the files that it wrote."""
    result = upgrade(files, Path.cwd())
    kept: list[FileSetAside] = []
    safekeeper = Safekeeper(Path.cwd(), kept.append)
    for path, new in result.after.items():
        path = path.resolve()
        old = path.read_bytes() if path.exists() else b""
        encoding = "utf-8-sig" if old.startswith(codecs.BOM_UTF8) else "utf-8"
        with safekeeper.replacing(path, is_result=False) as draft:
            draft.write_text(new.text, encoding, newline="\r\n" if b"\r\n" in old else "\n")
            if old:
                shutil.copymode(path, draft)
    folders = sorted({"/".join(Path(relpath(each.kept_at)).parts[:2]) + "/" for each in kept})
    originals = f" The originals are in {' and '.join(folders)}." if kept else ""
    print(*_remarks(result, "Fixed"), f"{plural(len(result.after), 'file')} changed.{originals}\n", sep="\n")
    return list(result.after)


def _remarks(result: Upgrade, done: str) -> Iterator[str]:
    for label, remarks in ((done, result.done), ("Left ", result.left)):
        yield from (f"{label} {name}:{line}: {text}" for name, line, text in dict.fromkeys(remarks))
