"""Parses a cell as its magic says, and checks the magic line against what the cell holds."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from teachflow import syntax
from teachflow.cells.reading.cell import Cell, misspelt_magic
from teachflow.cells.reading.usage import usage_of
from teachflow.diagnostics import AbortError, CompileError, Source, Span
from teachflow.diagnostics.errors import suggesting
from teachflow.syntax import declarations as d
from teachflow.syntax import nodes as n
from teachflow.values import Value, from_python

PAPERMILL = "--papermill"  # `%%params --papermill` holds JSON, and is what papermill injects
_BLOCKS = {d.ParamsBlock: "params", d.ParamAssignment: "params", d.OutputBlock: "output"}


class Contents(NamedTuple):
    declarations: tuple[d.Declaration, ...] = ()
    statements: tuple[n.Stmt, ...] = ()
    entry: d.WorkflowDef | None = None  # a `%%workflow` to assemble and run
    sections: tuple[n.Stmt, ...] = ()  # the statements of all its sections
    pasted: d.Script | None = None  # a whole script, to run alone
    flags: Sequence[str] = ()
    block: str = ""  # params, output or config: the block that this cell replaces, even with nothing
    config: Source | None = None
    presets: Mapping[str, Value] | None = None

    @property
    def body(self) -> tuple[n.Stmt, ...]:
        """Its statements, or those of every section of its entry workflow."""
        return self.statements or self.sections

    @property
    def blocks(self) -> list[str]:
        """Which of params, output and config it sets."""
        found = (_BLOCKS.get(type(each)) for each in self.declarations)
        return list(filter(None, [self.block, *found]))


def read_contents(cell: Cell, *, typed: bool) -> Contents:
    match cell.magic:
        case "%%nextflow":
            return _anything(cell, typed)
        case "%%channel":
            return _channel(cell, typed)
        case "%%process":
            return _process(cell, typed)
        case "%%workflow":
            return _workflow(cell, typed)
        case "%pipeline":
            return Contents(flags=cell.words)
        case "%%params" if cell.words == [PAPERMILL]:
            return _presets(cell)
        case "%%params" | "%%output" | "%%config":
            return _block(cell)
    span, meant = misspelt_magic(cell.arguments.source) or (None, "")
    message = f"`{span.text if span else cell.magic}` does not start a Nextflow cell."
    raise AbortError("unknown-magic", message, span, suggesting(meant) if span else None)


def _anything(cell: Cell, typed: bool) -> Contents:
    script = _script(cell, typed)
    if script.entry:
        return Contents(pasted=script, flags=cell.words)
    _refuse_words(
        cell, 0, "Flags go with `%%channel`, `%%workflow`, or a script that has its own `workflow { }`."
    )
    return Contents(script.declarations, script.statements)


def _channel(cell: Cell, typed: bool) -> Contents:
    name = _name(cell)
    flags = cell.words[int(name is not None) :]
    if flags and not flags[0].startswith("-"):
        _refuse_words(cell, 1, "`%%channel` takes one name, and then flags.")
    script = _script(cell, typed)
    if script.entry:
        message = "A `%%channel` cell holds the statements of a workflow, without `workflow { }` around them."
        raise AbortError("magic-line", message, None, "To run the whole workflow, start with `%%workflow`.")
    statements = _naming_last(script.statements, name) if name else script.statements
    return Contents(script.declarations, statements, flags=flags)


def _naming_last(statements: tuple[n.Stmt, ...], name: n.Name) -> tuple[n.Stmt, ...]:
    """`%%channel NAME` is `NAME =` in front of the last expression."""
    last = statements[-1] if statements else None
    assigned = usage_of(last).assigns if last else {}
    if name.name in assigned:
        return statements
    if isinstance(last, n.ExprStmt) and _gives_a_value(last.expr):
        return (*statements[:-1], n.Assign(last.span, (name,), "=", last.expr))
    if len(assigned) == 1:
        [(other, span)] = assigned.items()
        return (*statements, n.Assign(span, (name,), "=", n.Name(span, other)))
    if any(name.name in usage_of(statement).binds for statement in statements):
        return statements
    message = (
        f"`{name.name}` gets the value of the cell's last expression, but the cell does not end with one."
    )
    hint = f"End the cell with the channel that `{name.name}` should hold."
    raise AbortError("nothing-to-name", message, last.span if last else name.span, hint)


def _gives_a_value(expr: n.Expr) -> bool:
    last = expr.right if isinstance(expr, n.Binary) and expr.op == "|" else expr
    return not (isinstance(last, n.Call) and last.name in ("set", "println", "print"))


def _process(cell: Cell, typed: bool) -> Contents:
    name = _name(cell)
    _refuse_words(cell, int(name is not None), "`%%process` takes one name.")
    if not cell.body.strip():
        hint = "Below this line, write its `input:`, `output:` and `script:` sections."
        raise AbortError("magic-line", "Missing process script body", None, hint)
    definition = syntax.parse_process(cell.source, name.name if name else "", typed=typed)
    if not definition.name:
        raise AbortError(
            "magic-line", "A process needs a name.", None, "Start the cell with `%%process NAME`."
        )
    _check_same_name(name, definition)
    return Contents((definition,))


def _workflow(cell: Cell, typed: bool) -> Contents:
    name = _name(cell)
    try:
        definition = syntax.parse_workflow(cell.source, name.name if name else None, typed=typed)
    except CompileError:
        if name is None and (contents := _with_declarations(cell, typed)):
            return contents
        raise
    _check_same_name(name, definition)
    if definition.name is None:
        return _entry(cell, definition)
    hint = "A workflow with a name is only defined here. Flags go with the `%%workflow` that calls it."
    _refuse_words(cell, int(name is not None), hint)
    return Contents((definition,))


def _with_declarations(cell: Cell, typed: bool) -> Contents | None:
    """A `%%workflow` cell that holds more than a workflow: includes above its body, or a whole script."""
    try:
        script = _script(cell, typed)
    except CompileError:
        if re.search(r"^(process|include)\b.*\{", cell.body, re.MULTILINE):
            raise
        return None
    if script.entry:
        return Contents(pasted=script, flags=cell.words)
    if not (script.declarations and script.statements):
        return None
    span = script.statements[0].span.to(script.statements[-1].span)
    return _entry(cell, d.WorkflowDef(span, None, script.statements))._replace(
        declarations=script.declarations
    )


def _entry(cell: Cell, entry: d.WorkflowDef) -> Contents:
    published = (n.ExprStmt(emit.span, emit.value) for emit in entry.publishes)
    sections = (*entry.main, *published, *entry.on_complete, *entry.on_error)
    return Contents(entry=entry, sections=sections, flags=cell.words)


def _block(cell: Cell) -> Contents:
    block = cell.magic.lstrip("%")
    _refuse_words(cell, 0, f"`{cell.magic}` takes nothing on its line. The block goes below it.")
    if block == "params":
        return Contents(syntax.parse_params(cell.source), block=block)
    if block == "output":
        return Contents((syntax.parse_output(cell.source),), block=block)
    syntax.resolve_config(syntax.parse_config(cell.source), syntax.Known())
    return Contents(block=block, config=cell.source)


def _presets(cell: Cell) -> Contents:
    try:
        values = json.loads(cell.body, parse_float=Decimal)
    except ValueError:
        values = None
    if not isinstance(values, dict):
        raise AbortError(
            "magic-line", f"`%%params {PAPERMILL}` holds one JSON object, as papermill writes it."
        )
    return Contents(presets=from_python(values))


def _script(cell: Cell, typed: bool) -> d.Script:
    """A whole script does not take `nextflow.enable.types` from the notebook."""
    is_whole = re.search(r"^workflow\s*\{", cell.body, re.MULTILINE)
    return syntax.parse_script(cell.source, cell=True, typed=typed and not is_whole)


def _name(cell: Cell) -> n.Name | None:
    words = cell.placed_words()
    if not words or words[0][0].startswith("-"):
        return None
    word, span = words[0]
    if [token.kind for token in syntax.tokens(Source("", word))] != ["name", "end"]:
        hint = "A name has letters, digits and `_`, does not start with a digit, and is not a keyword."
        raise AbortError("magic-line", f"`{word}` cannot be a name.", span, hint)
    return n.Name(span, word)


def _check_same_name(name: n.Name | None, definition: d.ProcessDef | d.WorkflowDef) -> None:
    if name and name.name != definition.name:
        inside = f"calls it `{definition.name}`" if definition.name else "has no name"
        message = f"The first line says `{name.name}`, but the definition below it {inside}."
        raise AbortError("magic-line", message, name.span, "Use the same name in both places.")


def _refuse_words(cell: Cell, allowed: int, hint: str) -> None:
    if extra := cell.placed_words()[allowed:]:
        span: Span = extra[0][1].to(extra[-1][1])
        raise AbortError("magic-line", f"Unexpected `{span.text}` after `{cell.magic}`.", span, hint)
