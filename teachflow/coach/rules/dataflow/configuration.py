"""Configuration that read a param before the param had its value."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from teachflow.coach import wording
from teachflow.coach.analysis.code import param_read, text_of
from teachflow.coach.context import RuleContext
from teachflow.coach.rule import Notes, note, rule
from teachflow.dataflow.origins import Origin
from teachflow.diagnostics import Edit, ScriptError
from teachflow.interpreter.builtins import base_scope
from teachflow.interpreter.compiler import compile_expression
from teachflow.interpreter.scope import Scope
from teachflow.runtime.config.loading import folder_names
from teachflow.runtime.config.reader import INCLUDE
from teachflow.runtime.result import RunResult
from teachflow.syntax import nodes as n
from teachflow.values import Value, show

_TAKE_NO_CLOSURE = ("array", "cache", "executor", "fair", "label", "maxForks")


@rule("config-order")
def config_order(context: RuleContext) -> Notes:
    run = context.run
    origins, params = context.trace.info.origins, {**run.params, **context.trace.info.config["params"]}
    by_param: dict[str, list[Origin]] = {}
    for reader in (each for each in origins if each.params_read):
        for name, seen in reader.params_read.items():
            if reader.path[:2] == ("params", name) or show(seen) == show(params.get(name)):
                continue
            setters = origins.of(("params", name))
            is_seen = not setters or setters[-1].given_by  # every file sees the flags
            if not is_seen and _is_in_force(context, reader) and _would_differ(reader, params, run):
                by_param.setdefault(name, []).append(reader)
    for name, readers in by_param.items():
        reader, setter = readers[0], origins.of(("params", name))[-1]
        assert reader.expr
        edits = [_deferring(each, name) for each in readers]
        if all(edits):
            advice = "Put the value in a closure, which is read for each task."
        else:
            advice = f"Set `params.{name}` above this line, or pass it as `--{name}`, which every line sees."
        others = list(dict.fromkeys(each.name for each in readers if each.name != reader.name))
        yield note(
            f"`{reader.name}` was worked out while `params.{name}` was"
            f" {wording.shown(reader.params_read[name])}, and not {wording.shown(params[name])}",
            f"A config line is worked out as it is read, and this one does not see {setter.place}.",
            next(iter(_reads(reader.expr, name)), reader.expr).span,
            advice,
            [edit for each in edits for edit in each] if all(edits) else [],
            more=f"The same goes for {wording.names(others)}." if others else "",
            nodes=[process for process in context.processes if _holds_for(process.details.origins, reader)],
        )


def _holds_for(origins: Mapping[str, Sequence[Origin]], origin: Origin) -> bool:
    return origin.name in origins and origins[origin.name][-1] is origin


def _is_in_force(context: RuleContext, origin: Origin) -> bool:
    if origin.path[0] == "process":
        return any(_holds_for(process.details.origins, origin) for process in context.processes)
    return origin.path == INCLUDE or context.trace.info.origins.of(origin.path)[-1] is origin


def _would_differ(reader: Origin, params: Mapping[str, Value], run: RunResult) -> bool:
    """Code that calls nothing is safe to work out again, with the params as they ended up."""
    if reader.expr is None or any(isinstance(each, n.Call) for each in _evaluated(reader.expr)):
        return reader.expr is not None
    names = {**folder_names(run.options.launch_dir, run.project_dir), "params": dict(params)}
    try:
        value = compile_expression(reader.expr)(Scope(base_scope(), names))
    except ScriptError:
        return True
    return reader._replace(value=value).code != reader.code


def _evaluated(node: n.Node) -> Iterator[n.Node]:
    """The parts that are worked out at once, and not those in a closure."""
    if not isinstance(node, n.ClosureExpr):
        yield node
        for child in n.children(node):
            yield from _evaluated(child)


def _reads(expr: n.Node, name: str) -> list[n.Node]:
    return [each for each in _evaluated(expr) if param_read(each) == name]


def _deferring(reader: Origin, name: str) -> list[Edit]:
    """Puts a directive's value in a closure. Of `publishDir`'s options, only the path."""
    if reader.path[0] != "process" or reader.name in _TAKE_NO_CLOSURE or reader.expr is None:
        return []
    values = [reader.expr]
    if reader.name == "publishDir" and isinstance(reader.expr, n.MapExpr | n.ListExpr):
        entries = [each for each in _evaluated(reader.expr) if isinstance(each, n.Entry)]
        values = [each.value for each in entries if text_of(each.key) == "path" and _reads(each, name)]
        if sum(len(_reads(each, name)) for each in values) != len(_reads(reader.expr, name)):
            return []
    return [Edit(each.span, f"{{ {each.span.text} }}") for each in values]
