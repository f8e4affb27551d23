"""The `input:` section of an untyped process."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from teachflow.dataflow.error_details import TupleMismatch
from teachflow.diagnostics import ScriptError, did_you_mean
from teachflow.interpreter.process.binding import Binding, Slot, elements, input_path
from teachflow.interpreter.process.declarations import (
    Arity,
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
from teachflow.values import Bag, FilePath, StagedList, Value, show

_QUALIFIERS = ("val", "path", "file", "env", "stdin", "tuple", "each")


class _Input:
    """One qualifier, on a line of its own or within `tuple` or `each`."""

    def __init__(self, call: nodes.Call, scope: Scope) -> None:
        self.kind, self.span = call.name, call.span
        self.variable = ""
        self.pattern: Deferred | None = None
        self.arity: Arity | None = None
        if self.kind not in _QUALIFIERS[:5]:
            hint = did_you_mean(self.kind, _QUALIFIERS)
            raise invalid(f"Unrecognized process input qualifier `{self.kind}`", call.name_span, hint)
        if self.kind == "stdin":
            self.label = "stdin"
        elif self.kind == "file" and len(call.named) == 1 and not call.args:  # `file reads: 'in.fq'`
            self.label = self.variable = call.named[0].key.span.text
            self.pattern = deferred(call.named[0].value)
        else:
            self._read(call, scope)

    def _read(self, call: nodes.Call, scope: Scope) -> None:
        options = options_of(call, ("arity", "name", "stageAs") if self.kind == "path" else ())
        target = only_argument(call)
        self.label = target.span.text.strip("'\"")
        self.arity = arity_of(options.get("arity"), scope)
        if self.kind == "env":
            self.variable = variable_name(self.label, target.span)
        elif isinstance(target, nodes.Name) or (self.kind == "val" and isinstance(target, nodes.Literal)):
            self.variable = self.label
        elif self.kind == "val":
            raise invalid(
                "Invalid process input definition", target.span, "`val` takes a name, as in `val id`."
            )
        else:
            self.pattern = deferred(target)
        if pattern := options.get("stageAs") or options.get("name"):
            self.pattern = deferred(pattern)


class UntypedInputs:
    def __init__(self, definition: ProcessDef, name: str, scope: Scope) -> None:
        self._name = name
        self._binds_names = definition.kind == "exec"  # nothing is staged for Groovy code
        self._lines: list[tuple[nodes.Call, list[_Input]]] = []
        self.slots: list[Slot] = []
        for call in calls_in(definition.inputs):
            members = [_Input(member, scope) for member in self._members(call)]
            if call.name == "each" and isinstance(call.args[0], nodes.Call) and members[0].kind == "val":
                members[0].variable = ""  # Nextflow takes `each val(x)`, but binds no `x`
            label = ", ".join(member.label for member in members)
            self._lines.append((call, members))
            declared = f"{call.name} {label}"
            self.slots.append(Slot(label, declared, elements if call.name == "each" else None))

    def _members(self, call: nodes.Call) -> list[nodes.Call]:
        if call.name not in ("tuple", "each"):
            return [call]
        options_of(call, ())
        if call.name == "tuple":
            return list(tuple_members(call, "input", "stdin", self._name))
        inner = only_argument(call)
        return [
            inner
            if isinstance(inner, nodes.Call)
            else nodes.Call(call.span, None, "val", call.span, (inner,))
        ]

    def bind(self, values: Sequence[Value], binding: Binding) -> None:
        files = []
        for place, ((call, members), value) in enumerate(zip(self._lines, values, strict=True)):
            parts = self._unpack(call, place, value) if call.name == "tuple" else [value]
            for member, part in zip(members, parts, strict=True):
                if member.kind in ("path", "file"):
                    files.append((member, part))  # last, since a staged name may use any other input
                else:
                    _bind_value(member, part, binding)
        for member, part in files:
            self._bind_files(member, part, binding)
        self._check_names(binding)

    def _unpack(self, call: nodes.Call, place: int, value: Value) -> Sequence[Value]:
        parts = list(value.values()) if isinstance(value, dict) else elements(value)
        if len(parts) != len(call.args):
            raise ScriptError(
                "tuple-shape",
                f"Input tuple does not match tuple declaration in process `{self._name}`"
                f" -- offending value: {show(value)}",
                call.span,
                details=TupleMismatch(value, place, self.slots[place].label.split(", ")),
            )
        return parts

    def _bind_files(self, member: _Input, value: Value, binding: Binding) -> None:
        given, files = elements(value), []
        for number, each in enumerate(given, len(binding.task.staged) + 1):
            is_text = member.kind == "file" and not isinstance(each, FilePath)
            files.append(
                binding.text_as_file(each, number) if is_text else input_path(each, member.label, member.span)
            )
        _identify(binding, member.label, Bag(given if member.kind == "file" else files))
        pattern = member.pattern(binding.scope) if member.pattern else None
        staged = binding.stage(member.label, files, show(pattern) if pattern else "*", member.span)
        check_arity(member.arity, len(staged), "input", binding.task.name, member.span)
        bound = [FilePath(file.text) for file in staged] if self._binds_names else staged
        is_single = len(bound) == 1 and (member.arity is None or member.arity.most == 1)
        binding.task.inputs[member.label] = bound[0] if is_single else StagedList(bound)
        if member.variable:
            binding.assign(member.variable, binding.task.inputs[member.label])

    def _check_names(self, binding: Binding) -> None:
        names = [staged.name for staged in binding.task.staged]
        if len(set(names)) < len(names):
            repeated = [name for name, count in Counter(names).items() if count > 1]
            label = next(staged.input for staged in binding.task.staged if staged.name in repeated)
            raise ScriptError(
                "name-collision",
                f"Process `{self._name}` input file name collision -- There are multiple input files for"
                f" each of the following file names: {', '.join(repeated)}",
                next(each.span for _, members in self._lines for each in members if each.label == label),
                name=repeated[0],
            )


def _bind_value(member: _Input, value: Value, binding: Binding) -> None:
    _identify(binding, member.label, value)
    binding.task.inputs[member.label] = value
    if member.kind == "val":
        binding.assign(member.variable, value)
    elif member.kind == "env":
        binding.variables[member.variable] = "" if value is None else show(value)
    elif value is not None:
        binding.stdin = show(value)


def _identify(binding: Binding, label: str, value: Value) -> None:
    """Adds an input to what -resume compares. Two can share a label, as `path '*'` twice does."""
    binding.identity[label] = [binding.identity[label], value] if label in binding.identity else value
