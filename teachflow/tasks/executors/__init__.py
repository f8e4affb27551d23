"""Where tasks run. An executor's module is imported when its first task needs it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from teachflow.tasks.executors.protocol import Executor, ExecutorContext, ExecutorFactory


def _local(context: ExecutorContext) -> Executor:
    from teachflow.tasks.executors.local import LocalExecutor

    return LocalExecutor(context)


def _slurm(context: ExecutorContext) -> Executor:
    from teachflow.tasks.executors.slurm import SlurmExecutor

    return SlurmExecutor(context)


EXECUTORS: Mapping[str, ExecutorFactory] = {"local": _local, "slurm": _slurm}
