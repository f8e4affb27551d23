"""Notes on cell order: where a missing name is defined, and which names Run All would not find."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from teachflow.cells.library import definitions_in
from teachflow.cells.page import Page
from teachflow.cells.place import Place
from teachflow.diagnostics import Diagnostic, Note, ScriptError, did_you_mean
from teachflow.syntax.error_details import UndefinedName

_COMMAND = re.compile(
    r"\s*(?P<word>nextflow|teachflow|ls|cd|pwd|cat|zcat|head|tail|tree|mkdir|cp|mv|rm|echo|grep|wc|chmod|pip)"
    r"(?:[ \t]+[^=(|\s].*)?\s*"
)


def stray_notes(places: Iterable[Place], page: Page) -> Iterator[Note]:
    for name, place in {name: each for each in places for name in sorted(each.strays)}.items():
        below = page.places[place.position + 1 :]
        is_below = any(name.partition(".")[0] in (*each.binds, *each.declares) for each in below)
        where = "below the cell that uses it" if is_below else "by a cell that is gone"
        mention = place.mention(name)
        yield Note(
            "not-above",
            f"`{name}` is defined only {where}",
            "It means what it did when that cell last ran, but Run All would fail here.",
            mention.span if mention else None,
            "Move its cell up." if is_below else "Define it again in a cell above.",
        )


def add_hints(error: ScriptError, place: Place, page: Page) -> None:
    """Adds hints from the rest of the page to an error, since a run knows only its own names."""
    for number, diagnostic in enumerate(error.diagnostics):
        if hint := _hint(diagnostic, place, page):
            error.diagnostics[number] = diagnostic._replace(hint=hint)


def _hint(diagnostic: Diagnostic, place: Place, page: Page) -> str | None:
    name, variables, definitions = diagnostic.name, place.above.variables, place.library.definitions
    if diagnostic.code in ("undefined-name", "unexpected-input") and (hint := _shell_hint(diagnostic)):
        return hint
    if diagnostic.code not in ("undefined-name", "no-such-variable", "out-before-call"):
        return None
    if place.is_workflow and not place.contents.entry:
        if place.contents.pasted and (name in variables or name in definitions):
            return (
                "A cell with its own `workflow { }` is a whole script, and sees no name from other cells."
                " To use them, start the cell with `%%workflow` and define the rest elsewhere."
            )
        return None
    if diagnostic.code == "out-before-call":
        return _elsewhere(f"{name}.out", place, page)
    details = diagnostic.details
    if name in variables and isinstance(details, UndefinedName) and details.kind == "variable":
        return (
            f"`{name}` is a variable of the entry workflow, made in {variables[name].part.label}."
            " A process, a function or a named workflow sees only what is passed to it, and `params`."
        )
    return _elsewhere(name, place, page) or diagnostic.hint or did_you_mean(name, [*variables, *definitions])


def _elsewhere(name: str, place: Place, page: Page) -> str | None:
    """Why a name that is on the page is not seen from this place."""
    if name in place.above.forgotten:
        return f"`%forget {name}` removed it."
    for other in (*reversed(page.places[: place.position]), *page.places[place.position + 1 :]):
        label, pasted = other.part.label, other.contents.pasted
        if name in (*other.binds, *other.declares):
            if other.position > place.position:
                return f"It is defined below, in {label}. A cell sees only the cells above it."
            return None if other.counts else f"It is defined in {label}, which is tagged `raises-exception`."
        if pasted and name in definitions_in(pasted.declarations):
            return f"`{name}` is part of the script in {label}, which runs alone. Give it a cell of its own."
        if other.position < place.position and any(name in usage.binds for usage in other.usages):
            return (
                f"It is in {label}, but a `%%workflow` leaves no names. Make it in a `%%channel` cell."
                if other.is_workflow
                else f"It is called in {label}, which names nothing, so nothing was kept."
                " Start that cell with `%%channel NAME`."
            )
    return None


def _shell_hint(diagnostic: Diagnostic) -> str | None:
    """For a cell that holds nothing but a command meant for a terminal."""
    span = diagnostic.span
    command = span and not span.source.path and _COMMAND.fullmatch(span.source.text)
    if not command or diagnostic.name not in ("", command["word"]):
        return None
    sign = "%" if command["word"] in ("cd", "pip") else "!"
    line = re.sub(r"^nextflow", "teachflow", command[0].strip())
    return f"This cell is read as Nextflow. To run a command, write `{sign}{line}`."
