"""Small outputs that need no trace: definitions, tables and progress."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from markupsafe import Markup

from teachflow.views.static.markup import (
    GREEN,
    GREY,
    LINE,
    MUTED,
    PURPLE,
    RED,
    WASH,
    Static,
    code,
    muted,
    prose,
    tag,
    tinted,
)

STATUS_COLOURS = {"completed": GREEN, "cached": PURPLE, "stored": PURPLE, "failed": RED}
_OVER = ("completed", "cached", "stored", "failed", "aborted")
_CELL = f"text-align:left;padding:4px 16px 4px 6px;border-bottom:{LINE};vertical-align:top"
_PART = "float:left;height:8px"


def definition_card(kind: str, name: str, inputs: Sequence[str], outputs: Sequence[str]) -> Static:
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
    return Static.of(card, text)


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


def progress(counts: Mapping[str, Counter[str]], waits: Mapping[str, str]) -> Static:
    """A bar for each process, from how many of its tasks have each status, and what they wait for."""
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
                tinted(
                    GREY,
                    said,
                    prose(f": waits for {waits[name]}") if statuses["waiting"] and waits.get(name) else None,
                ),
            ]
        )
    return table(["process", "", "done", ""], rows)
