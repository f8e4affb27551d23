"""Splits a lesson's Markdown into its sections, and says which are optional."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from markdown_it import MarkdownIt

OPTIONAL = "(optional)"  # how a heading or an exercise's title ends

_CELL_OPTIONS = re.compile(r"\A(---\n.*?^---\n|(:[^\n]*\n)+)", re.DOTALL | re.MULTILINE)


@dataclass
class Section:
    """A heading, and what stands between it and the next heading of any level."""

    title: str
    level: int
    optional: bool  # its heading says so, or that of a section that it is part of
    prose: list[str] = field(default_factory=list)
    cells: list[str] = field(default_factory=list)
    listings: list[tuple[str, str]] = field(default_factory=list)  # other fences: the language and the text

    def ids_after(self, magic: str) -> list[str]:
        return [name for cell in self.cells for name in ids_after(magic, cell)]


def ids_after(magic: str, cell: str) -> list[str]:
    return " ".join(re.findall(rf"^{magic}\b(.*)", cell, re.MULTILINE)).split()


def is_optional(title: str) -> bool:
    return title.lower().endswith(OPTIONAL)


def read_sections(markdown: str) -> list[Section]:
    """The first has no title, and holds what stands above the first heading."""
    sections = [Section("", 0, False)]
    tokens = iter(MarkdownIt("commonmark").disable("inline").parse(markdown))
    for token in tokens:
        if token.type == "heading_open" and not token.level:
            title, level = next(tokens).content, int(token.tag[1])
            parent = next(each for each in reversed(sections) if each.level < level)
            sections.append(Section(title, level, parent.optional or is_optional(title)))
        elif token.type == "inline":
            sections[-1].prose.append(token.content)
        elif token.type == "fence" and token.info.startswith("{code-cell}"):
            sections[-1].cells.append(_CELL_OPTIONS.sub("", token.content).strip("\n"))
        elif token.type == "fence":
            sections[-1].listings.append((token.info.strip(), token.content))
    return sections
