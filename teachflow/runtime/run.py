"""One run, from a parsed script to a finished trace."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cached_property
from typing import TYPE_CHECKING

from teachflow.dataflow import (
    CancelToken,
    Failure,
    Graph,
    Level,
    Observer,
    OrderPolicy,
    Scheduler,
    SeededOrder,
    Task,
    Trace,
)
from teachflow.dataflow.topics import Topics
from teachflow.diagnostics import AbortError, Cancelled, InternalFault, ScriptError, Source
from teachflow.interpreter.compiler.context import PLACE
from teachflow.interpreter.modules.linker import Linker
from teachflow.interpreter.modules.loader import Loader, Module
from teachflow.interpreter.workflow.components import Calls
from teachflow.interpreter.workflow.entry import Entry, wire_entry
from teachflow.interpreter.workflow.givens import Givens
from teachflow.runtime.interrupts import Interrupts
from teachflow.runtime.launch import Launch
from teachflow.runtime.options import RunOptions
from teachflow.runtime.python_limits import PYTHON_LIMITS
from teachflow.syntax.declarations import Script
from teachflow.values import RuntimeContext, ScriptExit, activate

if TYPE_CHECKING:
    from teachflow.interpreter.process.tasks import Tasks

_INTERRUPTED = 130  # as a shell reports Ctrl-C


class Run:
    """Make one, call `execute` on any thread, then read `trace`. It never raises for a script's fault.

    `script` is a file's text, or a tree assembled from cells. `explore` marks a `%%channel` cell,
    which is not a whole pipeline. The entry workflow's variables and last value are kept in `entry`.
    """

    def __init__(
        self,
        script: Source | Script,
        options: RunOptions,
        observers: Sequence[Observer] = (),
        *,
        explore: bool = False,
    ) -> None:
        self.script = script
        self.source = script if isinstance(script, Source) else script.span.source
        self.options = options
        self.observers = list(observers)
        self.explore = explore
        self.trace = Trace()
        self.cancel = CancelToken()
        order = OrderPolicy() if options.seed is None else SeededOrder(options.seed)
        self.graph = Graph(self.trace, Scheduler(self.cancel, order))
        self.topics = Topics(self.graph)
        self.givens = Givens(options, self.graph, self.topics)
        self.modules: list[Module] = []  # the main script first; empty if it did not compile
        self.calls = Calls()
        self.entry = Entry()
        self.cleanup = ExitStack()  # closed when the run ends, however it ends
        self.after_flow: list[Callable[[], None]] = []  # called once every channel has closed
        self.exit_status = 0
        self.launch: Launch
        self._interrupts = Interrupts(lambda: self.cancel.cancel())

    @cached_property
    def tasks(self) -> Tasks:
        from teachflow.interpreter.process.tasks import Tasks  # a run with no process never loads it

        return Tasks(self)

    def write(self, text: str) -> None:
        for observer in self.observers:
            observer.on_output(text)

    def log(self, level: Level, message: str) -> None:
        for observer in self.observers:
            observer.on_log(level, message)

    def task_changed(self, task: Task) -> None:
        for observer in self.observers:
            observer.on_task(task)

    def execute(self) -> Trace:
        surroundings = RuntimeContext(
            launch_dir=self.options.launch_dir,
            write=self.write,
            warn=lambda message: self.log("warn", message),
            record=lambda event: self.trace.record(event, PLACE.span),
            checkpoint=self.cancel.check,
            journal=self.trace.journal,
        )
        with self._interrupts.held_back():
            with activate(surroundings):
                self._run_and_finish(surroundings)
            PLACE.span = None
            if self._interrupts.seen:
                self._mark_interrupted()
            for observer in self.observers:
                observer.on_end(self.trace)
        return self.trace

    def _run_and_finish(self, surroundings: RuntimeContext) -> None:
        with self._recording_faults(), PYTHON_LIMITS, self.cleanup:
            self.launch = Launch(self)
            surroundings.environ = self.launch.environ
            self._interrupts.allow_during(self._flow)
        self.trace.ended = time.time()
        surroundings.checkpoint = lambda: None  # handlers run after a cancel too
        if hasattr(self, "launch"):
            with self._recording_faults():
                self._interrupts.allow_during(self.launch.finish)

    def _mark_interrupted(self) -> None:
        self.trace.interrupted = True
        self.exit_status = _INTERRUPTED

    def _flow(self) -> None:
        if self._interrupts.seen:
            raise Cancelled
        self.launch.configure()
        for observer in self.observers:
            observer.on_begin(self.trace)
        self.modules = Loader(self.options).load(self.script)
        main = self.modules[0]
        wire_entry(self, main, Linker(self, main).link(main))
        self.topics.wire()
        if self.options.preview:
            return
        self.graph.run()
        self._check_nothing_waits()
        for step in self.after_flow:
            step()

    def _check_nothing_waits(self) -> None:
        for node in (node for node in self.trace.nodes if node.kind == "process"):
            if any(not channel.closed and channel.is_value for channel in node.inputs):
                raise AbortError(
                    "never-ends",
                    f"Process `{node.qualified_name}` waits for a value channel that never gets an item."
                    " Nextflow would hang here.",
                    node.span,
                    "`channel.value()` with no item, or with null, never emits.",
                )

    @contextmanager
    def _recording_faults(self) -> Iterator[None]:
        try:
            yield
        except (KeyboardInterrupt, Cancelled):
            self._mark_interrupted()
        except ScriptExit as leaving:
            if leaving.message:
                self.log("error" if leaving.status else "info", leaving.message)
            self.exit_status = leaving.status
        except Exception as fault:
            if self._interrupts.seen and not isinstance(fault, ScriptError):
                return  # an interrupt inside an import or a lock can come out as another error
            error = self._as_script_error(fault)
            self.trace.failure = self.trace.failure or Failure(error)
            self.exit_status = self.exit_status or 1

    def _as_script_error(self, fault: Exception) -> ScriptError:
        if isinstance(fault, ScriptError):
            return fault
        if isinstance(fault, RecursionError):
            hint = "To go deeper, start teachflow or Jupyter with a larger stack: `ulimit -s 65536`."
            return AbortError("limit", "teachflow has no room for more nested calls.", PLACE.span, hint)
        if isinstance(fault, MemoryError):
            return AbortError("out-of-memory", "The run needs more memory than this machine gives it.")
        if isinstance(fault, OSError):
            return ScriptError("io", f"{fault.strerror}: {fault.filename}" if fault.filename else str(fault))
        import traceback

        self.log("debug", "".join(traceback.format_exception(fault)))
        message = f"teachflow met a fault of its own, not a mistake of yours: {type(fault).__name__}: {fault}"
        return ScriptError("internal", message, details=InternalFault(fault))
