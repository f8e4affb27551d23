"""What happened to channels, params and outputs in a run. `trace.record(event, span)` adds one."""

from teachflow.dataflow.structure import Bundle, Channel, Node
from teachflow.support.named_tuples import NamedTuple
from teachflow.values import FilePath, Value


class ChannelUsedAsValue(NamedTuple):
    channel: Channel | Bundle
    how: str  # condition, comparison, arithmetic or text


class ParamGivenAsText(NamedTuple):
    """Text from the command line replaced a default of another type."""

    name: str
    value: str
    default: Value


class UndefinedParamRead(NamedTuple):
    name: str
    known: list[str]
    in_module: bool


class NoOutputBlock(NamedTuple):
    """`publish:` names a result, and the script has no `output` block."""

    name: str


class FileNotPublished(NamedTuple):
    """A workflow output held a file from outside the work folder."""

    path: FilePath
    node: Node
    item: int


class TaskPropertyReadEarly(NamedTuple):
    """`task.workDir`, `task.hash` or `task.name` was read before the task had a folder."""

    name: str
