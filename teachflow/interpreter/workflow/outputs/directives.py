"""Runs the body of one declared output, to learn its directives."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial
from typing import TypeAlias

from teachflow.diagnostics import AbortError, ScriptError, Span
from teachflow.interpreter.compiler import compile_block
from teachflow.interpreter.scope import Function, Scope
from teachflow.syntax.declarations import OutputDef
from teachflow.values import Closure, Value, show, type_name

Kinds: TypeAlias = Mapping[str, tuple[type, ...]]

_DIRECTIVES: Kinds = {
    "contentType": (str, bool),
    "enabled": (bool,),
    "ignoreErrors": (bool,),
    "index": (Closure,),
    "label": (str,),
    "mode": (str,),
    "overwrite": (bool, str),
    "path": (str, Closure),
    "storageClass": (str,),
    "tags": (dict,),
}
_INDEX_DIRECTIVES: Kinds = {"header": (bool, list), "path": (str,), "sep": (str,)}
_KIND_NAMES = {str: "a string", bool: "true or false", Closure: "a closure", dict: "a map", list: "a list"}
_INDEX_FORMATS = ("csv", "json", "yaml", "yml")


class Directives:
    """What one block set, and where."""

    def __init__(self, kinds: Kinds, repeated: str) -> None:
        self.values: dict[str, Value] = {}
        self.spans: dict[str, Span] = {}
        self.functions: dict[str, Function] = {name: partial(self._set, name) for name in kinds}
        self._kinds = kinds
        self._repeated = repeated

    def _set(self, name: str, args: Sequence[Value], span: Span) -> None:
        names_columns = name == "header" and all(isinstance(arg, str) for arg in args)
        value = args[0] if len(args) == 1 and not names_columns else list(args)
        if not isinstance(value, self._kinds[name]):
            wanted = " or ".join(_KIND_NAMES[kind] for kind in self._kinds[name])
            message = f"`{name}` takes {wanted}, but received: {show(value)} [{type_name(value)}]"
            raise ScriptError("bad-directive", message, span, name=name)
        if name in self.values and name != "label":
            raise AbortError("repeated-directive", self._repeated.format(name), span)
        self.values[name], self.spans[name] = value, span


def read_directives(definition: OutputDef, defaults: Mapping[str, Value], scope: Scope) -> Directives:
    """`defaults` are those of `workflow.output` in the configuration. An `index` becomes a map."""
    own = Directives(
        _DIRECTIVES, "Publish option `{}` cannot be defined more than once for a workflow output"
    )
    compile_block(definition.body)(Scope(scope, {}, own.functions))
    own.values = {**defaults, **own.values}
    path = own.values.setdefault("path", ".")
    if isinstance(path, str) and path.startswith("/"):
        message = (
            f"Invalid path '{path}' for workflow output '{definition.name}' -- it must be a relative path"
        )
        hint = "To move every output, set `outputDir` in the configuration or pass `-output-dir`."
        raise AbortError("output-path", message, own.spans.get("path"), hint)
    if "index" in own.spans:
        own.values["index"] = _read_index(own.values["index"], definition.name, own.spans["index"])
    return own


def _read_index(block: Closure, output: str, span: Span) -> dict[str, Value]:
    repeated = "Index option `{}` cannot be defined more than once for a given index definition"
    index = Directives(_INDEX_DIRECTIVES, repeated)
    block.within({}, index.functions)()
    if not index.values.get("path"):
        message = f"Index file definition for workflow output '{output}' is missing `path` option"
        raise AbortError("index-path", message, span)
    path = index.values["path"]
    extension = path.rpartition(".")[2] if "." in path else ""
    if extension not in _INDEX_FORMATS:
        message = f"Invalid extension '{extension}' for index file '{path}' -- should be CSV, JSON, or YAML"
        raise AbortError("index-path", message, index.spans["path"])
    return index.values
