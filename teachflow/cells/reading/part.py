"""Splits a cell into the parts that run one after another, and parses each only once."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Literal, TypeAlias

from teachflow.cells.reading.cell import NEXTFLOW_MAGICS, read_cell
from teachflow.cells.reading.contents import Contents, read_contents
from teachflow.cells.reading.escapes import pieces
from teachflow.cells.reading.usage import Usage
from teachflow.support.wording import clip
from teachflow.syntax.nodes import Stmt

Kind: TypeAlias = Literal["nextflow", "forget", "writefile", "python", "command"]
Key: TypeAlias = tuple[str, int]  # the cell's id, and which of its parts

_KINDS: dict[str, Kind] = {
    **{f"%%{magic}": "nextflow" for magic in NEXTFLOW_MAGICS},
    **dict.fromkeys(("%%bash", "%%sh", "%cd", "%env", "%run"), "command"),
    "%pipeline": "nextflow",
    "%forget": "forget",
    "%%writefile": "writefile",
    "%%python": "python",
}
_PYTHON_CHANNEL = re.compile(r"^(\w+)\s*=\s*(?:\w+\.)?channel\(", re.MULTILINE)
_MAKES = re.compile(
    r"\A\s*%%(?:channel|process|workflow)[ \t]+(\w+)|\A\s*%%(params|output|config)\b"
    r"|^(?:process|workflow|def) +(\w+)|^(\w+) *=[^=~]",
    re.MULTILINE,
)
_ENTRY = re.compile(r"\A\s*%%workflow[ \t]*(-|//|$)|^\s*workflow\s*\{", re.MULTILINE)


class Part:
    """A cell, or a piece of a bare cell between its `!` and `%` lines."""

    def __init__(self, key: Key, text: str, kind: Kind | None = None, names: Sequence[str] = ()) -> None:
        self.key, self.text = key, text
        first = (line.strip() for line in text.splitlines() if line.strip() not in ("", "%%python"))
        self.title = clip(next(first, ""), 50)  # how a learner finds it on the page
        self.cell = read_cell(text, f"cell [{self.title}]")
        self.kind = kind or _KINDS.get(self.cell.magic, "nextflow")
        self.names = names or (_PYTHON_CHANNEL.findall(text) if self.kind == "python" else ())
        self.counts = True  # a cell that is meant to fail defines nothing, unless it has succeeded
        self.usages: dict[tuple[Stmt, ...], dict[frozenset[str], list[Usage]]] = {}  # a cache for its places
        self._contents: dict[bool, Contents] = {}

    @property
    def label(self) -> str:
        return "Python" if self.kind == "python" else self.cell.source.name

    @label.setter
    def label(self, name: str) -> None:
        """Once it has run, errors and views call it by its prompt, as in `cell [4]`."""
        self.cell.source.name = self.cell.arguments.source.name = name

    @property
    def is_entry_workflow(self) -> bool:
        return self.kind == "nextflow" and _ENTRY.search(self.text) is not None

    def with_text(self, text: str) -> Part:
        part = Part(self.key, text, self.kind)
        part.label, part.counts = self.label, self.counts
        return part

    def contents(self, *, typed: bool) -> Contents:
        """Raises ScriptError."""
        if typed not in self._contents:
            is_code = self.kind == "nextflow"
            self._contents[typed] = read_contents(self.cell, typed=typed) if is_code else Contents()
        return self._contents[typed]

    def intended_names(self) -> list[str]:
        """What a part that cannot be parsed was meant to define."""
        found = [name for match in _MAKES.finditer(self.text) for name in match.groups() if name]
        if self.is_entry_workflow:
            return []
        return found if self.cell.magic in ("%%nextflow", "%%channel") else found[:1]


def parts_of(cell_id: str, text: str, *, bare: bool) -> list[Part]:
    """With `bare`, a cell without a magic is Nextflow. Otherwise it is Python."""
    found = enumerate(_split(text, bare))
    return [Part((cell_id, number), piece, kind) for number, (piece, kind) in found if kind]


def _split(text: str, bare: bool) -> Iterator[tuple[str, Kind | None]]:
    if text.lstrip().startswith("%%"):
        yield text, _KINDS.get(text.split()[0])
    elif not bare:
        yield text, "python"
        yield from ((line, _KINDS.get(line.split()[0])) for line in re.findall(r"(?m)^%\w.*", text))
    else:
        for piece, is_nextflow in pieces(text) if text.strip() else ():
            escape = "command" if piece.startswith("!") else _KINDS.get(piece.split()[0])
            yield piece, "nextflow" if is_nextflow else escape
