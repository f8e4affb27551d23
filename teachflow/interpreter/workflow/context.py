"""What workflow bodies share while they build the graph."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from teachflow.dataflow import Events, Graph
from teachflow.dataflow.topics import Topics
from teachflow.diagnostics import Span
from teachflow.interpreter.config import RunConfig
from teachflow.interpreter.scope import Scope
from teachflow.interpreter.workflow.imported import ImportedValues
from teachflow.support.named_tuples import NamedTuple

if TYPE_CHECKING:
    from teachflow.interpreter.process.tasks import Tasks


class WorkflowContext(NamedTuple):
    graph: Graph
    topics: Topics
    config: RunConfig
    events: Events
    imported: ImportedValues
    tasks: Callable[[], Tasks]  # a function, so that a run with no process never loads that code
    scopes: list[Scope]  # of the workflows now being wired, outermost first
    used: dict[str, Span]  # where each process was called
    on_success: list[Callable[[], None]]  # called once every channel has closed
