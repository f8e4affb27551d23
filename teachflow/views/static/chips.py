"""Values as HTML that shows their shape."""

from __future__ import annotations

from markupsafe import Markup

from teachflow.values import Value
from teachflow.views.model.schema import Shape
from teachflow.views.model.shapes import BRACKETS, Shaper, labelled_parts
from teachflow.views.static.markup import (
    AMBER,
    BLUE,
    GREEN,
    LINE,
    PURPLE,
    Content,
    code,
    tag,
    tinted,
)

_COLOURS = {"string": GREEN, "number": BLUE, "keyword": PURPLE}


def shape_html(shape: Shape) -> Content:
    if shape["kind"] == "file":
        return [tag("span", "▤ ", title="a file", style=f"color:{AMBER}"), shape["text"]]
    if "parts" not in shape:
        return (
            tinted(_COLOURS[shape["kind"]], shape["text"])
            if shape["kind"] in _COLOURS
            else str(shape["text"])
        )
    parts: list[Content] = [[label, shape_html(part)] for label, part in labelled_parts(shape)]
    if "more" in shape:
        parts.append(f"+{shape['more']:,} more")
    opening, closing = BRACKETS[shape["kind"]]
    inside = [[", " * bool(place), part] for place, part in enumerate(parts)]
    return [opening, inside or ":" * (shape["kind"] == "map"), closing]


def chip(value: Value) -> Markup:
    style = f"display:inline-block;margin:2px 4px 2px 0;padding:1px 9px;border:{LINE};border-radius:12px"
    return tag("span", code(shape_html(Shaper(400).shape(value))), style=style)
