"""Published values as text: index files, and the summary at the end of a run."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from teachflow.diagnostics import ScriptError
from teachflow.values import (
    CLASSES,
    FilePath,
    Value,
    as_list,
    call_method,
    is_number,
    show,
    to_python,
    type_name,
    with_files,
)
from teachflow.values.ops.printing import java_text

_LISTED_IN_FULL = 20
_LISTED_OTHERWISE = 10
_YAML_WORDS = ("true", "false", "null", "yes", "no", "on", "off")


def index_text(index: Mapping[str, Value], items: Sequence[Value], whole: Value) -> str:
    """`whole` is the list of items, or the one item of a value channel."""
    if index["path"].endswith(".csv"):
        return _csv(items, index.get("header", False), index.get("sep") or ",")
    return json_text(whole) if index["path"].endswith(".json") else yaml_text(whole, flow=None)


def json_text(value: Value) -> str:
    json = CLASSES["JsonOutput"]
    return str(call_method(json, "prettyPrint", [call_method(json, "toJson", [_without_paths(value)])]))


def yaml_text(value: Value, flow: bool | None) -> str:
    """With `flow` None, only the innermost lists and maps go on one line."""
    import yaml

    plain = to_python(_without_paths(value))
    try:
        text = yaml.safe_dump(
            plain, default_flow_style=flow, sort_keys=False, allow_unicode=True, width=2**31
        )
    except yaml.representer.RepresenterError as error:
        raise ScriptError("index-record", f"A {type_name(error.args[1])} cannot be written as YAML") from None
    return text.removesuffix("...\n") if text.endswith("\n...\n") else text


def summary(outputs: Mapping[str, Value], output_dir: Path) -> str:
    entries = "".join(f"\n{_entry(name, value)}" for name, value in outputs.items())
    return f"\nOutputs:\n\n  {output_dir}\n" + entries.replace(f"{output_dir}/", "")


def _entry(name: str, value: Value) -> str:
    if isinstance(value, dict):
        lines = [f"{show(key)}: {_one_line(item)}" for key, item in value.items()]
    elif isinstance(value, list):
        shown = value if len(value) <= _LISTED_IN_FULL else value[:_LISTED_OTHERWISE]
        lines = [f"- {_one_line(item)}" for item in shown]
        if len(shown) < len(value):
            lines.append(f"- ... ({len(value) - len(shown)} more items)")
    else:
        return f"  {name}: {_one_line(value)}\n"
    return f"  {name}:\n" + "".join(f"    {line}\n" for line in lines)


def _one_line(value: Value) -> str:
    """YAML's flow style. Only text that may need quotes pays for importing the library."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_one_line(key)}: {_one_line(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_one_line, value)) + "]"
    text = show(value)
    if value is None or isinstance(value, bool) or is_number(value):
        return text
    if re.fullmatch(r"[A-Za-z/][\w./-]*", text) and text.lower() not in _YAML_WORDS:
        return text
    return yaml_text([text], flow=True)[1:-2]


def _without_paths(value: Value) -> Value:
    return with_files(value, lambda file: file.absolute().text)


def _csv(items: Sequence[Value], header: Value, separator: str) -> str:
    """Nextflow quotes every field and escapes nothing."""
    columns = [] if isinstance(header, bool) else as_list(header)
    if header is True and items:
        if not isinstance(items[0], dict):
            hint = "Name the columns instead, as in `header ['sample', 'file']`."
            raise ScriptError("index-header", "Records must be map objects when header=true", None, hint)
        columns = list(items[0])
    rows = [*([columns] if columns else []), *(_fields(item, columns) for item in items)]
    return "".join(separator.join(f'"{_field(value)}"' for value in row) + "\n" for row in rows)


def _fields(item: Value, columns: Sequence[Value]) -> list[Value]:
    if isinstance(item, dict):
        return [item[column] for column in columns or item if column in item]
    if isinstance(item, list):
        return item
    if item is None or isinstance(item, bool | str | FilePath) or is_number(item):
        return [item]
    raise ScriptError("index-record", f"Record of type `{type_name(item)}` can not be serialized to CSV")


def _field(value: Value) -> str:
    return "" if value is None else java_text(_without_paths(value))
