"""The stages of one run, in order: configure, load, wire, flow and conclude. Only `run` uses this."""

from __future__ import annotations

import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from teachflow.dataflow import (
    CancelToken,
    Events,
    Failure,
    Graph,
    LiveRun,
    OrderPolicy,
    Scheduler,
    SeededOrder,
    Trace,
)
from teachflow.dataflow.topics import Topics
from teachflow.diagnostics import AbortError, Cancelled, InternalFault, ScriptError, Source, limits
from teachflow.interpreter.builtins import run_groovy
from teachflow.interpreter.compiler.generated import running_span
from teachflow.interpreter.config import RunConfig
from teachflow.interpreter.modules.linker import Linker
from teachflow.interpreter.modules.loader import Loader
from teachflow.interpreter.modules.provider import Plugin
from teachflow.interpreter.process.selectors import unmatched_selectors
from teachflow.interpreter.scope import Scope
from teachflow.interpreter.settings import lookup
from teachflow.interpreter.workflow.context import WorkflowContext
from teachflow.interpreter.workflow.entry import EntryResult, wire_entry
from teachflow.interpreter.workflow.imported import ImportedValues
from teachflow.runtime.config.resolving import resolve_config
from teachflow.runtime.host import Host, RunHistory
from teachflow.runtime.metadata import Workflow, script_globals
from teachflow.runtime.options import RunOptions
from teachflow.runtime.params.params import Params
from teachflow.runtime.python_limits import PYTHON_LIMITS
from teachflow.runtime.result import RunResult
from teachflow.support.interrupts import Interrupts
from teachflow.syntax.declarations import ProcessDef, Script
from teachflow.values import RuntimeContext, ScriptExit, Value, activate, ambient, truthy

if TYPE_CHECKING:
    from teachflow.interpreter.process.tasks import Tasks

_INTERRUPTED = 130  # as a shell reports Ctrl-C
_CHECKS_SELECTORS = "nextflow.enable.configProcessNamesValidation"


class Execution:
    def __init__(self, script: Source | Script, options: RunOptions, host: Host) -> None:
        self._source = source = script if isinstance(script, Source) else script.span.source
        self._host = host
        self._trace = Trace()
        self._events = Events(host.observers)
        self._cancel = host.cancel or CancelToken()
        self._interrupts = Interrupts(self._cancel.cancel)
        self._cleanup = ExitStack()  # closed when the flow ends, however it ends
        self._history: RunHistory | None = None
        self._configured: tuple[Params, Workflow] | None = None
        project_dir = Path(os.path.abspath(source.path)).parent if source.path else options.launch_dir
        self._result = RunResult(script, options, project_dir, self._trace, EntryResult())

    def execute(self) -> RunResult:
        trace, options = self._trace, self._result.options
        context = RuntimeContext(
            launch_dir=options.launch_dir,
            environ=dict(os.environ),
            write=self._events.write,
            warn=self._events.warn,
            record=lambda event: trace.record(event, running_span()),
            checkpoint=self._cancel.check,
            journal=trace.journal,
            run_groovy=run_groovy,
        )
        with self._interrupts.held_back():
            with activate(context):
                with self._recording_faults(), PYTHON_LIMITS, self._cleanup:
                    self._history = self._host.history(options, trace, self._events)
                    self._interrupts.allow_during(self._run_script)
                trace.ended = time.time()
                context.checkpoint = lambda: None  # handlers run after a cancel too
                with self._recording_faults():
                    self._interrupts.allow_during(self._conclude)
            if self._interrupts.seen:
                self._mark_interrupted()
            for observer in self._events.observers:
                observer.on_end(trace)
        return self._result

    def _run_script(self) -> None:
        if self._interrupts.seen:
            raise Cancelled
        config, params, workflow, names = self._configure()
        options = self._result.options
        for observer in self._events.observers:
            observer.on_begin(self._trace)
        loader = Loader(options.launch_dir, self._host.module_providers, options.imported)
        modules = loader.load(self._result.script)
        self._result = self._result._replace(modules=modules)
        context = self._workflow_context(config)
        scope = Linker(context, params, names, modules[0]).link(modules[0])
        if options.entry:
            raise AbortError(
                "entry-option",
                "The `-entry` option is not supported with the strict parser"
                " -- use a param to run a named workflow from the entry workflow",
            )
        wire_entry(context, modules[0], scope, self._result.entry, workflow.handlers)
        context.topics.wire()
        if not options.preview:
            self._flow(context)

    def _configure(self) -> tuple[RunConfig, Params, Workflow, dict[str, Value]]:
        events, result = self._events, self._result
        events.log("debug", f"$> {result.options.command_line}")
        plugins = [each for each in self._host.module_providers if isinstance(each, Plugin)]
        resolved = resolve_config(result.options, self._source, result.project_dir, plugins, events.warn)
        config, options = resolved.config, resolved.options
        ambient().download_dir = resolved.info.work_dir / "stage"
        ambient().no_tools = config.no_tools
        params = Params(resolved, self._trace, events.warn)
        self._result = result._replace(options=options, params=params.values)
        assert self._history
        self._history.open_session(resolved.info, options)
        workflow = Workflow(self._trace, options, config, self._source, resolved.loaded.files)
        self._configured, self._result = (params, workflow), self._result._replace(workflow=workflow)
        workflow.take_handlers(config)
        names = script_globals(workflow, params.values, options.args, events)
        resolved.loaded.scope.variables.update(names)
        for warning in resolved.warnings:
            events.warn(warning)
        for plugin in resolved.plugins:
            if plugin.start:
                plugin.start(Scope(None, names), config)
        return config, params, workflow, names

    def _workflow_context(self, config: RunConfig) -> WorkflowContext:
        options = self._result.options
        order = OrderPolicy() if options.seed is None else SeededOrder(options.seed)
        graph = Graph(self._trace, Scheduler(self._cancel, order))
        topics = Topics(graph)

        @cache
        def tasks() -> Tasks:
            # A run with no process never loads these.
            from teachflow.interpreter.process.live_tasks import LiveTasks
            from teachflow.interpreter.process.tasks import Tasks

            host, events = self._host, self._events
            live = LiveTasks(graph, config, events, self._cleanup, host.executors, host.environments)
            return Tasks(graph, topics, config, events, live)

        imported = ImportedValues(options.imported, options.topics, graph, topics)
        return WorkflowContext(
            graph, topics, config, self._events, imported, tasks, scopes=[], used={}, on_success=[]
        )

    def _flow(self, context: WorkflowContext) -> None:
        trace = self._trace
        live = LiveRun(
            trace,
            context.graph.scheduler,
            lambda chosen: context.tasks().live.terminate(chosen) if trace.tasks else [],
        )
        for observer in self._events.observers:
            observer.on_flow(live)
        self._warn_of_selectors(context.config)
        context.graph.run()
        for action in context.on_success if self._succeeded else ():
            action()

    def _warn_of_selectors(self, config: RunConfig) -> None:
        if not (config.policy.complete and config.setting(_CHECKS_SELECTORS, True)):
            return
        called = [node for node in self._trace.nodes if node.kind == "process"]
        names = {name for node in called for name in (node.name, node.qualified_name)}
        for module in self._result.modules:
            defined = {**module.definitions, **module.included()}
            names.update(name for name, each in defined.items() if isinstance(each, ProcessDef))
        for warning in unmatched_selectors(config.setting("process", {}), names):
            self._events.warn(warning)

    def _conclude(self) -> None:
        try:
            if self._configured:
                params, workflow = self._configured
                params.notice_strings()
                workflow.conclude(self._succeeded, self._events)
                if not self._succeeded:
                    self._exit_with(self._result.exit_status or 1)
                elif self._result.options.policy.concludes and truthy(self._trace.info.config.get("cleanup")):
                    _remove_task_folders(self._trace)
        finally:
            if self._history:
                self._history.close_session(self._succeeded)

    @property
    def _succeeded(self) -> bool:
        trace = self._trace
        if trace.failure is not None or trace.interrupted or self._result.exit_status:
            return False
        fail_on_ignore = lookup(trace.info.config, "workflow.failOnIgnore")
        return not (fail_on_ignore and any(task.action == "ignore" for task in trace.tasks))

    def _exit_with(self, status: int) -> None:
        self._result = self._result._replace(exit_status=status)

    def _mark_interrupted(self) -> None:
        self._trace.interrupted = True
        self._exit_with(_INTERRUPTED)

    @contextmanager
    def _recording_faults(self) -> Iterator[None]:
        try:
            yield
        except (KeyboardInterrupt, Cancelled):
            self._mark_interrupted()
        except ScriptExit as leaving:
            if leaving.message:
                self._events.log("error" if leaving.status else "info", leaving.message)
            self._exit_with(leaving.status)
        except Exception as fault:
            if self._interrupts.seen and not isinstance(fault, ScriptError):
                return  # an interrupt inside an import or a lock can come out as another error
            error = _as_script_error(fault, self._events)
            self._trace.failure = self._trace.failure or Failure(error)
            self._exit_with(self._result.exit_status or 1)


def _as_script_error(fault: Exception, events: Events) -> ScriptError:
    if isinstance(fault, ScriptError):
        return fault
    if isinstance(fault, RecursionError):
        return limits.out_of_stack()
    if isinstance(fault, MemoryError):
        return AbortError("out-of-memory", "The run needs more memory than this machine gives it.")
    if isinstance(fault, OSError):
        return ScriptError("io", f"{fault.strerror}: {fault.filename}" if fault.filename else str(fault))
    import traceback

    events.log("debug", "".join(traceback.format_exception(fault)))
    message = f"teachflow met a fault of its own, not a mistake of yours: {type(fault).__name__}: {fault}"
    return ScriptError("internal", message, details=InternalFault(fault))


def _remove_task_folders(trace: Trace) -> None:
    import shutil

    for task in trace.tasks:
        if task.work_dir is not None and task.status != "stored":
            shutil.rmtree(task.work_dir, ignore_errors=True)
