"""The text of a built executable: `runtime.sh`, then the component as quoted data."""

from __future__ import annotations

from importlib.resources import files
from shlex import join, quote

from teachflow.interop.viash.arguments import Argument
from teachflow.interop.viash.component import Component
from teachflow.interop.viash.document import config_error
from teachflow.interop.viash.help_text import help_text
from teachflow.interop.viash.resources import Script

# The values are loaded from a file beside the script, so that its own lines keep their numbers.
_LOAD_VALUES = {
    "bash": '. "${BASH_SOURCE[0]%/*}/viash_values.sh"',
    "python": "from viash_values import dep, meta, par",
}
_FLAG_DEFAULTS = {"boolean_true": ["false"], "boolean_false": ["true"]}


def config_file_name(component: Component) -> str:
    """Named after the component, since several may share a folder."""
    return f".{component.config.name}.config.vsh.yaml"


def executable_text(component: Component) -> str:
    settings = {
        "name": component.config.name,
        "title": component.title,
        "engine": component.platform.engine,
        "config": config_file_name(component),
        "cpus": component.cpus,
        "memory": component.memory,
        "help": help_text(component),
        "language": component.script.language,
        "script": _with_values(component.script),
    }
    if component.script.language == "python":
        settings["python_values"] = _packaged("python_values.py")
    lines = [
        "#!/usr/bin/env bash",
        f"# {component.config.name}: built by `teachflow viash`. Edit its sources, not this file.",
        "",
        _packaged("runtime.sh"),
        *(f"viash_{key}={quote(value)}" for key, value in settings.items()),
        *(line for argument in component.parameters for line in _declaration(argument)),
        'viash_main "$@"\n',
    ]
    return "\n".join(lines)


def _packaged(name: str) -> str:
    return files("teachflow.interop.viash").joinpath(name).read_text(encoding="utf-8")


def _declaration(argument: Argument) -> list[str]:
    traits = ["required", "multiple", "output", "must_exist", "create_parent", "positional"]
    held = " ".join(trait for trait in traits if getattr(argument, trait))
    # An infinite bound excludes nothing, and not every awk can read one.
    low, high = ("" if "Inf" in bound else bound for bound in (argument.minimum, argument.maximum))
    fields = [argument.name, argument.plain_name, argument.type, held, argument.separator, low, high]
    spellings = argument.alternatives if argument.positional else [argument.name, *argument.alternatives]
    default = [] if argument.required else _FLAG_DEFAULTS.get(argument.type, argument.default)
    calls = [["viash_argument", *fields]]
    calls += [["viash_spelling", spelling] for spelling in spellings]
    calls += [["viash_choice", choice] for choice in argument.choices]
    if default:
        calls.append(["viash_default", argument.separator.join(default)])
    return [join(call) for call in calls]


def _with_values(script: Script) -> str:
    """The script with its placeholder block replaced."""
    lines = script.text.split("\n")
    start, end = (_first_line(lines, marker) for marker in ("VIASH START", "VIASH END"))
    load = _LOAD_VALUES[script.language]
    if start is None and end is None:
        return f"{load}\n{script.text}"
    if start is None or end is None or end < start:
        hint = "Otherwise the placeholder values would be used in place of the real arguments."
        raise config_error(
            script.origin, "needs a `VIASH START` line and, after it, a `VIASH END` line.", hint
        )
    indent = lines[start].removesuffix(lines[start].lstrip())
    return "\n".join([*lines[:start], indent + load, *[""] * (end - start), *lines[end + 1 :]])


def _first_line(lines: list[str], marker: str) -> int | None:
    return next((index for index, line in enumerate(lines) if marker in line), None)
