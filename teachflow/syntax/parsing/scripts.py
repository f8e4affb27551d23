"""Parses the top level of a script or a cell."""

from __future__ import annotations

from collections.abc import Sequence

from teachflow.diagnostics import Span, Unsupported
from teachflow.syntax import declarations as d
from teachflow.syntax import nodes as n
from teachflow.syntax.parsing.cursor import NAMES, STATEMENT_ENDS
from teachflow.syntax.parsing.processes import ProcessParser
from teachflow.syntax.parsing.workflows import WorkflowParser

_MIXED = (
    "Statements cannot be mixed with script declarations -- "
    "move statements into a process, workflow, or function"
)


class ScriptParser(ProcessParser, WorkflowParser):
    def script(self, *, cell: bool) -> d.Script:
        items = self.lines(self._top_level)
        declarations = tuple(item for item in items if isinstance(item, d.Declaration))
        statements = tuple(item for item in items if isinstance(item, n.Stmt))
        self.check_blocks(declarations)
        if declarations and not cell:
            self._check_file(declarations, statements)
        return d.Script(Span(self.source, 0, len(self.source.text)), declarations, statements)

    def check_blocks(self, declarations: Sequence[d.Declaration]) -> None:
        seen = set()
        for declaration in declarations:
            block, span = _block_name(declaration), declaration.span
            if block in seen and block not in ("", "Legacy"):
                self.report("duplicate-block", f"{block} defined more than once", span)
            if block == "Params block" and "Legacy" in seen:
                self.report(
                    "mixed-params", "Params block cannot be mixed with legacy parameter declarations", span
                )
            if block == "Legacy" and "Params block" in seen:
                message = "Legacy parameter declarations cannot be mixed with the params block"
                self.report("mixed-params", message, span)
            seen.add(block)

    def _check_file(self, declarations: Sequence[d.Declaration], statements: Sequence[n.Stmt]) -> None:
        """The rules for a whole file, which one cell of a notebook need not meet."""
        reported = {error.span for error in self.errors}
        for statement in statements:
            if statement.span not in reported:
                self.report("mixed-statements", _MIXED, statement.span)
        blocks = {_block_name(declaration): declaration.span for declaration in declarations}
        for block in ("Params block", "Output block"):
            if block in blocks and "Entry workflow" not in blocks:
                message = f"{block} cannot be defined without an entry workflow"
                self.report("no-entry-workflow", message, blocks[block])

    def _top_level(self) -> n.Node:
        word = self.token.text
        if word == "include":
            return self._include()
        if word == "enum":
            return self._enum()
        if self.at_dotted_assignment("nextflow"):
            return self._feature_flag()
        if self.at_dotted_assignment("params"):
            return self.param_assignment()
        if self.at_block("workflow") or self.at_block("workflow", named=True):
            return self.workflow()
        if self.at_block("process", named=True):
            return self.process()
        if self.at_block("params"):
            return self.params_block()
        if self.at_block("output"):
            return self.output_block()
        if self.at_block("record", named=True):
            return self._record()
        if self.at_block("agent", named=True):
            raise Unsupported("run `agent` definitions", self.span_of(self.token))
        if self.at_block("process"):
            span = self.statement().span
            self.invalid_definition("process", span, "A process needs a name: `process NAME { ... }`.")
            return n.Node(span)
        return self._function() if self._at_function() else self.statement()

    def at_block(self, keyword: str, *, named: bool = False) -> bool:
        if self.token.text != keyword or (named and self.peek() not in NAMES):
            return False
        return self.kind_at(self.past_newline(self.index + 1 + named)) == "{"

    def at_dotted_assignment(self, root: str) -> bool:
        if self.token.text != root:
            return False
        index = self.index + 1
        while self.kind_at(index) == "." and self.kind_at(index + 1) in NAMES:
            index += 2
        return index > self.index + 1 and self.kind_at(self.past_newline(index)) == "="

    def _dotted_assignment(self) -> tuple[Span, tuple[str, ...], n.Expr]:
        start = self.take().start
        path = []
        while self.accept("."):
            path.append(self.take().text)
        value = self.assigned_value()
        return self.since(start), tuple(path), value

    def _feature_flag(self) -> d.FeatureFlag:
        span, path, value = self._dotted_assignment()
        if not isinstance(value, n.Literal):
            message = "Feature flag value must be a literal value (number, string, true/false)"
            self.report("feature-flag", message, span)
        flag = d.FeatureFlag(span, ".".join(("nextflow", *path)), value)
        self.typed = self.typed or d.enables_types(flag)
        return flag

    def param_assignment(self) -> d.ParamAssignment:
        assignment = d.ParamAssignment(*self._dotted_assignment())
        if self.typed:
            message = "Legacy parameter is not allowed with `nextflow.enable.types = true`"
            self.report("legacy-param", f"{message} -- use the `params` block instead", assignment.span)
        return assignment

    def params_block(self) -> d.ParamsBlock:
        start = self.take().start
        params = self.braced(self.param)
        return d.ParamsBlock(self.since(start), params)

    def param(self) -> n.Param:
        if self.token.kind in NAMES and self.peek() in (":", "=", *STATEMENT_ENDS):
            return self.with_default(self.typed_name())
        span = self.statement().span
        self.report("invalid-param", "Invalid parameter declaration", span, "Write `name: Type = default`.")
        return n.Param(span, "")

    def _include(self) -> d.Include:
        start = self.take().start
        if self.token.kind == "{" and self.kind_at(self.past_newline(self.index + 1)) == "}":
            self.accept_across_lines("{")
            self.unexpected()
        names = self.braced(self._include_name)
        if self.token.text != "from":
            self.unexpected()
        self.take()
        path = self.text_of(self.expect("string"))
        return d.Include(self.since(start), names, path)

    def _include_name(self) -> d.IncludeName:
        name = self.name()
        alias = self.name() if self.accept("as") else name
        return d.IncludeName(self.since(name.start), name.text, alias.text)

    def _enum(self) -> d.EnumDef:
        start = self.take().start
        name = self.name().text
        self.newlines()
        self.expect("{")
        constants = tuple(token.text for token in self.commas(self.name, "}"))
        return d.EnumDef(self.since(start), name, constants)

    def _record(self) -> d.RecordDef:
        start = self.take().start
        name = self.name().text
        fields = self.braced(self.typed_name)
        if not fields:
            self.report("invalid-record", "Missing record body", self.since(start))
        for field in fields:
            if field.type is None:
                self.report(
                    "invalid-record", "Missing field type", field.span, f"Write `{field.name}: Type`."
                )
        return d.RecordDef(self.since(start), name, fields)

    def _at_function(self) -> bool:
        has_def = self.token.kind == "def"
        name = self.name_after_legacy_type(self.index + has_def)
        if name is None:
            return has_def and self.peek() in NAMES and self.peek(2) == "("
        closer = self.partner.get(name + 1) if self.kind_at(name + 1) == "(" else None
        return closer is not None and self.kind_at(self.past_newline(closer + 1)) == "{"

    def _function(self) -> d.FunctionDef:
        start = self.token.start
        self.accept("def")
        self.skip_legacy_type()
        name = self.variable().text
        self.expect("(")
        params = self.commas(self.parameter, ")", trailing=False)
        returns = self.type() if self.accept("->") else None
        body = self.braced(self.statement)
        return d.FunctionDef(self.since(start), name, params, body, returns)


def _block_name(declaration: d.Declaration) -> str:
    match declaration:
        case d.WorkflowDef(name=None):
            return "Entry workflow"
        case d.ParamsBlock():
            return "Params block"
        case d.OutputBlock():
            return "Output block"
        case d.ParamAssignment():
            return "Legacy"
    return ""
