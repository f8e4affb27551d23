"""What follows a task's success: its output is echoed, its files are published and its items are emitted."""

from __future__ import annotations

from collections.abc import Sequence

from teachflow.interpreter.process.collect_outputs import NOTHING, OutputCollector
from teachflow.interpreter.process.process import Process
from teachflow.interpreter.process.publishing import Placement, carry_out, record
from teachflow.tasks.lifecycle import folder
from teachflow.values import files_in, show

_ECHO_BYTES = 1_000_000


def deliver(
    process: Process, collector: OutputCollector, placements: Sequence[Placement], debug: bool
) -> None:
    task, values = collector.task, collector.values
    if debug:
        _echo(process, collector)
    # Publish first, so that a failure downstream loses nothing. Only a move must wait for the readers.
    placed = [each for each in placements if each.mode != "move" and carry_out(process, each)]
    carriers: dict[str, int] = {}
    try:
        for outlet, value in zip(process.outlets, values, strict=True):
            if value is not NOTHING and not process.flow.stalled:
                task.outputs.append(
                    len(process.graph.trace.values)
                )  # before `emit`, which may fail downstream
                carriers = {
                    **{file.text: task.outputs[-1] for file in files_in(value if placements else None)},
                    **carriers,
                }
                outlet.emit(value, task.parents)
        placed += [each for each in placements if each.mode == "move" and carry_out(process, each)]
    finally:
        for placement in placed:
            record(process, placement, task, carriers)
    if values and process.flow.stalled:
        why = f"with `fair true`, `{process.name}` emits nothing after a task that was skipped or ignored"
        process.drop(task, why)
        process.events.warn(f"The outputs of `{task.name}` are lost: {why}")
    elif values and not task.outputs:
        process.drop(task, f"`{task.name}` made none of its optional outputs")


def _echo(process: Process, collector: OutputCollector) -> None:
    events, task = process.events, collector.task
    if process.body.is_exec:
        if collector.returned is not None:
            events.write(show(collector.returned).removesuffix("\n") + "\n")
    elif task.work_dir:
        path = task.work_dir / folder.STDOUT
        if lines := folder.tail(path, _ECHO_BYTES, _ECHO_BYTES):
            if path.stat().st_size > _ECHO_BYTES:
                events.warn(f"`{task.name}` printed a great deal, so only the end is shown -- See {path}")
            events.write("\n".join(lines) + "\n")
