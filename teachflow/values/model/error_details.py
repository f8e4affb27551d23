"""The `details` of the errors that a script's values cause."""

from collections.abc import Sequence
from typing import Any

from teachflow.diagnostics import Diagnostic
from teachflow.support.named_tuples import NamedTuple


class FailedMember(NamedTuple):
    """The receiver has no such property, method or operator, or none that takes these arguments."""

    receiver: Any
    args: Sequence[Any] = ()


class BadValue(NamedTuple):
    """The item or input that was refused, or the exception that was thrown."""

    value: Any


class NotComparable(NamedTuple):
    left: Any
    right: Any


class ArgumentMismatch(NamedTuple):
    """The arguments do not fit the parameters of a closure or function."""

    names: Sequence[str]  # of the parameters
    args: Sequence[Any]


class FailedAssertion(NamedTuple):
    headline: str  # the message without the copy of the code


def receiver_of(error: Diagnostic) -> Any:
    """The value whose member failed, or None for any other error."""
    return error.details.receiver if isinstance(error.details, FailedMember) else None
