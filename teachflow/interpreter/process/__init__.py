"""Processes: from a definition and its input items to tasks, and from finished tasks to output items."""

from teachflow.interpreter.process.description import describe
from teachflow.interpreter.process.directive_names import DIRECTIVES

# Not `Tasks`: help and completion need only these names, and should not load the executors.
__all__ = ["DIRECTIVES", "describe"]
