"""Shift-Tab and `?name`: what an operator, a directive, a method or one of the notebook's names is."""

from __future__ import annotations

import re
from collections.abc import Mapping
from inspect import cleandoc
from textwrap import indent
from typing import NamedTuple

from teachflow.cells import Notebook
from teachflow.cells.python import PythonChannel
from teachflow.course.content.instructions import fenced
from teachflow.dataflow import Stored, StoredBundle
from teachflow.dataflow.registry import FACTORY_NAMES, OPERATOR_NAMES, operator_info
from teachflow.diagnostics import AbortError, did_you_mean
from teachflow.interpreter.process import DIRECTIVES
from teachflow.kernel.editor.cursor import Place, is_channel, place_of
from teachflow.kernel.editor.declarations import QUALIFIERS, Entry, options_of, values_of
from teachflow.kernel.magics import CELL_MAGICS
from teachflow.kernel.running.cards import display
from teachflow.kernel.state import State
from teachflow.runtime.flags import FLAGS
from teachflow.values import all_members, inspect

_LONGEST_VALUE = 1000


class Code(str):
    """A block of a help page that is shown as it stands. Any other block is Markdown."""


class Page(NamedTuple):
    blocks: list[str]

    def bundle(self) -> dict[str, str]:
        blocks = [block for block in self.blocks if block]
        markdown = (fenced(block) if isinstance(block, Code) else block for block in blocks)
        plain = (
            indent(block, "    ") if place and isinstance(block, Code) else block
            for place, block in enumerate(blocks)
        )
        return {"text/markdown": "\n\n".join(markdown), "text/plain": "\n\n".join(plain)}


def show_help(state: State, topic: str) -> None:
    state.pull_channels()
    notebook, name = state.notebook, topic.rpartition(".")[2]
    page = _own(notebook, topic) or _operator(name) or _directive(name) or _members(name)
    if qualifier := _qualifier(topic, *QUALIFIERS):  # `tuple` and `file` are functions too
        page = Page([*qualifier.blocks, *(page.blocks if page else ())])
    magic = state.shell.find_cell_magic(topic.lstrip("%")) or state.shell.find_line_magic(topic.lstrip("%"))
    if page is None and magic:
        page = Page(_usage(magic.__doc__ or topic))
    if not topic:
        page = Page([block for text in CELL_MAGICS.values() for block in _usage(text)])
    if page is None:
        known = [
            *notebook.scope.variables,
            *notebook.scope.library.definitions,
            *OPERATOR_NAMES,
            *FACTORY_NAMES,
            *DIRECTIVES,
        ]
        hint = did_you_mean(name, [*known, *(member.name for member in all_members())])
        raise AbortError("no-help", f"teachflow has no help on `{topic}`.", None, hint)
    display(page.bundle(), raw=True)


def help_at(notebook: Notebook, code: str, cursor: int) -> Page | None:
    """On the word at the cursor, or else on the call whose brackets are open there."""
    end = cursor + len(re.split(r"\W", code[cursor:])[0])
    if code[:end].lstrip().startswith("%%") and "\n" not in code[:end].lstrip():
        return _on_magic_line(code[:end].split(), code[end:])
    place = place_of(code, end)
    name = code[place.start : end]
    page = None
    if name and place.string is None:
        if not place.receiver:
            is_directive = (place.section == "" and not place.statement) or place.magic == "%%config"
            page = _directive(name) if is_directive else _in_declaration(name, place, code[end:])
            page = page or _own(notebook, name) or _members(name, "Script")
            page = page or (_operator(name) if re.search(r"\|\s*\Z", code[: place.start]) else None)
        elif place.receiver[-1].text in ("task", "process"):
            page = _directive(name)
        else:
            page = (_operator(name) if is_channel(notebook, place) is not False else None) or _members(name)
    if page is None and place.call:
        page = help_at(notebook, code, place.call)
    if page is None and place.statement and place.section is not None:  # a call without brackets
        first = place.statement[0]
        page = _qualifier(first, place.section) if place.section else _directive(first)
    return page


def _in_declaration(name: str, place: Place, after: str) -> Page | None:
    option = options_of(place.section, place.statement).get(name)
    if option and after.startswith(":"):
        return Page([Code(option.example), option.help, _choices(name)])
    return _qualifier(name, place.section or "")


def _qualifier(name: str, *sections: str) -> Page | None:
    blocks: list[str] = []
    for section in sections:
        if entry := QUALIFIERS.get(section, {}).get(name):
            options = _option_list(options_of(section, (name,)))
            blocks += [Code(f"{section}:\n{entry.example}"), entry.help, options]
    return Page(blocks) if blocks else None


def _option_list(options: Mapping[str, Entry]) -> str:
    return "\n".join(f"- `{name}`: {entry.help}" for name, entry in options.items())


def _choices(name: str) -> str:
    values = ", ".join(f"`{value}`" for value in values_of(name))
    return values and f"Values: {values}."


def _on_magic_line(words: list[str], rest: str) -> Page | None:
    word = words[-1] + re.split(r"\s", rest)[0]
    if word in FLAGS:
        return Page([Code(f"{word} {FLAGS[word].value}".strip()), FLAGS[word].help])
    text = CELL_MAGICS.get(words[0].lstrip("%"))
    return Page(_usage(text)) if text else None


def _usage(text: str) -> list[str]:
    usage, _, rest = cleandoc(text).partition("\n")
    return [Code(usage), rest.strip()]


def _own(notebook: Notebook, name: str) -> Page | None:
    if variable := notebook.variable(name):
        value = variable.value
        text = (
            repr(PythonChannel(value, name)) if isinstance(value, Stored | StoredBundle) else inspect(value)
        )
        return Page([Code(f"{name} = {text[:_LONGEST_VALUE]}"), f"Made in {variable.label}."])
    if place := notebook.scope.variables.get(name):
        return Page([f"`{name}` comes from a cell that has not run yet:", Code(place.part.text)])
    if definition := notebook.scope.library.definitions.get(name):
        where = definition.nodes[0].span.source.name
        return Page([f"The {definition.kind} `{name}`, from {where}:", Code(definition.text)])
    return None


def _operator(name: str) -> Page | None:
    operator = operator_info(name)
    if operator is None:
        return None
    options = "\n".join(f"- `{option.name}`: {option.help}" for option in operator.options)
    example = operator.example
    printed = indent(example.output.strip("\n"), "// ", lambda _: True)
    return Page(
        [
            Code("\n".join(operator.signatures)),
            f"{operator.summary} {operator.result}",
            Code(f"{example.script}\n{printed}"),
            operator.help,
            options,
        ]
    )


def _directive(name: str) -> Page | None:
    directive = DIRECTIVES.get(name)
    options = _option_list(options_of("", (name,)))
    return directive and Page([Code(directive.example), f"A process directive. {directive.help}", options])


def _members(name: str, owner: str | None = None) -> Page | None:
    found = [member for member in all_members() if member.name == name and owner in (None, member.owner)]
    blocks: list[str] = []
    for member in dict.fromkeys(found):
        prefix = "" if member.owner == "Script" else f"{member.owner}."
        blocks += [Code(prefix + member.signature), member.description]
    return Page(blocks) if blocks else None
