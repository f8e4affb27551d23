"""Files that the run itself changed, replaced or removed."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from teachflow.coach import wording
from teachflow.coach.analysis.disk import holds_results, modified
from teachflow.coach.context import RuleContext
from teachflow.coach.rule import Notes, note, rule
from teachflow.dataflow import Task, Trace
from teachflow.support.events import FileNotMoved, FileSetAside
from teachflow.tasks.lifecycle.folder import EXIT, SCRIPT


@rule("input-changed")
def written_through(context: RuleContext) -> Notes:
    for process, tasks in context.processes.items():
        for task, name, source in islice(_changed_under(tasks, context.trace), 1):
            yield note(
                f"`{wording.from_launch(source)}` itself changed while `{task.name}` ran",
                f"In the task's folder, `{name}` is only a link, so writing to it changes the original."
                " Other tasks may see either version, and `-resume` runs this task again.",
                task.written or process.span,
                "Check the original, and then write to a new name or add the directive `stageInMode 'copy'`.",
                task=task,
            )


def _changed_under(tasks: list[Task], trace: Trace) -> Iterator[tuple[Task, str, Path]]:
    for task in tasks:
        if task.staged and task.work_dir and task.status in ("completed", "failed"):
            began = modified(task.work_dir / SCRIPT)
            for _, name, source in task.staged if began else ():
                at = modified(source)
                if began < at <= modified(task.work_dir / EXIT) and not holds_results(source, trace):
                    yield task, name, source


@rule("set-aside")
def set_aside(context: RuleContext) -> Notes:
    if not (events := context.trace.events(FileSetAside)):
        return
    original, kept_at, files = events[0]
    name, place = wording.from_launch(original), wording.from_launch(kept_at)
    if files == [original]:
        title = f"A result replaced your own `{name}`, which is now `{place}`"
    else:
        within = wording.names([str(file.relative_to(original)) for file in files])
        title = f"A result replaced the folder `{name}`, and your own {within} went to `{place}`"
    others = wording.names([wording.from_launch(each.original) for each in events[1:]])
    published = [each for each in context.trace.published if each.target == original][:1]
    yield note(
        title,
        f"Nextflow would have destroyed it, and also {others}, which teachflow kept in the same way."
        if events[1:]
        else "Nextflow would have destroyed it, since it deletes whatever has the name of a result.",
        published[0].span if published else None,
        "Copy out what you need, and write results to a folder that holds nothing else.",
        more="teachflow keeps each file that no run wrote as it now stands, such as an edited result.",
        nodes=[each.node for each in published],
    )


@rule("set-aside")
def not_moved(context: RuleContext) -> Notes:
    for original, target in context.trace.events(FileNotMoved)[:1]:
        yield note(
            f"`{wording.from_launch(original)}` was copied to `{wording.from_launch(target)}`, not moved",
            "No task made this output, so Nextflow would have taken it out of your own folder.",
            next((each.span for each in context.trace.published if each.target == target), None),
            "Declare only what the script writes as an output, or publish with `mode: 'copy'`.",
        )


@rule("cleanup-broke-links")
def cleaned_up(context: RuleContext) -> Notes:
    published = context.trace.published if context.trace.info.config.get("cleanup") else []
    if broken := [each for each in published if each.target.is_symlink() and not each.target.exists()]:
        names = wording.names(list(dict.fromkeys(wording.from_launch(each.target) for each in broken)))
        yield note(
            f"`cleanup = true` removed what {names} linked to",
            "By default a result is only a link into its task's folder, and `cleanup` removes those folders.",
            broken[0].span,
            "Publish with the mode 'copy', or leave `cleanup` out, and run again.",
            nodes=(each.node for each in broken),
        )
