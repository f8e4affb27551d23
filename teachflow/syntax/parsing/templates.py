"""Parses `template` files and `shell` scripts: text with placeholders, and no quotes round it."""

from __future__ import annotations

import re

from teachflow.diagnostics import CompileError, Diagnostic, Source, Span
from teachflow.syntax.nodes import Interpolation
from teachflow.syntax.parsing.lexer import Lexer, Token, end_of
from teachflow.syntax.parsing.literals import ESCAPE
from teachflow.syntax.parsing.statements import StatementParser


def parse_template(source: Source, placeholder: str = "$") -> Interpolation:
    """With `$` the text is read as a double-quoted string. With `!`, only `!{...}` is special."""
    parser = StatementParser(source, _tokens(source, placeholder), groovy=True)
    return parser.whole(lambda: parser.interpolation(escapes=placeholder == "$"))


def _tokens(source: Source, placeholder: str) -> list[Token]:
    text = source.text
    plain = rf"(?:[^\\$]++|{ESCAPE})*+" if placeholder == "$" else rf"(?s:(?!{re.escape(placeholder)}\{{).)*+"
    lexer = Lexer(source)
    lexer.emit("open-quote", 0)
    while (start := lexer.position) < len(text):
        if (end := end_of(plain, text, start)) > start:
            lexer.emit("text", end)
        elif text.startswith(placeholder + "{", start):
            lexer.emit("${", start + 2)
            lexer.braces.append("")
            while lexer.braces and lexer.step():
                pass
            if lexer.braces:
                return lexer.finish()
        elif not (text[start] == "$" and lexer.short_placeholder()):
            raise _stray(Span(source, start, start + 1))
    lexer.emit("close-quote", len(text))
    return lexer.finish()


def _stray(span: Span) -> CompileError:
    message = f"Failed to parse template script -- Unexpected character: '{span.text}'"
    hint = f"To pass this `{span.text}` on to the script, write `\\{span.text}`."
    return CompileError([Diagnostic("bad-escape", message, span, hint, name=span.text)])
