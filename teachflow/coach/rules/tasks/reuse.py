"""Tasks that `-resume` reused although a file that they read has changed."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from teachflow.coach import wording
from teachflow.coach.analysis.disk import modified
from teachflow.coach.context import RuleContext
from teachflow.coach.rule import Notes, note, rule
from teachflow.dataflow import Task
from teachflow.tasks.lifecycle.folder import EXIT


@rule("outdated-cache")
def outdated_cache(context: RuleContext) -> Notes:
    if not context.run:
        return
    roots = {f"{context.run.project_dir}/", f"{context.run.options.launch_dir}/"}
    inside = "|".join(map(re.escape, roots))
    named = re.compile(rf"""(?P<written>>\s*['"]?)?(?P<path>(?:{inside})[^\s'";|&<>()]+)""")
    tools = context.run.project_dir / "bin"
    for process, tasks in context.processes.items():
        cached = [task for task in tasks if task.status == "cached"]
        for task, path in islice(_outdated(cached, named, tools), 1):
            if path.parent == tools and str(path) not in task.command:
                cause = (
                    "Its name touches a quote in the script, so Nextflow does not see that the task uses it."
                )
                advice = "Put the command on a line of its own, between triple quotes."
            else:
                cause = "The script names that file by its full path. `-resume` then compares only the name."
                advice = "Make the file a `path` input, or put a program in `bin/`."
            yield note(
                f"`{task.name}` was reused, though `{wording.from_launch(path)}` has changed since it ran",
                f"{cause} The result is still that of the old file.",
                task.written or process.span,
                f"{advice} Or run once without `-resume`.",
                items=task.parents,
                nodes=[process],
            )


def _outdated(cached: list[Task], named: re.Pattern[str], tools: Path) -> Iterator[tuple[Task, Path]]:
    """Looks only at files that changed after the last of the tasks, and so not by one of them."""
    readers = {
        Path(match["path"]): task
        for task in reversed(cached)
        for match in named.finditer(task.command)
        if not match["written"]
    }
    if cached:
        words = set(re.findall(r"[\w.+-]+", cached[0].command))
        readers |= {tool: cached[0] for tool in tools.glob("*") if tool.name in words}
    last = max(modified(f"{task.work_dir}/{EXIT}") for task in cached) if readers else 0
    return ((task, path) for path, task in readers.items() if modified(path) > last and path.is_file())
