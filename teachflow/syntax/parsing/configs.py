"""Parses config files."""

from __future__ import annotations

from teachflow.diagnostics import ConfigCompileError, Source, Span
from teachflow.syntax import declarations as d
from teachflow.syntax.parsing.cursor import NAMES, STATEMENT_ENDS
from teachflow.syntax.parsing.lexer import Lexer
from teachflow.syntax.parsing.mistakes import unexpected_input
from teachflow.syntax.parsing.statements import StatementParser

_KEYS = NAMES | {"string", "primitive"}
_SCRIPT_STATEMENTS = {"if": "If statements", "try": "Try-catch blocks"}


class ConfigParser(StatementParser):
    error_type = ConfigCompileError
    reserves_underscore = False

    def __init__(self, source: Source) -> None:
        super().__init__(source, Lexer(source, config=True).run())

    def config(self) -> d.Config:
        return d.Config(Span(self.source, 0, len(self.source.text)), self.lines(self._setting))

    def _setting(self) -> d.ConfigStmt:
        first = self.token
        if first.text == "includeConfig":
            self.take()
            path = self.expression()
            return d.ConfigInclude(self.since(first.start), path)
        if first.kind in _SCRIPT_STATEMENTS or self.at_variable_declaration():
            span = self.statement().span
            what = _SCRIPT_STATEMENTS.get(first.kind, "Variable declarations")
            self.report("config-statement", f"{what} cannot be mixed with config statements", span)
            return d.ConfigStmt(span)
        name = self._key()
        if self.depth and first.kind == "name" and self.accept(":"):
            return self._block(first.start, self._key(), selector=name)
        if self.upcoming() == "{":
            return self._block(first.start, name)
        if self.depth and first.kind == "name" and self.at_argument():
            args, _ = self.bare_arguments()
            return d.ConfigCall(self.since(first.start), name, self.span_of(first), args)
        return self._assignment(first.start, name)

    def _key(self) -> str:
        if self.token.kind not in _KEYS:
            self.unexpected()
        return self.text_of(self.take())

    def _assignment(self, start: int, name: str) -> d.ConfigStmt:
        path = [name]
        while self.accept(".") and self.token.kind not in STATEMENT_ENDS:
            path.append(self._key())
        if self.upcoming() != "=" and self.token.kind in STATEMENT_ENDS:
            self.report("incomplete", "Incomplete statement", self.since(start), "Write `name = value`.")
            return d.ConfigStmt(self.since(start))
        value = self.assigned_value()
        return d.ConfigAssign(self.since(start), tuple(path), value)

    def _block(self, start: int, name: str, selector: str | None = None) -> d.ConfigBlock:
        self.descend()
        body = self.braced(self._setting)
        self.depth -= 1
        block = d.ConfigBlock(self.since(start), name, body, selector)
        self._check_calls(block)
        return block

    def _check_calls(self, block: d.ConfigBlock) -> None:
        """Only `plugins` may hold settings with no `=`. Nextflow's message depends on the whole block."""
        calls = [setting for setting in block.body if isinstance(setting, d.ConfigCall)]
        only_calls = len(calls) == len(block.body) and not block.selector
        if not calls or (only_calls and block.name == "plugins"):
            return
        call = calls[0]
        message, span = "Config settings must be assigned with an equals sign (`=`)", block.span
        if not only_calls:
            value = next(token for token in self.tokens if token.start >= call.name_span.end)
            message, span = unexpected_input(value), self.span_of(value)
        sign = ":" if call.name in ("withName", "withLabel") else "="
        hint = f"On line {call.span.line}, put `{sign}` after `{call.name}`."
        self.report("config-equals", message, span, hint, name=call.name)
