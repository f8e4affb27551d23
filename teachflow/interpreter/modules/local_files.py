"""Modules on disk."""

from __future__ import annotations

import os
from pathlib import Path

from teachflow.syntax.declarations import Include


class LocalFiles:
    def find(self, include: Include, folder: Path) -> Path | None:
        if not include.path.startswith(("/", "./", "../")):
            return None
        path = Path(os.path.normpath(folder / include.path))
        with_suffix = Path(f"{path}.nf")
        if os.path.isdir(path) and not os.path.exists(with_suffix):
            return path / "main.nf"
        return path if path.suffix == ".nf" else with_suffix
