"""Properties and subscripts."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from teachflow.diagnostics import ScriptError, Span
from teachflow.interpreter.compiler.channels import CHANNEL_TYPES
from teachflow.interpreter.compiler.context import Compiler, Rules
from teachflow.interpreter.compiler.expressions import list_of
from teachflow.interpreter.compiler.lines import Operand
from teachflow.interpreter.compiler.operators import find_binary
from teachflow.interpreter.scope import Scope
from teachflow.syntax import nodes
from teachflow.values import Range, Value, find_class, find_index, find_property, iterate
from teachflow.values.model.method_tables import Function

_Member: TypeAlias = Callable[[Compiler, Operand], Operand]  # writes the use of an owner's property or method

_PACKAGES = frozenset({"java", "javax", "groovy", "nextflow", "org", "com"})


def property_(compiler: Compiler, node: nodes.Property) -> Operand:
    if class_name := _class_name(compiler, node):
        return compiler.let(node.span, "{find}({name})", find=find_class, name=class_name)
    receiver = compiler.compile(node.receiver)
    return navigate(
        compiler, node, receiver, lambda writer, owner: read_property(writer, node.span, node.name, owner)
    )


def read_property(compiler: Compiler, span: Span, name: str, owner: Operand) -> Operand:
    def find(kind: type) -> Function | None:
        return None if kind in CHANNEL_TYPES else find_property(kind, name)

    return compiler.by_type(span, f".{name}", [owner], find, partial(_of_channel, name))


def _of_channel(name: str, scope: Scope, channel: Value) -> Value:
    assert scope.wires is not None
    return scope.wires.property(channel, name)


def navigate(
    compiler: Compiler, node: nodes.Property | nodes.Call, owner: Operand, member: _Member
) -> Operand:
    """`.`, or `?.` and `*.`, which both pass null through."""

    def spread(outer: Compiler, items: Operand) -> Operand:
        inner = outer.nested([node])  # a function of its own can be specialised while the loop runs
        inner.watch, inner.parameters = outer.watch, (item := inner.local()).code
        inner.return_(_unless_null(inner, item, member))
        template = "[*map({inner}.make(scope, {captures}), {each}({items}))]"
        return outer.let(
            node.span, template, inner=inner, captures=inner.captures(), each=iterate, items=items
        )

    if node.dot == ".":
        return member(compiler, owner)
    return _unless_null(compiler, owner, spread if node.dot == "*." else member)


def _unless_null(compiler: Compiler, value: Operand, member: _Member) -> Operand:
    result = compiler.let(None, "None")
    with compiler.indented(None, "if {value} is not None:", value=value):
        compiler.assign(result, member(compiler, value))
    return result


def _class_name(compiler: Compiler, node: nodes.Property) -> str | None:
    """`groovy.json.JsonOutput` parses as properties, but names a class."""
    if not node.name[:1].isupper():
        return None
    words, part = [node.name], node.receiver
    while isinstance(part, nodes.Property) and part.name.islower():
        words.append(part.name)
        part = part.receiver
    if (
        isinstance(part, nodes.Name)
        and part.name in _PACKAGES
        and len(words) > 1
        and not compiler.find(part.name)
    ):
        return ".".join([part.name, *reversed(words)])
    return None


def subscript(compiler: Compiler, node: nodes.Index) -> Operand:
    return compiler.compile(node.indices[0]) if len(node.indices) == 1 else list_of(compiler, node.indices)


def read_index(compiler: Compiler, span: Span, key: Operand, owner: Operand) -> Operand:
    return compiler.by_type(span, "[]", [owner, key], find_index)


def index(compiler: Compiler, node: nodes.Index) -> Operand:
    owner = compiler.compile(node.receiver)
    match node.indices:
        case [nodes.Binary(op=".." | "..<") as span] if not compiler.watch:
            return _read_range(compiler, node.span, span, owner)
    return read_index(compiler, node.span, subscript(compiler, node), owner)


def _read_range(compiler: Compiler, span: Span, node: nodes.Binary, owner: Operand) -> Operand:
    """`text[i..<i + 3]` is one operation, so that it can become a slice with no range made."""

    def find(kind: type, *end_kinds: type) -> Function:
        make_range, read = find_binary(node.op, *end_kinds), find_index(kind, Range)
        assert make_range is not None

        def read_range(value: Value, start: Value, end: Value) -> Value:
            try:
                indices = make_range(start, end)
            except ScriptError as error:
                raise error.at(node.span) from None
            return read(value, indices)

        return read_range

    ends = compiler.compile(node.left), compiler.compile(node.right)
    result = compiler.by_type(span, f"[{node.op}]", [owner, *ends], find)
    compiler.place_events(node.span)
    return result


RULES: Rules = {nodes.Property: property_, nodes.Index: index}
