"""Properties and subscripts."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from teachflow.diagnostics import Span
from teachflow.interpreter.compiler.channels import CHANNEL_TYPES
from teachflow.interpreter.compiler.context import Compiler, Rules
from teachflow.interpreter.compiler.expressions import list_of
from teachflow.interpreter.compiler.generated import Operand
from teachflow.interpreter.compiler.operators import apply
from teachflow.interpreter.scope import Scope
from teachflow.syntax import nodes
from teachflow.values import Value, find_class, find_index, find_property, iterate
from teachflow.values.model.method_tables import Function

_PACKAGES = frozenset({"java", "javax", "groovy", "nextflow", "org", "com"})


def property_(compiler: Compiler, node: nodes.Property) -> Operand:
    if class_name := _class_name(compiler, node):
        return compiler.let(node.span, "{find}({name})", find=find_class, name=class_name)
    read = partial(read_property, compiler, node.span, node.name)
    return navigate(compiler, node, compiler.compile(node.receiver), read)


def read_property(compiler: Compiler, span: Span, name: str, owner: Operand) -> Operand:
    def find(kind: type) -> Function | None:
        return None if kind in CHANNEL_TYPES else find_property(kind, name)

    general = compiler.by_type([owner], find, partial(_of_channel, name))
    if not (is_map := compiler.are(dict, owner)):
        return compiler.let(span, "{general}", general=general)
    template = "{owner}[{name}] if {is_map} and {name} in {owner} else {general}"
    return compiler.let(span, template, owner=owner, name=name, is_map=is_map, general=general)


def _of_channel(name: str, scope: Scope, channel: Value) -> Value:
    assert scope.wires is not None
    return scope.wires.property(channel, name)


def navigate(
    compiler: Compiler,
    node: nodes.Property | nodes.Call,
    owner: Operand,
    member: Callable[[Operand], Operand],
) -> Operand:
    """`.`, or `?.` and `*.`, which both pass null through."""

    def unless_null(value: Operand, then: Callable[[Operand], Operand]) -> Operand:
        result = compiler.let(None, "None")
        with compiler.indented(None, "if {value} is not None:", value=value):
            compiler.assign(result, then(value))
        return result

    def spread(items: Operand) -> Operand:
        results, item = compiler.let(None, "[]"), compiler.local()
        with compiler.indented(
            node.span, "for {item} in {each}({items}):", item=item, each=iterate, items=items
        ):
            compiler.emit(
                None, "{results}.append({result})", results=results, result=unless_null(item, member)
            )
        return results

    return member(owner) if node.dot == "." else unless_null(owner, spread if node.dot == "*." else member)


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
    value = compiler.by_type([owner, key], find_index)
    for container, kind, is_there in _DIRECT:
        if (fits := compiler.are(container, owner)) and (key_fits := compiler.are(kind, key)):
            template = f"{{owner}}[{{key}}] if {fits.code} and {key_fits.code} and {is_there} else {{value}}"
            value = compiler.fill(template, owner=owner, key=key, value=value)
    return compiler.let(span, "{value}", value=value)


# Where Python's own subscript agrees with Groovy's. Beyond ASCII, Java counts characters differently.
_DIRECT = (
    (str, int, "0 <= {key} < len({owner}) and {owner}.isascii()"),
    (dict, str, "{key} in {owner}"),
    (list, int, "-len({owner}) <= {key} < len({owner})"),
)


def index(compiler: Compiler, node: nodes.Index) -> Operand:
    owner = compiler.compile(node.receiver)
    match node.indices:
        case [nodes.Binary(op=".." | "..<") as span] if not compiler.watch:
            return _read_range(compiler, node.span, span, owner)
    return read_index(compiler, node.span, subscript(compiler, node), owner)


def _read_range(compiler: Compiler, span: Span, node: nodes.Binary, owner: Operand) -> Operand:
    """`text[i..<i + 3]` is a slice, with no range made."""
    start, end = compiler.compile(node.left), compiler.compile(node.right)

    def by_range() -> Operand:
        return read_index(compiler, span, apply(compiler, node.op, start, end, node.span), owner)

    if not ((is_text := compiler.are(str, owner)) and (are_whole := compiler.are(int, start, end))):
        return by_range()
    stop = Operand(end.code if node.op == "..<" else f"{end.code} + 1")
    parts, result = {"owner": owner, "start": start, "stop": stop}, compiler.local()
    fits = f"if {is_text.code} and {are_whole.code}" + " and 0 <= {start} < {stop} <= len({owner})"
    with compiler.indented(None, fits + " and {owner}.isascii():", **parts):
        compiler.assign(result, compiler.fill("{owner}[{start}:{stop}]", **parts))
    with compiler.indented(None, "else:"):
        compiler.assign(result, by_range())
    return result


RULES: Rules = {nodes.Property: property_, nodes.Index: index}
