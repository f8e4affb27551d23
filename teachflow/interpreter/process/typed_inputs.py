"""The `input:` and `stage:` sections of a typed process."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from teachflow.dataflow.error_details import TupleMismatch
from teachflow.diagnostics import ScriptError, Span
from teachflow.interpreter.process.binding import Binding, Slot, elements, input_path
from teachflow.interpreter.process.declarations import calls_in, deferred, invalid, variable_name
from teachflow.interpreter.scope import Scope
from teachflow.interpreter.types import conforms
from teachflow.syntax.declarations import Destructure, ProcessDef
from teachflow.syntax.nodes import Param
from teachflow.values import (
    FilePath,
    Record,
    RecordType,
    Value,
    as_list,
    is_list,
    show,
    type_name,
    with_files,
)
from teachflow.values.model.kinds import class_of

_HOLDS_PATHS = r"(?:[\w.]+\.)?(?:Path|(?:List|Set|Bag|Collection)\s*<\s*Path\??\s*>)\??"
_STAGE_ARGUMENTS = {"stageAs": (1, 2), "env": (2,), "stdin": (1,)}


class TypedInputs:
    def __init__(self, definition: ProcessDef, scope: Scope) -> None:
        self._scope = scope
        self._lines = [line for line in definition.inputs if isinstance(line, Param | Destructure)]
        self._params = [param for line in self._lines for param in _params(line)]
        self.slots = [Slot(", ".join(p.name for p in _params(line)), line.span.text) for line in self._lines]
        self._stagers = [(call, list(map(deferred, call.args))) for call in calls_in(definition.stage)]
        for call, args in self._stagers:
            if len(args) not in _STAGE_ARGUMENTS.get(call.name, ()) or call.named:
                hint = "Write `stageAs file, 'name'`, `env 'NAME', value` or `stdin value`."
                raise invalid("Invalid stage directive", call.span, hint)

    def bind(self, values: Sequence[Value], binding: Binding) -> None:
        for place, (line, value) in enumerate(zip(self._lines, values, strict=True)):
            parts = [value] if isinstance(line, Param) else _take_apart(line, place, value, binding)
            for param, part in zip(_params(line), parts, strict=True):
                self._check(param, place, part, binding)
                binding.assign(param.name, part)
                binding.identity[param.name] = part
        staged: dict[FilePath, FilePath] = {}
        for label, value, pattern, span in self._files(binding):
            files = [input_path(each, label, span) for each in elements(value)]
            if pattern or not all(file in staged for file in files):
                fresh = files if pattern else [file for file in dict.fromkeys(files) if file not in staged]
                staged.update(zip(fresh, binding.stage(label, fresh, pattern, span), strict=True))
        _keep_last_of_each_name(binding)
        for param in self._params if staged else ():
            binding.assign(param.name, with_files(binding.identity[param.name], lambda p: staged.get(p, p)))

    def _check(self, param: Param, place: int, value: Value, binding: Binding) -> None:
        if value is None and not (param.type and param.type.nullable):
            raise ScriptError(
                "null-input",
                f"[{binding.task.name}] input at index {place} cannot be null"
                " -- append `?` to the type annotation to mark it as nullable",
                param.span,
            )
        if value is None or param.type is None or conforms(value, param.type, self._scope):
            return
        if not (isinstance(value, Record) and self._record_type(param.type.name)):
            binding.warn(
                f"[{binding.task.name}] invalid argument type at index {place}"
                f" -- expected a {param.type.name} but got a {type_name(value)}"
            )

    def _files(self, binding: Binding) -> Iterator[tuple[str, Value, str, Span]]:
        """Carries out `stage:`, and gives what is to be staged, with what the types ask for last."""
        for call, args in self._stagers:
            first, *rest = [arg(binding.scope) for arg in args]
            if call.name == "env":
                binding.variables[variable_name(first, call.span)] = "" if rest[0] is None else show(rest[0])
            elif call.name == "stdin":
                binding.stdin = None if first is None else show(first)
            elif first is not None:
                yield call.args[0].span.text, first, show(rest[0]) if rest else "", call.span
        for param in self._params:
            declared = param.type.span.text if param.type else ""
            for value in self._paths_in(binding.identity[param.name], declared):
                yield param.name, value, "", param.span

    def _paths_in(self, value: Value, declared: str) -> Iterator[Value]:
        if value is not None and re.fullmatch(_HOLDS_PATHS, declared):
            yield value
        elif isinstance(value, dict) and (record := self._record_type(declared.rstrip("?"))):
            for field, field_type in record.fields.items():
                yield from self._paths_in(value.get(field), field_type)

    def _record_type(self, name: str) -> RecordType | None:
        found = self._scope.lookup(name) if self._scope.has(name) else None
        return found if isinstance(found, RecordType) else None


def _params(line: Param | Destructure) -> Sequence[Param]:
    return [line] if isinstance(line, Param) else line.fields


def _take_apart(line: Destructure, place: int, value: Value, binding: Binding) -> Sequence[Value]:
    start = f"[{binding.task.name}] input at index {place}"
    if value is None:
        raise ScriptError("null-input", f"{start} cannot be null", line.span)
    if line.kind == "record" and isinstance(value, Record):
        return [value.get(field.name) for field in line.fields]
    found = len(as_list(value)) if is_list(value) else 1
    if line.kind == "record" or not is_list(value):
        message = f"{start} expected a {line.kind} but received: {show(value)} [{class_of(value).name}]"
    elif found != len(line.fields):
        message = (
            f"{start} expected a tuple with {len(line.fields)} elements but received {found}"
            f" -- offending value: {show(value)}"
        )
    else:
        return as_list(value)
    details = TupleMismatch(value, place, [field.name for field in line.fields])
    raise ScriptError(f"{line.kind}-shape", message, line.span, details=details)


def _keep_last_of_each_name(binding: Binding) -> None:
    """Nextflow does not check a typed process for files with the same name."""
    task = binding.task
    last = {staged.name: staged for staged in task.staged}
    for _, name, source in task.staged:
        if source != last[name].source:
            binding.warn(
                f"[{task.name}] two input files are staged as `{name}`, so the task sees only"
                f" {last[name].source} and not {source} -- Give them other names with `stageAs`"
            )
    task.staged = list(last.values())
