"""Cuts code out of cells with its comments, and indents it without changing what it means."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from teachflow.cells.assembling.renaming import Spelling, respellings
from teachflow.diagnostics import Source, Span
from teachflow.syntax import Token, tokens
from teachflow.syntax import declarations as d
from teachflow.syntax import nodes as n

INDENT = "    "
_BETWEEN = ("newline", "comment", ";", "end")


def statement_text(statement: n.Stmt, spelling: Spelling, level: int) -> str:
    match statement:
        case n.Assign(targets=(n.Name(span=where, name=name),)) if where.source is not statement.span.source:
            head = f"{spelling.get(name, name)} = "  # the NAME of `%%channel NAME`
            if isinstance(statement.value, n.Name):
                return INDENT * level + head + spelling.get(statement.value.name, statement.value.name)
            start = statement.span._replace(end=statement.span.start)
            return _text(_with_comments(statement.span), statement.value, spelling, level, [(start, head)])
    return _text(_with_comments(statement.span), statement, spelling, level)


def declaration_text(declaration: d.Declaration, spelling: Spelling) -> str:
    """A cell that held only a body gets the block around it."""
    header = _header(declaration)
    if header is None or _opening(declaration, header) is not None:
        return _text(_with_comments(declaration.span), declaration, spelling, 0)
    return f"{header} {{\n{_text(_whole(declaration.span.source), declaration, spelling, 1)}\n}}"


def entry_text(entry: d.WorkflowDef, spelling: Spelling, borrowed: Sequence[str], *, alone: bool) -> str:
    """`borrowed` statements go first. The workflow is `alone` unless its cell also holds declarations."""
    source, opening = entry.span.source, _opening(entry, "workflow")
    above = below = ""
    if opening is not None:
        body, around = Span(source, opening, entry.span.end - 1), _with_comments(entry.span)
        above, below = (
            source.text[around.start : entry.span.start].lstrip(),
            source.text[entry.span.end : around.end],
        )
    else:
        body = _whole(source) if alone else _with_comments(entry.span)
    first = [token for token in tokens(source) if token.start >= body.start and token.kind not in _BETWEEN][
        :2
    ]
    label = ""
    if [token.text for token in first] == ["main", ":"]:
        label = _text(body._replace(end=first[1].end), entry, {}, 1) + "\n"
        body = body._replace(start=first[1].end)
    elif entry.publishes:
        label = f"{INDENT}main:\n"
    blocks = "\n\n".join(filter(None, [*borrowed, _text(body, entry, spelling, 1)]))
    return f"{above}workflow {{\n{label}{blocks}\n}}{below}"


def comments_around(span: Span) -> str:
    """The comments that belong to a declaration which is written anew."""
    around = _with_comments(span)
    parts = (
        span.source.text[around.start : span.start],
        span.source.text[span.end : around.end].strip("; \t"),
    )
    return "".join(f"{part.strip()}\n" for part in parts if part.strip())


def _header(declaration: d.Declaration) -> str | None:
    match declaration:
        case d.ProcessDef(name=name):
            return f"process {name}"
        case d.WorkflowDef(name=name):
            return f"workflow {name}"
        case d.ParamsBlock():
            return "params"
        case d.OutputBlock():
            return "output"
    return None


def _opening(declaration: d.Declaration, header: str) -> int | None:
    """Just past the `{`, if the learner wrote the whole block."""
    words = [*header.split(), "{"]
    found = [token for token in tokens(Source("", declaration.span.text)) if token.kind not in _BETWEEN][
        : len(words)
    ]
    return declaration.span.start + found[-1].end if [token.text for token in found] == words else None


def _whole(source: Source) -> Span:
    return Span(source, 0, len(source.text))


def _with_comments(span: Span) -> Span:
    """Those above it, the one at the end of its last line, and any that end the cell."""
    found = tokens(span.source)
    starts = [token.start for token in found]
    before = _leading(reversed(found[: bisect_left(starts, span.start)]))
    after = found[bisect_left(starts, span.end) :]
    following = _leading(after)
    if len(before) < bisect_left(starts, span.start):  # a comment that ends the line before is not ours
        del before[max((place for place, token in enumerate(before) if token.kind == "newline"), default=0) :]
    if len(following) < len(after):
        del following[next((place for place, token in enumerate(following) if token.kind == "newline"), 0) :]
    start = min((token.start for token in before if token.kind == "comment"), default=span.start)
    end = max((token.end for token in following if token.kind == "comment"), default=span.end)
    return Span(span.source, start, end)


def _leading(found: Iterable[Token]) -> list[Token]:
    return list(takewhile(lambda token: token.kind in _BETWEEN, found))


def _text(
    span: Span, root: n.Node, spelling: Spelling, level: int, extra: Sequence[tuple[Span, str]] = ()
) -> str:
    text = span.source.text
    line_start = text.rfind("\n", 0, span.start) + 1
    starts_line = not text[line_start : span.start].strip()
    start = line_start if starts_line else span.start
    strings = [
        node
        for node in n.walk(root)
        if isinstance(node, n.Literal | n.Interpolation) and "\n" in node.span.text
    ]
    movable = set(_plain_scripts(root))
    lines = list(re.compile(r"^[ \t]*(?=\S)", re.MULTILINE).finditer(text, start, span.end))
    inside = {
        line: [each for each in strings if each.span.start < line.start() < each.span.end] for line in lines
    }
    least = min((len(line[0]) for line in lines if not inside[line]), default=0)
    edits = [
        (where.start, where.end, new)
        for where, new in (*extra, *respellings(root, spelling))
        if start <= where.start < span.end
    ]
    for line in lines:
        if not inside[line]:
            edits.append((line.start(), line.end(), INDENT * level + line[0][least:].replace("\t", INDENT)))
        elif least == 0 and movable.issuperset(inside[line]):
            edits.append((line.start(), line.start(), INDENT * level))
    if not starts_line and (gap := re.compile(r"[ \t]*(?=\S)").match(text, start, span.end)):
        edits.append((start, gap.end(), INDENT * level))
    parts, position = [], start
    for first, last, new in sorted(
        edits, key=lambda edit: (edit[0], not edit[2].isspace() and edit[2] != "", edit[1])
    ):
        parts += [text[position:first], new]
        position = last
    return re.sub(r"\A\s*\n", "", "".join([*parts, text[position : span.end]])).rstrip().replace("\r\n", "\n")


def _plain_scripts(root: n.Node) -> Iterator[n.Node]:
    """A process's scripts that mean the same when indented, since Nextflow strips common indentation."""
    blocks = (root.body, root.stub) if isinstance(root, d.ProcessDef) and root.kind != "exec" else ()
    for last in (block[-1] for block in blocks if block):
        text = last.span.text
        if (
            isinstance(last, n.ExprStmt)
            and re.match(r"(\"\"\"|''')[ \t\r]*\n", text)
            and text[:3] == text[-3:]
        ):
            # A value or an escape can bring an unindented line, which leaves the others as they stand.
            is_fixed = isinstance(last.expr, n.Literal) and "\\" not in text
            if is_fixed or (not re.search(r"#!|<<|\S\\\r?\n|\\n", text) and not _has_open_quote(text[3:-3])):
                yield last.expr


def _has_open_quote(script: str) -> bool:
    return any(line.count(quote) % 2 for line in script.splitlines() for quote in "'\"")
