"""What a script uses that Nextflow has and teachflow lacks: Java classes, and the functions of plugins."""

from __future__ import annotations

import re
from collections.abc import Iterator

from teachflow.diagnostics import Diagnostic, UnknownJavaName, Unsupported
from teachflow.interpreter.modules.loader import Module
from teachflow.syntax import nodes as n
from teachflow.syntax.resolving.vocabulary import PACKAGE_ROOTS, TYPES
from teachflow.values import CLASSES

_QUALIFIED = re.compile(rf"({'|'.join(PACKAGE_ROOTS)})(\.[a-z][a-z0-9_]*)+\.[A-Z]\w*")


def what_teachflow_lacks(module: Module) -> Iterator[Diagnostic]:
    """A refusal for each use, as a run would give if it reached that line."""
    functions, own = module.lacking(), {*module.definitions, *module.included(), "Channel"}
    for node in n.walk(module.script):
        if isinstance(node, n.Call) and node.name in functions:
            yield Unsupported(functions[node.name], node.name_span).diagnostic
        elif (name := _class_in(node)) and name not in CLASSES and name not in own:
            yield UnknownJavaName(f"provide the class `{name}`", node.span).diagnostic


def _class_in(node: n.Node) -> str | None:
    """The class that is made here, or whose static member is used."""
    if isinstance(node, n.New):
        name = node.type.name
    elif isinstance(node, n.Call | n.Property) and isinstance(node.receiver, n.Name | n.Property):
        name = node.receiver.span.text
    else:
        return None
    return name if (name in TYPES and name[0].isupper()) or _QUALIFIED.fullmatch(name) else None
