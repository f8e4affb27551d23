"""The history that Nextflow keeps: `.nextflow/` and `.nextflow.log` in the launch folder."""

from __future__ import annotations

import re
import time
from contextlib import ExitStack, suppress

from teachflow.dataflow import Events, RunInfo, Trace
from teachflow.diagnostics import AbortError
from teachflow.runtime.history.logfile import LogFile
from teachflow.runtime.history.past_runs import SESSION_ID, History, new_session_id, random_name
from teachflow.runtime.history.run_manifest import RunManifest
from teachflow.runtime.options import RunOptions
from teachflow.values import Duration, Value, show, truthy


class FolderHistory:
    def __init__(self, options: RunOptions, trace: Trace, events: Events) -> None:
        self._trace, self._events = trace, events
        self._history = History(options.launch_dir)
        self._session_lock = ExitStack()
        self._listed = False
        self._unwritable: OSError | None = None  # reported after any fault in the configuration
        try:
            with self._history.locked():
                events.observers.append(LogFile(options.log_path))
        except OSError as error:
            self._unwritable = error

    def open_session(self, info: RunInfo, options: RunOptions) -> None:
        history, resumable = self._history, options.policy.resumable
        try:
            if self._unwritable is not None:
                raise self._unwritable
            with history.locked():
                name = history.choose_name(options.name) if resumable else random_name()
                resumed = self._session_to_resume(options.resume)
                session = resumed or new_session_id()
                self._trace.info = info._replace(name=name, session=session, resumed=resumed is not None)
                self._session_lock.enter_context(history.running(session))
                if resumable:
                    history.add(name, info.script_id, session, options.command_line)
                    self._listed = True
        except OSError as error:
            message = f"Cannot write to {error.filename or history.folder}: {error.strerror}"
            hint = "A run needs a launch folder that it can write to, on a disk with free space."
            raise AbortError("launch-folder", message, None, hint) from None
        self._events.observers.append(RunManifest(history.folder, self._trace))

    def close_session(self, succeeded: bool) -> None:
        with self._session_lock, suppress(OSError):  # the run's result matters more than its line here
            if self._listed:
                duration = Duration(round((time.time() - self._trace.started) * 1000))
                self._history.close(self._trace.info.name, str(duration), succeeded)

    def _session_to_resume(self, wanted: Value) -> str | None:
        if not truthy(wanted):
            return None
        key = "last" if wanted is True or wanted == "true" else show(wanted)
        if key == "last" and not self._history.runs():
            self._events.warn(
                "It appears you have never run this project before -- Option `-resume` is ignored"
            )
            return None
        return key if re.fullmatch(SESSION_ID, key) else self._history.find(key).session
