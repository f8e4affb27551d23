"""The operator gallery: every factory and operator of the registry, with its example as a cell."""

from __future__ import annotations

from collections.abc import Iterator

from teachflow.course.content.instructions import fenced
from teachflow.dataflow.reference import by_family
from teachflow.dataflow.registry import Operator


def gallery() -> str:
    """As a lesson's Markdown."""
    families = by_family()
    index = [
        f"| {title} | {', '.join(f'[{unit.name}](#{unit.name})' for unit in members)} |"
        for title, members in families
    ]
    blocks = ["\n".join(["| Family | Members |", "|:--|:--|", *index])]
    for title, members in families:
        blocks += ["+++", f"## {title}", *(block for unit in members for block in _entry(unit) if block)]
    return "\n\n".join(blocks)


def _entry(unit: Operator) -> Iterator[str]:
    yield f"### {unit.name}"
    yield f"{unit.summary} {unit.result}"
    yield " or ".join(f"`{signature}`" for signature in unit.signatures)
    yield unit.help
    yield "\n".join(f"- `{name}`: {meaning}" for name, _, meaning in unit.options)
    for name, text in unit.example.files.items():
        yield fenced(f"%%writefile {name}\n{text.rstrip() or name}", "{code-cell}")
    # An example may well show what a note warns of, as `join` does when it drops an item.
    yield fenced(f":notes: '...'\n%%channel\n{unit.example.script}", "{code-cell}")
