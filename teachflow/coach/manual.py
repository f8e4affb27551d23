"""The entries that explain each note, and the page docs/notes.md that is made from them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

_ENTRIES = Path(__file__).with_name("entries")
_INTRODUCTION = _ENTRIES / "0_introduction.md"
_FENCE = r"(?ms)^```(\w+) ?([^\n]*)\n(.*?)^```$"


class ManualEntry(NamedTuple):
    code: str
    topic: str
    title: str
    text: str  # Markdown

    @property
    def blocks(self) -> list[tuple[str, str, str]]:
        """Each fenced block's language, file name and text."""
        return re.findall(_FENCE, self.text)

    @property
    def paragraphs(self) -> list[str]:
        """The paragraphs that come before the example."""
        return [" ".join(each.split()) for each in self.text.partition("```")[0].strip().split("\n\n")]

    @property
    def example(self) -> str:
        return next(
            (text.rstrip() for kind, name, text in self.blocks if kind in ("diff", "groovy") and not name), ""
        )

    @property
    def silencing(self) -> str:
        return f"If you meant it, put `// teachflow: ignore {self.code}` on the line that the note points at."

    @property
    def markdown(self) -> str:
        """The text, with each file's name moved out of its fence, where no viewer would show it."""
        return re.sub(r"(?m)^(```\w+) (.+)$", r"With `\2`:\n\n\1", self.text)


def entries() -> Iterator[ManualEntry]:
    for path in sorted(set(_ENTRIES.glob("*.md")) - {_INTRODUCTION}):
        heading, *parts = path.read_text(encoding="utf-8").split("\n## ")
        for part in parts:
            head, _, text = part.partition("\n")
            code, _, title = head.partition(": ")
            yield ManualEntry(code, heading.strip("# \n"), title, text.strip())


def entry(code: str) -> ManualEntry | None:
    return next((each for each in entries() if each.code == code), None)


def notes_page() -> str:
    rows = (f"| [`{each.code}`](#{each.code}) | {each.title} |" for each in entries())
    table = "\n".join(["| Code | Means |", "| --- | --- |", *rows])
    blocks = [_INTRODUCTION.read_text(encoding="utf-8").strip(), table]
    for topic, found in groupby(entries(), key=lambda each: each.topic):
        blocks.append(f"## {topic}")
        blocks += (f"### {each.code}\n\n**{each.title}.** {each.markdown}" for each in found)
    return "\n\n".join(blocks) + "\n"


if __name__ == "__main__":
    print(notes_page(), end="")
