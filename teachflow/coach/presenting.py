"""Prepares notes for the learner: drops the silenced ones, merges repeats and writes out each fix."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterator, Sequence
from textwrap import dedent

from teachflow.coach.analysis.code import covers
from teachflow.coach.fixes.edits import apply_edits, non_overlapping, whole_lines
from teachflow.coach.rule import MAX_ITEMS, Rule
from teachflow.diagnostics import Edit, Note, Source, Span
from teachflow.support.wording import listed
from teachflow.syntax import tokens

_IGNORE = r"//\s*teachflow:\s*ignore\s+([\w-]+(?:\s*,\s*[\w-]+)*)"
_SENTENCE = r"(?s)(?:`[^`]*`|.)+?(?:(?<=[.?!])\s|\Z)"
_MAX_HUNKS = 6


def folded(found: Sequence[tuple[Rule, Note]]) -> Iterator[tuple[Rule, Note, list[Span]]]:
    """One note for each mistake that is not silenced, with all the places that it stands for."""
    kept = set(map(id, unsilenced([note for _, note in found])))
    per_file = {code for rule, _ in found if rule.one_per_file for code in rule.codes}
    groups: dict[Hashable, tuple[Rule, list[Note]]] = {}
    for rule, note in found:
        if id(note) in kept:
            span = note.span
            place = note.title if span is None else span.source if note.code in per_file else span
            groups.setdefault((note.code, place), (rule, []))[1].append(note)
    for rule, notes in groups.values():
        yield rule, _merged(notes), [note.span for note in notes if note.span]


def without_consequences(notes: Sequence[Note]) -> list[Note]:
    """Of the notes on code that does not compile, only the first with a fix, since that fix is enough."""
    return [next(each for each in notes if each.edits)] if any(each.edits for each in notes) else list(notes)


def with_fix(note: Note) -> Note:
    return note._replace(fix=_fix(note.edits, note.span))


def sentences(text: str) -> list[str]:
    """Splits text into sentences. A full stop between backticks does not end one."""
    return [each.strip() for each in re.findall(_SENTENCE, text) if each.strip()]


def unsilenced(notes: Sequence[Note]) -> list[Note]:
    """The notes, without those that a `// teachflow: ignore CODE` comment covers."""
    sources = {note.span.source for note in notes if note.span}
    silences = {source: list(_silences(source)) for source in sources}

    def is_silenced(code: str, span: Span) -> bool:
        return any(code == asked and span.start in line for asked, line in silences[span.source])

    return [note for note in notes if not (note.span and is_silenced(note.code, note.span))]


def _silences(source: Source) -> Iterator[tuple[str, range]]:
    """Each silenced code, with its stretch of text. A string of several lines counts as one line."""
    if "teachflow:" not in source.text:
        return
    start, is_blank = 0, True
    codes: list[str] = []
    for token in tokens(source):
        if token.kind == "comment":
            asked = re.match(_IGNORE, token.text)
            codes += re.findall(r"[\w-]+", asked[1]) if asked else []
        elif token.kind not in ("newline", "end"):
            is_blank = False
        elif not is_blank:  # a comment on a line of its own is about the next line
            yield from ((code, range(start, token.end)) for code in codes)
            start, is_blank, codes = token.end, True, []


def _merged(notes: Sequence[Note]) -> Note:
    first = notes[0]
    cause, advice = sentences(first.cause), sentences(first.advice)
    more = [*cause[1:], *advice[1:], first.more]
    lines = sorted({note.span.line for note in notes if note.span} - {first.span and first.span.line})
    elsewhere = f" (also line{'s' * (len(lines) > 1)} {listed(map(str, lines))})" if lines else ""
    return first._replace(
        title=first.title + elsewhere,
        cause="".join(cause[:1]),
        advice="".join(advice[:1]),
        more=" ".join(filter(None, more)),
        items=tuple(dict.fromkeys(item for note in notes for item in note.items))[:MAX_ITEMS],
        nodes=tuple(dict.fromkeys(node for note in notes for node in note.nodes)),
        repeats=sum(note.repeats for note in notes),
        edits=non_overlapping(edit for note in notes for edit in note.edits),
    )


def _fix(edits: Sequence[Edit], place: Span | None) -> str:
    """The lines that change, as they will be. Those away from the note's own place say where they are."""
    hunks: list[tuple[Span, list[Edit]]] = []
    for edit in edits:
        lines = whole_lines(edit.span)
        if hunks and hunks[-1][0].source is lines.source and lines.start <= hunks[-1][0].end + 1:
            hunks[-1] = hunks[-1][0].to(lines), [*hunks[-1][1], edit]
        else:
            hunks.append((lines, [edit]))
    shown = []
    for lines, its_edits in hunks[:_MAX_HUNKS]:
        is_elsewhere = len(hunks) > 1 or not (place and covers(lines, place._replace(end=place.start)))
        if text := dedent(apply_edits(lines, its_edits).replace("\r", "")).strip("\n"):
            shown.append(f"// {lines.source.name}, line {lines.line}\n{text}" if is_elsewhere else text)
    if len(hunks) > _MAX_HUNKS:
        shown.append(f"// and {len(hunks) - _MAX_HUNKS} more like these")
    return "\n".join(shown)
