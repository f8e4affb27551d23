"""Params, and what the command line makes of them."""

from __future__ import annotations

import os
import re
from decimal import Decimal
from itertools import pairwise
from pathlib import Path

from teachflow.coach import wording
from teachflow.coach.analysis.code import Code, covers, is_guarded, is_tested, param_read, text_of
from teachflow.coach.context import RuleContext
from teachflow.coach.fixes.edits import before, line_start, removal, with_method
from teachflow.coach.rule import Notes, note, rule
from teachflow.dataflow.events import ParamGivenAsText, UndefinedParamRead
from teachflow.diagnostics import Edit
from teachflow.runtime.flags import FLAGS
from teachflow.runtime.params.given import camel_case
from teachflow.support.spelling import only_typo
from teachflow.support.wording import nearest, one_line
from teachflow.syntax import nodes as n
from teachflow.syntax.declarations import Include, ParamAssignment, ParamsBlock, ProcessDef, Script
from teachflow.values import Value
from teachflow.values.model.events import TextUsedAsNumber

_TYPES = {bool: "Boolean", int: "Integer", Decimal: "Float", str: "String"}
_ON_NUMBERS = ("+", "-", "*", "/", "%", "**", "<", "<=", ">", ">=", "==", "!=", "..", "..<")


def _param_reads(code: Code, name: str | None = None) -> list[n.Property]:
    return [each for each in code.all(n.Property) if param_read(each) and name in (None, each.name)]


def _given_params(context: RuleContext) -> dict[str, str]:
    return {camel_case(name): text for name, text in context.options.params.items()}


@rule("string-param")
def string_param(context: RuleContext) -> Notes:
    defaults = {event.name: event.default for event, _ in context.events(ParamGivenAsText)}
    for name, text in _given_params(context).items():
        if not context.run.modules or not isinstance(context.run.params.get(name), str):
            continue
        reads = _param_reads(context.code, name)
        misled = [each for each in reads if _is_used_as_non_text(context, each, text, defaults.get(name))]
        if not misled:
            continue
        meant, effect = "a number", "Text does not add or compare as a number does."
        conversion = "toInteger" if text.lstrip("-").isdigit() else "toFloat"
        if text.lower() in ("true", "false"):
            meant, effect = f"the value `{text.lower()}`", "Any text but the empty one counts as true."
            conversion = "toBoolean"
        block = _as_typed_block(context.code, name)
        yield note(
            f"`--{name} {one_line(text)}` gave the text {wording.shown(text)}, and not {meant}",
            f"A param from the command line is always text, unless it is declared with a type. {effect}",
            misled[0].span,
            f"{'Declare' if block else 'Convert it, or declare'} its type in a `params` block.",
            block or [with_method(each, f"toString().{conversion}()") for each in misled],
        )


def _is_used_as_non_text(context: RuleContext, read: n.Property, text: str, default: Value) -> bool:
    parent = context.code.parent(read)
    is_converted = isinstance(parent, n.Call) and parent.name.startswith("to")
    if is_converted or isinstance(parent, n.TypeOp | n.Interpolation):
        return False
    if text.lower() in ("false", "0") and is_tested(context.code, read):
        return True
    other = (parent.right if parent.left is read else parent.left) if isinstance(parent, n.Binary) else None
    literal = other.value if isinstance(other, n.Literal) else other
    if other and isinstance(literal, str | n.Interpolation | None):  # it is meant as text
        return False
    if text.lower() in ("true", "false"):
        is_lenient = isinstance(parent, n.Entry) and parent.key.span.text == "enabled"
        is_compared = isinstance(literal, bool) and not is_tested(context.code, read)
        return is_compared or (text.lower() == "false" and isinstance(default, bool) and not is_lenient)
    if not re.fullmatch(r"-?\d+(\.\d+)?", text):
        return False
    if isinstance(parent, n.Binary) and parent.op in _ON_NUMBERS:
        return parent.op != "+" or default is not None or isinstance(other, n.Literal)
    return _broke_something(context, read, text)


def _broke_something(context: RuleContext, read: n.Property, text: str) -> bool:
    """Whether the call that got the param failed, or its text was later used with a number."""
    error = context.first_error
    if error and not context.failed_task and covers(error.span, read.span):
        return True
    return any(text in (event.left, event.right) for event, _ in context.events(TextUsedAsNumber))


def _as_typed_block(code: Code, name: str) -> list[Edit]:
    """Rewrite the params as a typed block, if consecutive lines set them all to plain values."""
    script = code.roots[0]
    assert isinstance(script, Script)
    lines = [each for each in script.declarations if isinstance(each, ParamAssignment)]
    if not (script.entry and (name,) in [line.path for line in lines]):
        return []
    whole = lines[0].span.to(lines[-1].span)
    types = {each.path[0]: _type_of(each) for each in lines}
    is_alone = len(whole.text.split("\n")) == len(lines) and "//" not in whole.text
    is_complete = all(types.values()) and all(read.name in types for read in _param_reads(code))
    if not (is_alone and is_complete) or types[name] == "String":
        return []
    fields = "".join(f"    {each.path[0]}: {_type_of(each)} = {each.value.span.text}\n" for each in lines)
    return [Edit(whole, f"params {{\n{fields}}}")]


def _type_of(line: ParamAssignment) -> str | None:
    return (
        _TYPES.get(type(line.value.value))
        if isinstance(line.value, n.Literal) and not line.path[1:]
        else None
    )


@rule("unused-param")
def unused_param(context: RuleContext) -> Notes:
    if not context.run.modules:
        return
    defaults = {each.path[0]: text_of(each.value) for each in context.code.all(ParamAssignment)}
    known = {*defaults, *(each.name for each in _param_reads(context.code))}
    known |= context.run.params.keys() - _given_params(context).keys()
    blocks = (param for block in context.code.all(ParamsBlock) for param in block.params)
    defaults |= {each.name: "" for each in blocks if each.type and each.type.name == "String"}
    given = context.options.params
    for earlier, typed in pairwise(["", *given]):
        if camel_case(typed) in known or "." in typed:
            continue
        cause = "Two dashes set a param of your pipeline, and nothing reads this one."
        if f"-{typed}" in FLAGS or typed == "stub":
            advice = f"Nextflow's own flags have one dash: `-{typed}`."
            yield note(f"`--{typed}` had no effect", cause, None, advice)
        elif given.get(earlier) == "true" and isinstance(defaults.get(camel_case(earlier)), str):
            cause = f"A word that starts with a dash is never a value, so `--{earlier}` got `true`."
            yield note(f"`--{typed}` had no effect", cause, None, f"Write `--{earlier}=--{typed}`.")
        elif not re.search(rf"\b{re.escape(typed)}\b", context.code.text) and (
            meant := nearest(typed, known)
        ):
            yield note(f"`--{typed}` had no effect", cause, None, f"The pipeline reads `--{meant}`.")


@rule("shell-glob")
def shell_glob(context: RuleContext) -> Notes:
    if not (extra := context.options.args):
        return
    folder = context.options.launch_dir
    named = [name for name, text in context.options.params.items() if os.path.isfile(folder / text)]
    names = (each for each in context.code.all(n.Name) if each.name == "args")
    if any(not context.code.enclosing(each, ProcessDef) for each in names):
        return
    if named and all(os.path.exists(folder / word) for word in extra):
        first = context.options.params[name := named[-1]]
        pattern = Path(first).with_name("*" + "".join(Path(first).suffixes))
        yield note(
            f"`--{name}` got only `{first}`, and {wording.names(extra)} went unused",
            "The shell turns a `*` with no quotes into many words, and a param takes only one.",
            None,
            f"Put the pattern in quotes, as in `--{name} '{pattern}'`.",
        )


@rule("undefined-param", one_per_file=True)
def undefined_param(context: RuleContext) -> Notes:
    for event, span in context.events(UndefinedParamRead):
        name, read = event.name, context.code.at(span)
        if not isinstance(read, n.Property):
            continue
        title = f"`params.{name}` is not set, so it is `null`"
        setters = (each for each in context.code.all(ParamAssignment) if each.path == (name,))
        late = [each for each in setters if each.span.source is not span.source]
        meant = only_typo(name, event.known)
        unchosen = [each for each in context.trace.info.origins.passed_over if each.path == ("params", name)]
        if late and event.in_module:
            cause = "A module sees only the params that were set above its `include`."
            edits = _move_above_include(context.code, late[0])
            yield note(title, cause, span, "Set the param before the `include`.", edits)
        elif unchosen and not is_guarded(context.code, read):
            cause = f"{unchosen[0].place} sets it, but this run did not choose that profile."
            yield note(title, cause, span, f"Pass `-profile {unchosen[0].profile}`, or give it a default.")
        elif meant and (meant.lower() == name.lower() or not is_guarded(context.code, read)):
            cause = f"There is a `params.{meant}`, but any other name gives `null`, with only a warning."
            edits = [Edit(each.name_span, meant) for each in _param_reads(context.code, name)]
            yield note(title, cause, span, "Use the same name everywhere.", edits)
        elif not is_guarded(context.code, read):
            cause = "It has no default in the script or the config, and this run did not give it."
            yield note(title, cause, span, f"Pass `--{name} VALUE`, or give it a default.")


def _move_above_include(code: Code, assignment: ParamAssignment) -> list[Edit]:
    first = next(each.span for each in code.all(Include) if each.span.source is assignment.span.source)
    return [before(first, f"{assignment.span.text}\n{line_start(first)}"), removal(assignment.span)]
