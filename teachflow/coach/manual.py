"""The entries that explain each note, and the page docs/notes.md that is made from them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

_ENTRIES = Path(__file__).with_name("entries")
_FENCE = r"(?ms)^```(\w+) ?([^\n]*)\n(.*?)^```$"
_INTRODUCTION = """\
# Notes

Many mistakes in Nextflow end with no error: a process runs once, `join` drops samples, results overwrite each
other. teachflow does just what Nextflow does, and then adds a note. A note names the items and the place, gives
the cause, and where it can shows your own code mended. It never changes a result.

| To | Do this |
| --- | --- |
| See the notes on a run | Look at the cards under the cell. `teachflow run` prints them to stderr, even with `-q`. |
| Check code without running it | `teachflow lint PATH...`, on files or folders. It adds risks that no run has met yet. |
| Read one entry | Open "More about" on the card, or run `teachflow lint --explain CODE`. |
| Silence a note | Put `// teachflow: ignore CODE` at the end of the line that it points at, or on the line above. |

A string of several lines counts as one line, so the comment goes above a process's script or after it.
`teachflow lint` also shows compile errors and Nextflow's lint warnings. Only errors make its exit status 1.

In the examples, `-` marks a line with the mistake and `+` the fix that the note gives. What follows is the output
of the mended code."""
_COLOPHON = """\
This page is generated, and its examples run as tests. To change it, edit `teachflow/coach/entries/` and run
`python -m teachflow.coach.manual > docs/notes.md`."""


class Entry(NamedTuple):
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
        """What comes before the example."""
        return [" ".join(each.split()) for each in self.text.partition("```")[0].strip().split("\n\n")]

    @property
    def example(self) -> str:
        return next(
            (text.rstrip() for kind, name, text in self.blocks if kind in ("diff", "groovy") and not name), ""
        )

    @property
    def silencing(self) -> str:
        return f"If you meant it, put `// teachflow: ignore {self.code}` on the line."

    @property
    def markdown(self) -> str:
        """A file's name moves from its fence, where no viewer shows it, to the line above."""
        return re.sub(r"(?m)^(```\w+) (.+)$", r"With `\2`:\n\n\1", self.text)


def entries() -> Iterator[Entry]:
    for path in sorted(_ENTRIES.glob("*.md")):
        heading, *parts = path.read_text(encoding="utf-8").split("\n## ")
        for part in parts:
            head, _, text = part.partition("\n")
            code, _, title = head.partition(": ")
            yield Entry(code, heading.strip("# \n"), title, text.strip())


def entry(code: str) -> Entry | None:
    return next((each for each in entries() if each.code == code), None)


def notes_page() -> str:
    topics: dict[str, list[Entry]] = {}
    for each in entries():
        topics.setdefault(each.topic, []).append(each)
    rows = [
        f"| [`{each.code}`](#{each.code}) | {each.title} |" for found in topics.values() for each in found
    ]
    blocks = [_INTRODUCTION, "\n".join(["| Code | Means |", "| --- | --- |", *rows])]
    for topic, found in topics.items():
        blocks += [
            f"## {topic}",
            *(f"### {each.code}\n\n**{each.title}.** {each.markdown}" for each in found),
        ]
    return "\n\n".join([*blocks, _COLOPHON]) + "\n"


if __name__ == "__main__":
    print(notes_page(), end="")
