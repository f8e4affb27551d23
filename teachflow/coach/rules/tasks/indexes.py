"""A task that failed for want of an index: one that lies beside its input, or one that was never made."""

from __future__ import annotations

import os
import re
from pathlib import Path

from teachflow.coach.analysis import bash, ports
from teachflow.coach.context import RuleContext
from teachflow.coach.rule import Notes, note, rule

_INDEXES = (".bai", ".csi", ".crai", ".tbi", ".fai", ".gzi", ".dict", ".bwt", ".0123")
_WANTS_INDEX = r"(?i)(fail(ed)? to|could not|cannot|unable to) (locate|find|load|open|retrieve) (the )?index"


@rule("index-not-staged")
def index_not_staged(context: RuleContext) -> Notes:
    for task in context.failed_tasks():
        said, there = bash.stderr(task), {each.name for each in task.staged}
        if not re.search(rf"(?i)index|idx|{'|'.join(map(re.escape, _INDEXES))}", said):
            continue
        beside = [(staged, _indexes_beside(staged.source)) for staged in task.staged]
        left = [(staged, indexes[0]) for staged, indexes in beside if indexes and there.isdisjoint(indexes)]
        for staged, index in left:
            member = ports.inputs_of(ports.definition_of(task.node)).get(staged.input)
            yield note(
                f"`{task.name}` was given `{staged.name}`, but not its index `{index}`",
                "A task sees only the files that it is given, and not those that lie beside them.",
                member.member.span if member else task.written,
                "Pass the index as a `path` input too, though the script does not name it.",
                task=task,
            )
        is_bare = there and not left and not any(name.endswith(_INDEXES) for name in there)
        if is_bare and re.search(_WANTS_INDEX, said):
            yield note(
                f"`{task.name}` needs an index, and none of its input files is one",
                "The tool looks for the index beside its input, and a task sees only the files it is given.",
                task.written,
                "Make the index in an earlier process, and pass its files as a `path` input too.",
                task=task,
            )


def _indexes_beside(file: Path) -> list[str]:
    source = os.path.realpath(file)
    beside = [stem + ending for stem in (source, os.path.splitext(source)[0]) for ending in _INDEXES]
    return [os.path.basename(path) for path in beside if os.path.isfile(path)]
