"""Works out, from a cell's text up to the cursor, what kind of name belongs there."""

from __future__ import annotations

import re
from typing import NamedTuple

from teachflow.cells import Notebook, read_cell
from teachflow.dataflow import Stored, StoredBundle
from teachflow.diagnostics import Source
from teachflow.syntax import Token, tokens
from teachflow.syntax.parsing.brackets import CLOSERS, Brackets

_OPENERS, _CLOSERS = tuple(CLOSERS), tuple(CLOSERS.values())
_DOTS = (".", "?.", "*.")
_SECTIONS = "input|output|stage|topic|when|script|shell|exec|stub"


class Place(NamedTuple):
    magic: str
    start: int  # of the word at the cursor
    string: str | None = None  # the text so far, if the cursor is in a string or a comment
    receiver: tuple[Token, ...] = ()  # what stands before the dot, without what its brackets hold
    in_closure: bool = False
    section: str | None = None  # in a process, outside closures: its section, or '' among the directives
    statement: tuple[str, ...] = ()  # its first word, if that is done, and the name of each open call in it
    after_comma: bool = False
    call: int | None = None  # the end of the name whose brackets are open


def place_of(code: str, cursor: int) -> Place:
    cell = read_cell(code, "")
    start = len(code[:cursor]) - len(re.split(r"\W", code[:cursor])[-1])
    before = cell.source.text[:start]
    found = [token for token in tokens(Source("", before)) if token.kind != "end"]
    levels = _open_levels([token for token in found if token.kind not in ("comment", "newline")])
    heads = [level[-2] for level in levels[:-1] if len(level) > 1 and level[-2].kind == "name"]
    closures = [level for level in levels[:-1] if level[-1].kind != "(" and not _opens_block(level)]
    return Place(
        cell.magic,
        start,
        string=_open_text(found[-1]) if found and found[-1].end == start else None,
        receiver=_chain(levels[-1]),
        in_closure=bool(closures),
        section=None if closures else _section(cell.magic, before),
        statement=_statement(before, heads),
        after_comma=before.rstrip().endswith(","),
        call=heads[-1].end if heads else None,
    )


def is_channel(notebook: Notebook, place: Place) -> bool | None:
    """Whether the receiver is a channel, or None if its text does not say."""
    root = place.receiver[0]
    if root.text in notebook.scope.variables and not place.in_closure:
        return (
            None
            if notebook.variable(root.text) is None
            else isinstance(notebook.value(root.text), Stored | StoredBundle)
        )
    if root.text in ("channel", "Channel") or notebook.scope.library.is_component(root.text):
        return True
    if root.kind != "name" or root.text in ("params", "task", "file", "files") or place.in_closure:
        return False
    return False if place.magic == "%%process" else None


def _open_levels(found: list[Token]) -> list[list[Token]]:
    """The tokens up to each open bracket, and those after the last, without what closed brackets hold."""
    partner = Brackets(found).partner
    levels: list[list[Token]] = [[]]
    index = 0
    while index < len(found):
        levels[-1].append(found[index])
        if found[index].kind in _OPENERS and index not in partner:
            levels.append([])
        index = partner.get(index, index + 1)
    return levels


def _open_text(token: Token) -> str | None:
    if token.kind == "open-quote":
        return ""
    if token.kind == "error" and token.text.startswith("'"):
        return token.text.lstrip("'")
    return token.text if token.kind == "text" or token.text.startswith("//") else None


def _opens_block(level: list[Token]) -> bool:
    words = [token.text for token in level[-4:-1]]
    return (
        bool({"workflow", "process"} & set(words[-2:])) or words[-1:] == ["else"] or words == ["if", "(", ")"]
    )


def _chain(level: list[Token]) -> tuple[Token, ...]:
    """`words.map { }.` gives the tokens of `words.map { }`."""
    if not level or level[-1].kind not in _DOTS:
        return ()
    first = len(level) - 1
    while first > 0:
        following, token = level[first], level[first - 1]
        is_operand = token.kind in ("name", "string", "number", *_CLOSERS)
        joined = token.kind in _DOTS or (following.kind in _CLOSERS and token.kind in _OPENERS)
        if not (joined or (is_operand and following.kind in (*_DOTS, "(", "[", "{"))):
            break
        first -= 1
    return tuple(level[first:-1])


def _statement(before: str, heads: list[Token]) -> tuple[str, ...]:
    """A line that ends with a comma or an open bracket goes on."""
    start = max((found.end() for found in re.finditer(r"[^,(\[\s][ \t]*\n", before)), default=0)
    first = re.match(r"\s*(?:\w+:\s+)?(\w*)", before[start:])
    calls = (head.text for head in heads if head.end > start)
    return (first[1], *calls) if first and first[1] else ()


def _section(magic: str, before: str) -> str | None:
    blocks = list(re.finditer(r"^\s*(process|workflow)\b[^\n{]*\{", before, re.MULTILINE))
    if not (blocks[-1][1] == "process" if blocks else magic == "%%process"):
        return None
    labels = re.findall(rf"^\s*({_SECTIONS}):", before[blocks[-1].end() if blocks else 0 :], re.MULTILINE)
    return labels[-1] if labels else ""
