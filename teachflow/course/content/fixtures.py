"""What a question's or exercise's code is given: other code, params, flags and files."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from teachflow.course.content.tables import Table

FIXTURE_KEYS = ("define", "before", "after", "params", "flags", "config", "files", "copy")


class Fixture(NamedTuple):
    """One `[given]` or `[[unseen]]` table."""

    define: str = ""
    before: str = ""
    after: str = ""
    params: Mapping[str, Any] = {}
    flags: str = ""
    config: str = ""
    files: Mapping[str, str] = {}
    copied: Mapping[str, Path] = {}  # a path in the launch folder, and the lesson's file that goes there
    raises: str = ""


def read_fixture(table: Table, lesson_files: Mapping[str, Path]) -> Fixture:
    files = table.table("files")
    return Fixture(
        define=table.text("define"),
        before=table.text("before"),
        after=table.text("after"),
        params=table.table("params").data,
        flags=table.text("flags"),
        config=table.text("config"),
        files={files.inner_path(name): files.get(name, "") for name in files.data},
        copied=_copied(table, lesson_files),
        raises=table.text("raises"),
    )


def _copied(table: Table, lesson_files: Mapping[str, Path]) -> dict[str, Path]:
    copied = {}
    for wanted in map(table.inner_path, table.texts("copy")):
        found = {name: path for name, path in lesson_files.items() if f"{name}/".startswith(f"{wanted}/")}
        if not found:
            raise table.error(f"`copy` names `{wanted}`, which the lesson does not have")
        copied.update(found)
    return copied
