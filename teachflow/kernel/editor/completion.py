"""Tab: operators, methods, directives, flags, files and the notebook's own names."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import TypeAlias

from teachflow.cells import Notebook, read_cell
from teachflow.cells.library import BLOCKS, declared_params
from teachflow.dataflow import Stored, StoredBundle
from teachflow.dataflow.registry import FACTORY_NAMES, OPERATOR_NAMES, operator_info
from teachflow.interpreter.process import DIRECTIVES
from teachflow.kernel.editor.cursor import Place, is_channel, place_of
from teachflow.kernel.editor.declarations import options_of, value_place, values_of
from teachflow.runtime.flags import FLAGS
from teachflow.syntax import declarations as d
from teachflow.syntax.resolving import vocabulary
from teachflow.values import CLASSES, all_members, member_names

Offers: TypeAlias = Iterator[tuple[str, Iterable[str]]]  # a kind, as JupyterLab labels them, and its names

_KEYWORDS = ("def", "if", "else", "return", "true", "false", "null", "include", "process", "workflow")
_PROCESS_SECTIONS = ("input:", "output:", "when:", "script:", "stub:", "exec:")
_WORKFLOW_SECTIONS = ("take:", "main:", "emit:", "publish:")
_QUALIFIERS = {"input": vocabulary.INPUTS, "output": vocabulary.OUTPUTS, "stage": vocabulary.STAGE}
_SCOPES = (
    "process",
    "params",
    "profiles",
    "executor",
    "env",
    "workflow",
    "outputDir",
    "withName:",
    "withLabel:",
)
_TASK = ("attempt", "exitStatus", "hash", "index", "name", "process", "workDir", *DIRECTIVES)
_SAMPLES = {"string": "", "close-quote": "", "number": 0}


def complete(notebook: Notebook, code: str, cursor: int) -> tuple[int, dict[str, str]]:
    """Where the word starts, and each name that could finish it, with its kind."""
    line = code[:cursor].rpartition("\n")[2]
    on_magic_line = cursor <= read_cell(code, "").arguments.end or re.match(r"\s*%\w", line)
    if on_magic_line and line.strip():
        start, offers = cursor - len(line.rpartition(" ")[2]), _on_magic_line(notebook, line.split()[0])
    elif (place := place_of(code, cursor)) and (value := value_place(code[: place.start])):
        start, offers = place.start, _values(*value)
    elif place.string is not None:
        folder, slash, name = (place.string + code[place.start : cursor]).rpartition("/")
        start, offers = cursor - len(name), _files(notebook, folder + slash)
    else:
        start = place.start
        offers = _members(notebook, place) if place.receiver else _names(notebook, place, code)
    word, found = code[start:cursor], dict[str, str]()
    for kind, names in offers:
        for name in sorted(name for name in names if name.lstrip("'").lower().startswith(word.lower())):
            found.setdefault(name, kind)
    return start, found


def _on_magic_line(notebook: Notebook, magic: str) -> Offers:
    if magic in ("%%workflow", "%%channel", "%%nextflow"):
        yield "param", (f"--{param.name}" for param in declared_params(notebook.scope.library.params))
        yield "keyword", FLAGS
    elif magic == "%pipeline":
        yield "keyword", FLAGS
        yield from _files(notebook, "")
    elif magic in ("%inspect", "%forget"):
        yield "instance", notebook.scope.variables
        yield "function", (*notebook.scope.library.definitions, *BLOCKS) if magic == "%forget" else ()
    elif magic == "%explore":
        yield "function", OPERATOR_NAMES
    elif magic == "%jobs":
        yield "keyword", ("terminate", "wait", "--tag", "--all")


def _values(name: str, in_quotes: bool) -> Offers:
    values = values_of(name)
    yield "keyword", (each.strip("'") for each in values if each.startswith("'")) if in_quotes else values


def _files(notebook: Notebook, folder: str) -> Offers:
    with suppress(OSError, ValueError), os.scandir(notebook.launch_dir / folder) as entries:
        yield (
            "path",
            [entry.name + "/" * entry.is_dir() for entry in entries if not entry.name.startswith(".")],
        )


def _members(notebook: Notebook, place: Place) -> Offers:
    receiver = "".join(token.text for token in place.receiver)
    variables, library = notebook.scope.variables, notebook.scope.library
    value = notebook.value(receiver) if receiver in variables and not place.in_closure else None
    if receiver in ("channel", "Channel"):
        yield "function", FACTORY_NAMES
    elif receiver == "params":
        yield "param", {param.name for param in declared_params(library.params)}.union(library.presets)
    elif receiver == "task" or (receiver, place.magic) == ("process", "%%config"):
        yield "property", _TASK if receiver == "task" else DIRECTIVES
    elif library.is_component(receiver):
        yield "property", ["out"]
    elif value is not None and not isinstance(value, Stored | StoredBundle):
        yield "function", member_names(value)
    elif receiver in CLASSES:
        yield "function", member_names(CLASSES[receiver])
    elif place.receiver[-1].kind in _SAMPLES:
        yield "function", member_names(_SAMPLES[place.receiver[-1].kind])
    else:
        yield "property", _labels(notebook, receiver)
        channel = is_channel(notebook, place)
        yield "function", OPERATOR_NAMES if channel is not False else ()
        yield (
            "function",
            () if channel else {member.name for member in all_members() if member.owner != "Script"},
        )


def _labels(notebook: Notebook, receiver: str) -> list[str]:
    if receiver in notebook.scope.variables and isinstance(bundle := notebook.value(receiver), StoredBundle):
        return [label for label, _ in bundle.outlets if label]
    definition = notebook.scope.library.definitions.get(re.sub(r"(\.out|\(\))$", "", receiver))
    match definition and definition.nodes[0]:
        case d.WorkflowDef(emits=emits):
            return [emit.name for emit in emits if emit.name]
        case d.ProcessDef(outputs=outputs):
            named = [each.name for each in outputs if isinstance(each, d.Emit) and each.name]
            return named + re.findall(r"\bemit:\s*['\"]?(\w+)", "\n".join(each.span.text for each in outputs))
    return []


def _names(notebook: Notebook, place: Place, code: str) -> Offers:
    if place.magic == "%%config":
        yield "keyword", _SCOPES
        yield "property", DIRECTIVES
        return
    if place.after_comma and (options := options_of(place.section, place.statement)):
        yield "param", (f"{name}:" for name in options)
        if place.statement[-1] != "tuple":
            return
    if place.section in ("input", "output") and place.statement[-1:] in (("tuple",), ("each",)):
        yield "property", _QUALIFIERS[place.section].functions - {"tuple", "each"}
        return
    if place.section is not None and not place.statement:
        yield "keyword", _PROCESS_SECTIONS
        if place.section in ("", *_QUALIFIERS):
            yield "property", _QUALIFIERS[place.section].functions if place.section else DIRECTIVES
            return
    if place.magic == "%%output":
        yield "property", vocabulary.OUTPUT_BLOCK.functions | vocabulary.OUTPUT_INDEX.functions
    if place.call and (operator := operator_info(re.split(r"\W", code[: place.call])[-1])):
        yield "param", () if place.in_closure else (f"{option.name}:" for option in operator.options)
    if place.magic != "%%process":
        yield "instance", (name for name in notebook.scope.variables if "." not in name)
    yield "function", notebook.scope.library.definitions
    yield (
        "module",
        {*vocabulary.SCRIPT.constants, "params", *(["task"] if place.magic == "%%process" else [])},
    )
    yield "function", vocabulary.SCRIPT.functions
    if re.search(r"\|\s*\Z", code[: place.start]):
        yield "function", vocabulary.OPERATORS
    yield "keyword", (*_KEYWORDS, *(_WORKFLOW_SECTIONS if place.magic == "%%workflow" else ()))
    yield "class", CLASSES
    yield "text", set(re.findall(r"(?<![.\w%])[^\W\d]\w+", code[: place.start]))
