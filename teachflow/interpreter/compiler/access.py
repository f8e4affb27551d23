"""Properties and subscripts."""

from __future__ import annotations

from collections.abc import Callable

from teachflow.diagnostics import ScriptError
from teachflow.interpreter.compiler.channels import CHANNEL_TYPES
from teachflow.interpreter.compiler.context import PLACE, SCOPE, Code, Compiler, Frame, Rules
from teachflow.syntax import nodes
from teachflow.values import Value, find_class, get_index, get_property, iterate

_PACKAGES = frozenset({"java", "javax", "groovy", "nextflow", "org", "com"})


def property_(compiler: Compiler, node: nodes.Property) -> Code:
    if class_name := _class_name(compiler, node):
        return _java_class(class_name, node)
    receiver, name = compiler.compile(node.receiver), node.name

    def read(frame: Frame, value: Value) -> Value:
        PLACE.span = node.span
        try:
            if type(value) in CHANNEL_TYPES:
                return frame[SCOPE].wires.property(value, name)
            return get_property(value, name)
        except ScriptError as error:
            raise error.at(node.span) from None

    def run(frame: Frame) -> Value:
        value = receiver(frame)
        if type(value) is dict and name in value:
            return value[name]
        return read(frame, value)

    return run if node.dot == "." else navigate(node.dot, receiver, read)


def navigate(dot: str, receiver: Code, member: Callable[[Frame, Value], Value]) -> Code:
    """`?.` and `*.`, which both pass null through."""

    def safely(frame: Frame, value: Value) -> Value:
        return None if value is None else member(frame, value)

    def spread(frame: Frame) -> Value:
        values = receiver(frame)
        return None if values is None else [safely(frame, value) for value in iterate(values)]

    return spread if dot == "*." else lambda frame: safely(frame, receiver(frame))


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


def _java_class(name: str, node: nodes.Property) -> Code:
    def run(_frame: Frame) -> Value:
        try:
            return find_class(name)
        except ScriptError as error:
            raise error.at(node.span) from None

    return run


def subscript(compiler: Compiler, node: nodes.Index) -> Code:
    if len(node.indices) == 1:
        return compiler.compile(node.indices[0])
    return compiler.compile(nodes.ListExpr(node.span, node.indices))


def index(compiler: Compiler, node: nodes.Index) -> Code:
    receiver, position = compiler.compile(node.receiver), subscript(compiler, node)

    def run(frame: Frame) -> Value:
        value, key = receiver(frame), position(frame)
        if type(value) is list and type(key) is int and 0 <= key < len(value):
            return value[key]
        if type(value) is dict and type(key) is str and key in value:
            return value[key]
        PLACE.span = node.span
        try:
            return get_index(value, key)
        except ScriptError as error:
            raise error.at(node.span) from None

    return run


RULES: Rules = {nodes.Property: property_, nodes.Index: index}
