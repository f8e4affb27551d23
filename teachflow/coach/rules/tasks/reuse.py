"""Tasks that `-resume` or `storeDir` skipped although something has changed, or can never skip."""

from __future__ import annotations

from itertools import islice

from teachflow.coach.analysis.code import option
from teachflow.coach.analysis.unseen_changes import UnseenChanges
from teachflow.coach.context import RuleContext
from teachflow.coach.fixes.edits import step_options
from teachflow.coach.rule import Notes, note, rule
from teachflow.support.wording import listed
from teachflow.values import show


@rule("outdated-cache")
def outdated_cache(context: RuleContext) -> Notes:
    for process, tasks in context.processes.items():
        if cached := [task for task in tasks if task.status == "cached"]:
            for task, what, cause, advice in islice(UnseenChanges(context.run, context.code, cached), 1):
                yield note(
                    f"`{task.name}` was reused, though {what} has changed since it ran",
                    f"{cause} The result is still the old one.",
                    task.written or process.span,
                    f"{advice} Or run once without `-resume`.",
                    task=task,
                )


@rule("store-dir")
def store_dir(context: RuleContext) -> Notes:
    for process, tasks in context.processes.items():
        for task in (each for each in tasks if each.status == "stored"):
            if task.outdated:
                title = f"`{task.name}` got a stored result, made with another {listed(task.outdated)}"
                cause = "`storeDir` skips a task whenever its output files exist, and compares nothing else."
                advice = "Delete the stored files, or name them after all that they depend on."
            elif not any(each.found for each in task.expected):
                title = f"`{task.name}` was skipped, though its `storeDir` holds none of its outputs"
                cause = "`storeDir` skips a task if no required file is missing, and it requires none."
                advice = "Declare one `path` output that is not optional."
            else:
                continue
            span = process.details.origins["storeDir"][-1].span or process.span
            yield note(title, cause, span, advice, task=task)
            break


@rule("never-cached")
def never_cached(context: RuleContext) -> Notes:
    for step in context.steps("collectFile") if context.trace.info.resumed else ():
        call, options = context.code.call_at(step.span), step.details.options
        is_unsorted = show(options.get("sort")) in ("false", "none")
        files = set(map(str, context.trace.values_in(step.outputs[0]))) if is_unsorted else ()
        ran = (each for each in context.trace.tasks if each.why_ran)
        readers = ((each, file) for each in ran for file in each.staged if str(file.source) in files)
        for task, staged in islice(readers, 1):
            entry = call and option(call, "sort")
            is_steady = not step.details.order_sensitive
            yield note(
                f"`{task.name}` runs again at every `-resume`, since `{staged.name}` is new each time",
                "`collectFile` never reuses a file whose entries are not sorted.",
                entry.span if entry else step.span,
                "`sort: 'index'` also keeps the order of arrival, and reuses the file."
                if is_steady
                else "Sort the entries, as with `sort: true`, so that each run writes the same file.",
                step_options(context.code, step, sort="'index'") if is_steady else [],
                nodes=[step, task.node],
            )
