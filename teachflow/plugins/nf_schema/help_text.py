"""The help for a pipeline's params, written from its schema."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator, Mapping

from teachflow.diagnostics import did_you_mean
from teachflow.plugins.nf_schema.schemas import UNGROUPED, Schema, param_groups, properties_of, read_schema
from teachflow.plugins.nf_schema.session import Session, invalid
from teachflow.plugins.nf_schema.summary import RULE
from teachflow.values import Value, show, truthy

_WIDTH = 100  # of a description

Params = Mapping[str, Schema]


def help_text(schema: Schema, topic: str, options: Mapping[str, Value], session: Session) -> str:
    """`options` are those of `paramsHelp`. A `topic` is the name of the one param to describe."""
    command = session.text("help.command", options.get("command"))
    text = session.text("help.beforeText", options.get("beforeText"))
    text += f"Typical pipeline command:\n\n  {command}\n\n" * bool(command)
    groups, full = param_groups(schema), truthy(options.get("fullHelp"))
    if topic and not full:
        text += _details(topic, groups, session)
    else:
        text += _overview(groups, session, full=full, show_hidden=truthy(options.get("showHidden")))
    return f"{text}{RULE}\n{session.text('help.afterText', options.get('afterText'))}"


def _overview(groups: Mapping[str, Params], session: Session, *, full: bool, show_hidden: bool) -> str:
    shown = {
        title: {name: each for name, each in group.items() if show_hidden or not each.get("hidden")}
        for title, group in groups.items()
    }
    hidden = sum(len(groups[title]) - len(group) for title, group in shown.items())
    shown = {title: dict(_leaves(group)) if full else group for title, group in shown.items() if group}
    width = max((len(name) for group in shown.values() for name in group), default=0)
    blocks = [_rows(shown.pop(UNGROUPED), width + 2, "", session)] if UNGROUPED in shown else []
    blocks += [f"{title}\n{_rows(group, width, '  ', session)}" for title, group in shown.items()]
    flag = session.option("help.showHiddenParameter")
    notice = f" !! {hidden} hidden param(s) are left out. `--{flag}` shows them !!\n" * bool(hidden)
    return "".join(f"{block}\n" for block in blocks) + notice


def _details(topic: str, groups: Mapping[str, Params], session: Session) -> str:
    known = {name: each for group in groups.values() for name, each in group.items()}
    for name in topic.split("."):
        if name not in known:
            raise invalid(
                f"There is no help for `{topic}`: it is not in the schema", did_you_mean(name, known)
            )
        param, known = known[name], properties_of(known[name])
    facts = {key: value for key, value in param.items() if key not in ("fa_icon", "properties")}
    width = max(map(len, facts), default=0)
    text = f"--{topic}\n" + "".join(f"    {key:{width}}: {show(value)}\n" for key, value in facts.items())
    if inner := dict(_leaves(known, f"{topic}.")):
        text += f"    {'options':{width}}:\n{_rows(inner, max(map(len, inner)), ' ' * 6, session)}"
    if isinstance(param.get("schema"), str):
        sheet = read_schema(session.schema_path(param["schema"]))
        if columns := properties_of(sheet.get("items", sheet)):
            text += f"    {'fields':{width}}:\n"
            text += _rows(columns, max(map(len, columns)), " " * 6, session, dashes="")
    return text


def _leaves(params: Params, prefix: str = "") -> Iterator[tuple[str, Schema]]:
    for name, param in params.items():
        inner = properties_of(param)
        yield from _leaves(inner, f"{prefix}{name}.") if inner else [(prefix + name, param)]


def _rows(params: Params, width: int, margin: str, session: Session, dashes: str = "--") -> str:
    types = {name: show(_as_list(param.get("type"))) for name, param in params.items()}
    type_width = max(map(len, types.values()))
    rows = []
    for name, param in params.items():
        start = f"{margin}{dashes}{name:{width}} {types[name]:{type_width}} "
        lines = textwrap.wrap(_description(name, param, session.option("help.enumLength")), _WIDTH)
        rows.append((start + f"\n{' ' * len(start)}".join(lines)).rstrip() + "\n")
    return "".join(rows)


def _as_list(types: Value) -> list[Value]:
    return types if isinstance(types, list) else [types] * bool(types)


def _description(name: str, param: Schema, enum_length: int) -> str:
    parts = [show(param.get("description") or "")]
    if "enum" in param:
        accepted = ", ".join(map(show, param["enum"]))
        if 0 <= enum_length < len(accepted):
            accepted = f"{accepted[:enum_length].rpartition(' ')[0]} ...".lstrip()
        parts.append(f"(accepted: {accepted})")
    if param.get("default") is not None:
        parts.append(f"[default: {show(param['default'])}]")
    if "properties" in param:
        parts.append(f"(`--help {name}` lists the params within it)")
    return " ".join(parts).strip()
