"""Parses expressions, by precedence climbing."""

from __future__ import annotations

from abc import ABC, abstractmethod

from teachflow.syntax import nodes as n
from teachflow.syntax.depth import LINKS_PER_LEVEL, chain_too_long
from teachflow.syntax.parsing import literals
from teachflow.syntax.parsing.cursor import NAMES, STATEMENT_ENDS
from teachflow.syntax.parsing.lexer import Token
from teachflow.syntax.parsing.typed_names import TypeParser

_LEVELS = (
    "? ?:",
    "||",
    "&&",
    "|",
    "^",
    "&",
    "=~ ==~",
    "== != <=>",
    "< <= > >= in !in",
    "instanceof !instanceof",
    "as",
    "<< >> >>> .. ..<",
    "+ -",
    "* / %",
    "**",
)
_POWER = {op: level for level, ops in enumerate(_LEVELS, 1) for op in ops.split()}
_PREFIX_POWER = {"+": _POWER["*"], "-": _POWER["*"], "!": _POWER["**"], "~": _POWER["**"]}
_SAME_LINE_ONLY = ("+", "-", "**")
_DOTS = (".", "?.", "*.")
_CONSTANTS = {"null": None, "true": True, "false": False}
_KEYS = NAMES | {"as", "def", "import", "include", "instanceof", "return", "primitive", "string", *_CONSTANTS}
STARTS_ARGUMENT = _KEYS | {"number", "open-quote", "new", "(", "[", "{", "!", "~"}


class ExpressionParser(TypeParser, ABC):
    @abstractmethod
    def closure(self, *, labels: bool) -> n.ClosureExpr: ...

    def expression(self, above: int = 0) -> n.Expr:
        """An expression whose operators all bind more tightly than the level `above`."""
        self.descend()
        start = self.token.start
        if (op := self.token.kind) in _PREFIX_POWER:
            self.take()
            if op in ("!", "~"):
                self.newlines()
            operand = self.expression(_PREFIX_POWER[op])
            left: n.Expr = n.Unary(self.since(start), op, operand)
        else:
            grouped = op == "("
            left = self._path(self._primary(), start, grouped)
        while _POWER.get(op := self._operator(), 0) > above:
            left = self._operation(left, op, start)
        self.depth -= 1
        return left

    def _operator(self) -> str:
        index = self.index + (self.token.kind == "newline")
        op = self.tokens[index].kind
        if op in _SAME_LINE_ONLY and index != self.index:
            return ""
        if op == ">" and self.kind_at(index + 1) == ">":
            return ">>>" if self.kind_at(index + 2) == ">" else ">>"
        return op

    def _operation(self, left: n.Expr, op: str, start: int) -> n.Expr:
        self.newlines()
        for _ in range(len(op) if op in (">>", ">>>") else 1):
            self.take()
        self.newlines()
        if op in ("as", "instanceof", "!instanceof"):
            after = self.past_type(self.index)
            # In `x instanceof List ? a : b` the question mark is not part of the type.
            ends = after is not None and self.kind_at(after) in (*STATEMENT_ENDS, ")", "]", ",")
            type_ = self.type(may_be_nullable=op == "as" and ends)
            return n.TypeOp(self.since(start), op, left, type_)
        if op == "?":
            then = self.expression()
            if not self.accept_across_lines(":"):
                self.unexpected()
            otherwise = self.expression()
            return n.Ternary(self.since(start), left, then, otherwise)
        right = self.expression(0 if op == "?:" else _POWER[op])
        return n.Binary(self.since(start), op, left, right)

    def _path(self, expr: n.Expr, start: int, grouped: bool) -> n.Expr:
        """The properties, calls and indices that follow a primary."""
        for _ in range(2 * self.max_depth * LINKS_PER_LEVEL):  # `.trim()` takes two turns
            kind = self.token.kind
            if self.upcoming() in _DOTS:
                expr = self.property(expr, start)
            elif kind == "(":
                args, named = self.arguments()
                expr = self.call(expr, start, args, named, grouped=grouped)
            elif kind == "{":
                expr = self._with_closure(expr, self.closure(labels=True), start)
            elif kind == "[":
                expr = self._index(expr, start)
            else:
                return expr
            grouped = False
        raise chain_too_long(self.span_of(self.token))

    def property(self, receiver: n.Expr, start: int) -> n.Expr:
        self.newlines()
        dot = self.take().kind
        if self.groovy:
            self.newlines()
        if self.token.kind in _KEYS or (self.groovy and self.token.text.isalpha()):
            token = self.take()
            return n.Property(self.since(start), receiver, self.text_of(token), self.span_of(token), dot)
        if self.token.kind not in (*STATEMENT_ENDS, ")", "]", ","):
            self.unexpected()
        hint = "A name must follow the dot. To break a chain across lines, start the next line with the dot."
        self.report("incomplete", "Incomplete expression", self.since(start), hint)
        return receiver

    def _index(self, receiver: n.Expr, start: int) -> n.Index:
        self.take()
        indices = [self.expression()]
        while self.accept_across_lines(","):
            indices.append(self.expression())
        self.expect("]")
        return n.Index(self.since(start), receiver, tuple(indices))

    def call(
        self,
        callee: n.Expr,
        start: int,
        args: tuple[n.Expr, ...],
        named: tuple[n.Entry, ...] = (),
        *,
        grouped: bool = False,
    ) -> n.Call:
        span = self.since(start)
        match None if grouped else callee:
            case n.Property() as method:
                return n.Call(span, method.receiver, method.name, method.name_span, args, named, method.dot)
            case n.Name(name=name) | n.Literal(value=str(name)):
                return n.Call(span, None, name, callee.span, args, named)
        return n.Call(span, callee, "call", callee.span, args, named)

    def _with_closure(self, callee: n.Expr, closure: n.ClosureExpr, start: int) -> n.Call:
        if not isinstance(callee, n.Call):
            return self.call(callee, start, (closure,))
        callee.args += (closure,)
        callee.span = self.since(start)
        return callee

    def arguments(self) -> tuple[tuple[n.Expr, ...], tuple[n.Entry, ...]]:
        self.expect("(")
        return self.split_arguments(self.commas(self.argument, ")"))

    def argument(self) -> n.Expr | n.Entry:
        if self.token.kind in _KEYS and self.peek() == ":":
            token = self.take()
            return self._entry(n.Literal(self.span_of(token), self.text_of(token)), token.start)
        start = self.token.start
        value = self.expression()
        return self._entry(value, start) if self.groovy and self.token.kind == ":" else value

    def split_arguments(
        self, items: tuple[n.Expr | n.Entry, ...]
    ) -> tuple[tuple[n.Expr, ...], tuple[n.Entry, ...]]:
        named = tuple(item for item in items if isinstance(item, n.Entry))
        seen = set()
        for entry in named:
            key = entry.key.value if isinstance(entry.key, n.Literal) else entry.key
            if key in seen:
                self.report("duplicate-argument", f"Duplicated named argument '{key}' found", entry.span)
            seen.add(key)
        return tuple(item for item in items if isinstance(item, n.Expr)), named

    def _entry(self, key: n.Expr, start: int) -> n.Entry:
        self.expect(":")
        value = self.expression()
        return n.Entry(self.since(start), key, value)

    def _primary(self) -> n.Expr:
        token = self.token
        kind, span = token.kind, self.span_of(token)
        if kind in NAMES:
            return n.Name(span, self.variable().text)
        if kind == "string":
            return n.Literal(span, self.text_of(self.take()))
        if kind == "number":
            return self._number()
        if kind in _CONSTANTS:
            return n.Literal(span, _CONSTANTS[self.take().kind])
        if kind == "open-quote":
            return self.interpolation()
        if kind == "(":
            return self.parenthesised()
        if kind == "[":
            return self._list_or_map()
        if kind == "{":
            return self.closure(labels=self.groovy)
        if self.accept("new"):
            type_ = self.type(may_be_nullable=False)
            args, named = self.arguments()
            return n.New(self.since(token.start), type_, args, named)
        return n.Name(span, self.expect("primitive").text)

    def parenthesised(self) -> n.Expr:
        self.expect("(")
        self.newlines()
        inner = self.expression()
        self.newlines()
        self.expect(")")
        return inner

    def _number(self) -> n.Literal:
        token = self.take()
        span = self.span_of(token)
        try:
            return n.Literal(span, *literals.number(token.text))
        except ValueError as error:
            self.report("bad-number", str(error), span)
            return n.Literal(span, 0)

    def text_of(self, token: Token) -> str:
        """A word as it stands, or a plain string without its quotes."""
        text = token.text
        if token.kind != "string":
            return text
        quotes = 3 if text.startswith(("'''", '"""')) else 1
        return literals.unescape(text[quotes:-quotes], slashy=text[0] == "/")

    def interpolation(self, *, escapes: bool = True) -> n.Interpolation:
        start = self.take().start
        parts: list[str | n.Expr] = []
        dropped = []
        while not self.accept("close-quote"):
            if self.token.kind == "text":
                text = self.take().text
                parts.append(literals.unescape(text) if escapes else text)
            elif self.token.kind == "dropped":
                dropped.append(self.span_of(self.take()))
            elif self.accept("$"):
                first = self.take()
                parts.append(self._path(n.Name(self.span_of(first), first.text), first.start, False))
            else:
                self.expect("${")
                parts.append(self.expression())
                self.expect("}")
        return n.Interpolation(self.since(start), tuple(parts), tuple(dropped))

    def starts_map(self, index: int) -> bool:
        """Whether the `[` at `index` opens a map."""
        first = self.past_newline(index + 1)
        return ":" in (self.kind_at(first), self.kind_at(self.partner.get(first, first) + 1))

    def _list_or_map(self) -> n.Expr:
        is_map = self.starts_map(self.index)
        start = self.take().start
        if not is_map:
            items = self.commas(self.expression, "]")
            return n.ListExpr(self.since(start), items)
        if self.accept(":"):
            self.expect("]")
            return n.MapExpr(self.since(start), ())
        entries = self.commas(self._map_entry, "]")
        return n.MapExpr(self.since(start), entries)

    def _map_entry(self) -> n.Entry:
        token = self.token
        if token.kind not in _KEYS:
            return self._entry(self._primary(), token.start)
        # Nextflow reads a bare key as a variable first, so `[class: 'a']` is refused.
        key = self.variable() if token.kind == "name" else self.take()
        return self._entry(n.Literal(self.span_of(key), self.text_of(key)), token.start)
