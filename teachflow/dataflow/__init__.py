"""Channels, operators, the scheduler and the trace. Asks for tasks and starts none."""

from teachflow.dataflow.graph import Graph, Outlet
from teachflow.dataflow.observer import Events, Level, LiveRun, Observer, Transcript
from teachflow.dataflow.order import OrderPolicy, SeededOrder
from teachflow.dataflow.scheduler import CancelToken, Scheduler
from teachflow.dataflow.stored import Stored, StoredBundle
from teachflow.dataflow.structure import Bundle, Channel, NameList, Node
from teachflow.dataflow.task_record import Expected, Moment, Publication, Staged, Task
from teachflow.dataflow.trace import Failure, Item, Parents, RunInfo, Trace

__all__ = [
    "Bundle",
    "CancelToken",
    "Channel",
    "Events",
    "Expected",
    "Failure",
    "Graph",
    "Item",
    "Level",
    "LiveRun",
    "Moment",
    "NameList",
    "Node",
    "Observer",
    "OrderPolicy",
    "Outlet",
    "Parents",
    "Publication",
    "RunInfo",
    "Scheduler",
    "SeededOrder",
    "Staged",
    "Stored",
    "StoredBundle",
    "Task",
    "Trace",
    "Transcript",
]
