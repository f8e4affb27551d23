"""The `output:` section of an untyped process."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from teachflow.diagnostics import ScriptError, did_you_mean
from teachflow.interpreter.compiler import compile_expression
from teachflow.interpreter.process.collect_outputs import (
    FILE_OPTIONS,
    NOTHING,
    Exit,
    OutputCollector,
    wanted_with,
)
from teachflow.interpreter.process.declarations import (
    Deferred,
    arity_of,
    calls_in,
    check_arity,
    deferred,
    invalid,
    only_argument,
    options_of,
    tuple_members,
    variable_name,
)
from teachflow.interpreter.scope import Scope
from teachflow.syntax import nodes
from teachflow.syntax.declarations import ProcessDef
from teachflow.tasks.lifecycle.output_patterns import Wanted
from teachflow.values import FilePath, Value, as_list, is_list, show
from teachflow.values.java import globs

_QUALIFIERS = ("val", "path", "file", "env", "eval", "stdout", "tuple")
_ROUTING = ("emit", "topic")


class _Output:
    """One qualifier, on a line of its own or within a tuple, whose `optional` then counts instead."""

    def __init__(self, call: nodes.Call, scope: Scope, tuple_optional: bool | None = None) -> None:
        self.kind, self.span = call.name, call.span
        if self.kind not in _QUALIFIERS[:-1]:
            hint = did_you_mean(self.kind, _QUALIFIERS)
            raise invalid(f"Unrecognized process output qualifier `{self.kind}`", call.name_span, hint)
        if self.kind in ("path", "file") and [arg.span.text for arg in call.args] == ["'-'"]:
            self.kind = "stdout"
        self.is_file = self.kind in ("path", "file")
        own = options_of(call, (*_ROUTING, *((*FILE_OPTIONS, "arity") if self.is_file else ("optional",))))
        for option in _ROUTING:
            if own.pop(option, None) and tuple_optional is not None:
                raise invalid(f"Output `{option}` option is not allowed in tuple components", call.span)
        self._arity = arity_of(own.pop("arity", None), scope)
        options = {name: compile_expression(value)(scope) for name, value in own.items()}
        self._optional = bool(options.get("optional") if tuple_optional is None else tuple_optional)
        options["optional"] = self._optional or bool(self._arity and not self._arity.least)
        self._wanted = wanted_with(options, call.span)
        self.target: Deferred = (
            (lambda _: None) if self.kind == "stdout" else self._target(only_argument(call))
        )

    def _target(self, argument: nodes.Expr) -> Deferred:
        if isinstance(argument, nodes.Name) and self.kind != "val":
            name = argument.name  # a name that holds nothing stands for itself
            return lambda scope: name if self.kind == "env" else scope.variables.get(name, name)
        return deferred(argument)

    def patterns(self, scope: Scope, place: Path) -> Iterator[Wanted]:
        entry = self.target(scope)
        if not entry:
            return
        if isinstance(entry, FilePath):
            name = self._inside(entry.text, place)
            yield self._wanted._replace(pattern=globs.escape(name) if self._wanted.glob else name)
            return
        several = (
            as_list(entry) if is_list(entry) else show(entry).split(":") if self.kind == "file" else [entry]
        )
        for each in several:
            yield self._wanted._replace(pattern=self._inside(show(each), place))

    def _inside(self, pattern: str, place: Path) -> str:
        if not pattern.startswith("/"):
            return pattern
        if not pattern.startswith(f"{place}/"):
            message = f"File `{pattern}` is outside the scope of the process work directory: {place}"
            raise ScriptError("output-outside", message, self.span, name=pattern)
        return pattern.removeprefix(f"{place}/")

    def collect(self, scope: Scope, collector: OutputCollector) -> Value:
        if self.kind == "stdout":
            return collector.stdout(self.span)
        if self.kind == "val":
            return self._value(scope)
        if not self.is_file:
            text = collector.captured(self.kind, show(self.target(scope)), self.span, self._optional)
            return NOTHING if self._optional and not text else text
        files = [file for wanted in self.patterns(scope, collector.place) for file in collector.files(wanted)]
        check_arity(self._arity, len(files), "output", collector.task.name, self.span)
        if self._optional and not files:
            return NOTHING
        return files[0] if len(files) == 1 and (self._arity is None or self._arity.most == 1) else files

    def _value(self, scope: Scope) -> Value:
        try:
            return self.target(scope)
        except ScriptError as error:
            if error.diagnostic.code != "no-such-variable":
                raise
            name = error.diagnostic.name
            message = f"Missing value declared as output parameter: {name}"
            hint = f"Set `{name}` in the script section, without `def`."
            raise ScriptError("missing-value", message, self.span, hint, name=name) from None


class UntypedOutputs:
    def __init__(self, definition: ProcessDef, name: str, scope: Scope) -> None:
        self._lines: list[list[_Output]] = []
        self.exits: list[Exit] = []
        for call in calls_in(definition.outputs):
            self._lines.append(_tuple(call, name, scope) if call.name == "tuple" else [_Output(call, scope)])
            self.exits.append(Exit(_routing(call, "emit", scope), _routing(call, "topic", scope)))
        labels = [exit.label for exit in self.exits if exit.label]
        if repeated := next((label for label in labels if labels.count(label) > 1), None):
            raise invalid(
                f"Output `{repeated}` is defined more than once in process `{name}`", definition.span
            )
        self._members = [member for line in self._lines for member in line]
        self.can_be_stored = bool(self._members) and all(
            each.is_file or each.kind == "val" for each in self._members
        )

    def files(self, scope: Scope, place: Path) -> list[Wanted]:
        return [wanted for each in self._members if each.is_file for wanted in each.patterns(scope, place)]

    def captures(self, scope: Scope, kind: str) -> list[str]:
        found = [(each.target(scope), each.span) for each in self._members if each.kind == kind]
        return [variable_name(name, span) if kind == "env" else show(name) for name, span in found]

    def collect(self, scope: Scope, collector: OutputCollector) -> list[Value]:
        rows = [[member.collect(scope, collector) for member in line] for line in self._lines]
        return [
            NOTHING if any(part is NOTHING for part in row) else row if len(row) > 1 else row[0]
            for row in rows
        ]


def _tuple(call: nodes.Call, process: str, scope: Scope) -> list[_Output]:
    option = options_of(call, (*_ROUTING, "optional")).get("optional")
    optional = bool(option and compile_expression(option)(scope))
    members = tuple_members(call, "output", "stdout", process)
    return [_Output(member, scope, optional and member.name in ("path", "file")) for member in members]


def _routing(call: nodes.Call, option: str, scope: Scope) -> str:
    for entry in call.named:
        if isinstance(entry.key, nodes.Literal) and entry.key.value == option:
            value = entry.value
            name = value.name if isinstance(value, nodes.Name) else show(compile_expression(value)(scope))
            if not name.isidentifier():
                raise invalid(
                    f"Output {option} '{name}' is not a valid name -- Make sure it starts with an alphabetic"
                    " or underscore character and it does not contain any blank, dot or other special"
                    " characters",
                    value.span,
                )
            return name
    return ""
