"""Wide items as a table with one line for each, in which the parts that the step made are on show."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import takewhile

from teachflow.views.model.schema import Entity, Form, Path, Role, Shape
from teachflow.views.model.shapes import shape_text
from teachflow.views.static.markup import (
    AMBER,
    BLUE,
    GREEN,
    GREY,
    MUTED,
    PURPLE,
    RED,
    Content,
    code,
    tag,
    tinted,
)

ROLE_COLOURS: Mapping[Role, str] = {
    "key": AMBER,
    "added": GREEN,
    "changed": BLUE,
    "gathered": PURPLE,
    "spread": PURPLE,
    "removed": RED,
    "read": GREY,
}
_SIGNS = {"added": "+", "changed": "~", "removed": "-"}
_LINE = 84  # characters, which leaves room to say where a row came from
_NARROWEST = 12


def item_table(
    form: Form, marks: Sequence[tuple[Path, Role]], rows: Sequence[tuple[Entity, str]], *, in_full: bool
) -> Content:
    """Each row comes with where it came from. `in_full` adds every item whole, folded away."""
    roles = {tuple(path): role for path, role in marks}
    columns = [
        (tuple(path), ".".join(map(str, [part["name"], *path[len(part["path"]) :]])))
        for part in form["parts"]
        for path in [part["path"], *(path for path, _ in marks if path[:-1] == part["path"] != [])]
    ]
    fitting = [entity for entity, _ in rows if "odd" not in entity]
    cells = [[_cell(_shape_at(entity["shape"], path)) for entity in fitting] for path, _ in columns]
    titles = [_SIGNS.get(roles.get(path, ""), "") + name for path, name in columns]
    widths = _widths([max(map(len, [title, *texts])) for title, texts in zip(titles, cells, strict=True)])
    texts = zip(*(_shortened(texts, width) for texts, width in zip(cells, widths, strict=True)), strict=True)
    margin = max(len(f"#{entity['place'] + 1}  ") for entity, _ in rows)
    head = [
        tag("b", tinted(ROLE_COLOURS.get(roles.get(path), GREY), title.ljust(width + 2)))  # type: ignore[arg-type]
        for (path, _), title, width in zip(columns, titles, widths, strict=True)
    ]
    lines: list[Content] = [" " * margin, head]
    for entity, origin in rows:
        odd = "odd" in entity and tinted(
            AMBER, f"another shape: {_middle(shape_text(entity['shape']), _LINE)}"
        )
        line = odd or "  ".join(map(str.ljust, next(texts), widths))
        number = f"\n#{entity['place'] + 1}".ljust(margin + 1)
        lines += [number, tag("del", line) if "drops" in entity else line, origin and tinted(GREY, origin)]
    whole = [f"#{entity['place'] + 1} {shape_text(entity['shape'])}\n" for entity, _ in rows]
    folded = tag("details", tag("summary", "In full", style=MUTED), code(whole)) if in_full else None
    return [tag("div", code(lines)), folded]


def _shape_at(shape: Shape | None, path: Sequence[int | str]) -> Shape | None:
    for place in path:
        parts = shape.get("parts", []) if shape else []
        places: Sequence[int | str] = (shape and shape.get("names")) or range(len(parts))
        shape = dict(zip(places, parts, strict=True)).get(place)
    return shape


def _cell(shape: Shape | None) -> str:
    """A map shows its first field, and a list its length and its first element."""
    if shape is None or not shape.get("parts"):
        return "" if shape is None else f"▤ {shape['text']}" if shape["kind"] == "file" else shape_text(shape)
    count, first = len(shape["parts"]) + shape.get("more", 0), _cell(shape["parts"][0])
    rest = f" +{count - 1:,}" * (count > 1)
    return "{" + first.strip("'") + rest + "}" if "names" in shape else f"[{first}{rest}]"


def _widths(wanted: list[int]) -> list[int]:
    cap = max(wanted)
    while cap > _NARROWEST and sum(min(each, cap) + 2 for each in wanted) > _LINE:
        cap -= 1
    return [min(each, cap) for each in wanted]


def _shortened(texts: list[str], width: int) -> list[str]:
    """Long names first lose the start that they share."""
    alike = takewhile(lambda letters: len(set(letters)) == 1, zip(*texts, strict=False))
    shared = "".join(letters[0] for letters in alike).rstrip("0123456789") if len(set(texts)) > 1 else ""
    if max(map(len, texts), default=0) > width and len(shared) > 4:
        opening = shared[: len(shared) - len(shared.lstrip("▤ '[{"))]
        texts = [f"{opening}…{text[len(shared) :]}" for text in texts]
    return [_middle(text, width) for text in texts]


def _middle(text: str, width: int) -> str:
    tail = width // 3
    return text if len(text) <= width else f"{text[: width - tail - 1]}…{text[-tail:]}"
