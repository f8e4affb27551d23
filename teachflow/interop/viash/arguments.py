"""The arguments that a config declares, in their groups."""

from __future__ import annotations

import re
from typing import NamedTuple

from teachflow.interop.viash.document import BOOLEANS, Section
from teachflow.values import show

_DESCRIPTIVE = ("label", "summary", "description", "info")
_FLAG_KEYS = ("type", "name", "alternatives", "direction", *_DESCRIPTIVE)
_VALUE_KEYS = (*_FLAG_KEYS, "example", "default", "required", "multiple", "multiple_sep")
_KEYS_BY_TYPE = {
    "string": (*_VALUE_KEYS, "choices"),
    "integer": (*_VALUE_KEYS, "choices", "min", "max"),
    "long": (*_VALUE_KEYS, "choices", "min", "max"),
    "double": (*_VALUE_KEYS, "min", "max"),
    "file": (*_VALUE_KEYS, "must_exist", "create_parent"),
    "boolean": _VALUE_KEYS,
    "boolean_true": _FLAG_KEYS,
    "boolean_false": _FLAG_KEYS,
}
_RESERVED = ("-h", "--help", "--version")
_UNGROUPED = "Arguments"


class Argument:
    """Values are held as the text that the command line would carry."""

    def __init__(self, section: Section) -> None:
        self.name = name = section.required("name")
        self.plain_name, self.positional = name.lstrip("-"), not name.startswith("-")
        self.type = kind = section.choice("type", _KEYS_BY_TYPE)
        section.title = f"the {kind} argument {name}"
        section.allow(_KEYS_BY_TYPE[kind], refused=("dest",))
        self.multiple = section.flag("multiple")
        for key in ("default", "example"):
            if len(section.texts(key)) > 1 and not self.multiple:
                cause = f"Argument {name}: '{key}' should be length <= 1 if 'multiple' is false."
                raise section.error(cause, key)
        self.separator = section.text("multiple_sep", ";")
        if not self.separator:
            raise section.error("`multiple_sep` must not be empty.", "multiple_sep")
        self.alternatives = section.texts("alternatives")
        self.description = section.text("description")
        self.output = section.choice("direction", ("input", "output"), "input") == "output"
        self.required = section.flag("required")
        self.must_exist = section.flag("must_exist", kind == "file")
        self.create_parent = section.flag("create_parent", kind == "file")
        self.default, self.example, self.choices = (
            [_typed(text, kind, section, key) for text in section.texts(key)]
            for key in ("default", "example", "choices")
        )
        self.minimum, self.maximum = (
            _typed(section.text(key), kind, section, key) if key in section else "" for key in ("min", "max")
        )


class Group(NamedTuple):
    name: str
    description: str
    arguments: list[Argument]


def read_groups(config: Section) -> list[Group]:
    """`arguments` and `argument_groups` together, in the order in which the config gives them."""
    groups: dict[str, Group] = {}
    declared: list[Argument] = []
    for key in config:
        if key == "arguments":
            _extend(groups.setdefault(_UNGROUPED, Group(_UNGROUPED, "", [])), config, declared)
        elif key == "argument_groups":
            for section in config.sections(key, "an argument group"):
                section.allow(("name", "arguments", *_DESCRIPTIVE))
                name = section.required("name")
                earlier = groups[name].arguments if name in groups else []
                groups[name] = Group(name, section.text("description"), earlier)
                _extend(groups[name], section, declared)
    positionals = [
        argument for group in groups.values() for argument in group.arguments if argument.positional
    ]
    for argument in positionals[:-1]:
        if argument.multiple:
            raise config.error(
                f"positional argument {argument.name} should be last since it has multiplicity >1."
            )
    return list(groups.values())


def _extend(group: Group, owner: Section, declared: list[Argument]) -> None:
    for section in owner.sections("arguments", "an argument"):
        argument = Argument(section)
        _check_names(argument, section, declared)
        declared.append(argument)
        group.arguments.append(argument)


def _check_names(argument: Argument, section: Section, earlier: list[Argument]) -> None:
    if argument.name.startswith("$"):
        raise section.refusal(f"read an argument from the environment ({argument.name})", "name")
    if not re.fullmatch(r"-{0,2}[A-Za-z][A-Za-z0-9_]*", argument.name):
        cause = "name must begin with a letter and consist only of alphanumeric characters or underscores."
        raise section.error(f"argument {argument.name}: {cause}", "name")
    taken = [name for other in earlier for name in (other.name, *other.alternatives)]
    for name in (argument.name, *argument.alternatives):
        if name in _RESERVED or name.startswith("---"):
            raise section.error(f"argument {name}: name is reserved by viash.", "name")
        if name in taken:
            raise section.error(f"argument {name}: name or alternative name is not unique.", "name")
        taken.append(name)
    for other in earlier:
        if other.plain_name == argument.plain_name:
            raise section.error(f"{other.name} and {argument.name} would both set `par_{other.plain_name}`.")


def _typed(text: str, kind: str, section: Section, key: str) -> str:
    try:
        if kind in ("integer", "long"):
            return str(int(text))
        if kind == "double":
            # As the JVM prints a double, since a bash script sees a default in that form.
            return show(float(re.sub(r"(?i)\.(inf|nan)", r"\1", text)))
        if kind == "boolean":
            return str(BOOLEANS[text.lower()]).lower()
    except (ValueError, KeyError):
        raise section.error(
            f"`{key}` of {section.title} is `{text}`, which is not of that type.", key
        ) from None
    return text
