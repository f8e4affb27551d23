"""What a cell shows besides its run: the definitions that it made, a plain value, and notes."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from typing import Any

from IPython import display as ipython

from teachflow.cells import Plan, Result
from teachflow.cells.library import declared_params, definitions_in
from teachflow.dataflow import Stored, StoredBundle
from teachflow.interpreter.process import describe
from teachflow.support.wording import listed, plural
from teachflow.syntax import declarations as d
from teachflow.syntax import nodes as n
from teachflow.values import Value, ValueSet, show
from teachflow.views.model.shapes import text_of
from teachflow.views.static import Static, chip, definition_card, table
from teachflow.views.static.markup import muted, prose, tag
from teachflow.views.widget.display import Shown
from teachflow.views.widget.display import show as show_output

display: Any = ipython.display  # IPython leaves it untyped

_LONGEST_TEXT = 5000
_MOST_LISTED = 8


def say(text: str) -> None:
    display(Static.of(muted(text), text))


class RanFirst:
    """One output, which lists the cells that run because this one needs them."""

    def __init__(self) -> None:
        self._lines: deque[str] = deque(maxlen=_MOST_LISTED)
        self._count = 0
        self._shown: Shown | None = None

    def add(self, plan: Plan) -> None:
        place = plan.cell_run.place
        names = listed(f"`{name}`" for name in place.binds if "." not in name)
        self._lines.append(f"Ran first: the cell that makes {names}. Reason: {plan.because}.")
        self._count += 1
        earlier = self._count - len(self._lines)
        lines = [*([f"Ran first: {plural(earlier, 'earlier cell')}."] if earlier else []), *self._lines]
        card = Static.of(muted([tag("div", prose(line)) for line in lines]), "\n".join(lines))
        if self._shown:
            self._shown.update(None, card)
        else:
            self._shown = show_output(None, card)


def show_definitions(plan: Plan) -> None:
    contents = plan.contents
    for each in contents.declarations:
        if isinstance(each, d.ProcessDef):
            display(definition_card("process", each.name, *describe(each)))
        elif isinstance(each, d.WorkflowDef) and each.name:
            emits = [emit.name or emit.span.text for emit in each.emits]
            display(definition_card("workflow", each.name, [take.span.text for take in each.takes], emits))
    if plan.kind != "define":
        return
    if contents.presets is not None:
        display(
            table(
                ["param", "from papermill"], [[name, chip(value)] for name, value in contents.presets.items()]
            )
        )
    elif contents.block == "params" or any(declared_params(contents.declarations)):
        display(
            table(
                ["param", "type", "default"],
                map(_param_row, declared_params(plan.library.params)),
                "No params.",
            )
        )
    if said := " ".join(_sentences(plan)):
        say(said)


def show_value(plan: Plan, result: Result) -> None:
    """A cell that ends with a plain expression shows its value, as a Python cell would."""
    statements, value = plan.contents.statements, result.value
    is_wanted = statements and (
        isinstance(statements[-1], n.ExprStmt) or plan.cell.words[:1] != list(plan.contents.flags[:1])
    )
    if is_wanted and value is not None and not isinstance(value, Stored | StoredBundle):
        text = show(value) if _is_small(value) else text_of(value)
        display(Static.of(chip(value), text if len(text) <= _LONGEST_TEXT else f"{text[:_LONGEST_TEXT]}…"))


def _is_small(value: Value) -> bool:
    """Counts parts as often as they would be printed."""
    waiting, parts = [value], 0
    while waiting:
        if isinstance(inner := waiting.pop(), list | dict | ValueSet):
            parts += len(inner)
            if parts > _LONGEST_TEXT:
                return False
            waiting += (
                each for each in (inner.values() if isinstance(inner, dict) else inner) if each is not inner
            )
    return True


def _param_row(param: n.Param) -> list[str]:
    return [param.name, param.type.span.text if param.type else "any", _default(param)]


def _default(param: n.Param) -> str:
    if param.default:
        return param.default.span.text
    if param.type and (param.type.nullable or param.type.name == "Boolean"):
        return "false" if param.type.name == "Boolean" else "null"
    return "(required)"


def _sentences(plan: Plan) -> Iterator[str]:
    contents = plan.contents
    for each in definitions_in(contents.declarations).values():
        kind = plan.library.definitions[each.name].kind
        if each.include:
            yield f"Included {kind} {each.name}."
        elif kind not in ("process", "workflow"):
            yield f"Defined {kind} {each.name}."
    for block in (each for each in contents.declarations if isinstance(each, d.OutputBlock)):
        names = ", ".join(output.name for output in block.outputs)
        yield (f"Outputs: {names}. A workflow below can use them under publish:." if names else "No outputs.")
    if contents.config:
        yield (
            "This configuration applies to the cells below."
            if plan.cell.body.strip()
            else "No configuration."
        )
