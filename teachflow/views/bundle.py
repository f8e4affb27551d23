"""The front end's ES modules and styles as text, for a page that cannot fetch them."""

from __future__ import annotations

import re
from pathlib import Path

_FOLDER = Path(__file__).parents[1] / "frontend" / "views"
_IMPORT = re.compile(r'(?<=from ")\.[^"]+(?=";)')
_FOR_READERS = re.compile(r"^ *(?:/\*(?s:.*?)\*/\s*|//.*\n)|^ +", re.MULTILINE)  # comments and indentation


def source(name: str) -> str:
    return _FOR_READERS.sub("", (_FOLDER / name).read_text(encoding="utf-8"))


def modules() -> dict[str, str]:
    """By path, each after those that it imports, and naming them by their paths. The last is mount.js."""
    found: dict[str, str] = {}

    def add(path: Path) -> str:
        name = path.resolve().relative_to(_FOLDER.resolve()).as_posix()
        if name not in found:
            found[name] = _IMPORT.sub(lambda relative: add(path.parent / relative[0]), source(name))
        return name

    add(_FOLDER / "mount.js")
    return found


def styles() -> str:
    names = re.findall(r'@import "(.+?)"', source("styles/index.css"))
    return "".join(source(f"styles/{name}") for name in names)
