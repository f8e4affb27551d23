"""The params that differ from their defaults, by group."""

from __future__ import annotations

from collections.abc import Mapping

from teachflow.plugins.nf_schema.schemas import Schema, param_groups, properties_of
from teachflow.plugins.nf_schema.session import Session, flattened
from teachflow.values import Value, as_list, get_property, show, truthy

RULE = "-" * 54
_CORE = "Core Nextflow options"
_IF_SET = ("revision", "containerEngine", "container")
_FACTS = ("revision", "runName", *_IF_SET[1:], "launchDir", "workDir", "projectDir", "userName", "profile")

Summary = dict[str, dict[str, Value]]


def summary_map(schema: Schema, workflow: Value, session: Session) -> Summary:
    params, hidden = session.params, set(map(show, session.option("summary.hideParams")))
    summary = {title: _changed(params, group, hidden) for title, group in param_groups(schema).items()}
    facts = {name: get_property(workflow, name) for name in _FACTS}
    summary[_CORE] = {name: value for name, value in facts.items() if name not in _IF_SET or truthy(value)}
    summary[_CORE]["configFiles"] = ", ".join(map(show, as_list(get_property(workflow, "configFiles"))))
    return summary


def summary_text(summary: Summary) -> str:
    summary[_CORE].pop("container", None)
    groups = {title: flat for title, group in summary.items() if (flat := flattened(group))}
    width = max(len(name) for group in groups.values() for name in group)
    lines = []
    for title, group in groups.items():
        lines += [title, *(f"  {name:{width}}: {show(value)}" for name, value in group.items()), ""]
    return "\n".join(
        [*lines, "!! Only displaying parameters that differ from the pipeline defaults !!", RULE]
    )


def _changed(
    params: Mapping[str, Value], schemas: Mapping[str, Schema], hidden: set[str], prefix: str = ""
) -> dict[str, Value]:
    """Values are compared, and listed, as text."""
    changed: dict[str, Value] = {}
    for name, schema in schemas.items():
        if name not in params or prefix + name in hidden:
            continue
        value = params[name]
        if isinstance(value, dict) and "properties" in schema:
            changed[name] = _changed(value, properties_of(schema), hidden, f"{prefix}{name}.")
        elif not _is_default(text := None if value is None else show(value), schema.get("default"), params):
            changed[name] = text
    return changed


def _is_default(text: str | None, default: Value, params: Mapping[str, Value]) -> bool:
    if default is None:
        return text in (None, "", "false")
    expected = show(default).replace("${projectDir}", "$projectDir")
    if "$projectDir" in expected:
        return expected.replace("$projectDir", "") in (text or "")
    for spelling in ("${params.outdir}", "$params.outdir"):
        expected = expected.replace(spelling, show(params.get("outdir")))
    return text in (expected, show(default))
