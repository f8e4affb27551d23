"""Parses process definitions."""

from __future__ import annotations

from collections.abc import Sequence

from teachflow.diagnostics import Span
from teachflow.syntax import nodes as n
from teachflow.syntax.declarations import Destructure, Emit, ProcessDef
from teachflow.syntax.parsing.sections import (
    Line,
    Section,
    SectionParser,
    as_param,
    needs_types,
    span_of_all,
    statements_of,
)

_KINDS = ("script", "shell", "exec")
_ORDER = ("", "input", "stage", "output", "topic", "when", *_KINDS, "stub")
_OUTPUTS_LAST = ("", "input", "stage", "when", *_KINDS, "stub", "output", "topic")


class ProcessParser(SectionParser):
    def process(self) -> ProcessDef:
        start = self.take().start
        name = self.name().text
        sections, on_new_line = self.definition_body()
        if not on_new_line:
            self.invalid_definition("process", self.since(start), "Start a new line after the `{`.")
        return self.process_from(name, self.since(start), sections)

    def process_from(self, name: str, span: Span, sections: list[Section]) -> ProcessDef:
        lines = {section.label: section.lines for section in sections}
        if not sections:
            self.report("missing-script", "Missing process script body", span)
        elif not self.check_order("process", span, sections, _ORDER, _OUTPUTS_LAST):
            lines = {}
        kinds = [kind for kind in _KINDS if kind in lines]
        if lines and not kinds:
            lines = self._with_implicit_script(name, span, lines)
        elif len(kinds) > 1:
            hint = "A process has only one of `script:`, `shell:` and `exec:`."
            self.invalid_definition("process", span, hint, kinds[1])
        kind = kinds[0] if kinds else "script"
        for label in ("stage", "topic"):
            if label in lines and not self.typed:
                message = f"The `{label}:` section is not supported in a legacy process"
                self.report("needs-types", message, span_of_all(lines[label]))
        return ProcessDef(
            span,
            name,
            self.typed,
            self._directives(lines.get("", ()), "process directive"),
            self._inputs(lines.get("input", ())),
            self._directives(lines.get("stage", ()), "stage directive"),
            self._outputs(lines.get("output", ())),
            self._topics(lines.get("topic", ())),
            self._when(span, lines.get("when", ())),
            kind,
            statements_of(lines.get(kind, ())),
            statements_of(lines["stub"]) if "stub" in lines else None,
        )

    def _with_implicit_script(
        self, name: str, span: Span, lines: dict[str, list[Line]]
    ) -> dict[str, list[Line]]:
        """With no `script:` label the script is the last statement, and only `when:` may precede it."""
        label, last = next(reversed(lines.items()))
        if label == "stub" or (label and len(last) == 1):
            self.invalid_definition("process", span, "The process has no `script:` section.", "script")
            return {}
        if list(lines) == ["when"]:
            return {"when": last[:1], "script": last[1:]}
        if len(lines) > 1 or len(last) > 1:
            message = "The `script:` or `exec:` label is required when other sections are present"
            self.report("missing-script", message, last[-1].span, "Put `script:` above the script.")
        return {"script": last[-1:]}

    def _directives(self, lines: Sequence[Line], what: str) -> tuple[n.Stmt, ...]:
        found = []
        for line in lines:
            if call := _as_directive(line):
                found.append(n.ExprStmt(line.span, call))
            else:
                hint = (
                    "Here a name is followed by its value, with no `=`."
                    if isinstance(line, n.Assign)
                    else None
                )
                self.report("invalid-directive", f"Invalid {what}", line.span, hint)
        return tuple(found)

    def _untyped(self, lines: Sequence[Line], what: str) -> tuple[n.Stmt, ...]:
        plain = []
        for line in lines:
            if isinstance(line, n.Stmt) and not (what == "output" and isinstance(line, n.Assign)):
                plain.append(line)
            else:
                self.report(
                    "needs-types", needs_types(f"{what} declaration", "process", "processes"), line.span
                )
        return self._directives(plain, f"process {what}")

    def _inputs(self, lines: Sequence[Line]) -> tuple[Line, ...]:
        if not self.typed:
            return self._untyped(lines, "input")
        found = [as_param(line) or line for line in lines]
        for line in found:
            if isinstance(line, n.Stmt):
                hint = "With `nextflow.enable.types = true`, an input is written `name: Type`."
                self.report("invalid-input", "Invalid input declaration in typed process", line.span, hint)
            elif isinstance(line, Destructure) and line.kind == "tuple" and len(line.fields) == 1:
                self.report(
                    "invalid-input", "Process tuple input must have more than one component", line.span
                )
        return tuple(found)

    def _outputs(self, lines: Sequence[Line]) -> tuple[n.Stmt | Emit, ...]:
        if self.typed:
            return self.emits(lines, "Invalid output declaration in typed process", "output")
        return self._untyped(lines, "output")

    def _topics(self, lines: Sequence[Line]) -> tuple[n.Stmt, ...]:
        for line in lines:
            if not (
                isinstance(line, n.ExprStmt) and isinstance(line.expr, n.Binary) and line.expr.op == ">>"
            ):
                self.report(
                    "invalid-topic", "Invalid process topic statement", line.span, "Write `value >> 'name'`."
                )
        return statements_of(lines)

    def _when(self, span: Span, lines: Sequence[Line]) -> n.Expr | None:
        if len(lines) == 1 and isinstance(lines[0], n.ExprStmt):
            return lines[0].expr
        if lines:
            self.invalid_definition("process", span, "`when:` holds one condition and nothing else.", "when")
        return None


def _as_directive(line: Line) -> n.Call | None:
    match line.expr if isinstance(line, n.ExprStmt) else None:
        case n.Call(receiver=None) as call:
            return call
        case n.Name() as name:
            return n.Call(name.span, None, name.name, name.span)
        case n.Binary(op="-", left=n.Name() as name, right=value):  # `maxErrors -1`
            return n.Call(line.span, None, name.name, name.span, (n.Unary(value.span, "-", value),))
    return None
