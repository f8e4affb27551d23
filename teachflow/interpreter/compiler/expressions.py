"""Literals, variables and conditions."""

from __future__ import annotations

from functools import partial

from teachflow.diagnostics import ScriptError, Span, Unsupported, limits
from teachflow.interpreter.compiler.channels import used_as_value, when_channel
from teachflow.interpreter.compiler.context import Compiler, Rules
from teachflow.interpreter.compiler.lines import Operand, listing
from teachflow.interpreter.scope import Scope
from teachflow.interpreter.types import conforms, convert, plain_type
from teachflow.syntax import nodes
from teachflow.syntax.resolving.vocabulary import TYPES
from teachflow.values import CLASSES, Value, cast, interpolate, number_literal, script_text, to_key
from teachflow.values.model.class_hierarchy import simple_name
from teachflow.values.model.method_tables import Function
from teachflow.values.model.numbers import NUMBER_TYPES
from teachflow.values.ops.casts import FROM_NUMBER, NUMBER_FROM_TEXT
from teachflow.values.ops.printing import PRINTED_AS_IN_PYTHON


def literal_value(node: nodes.Literal) -> Value:
    value = node.value
    return value if value is None or isinstance(value, bool | str) else number_literal(value, node.suffix)


def interpolation(compiler: Compiler, node: nodes.Interpolation) -> Operand:
    with compiler.rewording(partial(_at_start_of_string, node.span)):
        pieces = [
            compiler.constant(part) if isinstance(part, str) else _text_of(compiler, part)
            for part in node.parts
        ]
    fields = Operand("".join(f"{{{piece.code}}}" for piece in pieces))
    text = compiler.let(node.span, "f'{fields}'", str, fields=fields)
    compiler.emit(
        node.span, "if len({text}) > {most}.latest: {most}.check(len({text}))", text=text, most=limits.STRING
    )
    return text


def _text_of(compiler: Compiler, node: nodes.Expr) -> Operand:
    value = compiler.compile(node)
    if value.kind in PRINTED_AS_IN_PYTHON:
        return value
    template = "{value} if type({value}) in {alike} else {render}({value})"
    render = partial(_render, compiler.in_script)
    return compiler.let(node.span, template, value=value, alike=PRINTED_AS_IN_PYTHON, render=render)


def _render(in_script: bool, value: Value) -> str:
    used_as_value("text", value)
    return script_text(value) if in_script else interpolate(value)


def _at_start_of_string(string: Span, error: ScriptError) -> ScriptError:
    """Groovy keeps no line number for a name inside a string."""
    if error.diagnostic.code in ("unknown-property", "no-such-variable") and (span := error.diagnostic.span):
        inside = span.source is string.source and string.start <= span.start < string.end
        error.diagnostics[0] = error.diagnostic._replace(reported_line=string.line if inside else 0)
    return error


def name(compiler: Compiler, node: nodes.Name) -> Operand:
    if local := compiler.read(node.name):
        return local
    if compiler.is_declared(node.name):  # by a workflow, whose variables live in its scope
        operands = Operand("scope", Scope), compiler.constant(node.name)
        return compiler.by_type(node.span, "variable", operands, lambda *_: Scope.lookup)
    if node.name in TYPES:
        template = "{name}.found if {name}.scope is scope else {name}.find(scope)"
        return compiler.let_pure(node.span, template, name=_ClassName(node.name))
    return compiler.let_pure(node.span, "scope.lookup({name})", name=node.name)


class _ClassName:
    """Remembers the last scope in which it meant the class, and not a variable of that name."""

    def __init__(self, name: str) -> None:
        self._name = name
        self.scope: Scope | None = None

    def find(self, scope: Scope) -> Value:
        try:
            value = scope.lookup(self._name)
        except ScriptError:
            raise Unsupported(f"have the Java class `{self._name}`") from None
        if value is CLASSES.get(self._name, self):
            self.found, self.scope = value, scope
        return value


def list_of(compiler: Compiler, items: tuple[nodes.Expr, ...]) -> Operand:
    return compiler.let_pure(None, "[{items}]", list, items=listing([*map(compiler.compile, items)]))


def map_of(compiler: Compiler, entries: tuple[nodes.Entry, ...]) -> Operand:
    pairs = []
    for entry in entries:
        key = compiler.compile(entry.key)
        if key.kind is not str:
            key = compiler.let(entry.key.span, "{to_key}({key})", to_key=to_key, key=key)
        pairs.append(Operand(f"{key.code}: {compiler.compile(entry.value).code}"))
    return compiler.let_pure(None, "{{{pairs}}}", dict, pairs=listing(pairs))


def condition(compiler: Compiler, node: nodes.Expr) -> Operand:
    """Groovy's truth is Python's, so the result can follow an `if`."""
    value = compiler.compile(node)
    when_channel(compiler, node.span, value, partial(used_as_value, "condition"))
    return value


def ternary(compiler: Compiler, node: nodes.Ternary) -> Operand:
    test, result = condition(compiler, node.test), compiler.local()
    with compiler.indented(node.test.span, "if {test}:", test=test):
        compiler.assign(result, then := compiler.compile(node.then))
    with compiler.indented(None, "else:"):
        compiler.assign(result, otherwise := compiler.compile(node.otherwise))
    return Operand(result.code, then.kind if then.kind is otherwise.kind else None)


def type_operation(compiler: Compiler, node: nodes.TypeOp) -> Operand:
    value, plain = compiler.compile(node.operand), None if node.type.args else plain_type(node.type)
    if node.op == "as" and plain:
        name = node.type.name
        return compiler.by_type(
            node.span, f"as {simple_name(name)}", [value], partial(_find_cast, name, plain)
        )
    apply, kind = (convert, None) if node.op == "as" else (conforms, bool)
    template = "{apply}({value}, {type}, scope)"
    if plain:
        template = "type({value}) is {plain} or " + template
    template = f"not ({template})" if node.op.startswith("!") else template
    return compiler.let(node.span, template, kind, apply=apply, value=value, plain=plain, type=node.type)


def _find_cast(name: str, plain: type, kind: type) -> Function:
    if kind is plain:
        return lambda value: value
    known = NUMBER_FROM_TEXT if kind is str else FROM_NUMBER if kind in NUMBER_TYPES else {}
    return known.get(simple_name(name)) or partial(cast, declared=name)


RULES: Rules = {
    nodes.Literal: lambda compiler, node: compiler.constant(literal_value(node)),
    nodes.Interpolation: interpolation,
    nodes.Name: name,
    nodes.ListExpr: lambda compiler, node: list_of(compiler, node.items),
    nodes.MapExpr: lambda compiler, node: map_of(compiler, node.entries),
    nodes.Ternary: ternary,
    nodes.TypeOp: type_operation,
}
