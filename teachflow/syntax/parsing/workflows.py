"""Parses workflow definitions and the output block."""

from __future__ import annotations

from collections.abc import Sequence

from teachflow.diagnostics import Span
from teachflow.syntax import nodes as n
from teachflow.syntax.declarations import Emit, OutputBlock, OutputDef, WorkflowDef
from teachflow.syntax.parsing.cursor import NAMES
from teachflow.syntax.parsing.sections import (
    Line,
    Section,
    SectionParser,
    as_emit,
    as_param,
    needs_types,
    statements_of,
)

_ORDER = ("", "take", "main", "emit", "publish", "onComplete", "onError")
_NAMED_ONLY = {"take": "a take", "emit": "an emit"}
_ENTRY_ONLY = {"publish": "a publish", "onComplete": "an onComplete", "onError": "an onError"}


class WorkflowParser(SectionParser):
    def workflow(self) -> WorkflowDef:
        start = self.take().start
        name = self.take().text if self.token.kind in NAMES else None
        sections, on_new_line = self.definition_body()
        if not on_new_line and sections[0].label:
            self.invalid_definition("workflow", self.since(start), "Start a new line after the `{`.")
        return self.workflow_from(name, self.since(start), sections)

    def workflow_from(
        self, name: str | None, span: Span, sections: list[Section], *, borrows: bool = False
    ) -> WorkflowDef:
        """With `borrows`, other cells supply its `main:`, so a `publish:` section alone is allowed."""
        filled = [section for section in sections if section.lines or section.label != "main"]
        only_publishes = borrows and bool(filled) and filled[0].label == "publish"
        if not self.check_order("workflow", span, filled if only_publishes else sections, _ORDER) or not (
            only_publishes or self._check_main(span, sections)
        ):
            return WorkflowDef(span, name, ())
        kind, refused = ("Named", _ENTRY_ONLY) if name else ("Entry", _NAMED_ONLY)
        for label, where, _ in sections:
            if label in refused:
                message = f"{kind} workflow cannot have {refused[label]} section"
                self.report("misplaced-section", message, where)
        lines = {section.label or "main": section.lines for section in sections}
        return WorkflowDef(
            span,
            name,
            statements_of(lines.get("main", ())),
            self._takes(lines.get("take", ())),
            self._emits(lines.get("emit", ())),
            self._publishes(lines.get("publish", ())),
            statements_of(lines.get("onComplete", ())),
            statements_of(lines.get("onError", ())),
        )

    def _check_main(self, span: Span, sections: list[Section]) -> bool:
        labels = {section.label for section in sections}
        if labels <= {""} or ("" not in labels and labels & {"main", "emit"}):
            return True
        hint = "A workflow that has sections needs all its statements under `main:`."
        self.invalid_definition("workflow", span, hint, "main")
        return False

    def _takes(self, lines: Sequence[Line]) -> tuple[n.Param, ...]:
        found = []
        for line in lines:
            if (param := as_param(line)) is None:
                hint = "`take:` lists one name on each line. Statements go under `main:`."
                self.report("invalid-input", "Invalid workflow take", line.span, hint)
            elif param.type and not self.typed:
                self.report("needs-types", needs_types("input", "workflow", "workflows"), line.span)
            else:
                found.append(param)
        return tuple(found)

    def _emits(self, lines: Sequence[Line]) -> tuple[Emit, ...]:
        emits = self.emits(lines, "Invalid workflow emit", "emit")
        for emit in emits:
            if emit.type and not self.typed:
                self.report("needs-types", needs_types("output", "workflow", "workflows"), emit.span)
        return emits

    def _publishes(self, lines: Sequence[Line]) -> tuple[Emit, ...]:
        found = []
        for line in lines:
            if (emit := as_emit(line)) and emit.name:
                found.append(emit)
            else:
                message = "Invalid workflow publish statement -- must be an assignment"
                self.report("invalid-output", message, line.span, "Write `name = channel`.")
        return tuple(found)

    def output_block(self) -> OutputBlock:
        start = self.take().start
        outputs = self.braced(self.output)
        return OutputBlock(self.since(start), outputs)

    def output(self) -> OutputDef:
        if self.token.kind in NAMES and self.peek() in (":", "{"):
            head = self.typed_name()
            body = self.braced(self.statement)
            return OutputDef(self.since(head.span.start), head.name, body, head.type)
        span = self.statement().span
        hint = "Each output is a name and a block, as in `reports { path 'reports' }`."
        self.report("invalid-output", "Invalid output declaration", span, hint)
        return OutputDef(span, "", ())
