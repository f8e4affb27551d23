"""Parses statements and closures."""

from __future__ import annotations

from teachflow.diagnostics import Unsupported
from teachflow.syntax import nodes as n
from teachflow.syntax.parsing.cursor import NAMES, STATEMENT_ENDS
from teachflow.syntax.parsing.expressions import STARTS_ARGUMENT, ExpressionParser

_ASSIGNMENTS = frozenset(
    {"=", "+=", "-=", "*=", "/=", "%=", "**=", "&=", "|=", "^=", "<<=", ">>=", ">>>=", "?="}
)
_ENDS = STATEMENT_ENDS | {"else", "catch"}
_ARGUMENT_WORDS = frozenset({"as", "def", "import", "include", "instanceof", "return"})


class StatementParser(ExpressionParser):
    def closure(self, *, labels: bool) -> n.ClosureExpr:
        has_arrow = self.index in self.has_arrow
        start = self.take().start
        params = self.commas(self.parameter, "->", trailing=False) if has_arrow else None
        body = self.lines(self.labelled if labels else self.statement)
        self.expect("}")
        return n.ClosureExpr(self.since(start), params, body)

    def parameter(self) -> n.Param:
        self.accept("def")
        self.skip_legacy_type()
        return self.with_default(self.typed_name())

    def with_default(self, param: n.Param) -> n.Param:
        if not self.accept_across_lines("="):
            return param
        default = self.expression()
        return n.Param(self.since(param.span.start), param.name, param.type, default)

    def at_label(self) -> bool:
        return self.token.kind in NAMES and self.peek() == ":"

    def labelled(self) -> n.Stmt:
        if not self.at_label():
            return self.statement()
        label = self.take()
        self.accept_across_lines(":")
        self.descend()
        statement = self.labelled()
        self.depth -= 1
        return n.Labelled(self.since(label.start), label.text, statement)

    def statement(self) -> n.Stmt:
        kind, start = self.token.kind, self.token.start
        if kind == "if":
            return self._if()
        if kind == "try":
            return self._try()
        if kind == "import":
            return self._import()
        if self.accept("return"):
            value = None if self.token.kind in _ENDS else self.expression()
            return n.Return(self.since(start), value)
        if self.accept("throw"):
            error = self.expression()
            return n.Throw(self.since(start), error)
        if self.accept("assert"):
            test = self.expression()
            has_message = self.accept_across_lines(":") or (self.groovy and self.accept_across_lines(","))
            message = self.expression() if has_message else None
            return n.Assert(self.since(start), test, message)
        if self.at_variable_declaration():
            return self._declaration()
        if kind == "(" and self.kind_at(self.past_newline(self.index + 1) + 1) == ",":
            return self._multiple_assignment()
        return self._simple_statement()

    def _body(self) -> tuple[n.Stmt, ...]:
        self.newlines()
        self.descend()
        if self.token.kind == "{":
            body = self.braced(self.statement)
        else:
            body = () if self.token.kind == ";" else (self.statement(),)
        self.depth -= 1
        return body

    def _if(self) -> n.Stmt:
        """An `else if` chain is read in a loop, since it does not look nested."""
        branches = []
        otherwise: tuple[n.Stmt, ...] = ()
        while True:
            branches.append((self.take().start, self.parenthesised(), self._body()))
            if not self.accept_across_lines("else"):
                break
            if self.token.kind != "if":
                otherwise = self._body()
                break
        for start, test, then in reversed(branches):
            otherwise = (n.If(self.since(start), test, then, otherwise),)
        return otherwise[0]

    def _try(self) -> n.Try:
        start = self.take().start
        body = self._body()
        catches = []
        while self.upcoming() == "catch":
            self.newlines()
            catches.append(self._catch())
        return n.Try(self.since(start), body, tuple(catches))

    def _catch(self) -> n.Catch:
        start = self.take().start
        self.expect("(")
        types = () if self.peek() in (":", ")") else self._catch_types()
        name = self.variable().text
        if not types and self.accept(":"):
            types = self._catch_types()
        self.expect(")")
        body = self._body()
        return n.Catch(self.since(start), name, types, body)

    def _catch_types(self) -> tuple[n.TypeRef, ...]:
        types = [self.type()]
        while self.accept("|"):
            types.append(self.type())
        return tuple(types)

    def _import(self) -> n.Stmt:
        start = self.take().start
        name_start = self.token.start
        while self.token.kind not in STATEMENT_ENDS:
            self.take()
        span, name = self.since(start), self.since(name_start).text
        hint = f"Remove this line, and write `{name}` in full where it is used."
        if self.groovy:
            raise Unsupported("run Groovy's `import`", span, hint)
        message = "Groovy `import` declarations are not supported -- use fully-qualified name inline instead"
        self.report("import", message, span, hint, name=name)
        return n.ExprStmt(span, n.Literal(span, None))

    def at_variable_declaration(self) -> bool:
        if self.token.kind == "def":
            return True
        name = self.name_after_legacy_type(self.index)
        return name is not None and (self.kind_at(name + 1) == "=" or self.kind_at(name + 1) in _ENDS)

    def _declaration(self) -> n.Declare:
        start = self.token.start
        self.accept("def")
        if self.accept("("):
            names = self.commas(self.typed_name, ")", trailing=False)
            if len(names) < 2 or self.upcoming() != "=":
                self.unexpected()
        else:
            self.skip_legacy_type()
            names = (self.typed_name(),)
        value = self.expression() if self.accept_across_lines("=") else None
        return n.Declare(self.since(start), names, value)

    def _multiple_assignment(self) -> n.Assign:
        start = self.take().start
        targets = tuple(
            n.Name(self.span_of(token), token.text)
            for token in self.commas(self.variable, ")", trailing=False)
        )
        value = self.assigned_value()
        return n.Assign(self.since(start), targets, "=", value)

    def assigned_value(self) -> n.Expr:
        if not self.accept_across_lines("="):
            self.unexpected()
        return self.expression()

    def _simple_statement(self) -> n.Stmt:
        """An assignment, an expression, or a call without parentheses."""
        start = self.token.start
        expr = self._callee_before_bracket() or self.expression()
        if (op := self.upcoming()) in _ASSIGNMENTS:
            self.accept_across_lines(op)
            value = self.expression()
            span = self.since(start)
            if not isinstance(expr, n.Name | n.Property | n.Index):
                message = "Invalid assignment target -- must be a variable, index, or property expression"
                self.report("assignment-target", message, span)
            elif isinstance(expr, n.Name) and expr.span.start != start:  # `(first) = list`
                value = n.Index(value.span, value, (n.Literal(value.span, 0),))
            return n.Assign(span, (expr,), op, value)
        if isinstance(expr, n.Name | n.Property) and expr.span.end == self.end and self.at_argument():
            expr = self.call(expr, start, *self.bare_arguments())
        return n.ExprStmt(self.since(start), expr)

    def at_argument(self) -> bool:
        kind = self.token.kind
        return kind in STARTS_ARGUMENT and (kind not in _ARGUMENT_WORDS or self.peek() == ":")

    def bare_arguments(self) -> tuple[tuple[n.Expr, ...], tuple[n.Entry, ...]]:
        items = [self.argument()]
        while self.accept_across_lines(","):
            items.append(self.argument())
        return self.split_arguments(tuple(items))

    def _callee_before_bracket(self) -> n.Expr | None:
        """In `path("*.txt"), emit: x` and `ext [a: 1]`, the bracket starts the first argument."""
        bracket = self.index + 1
        while self.kind_at(bracket) == "." and self.kind_at(bracket + 1) == "name":
            bracket += 2
        kind, closer = self.kind_at(bracket), self.partner.get(bracket)
        if self.token.kind != "name" or closer is None or kind not in ("(", "[", "{"):
            return None
        no_index = kind == "[" and (self.starts_map(bracket) or self.kind_at(bracket + 1) in ("]", "newline"))
        if not no_index and self.kind_at(self.past_newline(closer + 1)) != ",":
            return None
        first = self.variable()
        callee: n.Expr = n.Name(self.span_of(first), first.text)
        while self.index < bracket:
            callee = self.property(callee, first.start)
        return callee
