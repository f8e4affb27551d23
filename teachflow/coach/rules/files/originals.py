"""Input files that the run itself changed or replaced."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path

from teachflow.coach import wording
from teachflow.coach.analysis.disk import modified
from teachflow.coach.context import RuleContext
from teachflow.coach.rule import Notes, note, rule
from teachflow.dataflow import Task
from teachflow.tasks.lifecycle.folder import EXIT, SCRIPT


@rule("input-changed")
def written_through(context: RuleContext) -> Notes:
    for process, tasks in context.processes.items():
        for task, name, source in _changed_under(tasks):
            yield note(
                f"`{wording.from_launch(source)}` itself changed while `{task.name}` ran",
                f"In the task's folder, `{name}` is only a link, so writing to it changes the original."
                " Other tasks may see either version, and `-resume` runs this task again.",
                task.written or process.span,
                "Write to a file with a new name. If the tool only works in place, add the directive"
                " `stageInMode 'copy'`. Check the original before you run again.",
                items=task.parents,
                nodes=[process],
            )
            break


def _changed_under(tasks: list[Task]) -> Iterator[tuple[Task, str, Path]]:
    for task in tasks:
        if task.staged and task.work_dir and task.status in ("completed", "failed"):
            began = modified(task.work_dir / SCRIPT)
            for _, name, source in task.staged if began else ():
                at = modified(source)
                if began < at <= modified(task.work_dir / EXIT) and source.is_file():
                    yield task, name, source


@rule("input-changed")
def published_over(context: RuleContext) -> Notes:
    by_target = {str(each.target): each for each in context.trace.published}
    for reader in context.trace.tasks if by_target else ():
        for staged in reader.staged:
            place = str(staged.source)
            while place and place not in by_target:
                place = place.rpartition("/")[0]
            published = by_target.get(place)
            maker = published and published.task
            if not (published and maker and maker.work_dir and maker.ended and maker.status == "completed"):
                continue
            is_new = os.lstat(place).st_ctime_ns > modified(maker.work_dir / SCRIPT)
            if not is_new or reader.created.time > maker.ended.time:
                continue
            if (
                os.path.realpath(published.source)
                == os.path.realpath(Path(place).parent) + f"/{Path(place).name}"
            ):
                continue  # the input only came out again
            lost = f"`{wording.from_launch(staged.source)}`"
            yield note(
                f"Publishing replaced {lost}, an input of `{reader.name}`"
                if published.target == staged.source
                else f"Publishing replaced the folder that held {lost}, an input of `{reader.name}`",
                f"A result of `{maker.name}` was published as `{wording.from_launch(published.target)}`."
                " Nextflow deletes whatever has that name, even a whole folder, and keeps no copy.",
                published.span,
                "Restore the original, and publish into a folder that holds only results.",
                nodes=[published.node],
            )
