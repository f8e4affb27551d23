"""What a script calls the parts of a tuple: a closure's parameters, or a process's inputs."""

from __future__ import annotations

import re

from teachflow.dataflow import Channel, Node
from teachflow.support.wording import clip
from teachflow.views.model.fingerprints import Fingerprinter
from teachflow.views.model.forms import ChannelForm
from teachflow.views.model.lanes import Lanes
from teachflow.views.model.shapes import part_at

_PARAMETERS = re.compile(r"\w+\s*(?:\([^{]*)?\{\s*(\w+(?:\s*,\s*\w+)*)\s*->")
_PARTS = 20


def names_given_by(reader: Node, channel: Channel, lanes: Lanes, form: ChannelForm) -> list[str]:
    """A name for each part of the channel's form, or none at all."""
    if form.form["kind"] not in ("list", "single"):
        return []
    if reader.kind == "process":
        names = _input_names(reader, lanes, form)
    else:
        found = (
            _PARAMETERS.match(reader.span.text) if reader.span and reader.inputs[:1] == [channel] else None
        )
        names = [name.strip().lstrip("_") for name in found[1].split(",")] if found else []
    fits = len(names) == len(form.form["parts"]) and all(names) and names != ["it"]
    return [clip(name, 30) for name in names] if fits else []


def _input_names(process: Node, lanes: Lanes, form: ChannelForm) -> list[str]:
    """A task records its inputs by name, so each part is found there by its value."""
    tasks = (lanes.trace.tasks[number] for number in lanes.of_node[process][0].numbers[: len(form.rows)])
    task, item = next(((each, row) for each in tasks for row in form.rows if row in each.parents), (None, 0))
    if task is None:
        return []
    fingerprint = Fingerprinter(widest=_PARTS)
    unused = {name: fingerprint(value) for name, value in task.inputs.items()}
    names = []
    for part in form.form["parts"]:
        value = part_at(lanes.item_value(item), part["path"])
        alone = value[0] if isinstance(value, list) and len(value) == 1 else value  # as `path` takes it
        name = next((name for name, each in unused.items() if each in map(fingerprint, (value, alone))), "")
        unused.pop(name, None)
        names.append(name or part["name"])
    return names
