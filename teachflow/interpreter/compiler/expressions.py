"""Literals, variables and conditions."""

from __future__ import annotations

from functools import partial

from teachflow.diagnostics import ScriptError, Span, Unsupported, limits
from teachflow.interpreter.compiler.channels import used_as_value, when_channel
from teachflow.interpreter.compiler.context import Compiler, Rules
from teachflow.interpreter.compiler.generated import Operand, listing
from teachflow.interpreter.scope import Scope
from teachflow.interpreter.types import conforms, convert, plain_type
from teachflow.syntax import nodes
from teachflow.syntax.resolving.vocabulary import TYPES
from teachflow.values import Value, interpolate, number_literal, script_text, to_key
from teachflow.values.model.class_hierarchy import simple_name
from teachflow.values.ops.casts import NUMBER_FROM_TEXT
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
    look_up = _class_named if node.name in TYPES else Scope.lookup
    template = "{look_up}(scope, {name})"
    if compiler.is_hot and look_up is Scope.lookup:  # as for a variable of the workflow
        template = "scope.variables[{name}] if {name} in scope.variables else " + template
    return compiler.read(node.name) or compiler.let(node.span, template, look_up=look_up, name=node.name)


def _class_named(scope: Scope, name: str) -> Value:
    try:
        return scope.lookup(name)
    except ScriptError:
        raise Unsupported(f"have the Java class `{name}`") from None


def list_of(compiler: Compiler, items: tuple[nodes.Expr, ...]) -> Operand:
    return compiler.let(None, "[{items}]", list, items=listing([*map(compiler.compile, items)]))


def map_of(compiler: Compiler, entries: tuple[nodes.Entry, ...]) -> Operand:
    pairs = []
    for entry in entries:
        key = compiler.compile(entry.key)
        if key.kind is not str:
            key = compiler.let(entry.key.span, "{to_key}({key})", to_key=to_key, key=key)
        pairs.append(Operand(f"{key.code}: {compiler.compile(entry.value).code}"))
    return compiler.let(None, "{{{pairs}}}", dict, pairs=listing(pairs))


def condition(compiler: Compiler, node: nodes.Expr) -> Operand:
    """Groovy's truth is Python's, so the result can follow an `if`."""
    value = compiler.compile(node)
    when_channel(compiler, node.span, value, partial(used_as_value, "condition"))
    return value


def ternary(compiler: Compiler, node: nodes.Ternary) -> Operand:
    test, result = condition(compiler, node.test), compiler.local()
    with compiler.indented(node.test.span, "if {test}:", test=test):
        compiler.assign(result, compiler.compile(node.then))
    with compiler.indented(None, "else:"):
        compiler.assign(result, compiler.compile(node.otherwise))
    return result


def type_operation(compiler: Compiler, node: nodes.TypeOp) -> Operand:
    apply, kind = (convert, None) if node.op == "as" else (conforms, bool)
    value = compiler.compile(node.operand)
    result = compiler.fill("{apply}({value}, {type}, scope)", apply=apply, value=value, type=node.type)
    if compiler.is_hot and not node.type.args and (plain := plain_type(node.type)):
        same = value if node.op == "as" else Operand("True")
        if node.op == "as" and (parse := NUMBER_FROM_TEXT.get(simple_name(node.type.name))):
            template = "{parse}({value}) if type({value}) is str else {result}"
            result = compiler.fill(template, parse=parse, value=value, result=result)
        template = "{same} if type({value}) is {plain} else {result}"
        result = compiler.fill(template, same=same, value=value, plain=plain, result=result)
    return compiler.let(node.span, "not " * node.op.startswith("!") + "({result})", kind, result=result)


RULES: Rules = {
    nodes.Literal: lambda compiler, node: compiler.constant(literal_value(node)),
    nodes.Interpolation: interpolation,
    nodes.Name: name,
    nodes.ListExpr: lambda compiler, node: list_of(compiler, node.items),
    nodes.MapExpr: lambda compiler, node: map_of(compiler, node.entries),
    nodes.Ternary: ternary,
    nodes.TypeOp: type_operation,
}
