"""Finds the files that an output pattern stands for."""

import os
from collections.abc import Collection

from teachflow.diagnostics import Span
from teachflow.support.named_tuples import NamedTuple
from teachflow.values.java import globs


class Wanted(NamedTuple):
    """One pattern of a `path` output, relative to the task's folder, with its options."""

    pattern: str
    span: Span | None
    optional: bool = False
    glob: bool = True
    hidden: bool = False
    include_inputs: bool = False
    follow_links: bool = True
    max_depth: int | None = None
    type: str = ""

    @property
    def as_glob(self) -> str:
        if self.glob and globs.is_glob(self.pattern):
            return self.pattern
        name = globs.unescape(self.pattern) if self.glob else self.pattern
        return globs.escape(name.replace("\\", "\\\\"))


class Matches(NamedTuple):
    names: list[str]
    only_inputs: bool = False  # all that matched was staged, and so was left out


def match(wanted: Wanted, folder: str, staged: Collection[str]) -> Matches:
    pattern = wanted.pattern
    if not (wanted.glob and globs.is_glob(pattern)):
        name = globs.unescape(pattern) if wanted.glob else pattern
        exists = os.path.exists if wanted.follow_links else os.path.lexists
        return Matches([os.path.normpath(name)] if exists(f"{folder}/{name}") else [])
    found = globs.find_files(
        pattern,
        folder,
        type=wanted.type or ("file" if "**" in pattern else "any"),
        hidden=wanted.hidden,
        max_depth=wanted.max_depth,
        follow_links=wanted.follow_links,
    )
    names = sorted(path.text.removeprefix(f"{folder}/") for path in found)
    kept = names if wanted.include_inputs else [name for name in names if name not in staged]
    return Matches(kept, bool(names) and not kept)
