"""Tells a learner, in Markdown, what an exercise or a question gives them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from teachflow.course.content.givens import Givens
from teachflow.values import from_python, inspect

_LINES_SHOWN = 8
_FILES_SHOWN = 4
_NAMES_LISTED = 12


def fenced(code: str, language: str = "groovy") -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    return f"{fence}{language}\n{code}\n{fence}"


def language_of(file_name: str) -> str:
    return (
        "groovy"
        if PurePosixPath(file_name).suffix in (".nf", ".config", ".test") or not file_name
        else "text"
    )


def given_blocks(givens: Givens, code: str = "your code") -> Iterator[str]:
    """`code` is what the givens surround."""
    if before := "\n\n".join(filter(None, [givens.define, givens.before])):
        yield f"*This runs before {code}:*\n\n{fenced(before)}"
    if givens.after:
        yield f"*This runs after {code}:*\n\n{fenced(givens.after)}"
    if givens.config:
        yield f"*The configuration is:*\n\n{fenced(givens.config)}"
    if givens.params:
        params = (f"`params.{name} = {inspect(from_python(value))}`" for name, value in givens.params.items())
        yield f"*The params are* {', '.join(params)}."
    if givens.flags:
        twice = " *It runs twice, and the second run counts.*" if "-resume" in givens.flags.split() else ""
        yield f"*The flags are* `{givens.flags}`.{twice}"
    yield from _file_blocks(givens)


def _file_blocks(givens: Givens) -> Iterator[str]:
    printed = [name for name, text in givens.files.items() if text.strip()]
    if len(printed) > _FILES_SHOWN:
        printed = printed[:1]
    names = sorted({*givens.copied, *givens.files})
    if set(names) != set(printed):
        more = f" and {len(names) - _NAMES_LISTED} more" if len(names) > _NAMES_LISTED else ""
        yield f"*The folder holds* {', '.join(f'`{name}`' for name in names[:_NAMES_LISTED])}{more}."
    for name in printed:
        lines = givens.files[name].strip("\n").splitlines()
        if language_of(name) == "text" and "bin/" not in name and len(lines) > _LINES_SHOWN + 1:
            lines = [*lines[:_LINES_SHOWN], f"… and {len(lines) - _LINES_SHOWN} more lines"]
        text = "\n".join(lines)
        yield f"*The file* `{name}` *holds:*\n\n{fenced(text, language_of(name))}"
