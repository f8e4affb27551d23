"""The `details` of the errors and warnings that are found before a script runs."""

from teachflow.support.named_tuples import NamedTuple
from teachflow.syntax.declarations import ProcessDef


class Unclosed(NamedTuple):
    opener: str
    closer: str


class UndefinedName(NamedTuple):
    kind: str  # variable, function or type
    process: str | None  # the process whose script holds the name


class DroppedText(NamedTuple):
    process: str | None  # the process whose script holds the string


class CallInClosure(NamedTuple):
    kind: str  # process, workflow or operator


class ArgumentCount(NamedTuple):
    expected: int
    given: int
    definition: ProcessDef | None = None  # only from a run, where one argument can be several channels
