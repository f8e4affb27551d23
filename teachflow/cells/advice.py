"""What the cell rules have to tell a learner: notes on stale and compounding names, and hints on errors."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from teachflow.cells.reading.usage import ANY_PARAM
from teachflow.cells.state.cell_runs import CellRun, Variable, in_order
from teachflow.cells.state.disk_watch import FILE, FOLDER, PARAMS_IN
from teachflow.cells.state.library import CONFIG, Library
from teachflow.cells.state.namespace import Namespace
from teachflow.diagnostics import Diagnostic, Note, ScriptError, Span, did_you_mean
from teachflow.syntax import nodes as n
from teachflow.syntax.error_details import UndefinedName

_MOST_CELLS = 6
_COMMAND = re.compile(
    r"\s*(?P<word>nextflow|teachflow|ls|cd|pwd|cat|zcat|head|tail|tree|mkdir|cp|mv|rm|echo|grep|wc|chmod|pip)"
    r"(?:[ \t]+[^=(|\s].*)?\s*"
)


def cell_notes(cell_run: CellRun, namespace: Namespace) -> Iterator[Note]:
    for name, variable in cell_run.inputs.items():
        if variable.cell_run.stale:
            yield stale_note(variable, namespace, _first_mention(cell_run, name.removesuffix(".out")))
    for name, variable in cell_run.inputs.items():
        places = [usage.assigns[name] for usage in cell_run.usages if name in usage.assigns]
        if places and _is_built_from_itself(cell_run, name):
            yield _compounding_note(variable, places[0], again=cell_run.repeats(variable.cell_run))


def stale_note(variable: Variable, namespace: Namespace, span: Span | None = None) -> Note:
    labels = [cell_run.label for cell_run in _to_rerun(variable.cell_run, namespace)]
    cells = ", then ".join(labels[:_MOST_CELLS]) + (
        f", and so on to {labels[-1]}" if labels[_MOST_CELLS:] else ""
    )
    cause = variable.cell_run.stale
    if cause.startswith("topic "):
        change = f"another cell sent to {cause}"
    elif cause.startswith((FILE, PARAMS_IN)):
        change = f"`{'/'.join(Path(cause).parts[-2 if cause.endswith('/main.nf') else -1 :])}` changed"
    elif cause.startswith(FOLDER):
        change = "the work folders that held its files were removed"
    elif cause in ("params", ANY_PARAM, CONFIG):
        change = "the configuration changed" if cause == CONFIG else "the params changed"
    else:
        change = f"`{cause}` {'changed' if cause.startswith('params.') else 'was replaced or forgotten'}"
    return Note(
        "stale",
        f"`{variable.name}` is stale: rerun {cells}",
        f"Since {variable.cell_run.label} made `{variable.name}`, {change}. It still holds its old items.",
        span,
        f"Rerun {cells} to bring it up to date. `%%workflow` always works from the current definitions.",
    )


def add_hints(
    error: ScriptError, library: Library, namespace: Namespace, gone: Mapping[str, str], *, alone: bool
) -> None:
    """A run knows only the names that it was given. `gone` says why a name that once ran was not kept."""
    for place, diagnostic in enumerate(error.diagnostics):
        if hint := _hint(diagnostic, library, namespace, gone, alone):
            error.diagnostics[place] = diagnostic._replace(hint=hint)


def _hint(
    diagnostic: Diagnostic, library: Library, namespace: Namespace, gone: Mapping[str, str], alone: bool
) -> str | None:
    name = diagnostic.name
    if diagnostic.code in ("undefined-name", "unexpected-input") and (hint := _shell_hint(diagnostic)):
        return hint
    if diagnostic.code == "out-before-call":
        return None if alone else gone.get(f"{name}.out")
    if diagnostic.code not in ("undefined-name", "no-such-variable"):
        return None
    variable = namespace.variables.get(name)
    if alone:
        if variable or name in library.definitions:
            return (
                "A cell with its own `workflow { }` is a whole script, and sees no name from other cells."
                " To use them, start the cell with `%%workflow` and define the rest elsewhere."
            )
        return None
    if variable and isinstance(diagnostic.details, UndefinedName) and diagnostic.details.kind == "variable":
        return (
            f"`{name}` is a variable of the entry workflow, made in {variable.cell_run.label}."
            " A process, a function or a named workflow sees only what is passed to it, and `params`."
        )
    return (
        gone.get(name) or diagnostic.hint or did_you_mean(name, [*namespace.variables, *library.definitions])
    )


def _shell_hint(diagnostic: Diagnostic) -> str | None:
    """For a cell that holds nothing but a command meant for a terminal."""
    span = diagnostic.span
    command = span and not span.source.path and _COMMAND.fullmatch(span.source.text)
    if not command or diagnostic.name not in ("", command["word"]):
        return None
    sign = "%" if command["word"] in ("cd", "pip") else "!"
    line = re.sub(r"^nextflow", "teachflow", command[0].strip())
    return f"This cell is read as Nextflow. To run a command, write `{sign}{line}`."


def _to_rerun(last: CellRun, namespace: Namespace) -> list[CellRun]:
    needs: dict[CellRun, list[CellRun]] = {}
    pending = [last]
    while pending:
        cell_run = pending.pop()
        if cell_run not in needs:
            inputs = (namespace.current_for(cell_run, name) for name in cell_run.inputs)
            needs[cell_run] = [each.cell_run for each in inputs if each and each.cell_run.stale]
            pending += needs[cell_run]
    return in_order(needs) or [last]


def _is_built_from_itself(cell_run: CellRun, name: str) -> bool:
    derived = {name}
    for usage in cell_run.usages:
        if derived.isdisjoint(usage.reads):
            derived.difference_update(usage.assigns)
        else:
            derived.update(usage.binds)
    return name in derived


def _compounding_note(variable: Variable, span: Span, *, again: bool) -> Note:
    name = variable.name
    title = (
        "has been built from itself again"
        if again
        else "is built from itself: rerunning this cell compounds it"
    )
    return Note(
        "compounding",
        f"`{name}` {title}",
        f"This cell reads `{name}` and then replaces it, so each run starts from the last one's result."
        " In a script the statement would run once.",
        span,
        f"Give the result a new name, such as `{name}_2`, and rerun the cell that first made `{name}`.",
    )


def _first_mention(cell_run: CellRun, name: str) -> Span | None:
    nodes = (node for usage in cell_run.usages for node in n.walk(usage.statement))
    return next((node.span for node in nodes if isinstance(node, n.Name) and node.name == name), None)
