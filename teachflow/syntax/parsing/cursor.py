"""The parser's place in the tokens, and the errors it has met."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NoReturn, TypeVar

from teachflow.diagnostics import CompileError, Diagnostic, Source, Span, limits
from teachflow.syntax.depth import LINKS_PER_LEVEL, check_depth, stack_guard
from teachflow.syntax.nodes import Node
from teachflow.syntax.parsing.brackets import BRACKETS, Brackets
from teachflow.syntax.parsing.lexer import Lexer, Token
from teachflow.syntax.parsing.mistakes import explain, unexpected_input

_T = TypeVar("_T")
_N = TypeVar("_N", bound=Node)

NAMES = frozenset({"name", "in"})
STATEMENT_ENDS = frozenset({"newline", ";", "}", "end"})
_MAX_ERRORS = 100
_new = tuple.__new__  # twice as fast as calling a NamedTuple
_REMOVED_STATEMENTS = ("for-loop", "while-loop", "switch")


class Cursor:
    """The parser never goes back: it looks ahead, jumping over brackets, so its time is linear."""

    error_type = CompileError

    def __init__(
        self, source: Source, tokens: Iterable[Token] | None = None, *, groovy: bool = False
    ) -> None:
        self.source = source
        self.groovy = groovy
        self.tokens: list[Token] = []
        self._brackets = Brackets()
        self.partner = self._brackets.partner
        self.has_arrow: set[int] = set()  # the brackets that directly hold a `->`
        self._load(Lexer(source).run() if tokens is None else tokens)
        self.index = 0
        self.token = self.tokens[0]
        self.end = 0  # of the last token taken, newlines aside
        self.errors: list[Diagnostic] = []
        self.section = ""
        self.depth = 0
        self.max_depth = limits.NESTING.value

    def _load(self, raw: Iterable[Token]) -> None:
        """As in Nextflow, any comment counts as a newline. A run of them becomes one token."""
        tokens = self.tokens
        opened = self._brackets.open
        for token in raw:
            kind = token.kind
            if kind == "newline" or kind == "comment":
                if tokens and tokens[-1].kind == "newline":
                    continue
                if self.groovy and _groovy_ignores(token, tokens[opened[-1]].kind if opened else ""):
                    continue
                token = token if kind == "newline" else token._replace(kind="newline")
            elif kind in BRACKETS:
                self._brackets.add(len(tokens), kind)
            elif kind == "->" and opened:
                self.has_arrow.add(opened[-1])
            tokens.append(token)

    def whole(self, rule: Callable[[], _N]) -> _N:
        """Read the entire text with one rule, and raise every error found."""
        with stack_guard(lambda: self.span_of(self.token)):
            node = rule()
        self.separators()
        self.expect("end")
        if self.errors:
            raise self.error_type(sorted(self.errors, key=lambda e: e.span.start if e.span else 0))
        if len(self.tokens) > self.max_depth * LINKS_PER_LEVEL // 2:  # a token adds two levels at most
            check_depth(node)
        return node

    def kind_at(self, index: int) -> str:
        return self.tokens[index].kind if index < len(self.tokens) else "end"

    def peek(self, ahead: int = 1) -> str:
        return self.kind_at(self.index + ahead)

    def past_newline(self, index: int) -> int:
        return index + 1 if self.kind_at(index) == "newline" else index

    def upcoming(self) -> str:
        """The kind of the next token, which may be on a later line."""
        kind = self.token.kind
        return self.tokens[self.index + 1].kind if kind == "newline" else kind

    def take(self) -> Token:
        token = self.token
        if token.kind != "end":
            self.index += 1
            self.token = self.tokens[self.index]
            if token.kind != "newline":
                self.end = token.end
        return token

    def accept(self, kind: str) -> bool:
        if self.token.kind != kind:
            return False
        self.take()
        return True

    def accept_across_lines(self, kind: str) -> bool:
        """Take a token that may have newlines on both sides."""
        if self.upcoming() != kind:
            return False
        self.newlines()
        self.take()
        self.newlines()
        return True

    def expect(self, kind: str) -> Token:
        if self.token.kind != kind:
            self.unexpected()
        return self.take()

    def name(self) -> Token:
        if self.token.kind not in NAMES:
            self.unexpected()
        return self.take()

    def newlines(self) -> None:
        if self.token.kind == "newline":
            self.take()

    def separators(self) -> None:
        while self.token.kind in ("newline", ";"):
            self.take()

    def end_statement(self) -> None:
        if self.token.kind not in STATEMENT_ENDS:
            self.unexpected()

    def lines(self, rule: Callable[[], _T]) -> tuple[_T, ...]:
        """Items separated by newlines or semicolons, up to a closing brace or the end of the text."""
        items = []
        self.separators()
        while self.token.kind not in ("}", "end"):
            items.append(rule())
            self.end_statement()
            self.separators()
        return tuple(items)

    def braced(self, rule: Callable[[], _T]) -> tuple[_T, ...]:
        self.newlines()
        self.expect("{")
        items = self.lines(rule)
        self.expect("}")
        return items

    def commas(self, rule: Callable[[], _T], closer: str, *, trailing: bool = True) -> tuple[_T, ...]:
        """Items separated by commas, and the closing bracket. `trailing` allows a comma after the last."""
        items = []
        self.newlines()
        while self.token.kind != closer:
            items.append(rule())
            if not self.accept_across_lines(","):
                break
            if self.token.kind == closer and not (trailing or self.groovy):
                self.unexpected()
        self.newlines()
        self.expect(closer)
        return tuple(items)

    def span_of(self, token: Token) -> Span:
        return _new(Span, (self.source, token.start, token.end))

    def since(self, start: int) -> Span:
        return _new(Span, (self.source, start, self.end if self.end > start else start))

    def descend(self) -> None:
        """Go one level deeper. The caller lowers `depth` on its way out."""
        self.depth += 1
        if self.depth > self.max_depth:
            raise limits.NESTING.exceeded(self.span_of(self.token))

    def report(self, code: str, message: str, span: Span, hint: str | None = None, *, name: str = "") -> None:
        """Note an error and read on."""
        self.errors.append(Diagnostic(code, message, span, hint, name))
        if len(self.errors) == _MAX_ERRORS:
            raise self.error_type(self.errors)

    def unexpected(self) -> NoReturn:
        # What follows `for` or `switch` seldom parses, and the keyword is the real cause.
        causes = [error for error in self.errors if error.code in _REMOVED_STATEMENTS]
        if not causes:
            raise self.error_type([explain(self.source, self.tokens, self.index, self.section)])
        symptom = Diagnostic("after-removed", unexpected_input(self.token), self.span_of(self.token))
        raise self.error_type([symptom, *causes])


def _groovy_ignores(token: Token, bracket: str) -> bool:
    return bracket in ("(", "[", "${") or (token.text.startswith("/*") and "\n" not in token.text)
