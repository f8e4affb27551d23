"""The text that a built executable prints for `--help`, in Viash's layout."""

from __future__ import annotations

import textwrap

from teachflow.interop.viash.arguments import Argument, Group
from teachflow.interop.viash.component import Component

_WIDTH = 80
_BUILT_IN = """\
Viash built in Computational Requirements:
    ---cpus=INT
        Number of CPUs to use.
    ---memory=STRING
        Amount of memory to use. Examples: 4GB, 3MiB."""


def help_text(component: Component) -> str:
    usage = component.usage and f"Usage:\n{component.usage.strip()}"
    groups = (_group(group) for group in component.groups)
    parts = [component.title, _wrap(component.description, 0), usage, *groups, _BUILT_IN]
    return "\n\n".join(part for part in parts if part)


def _group(group: Group) -> str:
    parts = [_wrap(group.description, 4), *(_argument(argument) for argument in group.arguments)]
    return f"{group.name}:\n" + "\n\n".join(part for part in parts if part)


def _argument(argument: Argument) -> str:
    traits = {
        argument.type: True,
        "required parameter": argument.required,
        "multiple values allowed": argument.multiple,
        "output": argument.output,
        "file must exist": argument.must_exist,
    }
    choices = ", ".join(_choice(choice) for choice in argument.choices)
    properties = {
        "type": ", ".join(trait for trait, holds in traits.items() if holds),
        "default": argument.separator.join(argument.default),
        "example": argument.separator.join(argument.example),
        "choices": choices and f"[ {choices} ]",
        "min": argument.minimum,
        "max": argument.maximum,
    }
    lines = ["    " + ", ".join([*argument.alternatives, argument.name])]
    lines += [f"        {key}: {value}".replace("\n", "\\n") for key, value in properties.items() if value]
    return "\n".join([*lines, _wrap(argument.description, 8)]).rstrip("\n")


def _choice(choice: str) -> str:
    escaped = choice.replace('"', '\\"')
    return f'"{escaped}"' if set(choice) & set(',"\n') else choice


def _wrap(text: str, indent: int) -> str:
    wrapper = textwrap.TextWrapper(_WIDTH - indent, break_long_words=False, break_on_hyphens=False)
    return textwrap.indent("\n".join(wrapper.fill(line) for line in text.strip().split("\n")), " " * indent)
