"""Processes: from a definition and its input items to tasks, and from finished tasks to output items."""

from __future__ import annotations

from typing import TYPE_CHECKING

from teachflow.interpreter.processes.description import describe
from teachflow.interpreter.processes.directive_names import DIRECTIVES

if TYPE_CHECKING:
    from teachflow.interpreter.processes.tasks import Tasks

__all__ = ["DIRECTIVES", "Tasks", "describe"]


def __getattr__(name: str) -> type[Tasks]:
    """Help and completion need only the names above, and should not load the executors."""
    if name != "Tasks":
        raise AttributeError(name)
    from teachflow.interpreter.processes.tasks import Tasks

    return Tasks
