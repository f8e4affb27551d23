"""An index that lies beside an input file, and was not given to the task."""

from __future__ import annotations

import os
import re

from teachflow.coach.analysis import bash, ports
from teachflow.coach.context import RuleContext
from teachflow.coach.rule import Notes, note, rule

_INDEXES = (".bai", ".csi", ".crai", ".tbi", ".fai", ".gzi", ".dict", ".bwt", ".0123")


@rule("index-not-staged")
def index_not_staged(context: RuleContext) -> Notes:
    for task in context.failed_tasks():
        said, there = " ".join(bash.stderr_tail(task)), {each.name for each in task.staged}
        if not re.search(rf"(?i)index|idx|{'|'.join(map(re.escape, _INDEXES))}", said):
            continue
        for staged in task.staged:
            source = os.path.realpath(staged.source)
            beside = [stem + ending for stem in (source, os.path.splitext(source)[0]) for ending in _INDEXES]
            indexes = [os.path.basename(path) for path in beside if os.path.isfile(path)]
            if indexes and not there.intersection(indexes):
                index = indexes[0]
                member = ports.inputs_of(ports.definition_of(task.node)).get(staged.input)
                yield note(
                    f"`{task.name}` was given `{staged.name}`, but not its index `{index}`",
                    "A task sees only the files that it is given, and not those that lie beside them.",
                    member.member.span if member else task.written,
                    "Pass the index as a `path` input too, though the script does not name it.",
                    items=task.parents,
                    nodes=[task.node],
                )
