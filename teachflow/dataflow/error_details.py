"""The `details` of the errors that processes and their tasks cause."""

from collections.abc import Sequence

from teachflow.diagnostics import Span
from teachflow.support.named_tuples import NamedTuple
from teachflow.values import Value


class CalledTwice(NamedTuple):
    first: Span
    scope: tuple[str, ...]  # the named workflows around the second call


class TupleMismatch(NamedTuple):
    value: Value
    place: int  # which input of the process
    names: Sequence[str]  # what that input declares


class FailedCommand(NamedTuple):
    """A command other than the task's script: an `eval`, or the submission to a cluster."""

    command: str
    status: int | None
    output: str
