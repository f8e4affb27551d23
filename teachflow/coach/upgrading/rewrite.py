"""What a rewrite is, and the text helpers that rewrites share."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, TypeAlias

from teachflow.coach.analysis.code import Code
from teachflow.coach.analysis.token_list import LINE_ENDS, TokenList
from teachflow.coach.fixes.edits import margin_of
from teachflow.diagnostics import Diagnostic, Edit, Source, Span


class Rewrite(NamedTuple):
    """One piece of old code. It has `edits`, or else `text` says why it must be rewritten by hand."""

    span: Span
    text: str
    edits: Sequence[Edit] = ()
    new_files: Mapping[Path, str] = {}
    is_statement: bool = True  # False if the code around it reads better with nothing in its place


Rewrites: TypeAlias = Iterator[Rewrite]


def replacing(span: Span, new: str, done: str) -> Rewrite:
    return Rewrite(span, done, [Edit(span, new)])


@dataclass
class OldFile:
    """A file, with what is known of it. `tree` is empty until it has been compiled."""

    source: Source
    project: Mapping[Path, Source]
    errors: Sequence[Diagnostic] = ()
    tree: Code = field(default_factory=lambda: Code(()))
    parses: bool = False

    @cached_property
    def code(self) -> TokenList:
        return TokenList(self.source)

    def problems(self, *codes: str) -> Iterator[tuple[str, Span]]:
        """The name and the place of each error with one of these codes."""
        return ((each.name, each.span) for each in self.errors if each.code in codes and each.span)


def keywords(code: TokenList, words: str) -> Iterator[int]:
    """Where one of the words starts a statement such as `for (...)`."""
    return (at for at in code.search(words, "(") if not code.is_member(at))


def body_of(code: TokenList, keyword: int) -> tuple[int, int]:
    """The start and stop of what follows `keyword (...)`."""
    return body_after(code, code.partner[keyword + 1] + 1)


def body_after(code: TokenList, at: int) -> tuple[int, int]:
    """The start and stop of the block or single statement that begins at `at` or on a later line."""
    start = code.past_newlines(at)
    if code.matches(start, "{"):
        return start, code.partner[start] + 1
    if code.matches(start, "for while if", "("):
        stop = body_of(code, start)[1]
        if code[start].kind == "if" and code[other := code.past_newlines(stop)].kind == "else":
            stop = body_after(code, other + 1)[1]
        return start, stop
    return next(code.statements(start), (start, start))


def end_of_block(code: TokenList, at: int) -> int:
    """The `}` that closes around the token, or the end of the file."""
    return code.partner.get(code.bracket_around(at, "{"), len(code))


def owner_of(code: TokenList, brace: int) -> int:
    """The word before a block and its `(...)`: `if`, `else`, a function's name or a method's."""
    at = brace - 1
    while code[at].kind == "newline":
        at -= 1
    return code.opener[at] - 1 if code[at].kind == ")" and at in code.opener else at


def variable_uses(code: TokenList, name: str, start: int = 0, stop: int | None = None) -> Iterator[int]:
    """Where the name stands, but not as a property, a method, a label or a map's key."""
    for at in range(start, len(code) if stop is None else stop):
        if code[at].kind == "name" and code[at].text == name and not code.is_member(at):
            starts_entry = code[at - 1].kind in ("[", "(", ",", "{", "name", "end", *LINE_ENDS)
            if not (starts_entry and code[at + 1].kind == ":"):
                yield at


def is_changed(code: TokenList, at: int) -> bool:
    """Whether the variable at `at` is assigned, or changed in place."""
    following = at + 1
    while code[following].kind == "[" or (code[following].kind == "." and code[following + 2].kind != "("):
        following = code.partner.get(following, following + 1) + 1
    sign = code[following].kind
    if sign == ".":
        return code[following + 1].text.startswith(("add", "remove", "put", "push", "pop", "clear", "sort"))
    is_assignment = sign.endswith("=") and sign not in ("==", "!=", "<=", ">=")
    is_stepped = any(code.text(place, place + 2) in ("++", "--") for place in (following, max(at - 2, 0)))
    return is_assignment or is_stepped or sign == "<<"


def replace_variable(code: TokenList, at: int, text: str) -> Edit:
    """In a string, `$name.field` becomes `${text.field}`."""
    if code[at - 1].kind != "$":
        return Edit(code.span(at), text)
    stop = at + 1
    while code[stop].kind == ".":
        stop += 2
    return Edit(code.span(at, stop), f"{{{text}{code.text(at + 1, stop)}}}")


def indented(span: Span, margin: str, text: str | None = None) -> str:
    """The span's text, or `text` in its place, moved to another margin. Strings stay as they are."""
    own, text = margin_of(span), span.text if text is None else text
    code = TokenList(Source("", text))
    breaks = [code[at].end for at in range(len(code)) if code[at].kind == "newline"]
    lines = [text[start:end] for start, end in zip([0, *breaks], [*breaks, len(text)], strict=True)]
    return lines[0] + "".join(margin + line.removeprefix(own) if line.strip() else line for line in lines[1:])
