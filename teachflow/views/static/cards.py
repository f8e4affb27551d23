"""Small outputs that need no trace: notes, definitions, tables and progress."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from markupsafe import Markup

from teachflow.diagnostics import Note
from teachflow.support.wording import clip
from teachflow.views.static.markup import (
    AMBER,
    GREEN,
    GREY,
    LINE,
    MUTED,
    PURPLE,
    RED,
    WASH,
    Content,
    Static,
    code,
    muted,
    tag,
    tinted,
)

STATUS_COLOURS = {"completed": GREEN, "cached": PURPLE, "stored": PURPLE, "failed": RED}
_OVER = ("completed", "cached", "stored", "failed", "aborted")
_CELL = f"text-align:left;padding:4px 16px 4px 6px;border-bottom:{LINE};vertical-align:top"
_PART = "float:left;height:8px"
_LONGEST_TEXT = 6000


def prose(text: str) -> Content:
    """Text in which `backticks` mark code."""
    pieces = clip(text, _LONGEST_TEXT).split("`")
    style = f"background-color:{WASH};padding:0 3px;border-radius:3px"
    return [code(piece, style=style) if place % 2 else piece for place, piece in enumerate(pieces)]


def block(text: str) -> Markup:
    style = f"margin:4px 0;padding:5px 9px;border-radius:5px;background-color:{WASH}"
    return tag("div", code(clip(text, _LONGEST_TEXT)), style=style)


def note_card(note: Note) -> Markup:
    times = f" ({note.repeats:,} times)" if note.repeats > 1 else ""
    place = note.span and [
        muted(f"{note.span.source.name}, line {note.span.line}: "),
        code(_first_line(note)),
    ]
    return tag(
        "div",
        tag("div", tag("b", tinted(AMBER, f"note[{note.code}] "), prose(note.title), times)),
        tag("div", place),
        tag("div", prose(note.cause), " ", prose(note.advice), style="margin:3px 0"),
        block(note.fix) if note.fix else None,
        _more_about(note.code),
        style="margin:0 0 8px;padding:9px 14px;border:1px solid rgba(224,150,20,0.5);border-radius:10px;"
        "background-color:rgba(240,170,30,0.08)",
    )


def _more_about(note_code: str) -> Markup | None:
    """The note's entry travels with the card, since a link would break outside the course folder."""
    from teachflow.coach.manual import entry  # only a cell with a note pays for reading the entries

    found = entry(note_code)
    return found and tag(
        "details",
        tag("summary", f"More about {note_code}", style=f"{MUTED};padding:3px 0;cursor:pointer"),
        [tag("div", prose(text), style="margin:4px 0") for text in (*found.paragraphs, found.silencing)],
        block(found.example) if found.example else None,
        tag("div", prose(f"Also in `teachflow lint --explain {note_code}`."), style=f"{MUTED};padding:3px 0"),
    )


def _first_line(note: Note) -> str:
    return clip(note.span.text.partition("\n")[0], 100) if note.span else ""


def note_cards(notes: Sequence[Note]) -> Static:
    return Static.of(map(note_card, notes), "\n".join(note.render() for note in notes))


def definition_card(
    kind: str, name: str, inputs: Sequence[str], outputs: Sequence[str], notes: Sequence[Note] = ()
) -> Static:
    """What a process or workflow takes and gives, each as it was declared."""

    def side(label: str, lines: Sequence[str]) -> Markup:
        listed = [tag("div", code(_one_line(line))) for line in lines] or muted("none")
        return tag("div", tag("div", label, style=MUTED), listed, style=f"{cell};padding:6px 12px")

    cell = "display:inline-block;vertical-align:middle"
    title = tag(
        "div",
        tag("div", kind, style=MUTED),
        code(tag("b", name)),
        style=f"{cell};padding:6px 14px;border:1px solid rgba(13,157,132,0.6);border-radius:7px;"
        "background-color:rgba(13,192,157,0.13)",
    )
    card = tag("div", side("inputs", inputs), muted("→ "), title, muted(" →"), side("outputs", outputs))
    text = (
        f"{kind} {name}\n  inputs:  {'; '.join(inputs) or 'none'}\n  outputs: {'; '.join(outputs) or 'none'}"
    )
    cards = note_cards(notes)
    return Static.of([card, cards.html if notes else None], f"{text}\n{cards.text}".rstrip())


def _one_line(text: str) -> str:
    first, _, rest = text.partition("\n")
    return first + " …" * bool(rest)


def table(header: Sequence[str], rows: Iterable[Sequence[str]], empty: str = "") -> Static:
    """A cell is text, or `Markup`. With no rows, `empty` is shown instead."""
    body = list(rows)
    if not body and empty:
        return Static.of(muted(empty), empty)
    head = tag("thead", tag("tr", (tag("th", cell, style=_CELL) for cell in header)))
    lines = (
        tag("tr", (tag("td", cell, style=_CELL) for cell in row), style="background:transparent")
        for row in body
    )
    html = tag(
        "table", head, tag("tbody", lines), style="border-collapse:collapse;margin:4px 0;font-size:13px"
    )
    texts = [[_plain(cell) for cell in row] for row in (header, *body)]
    widths = [max(map(len, column)) for column in zip(*texts, strict=True)]
    return Static.of(html, "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in texts))


def _plain(cell: str) -> str:
    return cell.replace(Markup("</code>"), " ").striptags() if isinstance(cell, Markup) else cell


def progress(counts: Mapping[str, Counter[str]]) -> Static:
    """A bar for each process, from how many of its tasks have each status."""
    rows = []
    for name, statuses in counts.items():
        total, over = statuses.total(), sum(statuses[status] for status in _OVER)
        parts = [
            tag(
                "div",
                style=f"{_PART};width:{statuses[status] * 100 // total}%;background-color:{colour}",
            )
            for status, colour in {**STATUS_COLOURS, "running": "rgba(47,124,232,0.45)"}.items()
            if statuses[status]
        ]
        style = (
            f"width:220px;height:8px;margin-top:6px;border-radius:4px;overflow:hidden;background-color:{WASH}"
        )
        said = ", ".join(
            f"{count:,} {status}" for status, count in statuses.items() if count and status != "completed"
        )
        rows.append(
            [
                code(tag("b", name)),
                tag("div", parts, style=style),
                f"{over:,} of {total:,}",
                tinted(GREY, said),
            ]
        )
    return table(["process", "", "done", ""], rows)
