"""`_viash.yaml`: the settings that all the components of a project share."""

from __future__ import annotations

import os
from pathlib import Path
from typing import NamedTuple

from teachflow.interop.viash.document import load

_KEYS = (
    *("source", "target", "version", "viash_version", "name", "organization", "label", "summary"),
    *("description", "info", "authors", "keywords", "license", "references", "links", "repositories"),
)


class Package(NamedTuple):
    root: Path | None = None
    version: str = ""
    source: Path = Path("src")
    target: Path = Path("target")


def find_package(start: Path) -> Package:
    """The nearest `_viash.yaml` in `start` or above it, or the defaults."""
    start = start.resolve()
    for folder in (start, *start.parents):
        if (folder / "_viash.yaml").is_file():
            root = Path(os.path.relpath(folder))
            settings = load(root / "_viash.yaml")
            settings.allow(_KEYS, refused=("config_mods",))
            source = root / settings.text("source") if "source" in settings else Path("src")
            target = root / settings.text("target") if "target" in settings else Path("target")
            return Package(root, settings.text("version"), source, target)
    return Package()
