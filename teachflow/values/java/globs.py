"""Java's glob patterns, and Nextflow's search for the files that match one."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator
from functools import lru_cache, partial

from teachflow.support.reads import record_search
from teachflow.values.java.listings import entries_that_may_match
from teachflow.values.model.errors import FAULTS, failure, translated
from teachflow.values.model.paths import FilePath
from teachflow.values.model.runtime_context import ambient

_ESCAPED = r"\\([*?\[\]{}])"
_TOKEN = r"(?s)\\.|\*\*+|\[[^\]/]+\]|."
_WILDCARDS = {"*": "[^/]*", "?": "[^/]"}


def _masked(text: str) -> str:
    return re.sub(_ESCAPED, "\0\0", text) if "\\" in text else text


def is_glob(text: str) -> bool:
    """Whether Nextflow reads it as a pattern. Brackets that do not pair up make it a plain name."""
    text = _masked(text)
    if "{" in text or "}" in text:
        return re.search(r"\{.*,.*\}", text) is not None
    if "[" in text or "]" in text:
        return re.search(r"\[.+\]", text) is not None
    return "*" in text or "?" in text


def unescape(text: str) -> str:
    """A plain name, without the backslashes that kept its wildcards from acting."""
    return re.sub(_ESCAPED, r"\1", text) if "\\" in text else text


def escape(text: str) -> str:
    return re.sub(r"[*?\[\]{}]", r"\\\g<0>", text)


def split_glob(text: str) -> tuple[str, str]:
    """The folder before the first wildcard ('' or ending in a slash), and the pattern under it."""
    wildcard = re.search(r"[*?\[\]{}]", _masked(text))
    cut = text.rfind("/", 0, wildcard.start() if wildcard else len(text)) + 1
    return unescape(text[:cut]), text[cut:]


@lru_cache(maxsize=512)
def glob_matcher(pattern: str) -> Callable[[str], bool]:
    """A test of a whole relative path."""
    try:
        compiled = re.compile("".join(_translate(pattern)), re.DOTALL)
    except re.error as error:
        raise failure(
            "bad-glob", "PatternSyntaxException", f"Not a valid glob pattern: {pattern}", error.msg
        ) from None
    return lambda text: compiled.fullmatch(text) is not None


def _translate(pattern: str) -> Iterator[str]:
    in_group = False
    for token in re.findall(_TOKEN, pattern):
        if token in ("[", "\\") or (token == "{" and in_group):
            raise re.error("Groups cannot be nested." if token == "{" else f"The `{token}` is incomplete.")
        if token == "{" or (token == "}" and in_group):
            in_group = not in_group
            yield "(?:" if in_group else ")"
        elif token == "," and in_group:
            yield "|"
        elif token[0] == "[":
            members = "-".join(map(re.escape, token[1:-1].removeprefix("!").split("-")))
            yield f"(?!/)[{'^' if token[1] == '!' else ''}{members}]"
        else:
            yield ".*" if token.startswith("**") else _WILDCARDS.get(token) or re.escape(token[-1])
    if in_group:
        raise re.error("A `}` is missing.")


def find_files(
    pattern: str,
    base: str | os.PathLike[str] = "",
    *,
    type: str = "file",
    hidden: bool = False,
    max_depth: int | None = None,
    follow_links: bool = True,
    relative: bool = False,
) -> list[FilePath]:
    """The matches under `base` (the launch folder by default), in order of name, folder by folder.

    `type` is file, dir or any. With `relative`, the paths start after the pattern's own folder.
    """
    folder, pattern = split_glob(pattern)
    root = FilePath(base).resolve(folder).absolute()
    again = partial(find_files, type=type, hidden=hidden, max_depth=max_depth, follow_links=follow_links)
    record_search(root.text, pattern, partial(again, pattern, root.text))
    if max_depth is None and "**" not in pattern:
        max_depth = pattern.strip("/").count("/")
    matches, hidden = glob_matcher(pattern), hidden or pattern.startswith(".")
    try:
        return [
            FilePath(name if relative else entry.path)
            for name, entry, is_dir in _walk(root.text, "", max_depth, follow_links, (), pattern)
            if matches(name)
            and (hidden or entry.name[0] != ".")
            and _is_wanted(entry, is_dir, type, follow_links)
        ]
    except FAULTS as fault:
        raise translated(fault) from None


def _is_wanted(entry: os.DirEntry[str], is_dir: bool, wanted: str, follow_links: bool) -> bool:
    if is_dir:
        return wanted in ("dir", "any")
    return wanted in ("file", "any") and ((not follow_links and entry.is_symlink()) or os.path.isfile(entry))


def _walk(
    folder: str,
    prefix: str,
    depth: int | None,
    follow_links: bool,
    above: tuple[tuple[int, int], ...],
    glob: str = "*",
) -> Iterator[tuple[str, os.DirEntry[str], bool]]:
    ambient().checkpoint()
    try:
        status = os.stat(folder)
        found = entries_that_may_match(folder, status, glob)
    except (FileNotFoundError, NotADirectoryError):
        return
    identity = status.st_dev, status.st_ino
    if identity in above:
        ambient().warn(
            f"Circular file path detected -- Files in the following directory will be ignored: {folder}"
        )
        return
    for entry in found:
        is_dir = follow_links and os.path.isdir(entry) if entry.is_symlink() else entry.is_dir()
        yield prefix + entry.name, entry, is_dir
        if is_dir and (depth is None or depth > 0):
            yield from _walk(
                entry.path, f"{prefix}{entry.name}/", depth and depth - 1, follow_links, (*above, identity)
            )
