"""What surrounds a script's run: its log, configuration, name, params and closing handlers."""

from __future__ import annotations

import os
import re
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from hashlib import md5
from pathlib import Path
from typing import TYPE_CHECKING

from teachflow.dataflow import Failure, RunInfo
from teachflow.diagnostics import AbortError, ScriptError, Span
from teachflow.runtime.config import Settings, load_config, lookup
from teachflow.runtime.config.checks import check_environment, check_settings
from teachflow.runtime.config.loading import Secrets, folder_names
from teachflow.runtime.config.reports import Reports, wanted_reports
from teachflow.runtime.config.selectors import process_settings, unmatched_selectors
from teachflow.runtime.config.tree import merge
from teachflow.runtime.history.past_runs import SESSION_ID, History, new_session_id, random_name
from teachflow.runtime.history.run_manifest import RunManifest
from teachflow.runtime.logfile import LogFile
from teachflow.runtime.metadata import Log, Workflow
from teachflow.runtime.params.given import given_params
from teachflow.runtime.params.params import Params
from teachflow.syntax.declarations import ProcessDef
from teachflow.values import Duration, FilePath, Value, as_path, from_python, show, truthy

if TYPE_CHECKING:
    from teachflow.runtime.run import Run

_FEATURES_IN_CONFIG = ("nextflow.enable.dsl", "nextflow.enable.moduleBinaries")


class Launch:
    def __init__(self, run: Run) -> None:
        self._run = run
        self.launch_dir = run.options.launch_dir
        self.project_dir = (
            Path(os.path.abspath(run.source.path)).parent if run.source.path else self.launch_dir
        )
        self.environ = dict(os.environ)
        self.script_id = md5(run.source.text.encode("utf-8", "replace"), usedforsecurity=False).hexdigest()
        self.config: Settings = {}
        self.task_env: dict[str, str] = {}
        self.features: dict[str, Value] = {}
        self.reports = Reports()
        self.params = Params(run)
        self.globals: dict[str, Value] = {}
        self.on_complete: list[Callable[[], object]] = []
        self.on_error: list[Callable[[], object]] = []
        self._history = History(self.launch_dir)
        self._workflow: Workflow | None = None
        self._process_names: set[str] = set()
        # -resume should find the last workflow, not a later cell or a trial of another order.
        self._in_history = run.options.publish and not run.explore
        self._held = ExitStack()
        self._unwritable: OSError | None = None
        log_file = run.options.log_file or self.environ.get("NXF_LOG_FILE") or ".nextflow.log"
        try:
            with self._history.locked():
                run.observers.append(LogFile(self.launch_dir / log_file))
        except OSError as error:
            self._unwritable = error

    def configure(self) -> None:
        run, options = self._run, self._run.options
        run.log("debug", f"$> {options.command_line}")
        given = given_params(options, folder_names(self.launch_dir, self.project_dir), self._warn)
        overrides = merge(from_python(options.preset_params), given)
        loaded = load_config(options, self.project_dir, overrides)
        self.config = loaded.settings
        warnings = [*check_settings(self.config), *check_environment(self.environ)]
        run.options = options._replace(
            stub=options.stub or truthy(self.setting("stubRun")),
            preview=options.preview or truthy(self.setting("preview")),
            name=options.name or show(self.setting("runName", "")) or None,
        )
        self.reports = Reports() if run.explore else wanted_reports(self.config)
        self.task_env = {
            name: show(value) for name, value in self.setting("env", {}).items() if value is not None
        }
        for flag in _FEATURES_IN_CONFIG:
            if (value := self.setting(flag)) is not None:
                self.enable(flag, value, None)
        self.params.start(self.config["params"], given, loaded.declared_params)
        self._open_session()
        self._make_globals(loaded.files)
        loaded.scope.variables.update(self.globals)
        for warning in warnings:
            self._warn(warning)
        run.graph.scheduler.post(self._warn_of_selectors)  # the first step once all is wired

    def setting(self, dotted: str, default: Value = None) -> Value:
        return lookup(self.config, dotted, default)

    def enable(self, flag: str, value: Value, span: Span | None) -> None:
        if flag == "nextflow.enable.dsl" and show(value) in ("1", "1.0"):
            message = (
                "Nextflow DSL1 is no longer supported — Update your script to DSL2,"
                " or use Nextflow 22.10.x or earlier"
            )
            raise AbortError("dsl1", message, span)
        if flag == "nextflow.preview.recursion" and truthy(value) and not self.features.get(flag):
            self._warn(
                "NEXTFLOW RECURSION IS A PREVIEW FEATURE"
                " - SYNTAX AND FUNCTIONALITY CAN CHANGE IN FUTURE RELEASES"
            )
        self.features[flag] = value

    def process_config(
        self, simple_name: str, alias: str, qualified_name: str, labels: Sequence[str]
    ) -> tuple[Settings, Settings]:
        """The directives that configuration sets below, and above, the process's own."""
        names = [simple_name, alias, qualified_name]
        self._process_names.update(filter(None, names))
        return process_settings(self.setting("process", {}), names, labels)

    @property
    def succeeded(self) -> bool:
        trace = self._run.trace
        if trace.failure is not None or trace.interrupted or self._run.exit_status:
            return False
        return not (
            self.setting("workflow.failOnIgnore") and any(task.action == "ignore" for task in trace.tasks)
        )

    def finish(self) -> None:
        run = self._run
        with self._held:
            if self._workflow is None:
                return
            self.params.notice_strings()
            self._workflow.conclude(self.succeeded)
            if run.trace.failure is not None:
                self._call_handlers("onError", self.on_error)
            self._call_handlers("onComplete", self.on_complete)
            if not self.succeeded:
                run.exit_status = run.exit_status or 1
            elif truthy(self.setting("cleanup")) and not run.explore:
                self._remove_task_folders()

    def _warn(self, message: str) -> None:
        self._run.log("warn", message)

    def _open_session(self) -> None:
        try:
            if self._unwritable is not None:
                raise self._unwritable
            with self._history.locked():
                info = self._run.trace.info = self._describe()
                self._held.enter_context(self._history.running(info.session))
                if self._in_history:
                    self._history.add(info.name, self.script_id, info.session, self._run.options.command_line)
                    self._held.callback(self._close_history)
        except OSError as error:
            message = f"Cannot write to {error.filename or self._history.folder}: {error.strerror}"
            hint = "A run needs a launch folder that it can write to, on a disk with free space."
            raise AbortError("launch-folder", message, None, hint) from None
        self._run.observers.append(RunManifest(self._history.folder, self._run.trace))

    def _describe(self) -> RunInfo:
        run, options = self._run, self._run.options
        name = self._history.choose_name(options.name) if self._in_history else random_name()
        resumed = self._session_to_resume()
        return RunInfo(
            name=name,
            script=run.source.name,
            revision=self.script_id[:10],
            session=resumed or new_session_id(),
            profile=",".join(options.profiles) or "standard",
            launch_dir=self.launch_dir,
            work_dir=self._folder(options.work_dir, "workDir", self.environ.get("NXF_WORK") or "work"),
            output_dir=self._folder(options.output_dir, "outputDir", "results"),
            resumed=resumed is not None,
            seed=options.seed,
            config=self.config,
        )

    def _folder(self, flagged: Path | None, setting: str, default: str) -> Path:
        return Path(as_path(show(flagged or self.setting(setting, default))).absolute())

    def _session_to_resume(self) -> str | None:
        wanted = self._run.options.resume or (not self._run.explore and self.setting("resume", False))
        if not truthy(wanted):
            return None
        key = "last" if wanted is True or wanted == "true" else show(wanted)
        if key == "last" and not self._history.runs():
            self._warn("It appears you have never run this project before -- Option `-resume` is ignored")
            return None
        return key if re.fullmatch(SESSION_ID, key) else self._history.find(key).session

    def _close_history(self) -> None:
        trace = self._run.trace
        with suppress(OSError):  # the run's own result matters more than its line in the history
            duration = Duration(round((time.time() - trace.started) * 1000))
            self._history.close(trace.info.name, str(duration), self.succeeded)

    def _make_globals(self, config_files: Sequence[Path]) -> None:
        run = self._run
        self._workflow = workflow = Workflow(run, config_files)
        for name in ("onComplete", "onError"):
            if not run.explore and (handler := self.setting(f"workflow.{name}")) is not None:
                workflow.set(name, handler)
        self.globals.update(
            args=list(run.options.args),
            baseDir=FilePath(self.project_dir),
            launchDir=FilePath(self.launch_dir),
            log=Log(run.log),
            nextflow=workflow.get("nextflow"),
            params=self.params.values,
            projectDir=FilePath(self.project_dir),
            secrets=Secrets(),
            workDir=FilePath(run.trace.info.work_dir),
            workflow=workflow,
        )

    def _warn_of_selectors(self) -> None:
        if self._run.explore or not self.setting("nextflow.enable.configProcessNamesValidation", True):
            return
        for module in self._run.modules:
            defined = {**module.definitions, **module.included()}
            self._process_names.update(name for name, each in defined.items() if isinstance(each, ProcessDef))
        for warning in unmatched_selectors(self.setting("process", {}), self._process_names):
            self._warn(warning)

    def _call_handlers(self, name: str, handlers: Sequence[Callable[[], object]]) -> None:
        """A handler's fault is only logged, unless it is a call of `error` on completion."""
        trace = self._run.trace
        for handler in list(handlers):
            try:
                handler()
            except ScriptError as error:
                if error.diagnostic.code == "error" and name == "onComplete":
                    trace.failure = trace.failure or Failure(error)
                    return
                cause = error.diagnostic.render("Cause:")
                self._run.log("error", f"Failed to invoke `workflow.{name}` event handler\n\n{cause}")

    def _remove_task_folders(self) -> None:
        import shutil

        for task in self._run.trace.tasks:
            if task.work_dir is not None and task.status != "stored":
                shutil.rmtree(task.work_dir, ignore_errors=True)
