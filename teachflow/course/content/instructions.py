"""Tells a learner, in Markdown, what an exercise or a question gives them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from teachflow.course.content.fixtures import Fixture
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


def fixture_blocks(fixture: Fixture, code: str = "your code") -> Iterator[str]:
    """`code` is what the fixture surrounds."""
    if fixture.define:
        yield f"*This is defined for you:*\n\n{fenced(fixture.define)}"
    if fixture.before:
        yield f"*This comes before {code}:*\n\n{fenced(fixture.before)}"
    if fixture.after:
        yield f"*This comes after {code}:*\n\n{fenced(fixture.after)}"
    if fixture.config:
        yield f"*The configuration is:*\n\n{fenced(fixture.config)}"
    if fixture.params:
        params = (
            f"`params.{name} = {inspect(from_python(value))}`" for name, value in fixture.params.items()
        )
        yield f"*The params are* {', '.join(params)}."
    if fixture.flags:
        twice = " *It runs twice, and the second run counts.*" if "-resume" in fixture.flags.split() else ""
        yield f"*The flags are* `{fixture.flags}`.{twice}"
    yield from _file_blocks(fixture)


def _file_blocks(fixture: Fixture) -> Iterator[str]:
    printed = [name for name, text in fixture.files.items() if text.strip()]
    if len(printed) > _FILES_SHOWN:
        printed = printed[:1]
    names = sorted({*fixture.copied, *fixture.files})
    if set(names) != set(printed):
        more = f" and {len(names) - _NAMES_LISTED} more" if len(names) > _NAMES_LISTED else ""
        yield f"*The folder holds* {', '.join(f'`{name}`' for name in names[:_NAMES_LISTED])}{more}."
    for name in printed:
        lines = fixture.files[name].strip("\n").splitlines()
        if language_of(name) == "text" and "bin/" not in name and len(lines) > _LINES_SHOWN + 1:
            lines = [*lines[:_LINES_SHOWN], f"… and {len(lines) - _LINES_SHOWN} more lines"]
        text = "\n".join(lines)
        yield f"*The file* `{name}` *holds:*\n\n{fenced(text, language_of(name))}"
