"""Parses types, and the names that are declared with them."""

from __future__ import annotations

from teachflow.diagnostics import Unsupported
from teachflow.syntax.nodes import Param, TypeRef
from teachflow.syntax.parsing.cursor import NAMES, Cursor
from teachflow.syntax.parsing.lexer import Token

_GROOVY_KEYWORDS = (
    "abstract break case class const continue default do extends final finally for goto implements interface "
    "native package private protected public static super switch synchronized this throws transient void "
    "volatile while"
)
_FORBIDDEN = frozenset({"_", *_GROOVY_KEYWORDS.split()})
_LOOP_HINT = "Use a method such as `each` or `collect` on a list, or an operator such as `map` on a channel."
_REMOVED = {
    "for": ("for-loop", "`for` loops are no longer supported", _LOOP_HINT),
    "while": ("while-loop", "`while` loops are no longer supported", _LOOP_HINT),
    "switch": ("switch", "`switch` statements are no longer supported", "Use `if` and `else if`."),
}
_PACKAGE_PARTS = NAMES | {"as", "def"}
_IN_TYPE_ARGUMENTS = _PACKAGE_PARTS | {"primitive", ".", ",", "?", "<", ">"}


class TypeParser(Cursor):
    reserves_underscore = True

    def variable(self) -> Token:
        """A name that is used or declared, which Groovy's keywords cannot be."""
        token = self.name()
        if token.text in _FORBIDDEN:
            self._forbidden(token)
        return token

    def _forbidden(self, token: Token) -> None:
        name, span = token.text, self.span_of(token)
        if self.groovy:
            if name not in ("_", "this") and self.token.kind != ":":
                raise Unsupported(
                    f"run Groovy's `{name}`", span, _REMOVED[name][2] if name in _REMOVED else None
                )
        elif name in _REMOVED:
            code, message, hint = _REMOVED[name]
            self.report(code, message, span, hint)
        elif name != "_" or self.reserves_underscore:
            reason = "reserved for future use" if name == "_" else "a Groovy keyword"
            message = f"`{name}` is not allowed as an identifier because it is {reason}"
            self.report("reserved-word", message, span, name=name)

    def typed_name(self) -> Param:
        """`name` or `name: Type`"""
        token = self.variable()
        type_ = self.type() if self.accept(":") else None
        return Param(self.since(token.start), token.text, type_)

    def type(self, *, may_be_nullable: bool = True) -> TypeRef:
        start, first = self.token.start, self.index
        if self.token.kind == "primitive":
            name = self.take().text
            return TypeRef(self.since(start), name)
        parts = []
        while self.token.kind in _PACKAGE_PARTS and self.peek() == ".":
            parts.append(self.take().text)
            self.take()
        if not _is_class_name(self.token):
            self.unexpected()
        parts.append(self.take().text)
        args: tuple[TypeRef, ...] = ()
        if self.token.kind == "<" and not self.groovy and self.past_type(first) is None:
            self.unexpected()  # type arguments stay on one line
        if self.accept("<"):
            self.descend()
            args = self.commas(self._type_argument, ">", trailing=False)
            self.depth -= 1
        nullable = may_be_nullable and self.accept("?")
        return TypeRef(self.since(start), ".".join(parts), args, nullable)

    def _type_argument(self) -> TypeRef:
        return TypeRef(self.span_of(self.take()), "Object") if self.token.kind == "?" else self.type()

    def past_type(self, index: int) -> int | None:
        """Where a type that starts at `index` would end, or None if none does."""
        if self.kind_at(index) == "primitive":
            return index + 1
        while self.kind_at(index) in _PACKAGE_PARTS and self.kind_at(index + 1) == ".":
            index += 2
        if self.kind_at(index) != "name" or not _is_class_name(self.tokens[index]):
            return None
        index += 1
        unclosed = 0
        while unclosed or self.kind_at(index) == "<":
            kind = self.kind_at(index)
            if kind not in _IN_TYPE_ARGUMENTS:
                return None
            unclosed += (kind == "<") - (kind == ">")
            index += 1
        return index + (self.kind_at(index) == "?")

    def name_after_legacy_type(self, index: int) -> int | None:
        """In Groovy's `String[] name`, the index of the name."""
        after = self.past_type(index)
        if after is None:
            return None
        while self.kind_at(after) == "[" and self.kind_at(after + 1) == "]":
            after += 2
        return after if self.kind_at(after) == "name" else None

    def skip_legacy_type(self) -> None:
        """Nextflow accepts a type before a name, and ignores it."""
        name = self.name_after_legacy_type(self.index)
        while name is not None and self.index < name:
            self.take()


def _is_class_name(token: Token) -> bool:
    return token.kind == "name" and token.text[0].isupper()
