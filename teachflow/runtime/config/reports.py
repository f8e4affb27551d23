"""Where the `dag`, `trace`, `timeline` and `report` scopes ask for files to be written."""

from __future__ import annotations

import os
import time
from pathlib import Path

from teachflow.diagnostics import AbortError
from teachflow.interpreter.settings import Settings, lookup
from teachflow.values import as_path, show, truthy

_SCOPES = {"dag": "dag", "trace_file": "trace", "timeline": "timeline", "report": "report"}


def wanted_reports(settings: Settings) -> dict[str, Path]:
    return {report: path for report, scope in _SCOPES.items() if (path := _file_for(scope, settings))}


def _file_for(scope: str, settings: Settings) -> Path | None:
    if not truthy(lookup(settings, f"{scope}.enabled")):
        return None
    default = f"{scope}-{_stamp()}.{'txt' if scope == 'trace' else 'html'}"
    path = Path(as_path(show(lookup(settings, f"{scope}.file", default))))
    if os.path.exists(path) and not truthy(lookup(settings, f"{scope}.overwrite")):
        raise AbortError(
            "report-exists",
            f"{'DAG' if scope == 'dag' else scope.title()} file already exists: {path}"
            f" -- enable the '{scope}.overwrite' option in your config file to overwrite existing files",
        )
    return path


def _stamp() -> str:
    """The date and the milliseconds since midnight, as Nextflow names these files."""
    now = time.time()
    local = time.localtime(now)
    millis = (local.tm_hour * 3600 + local.tm_min * 60 + local.tm_sec) * 1000 + int(now % 1 * 1000)
    return f"{time.strftime('%Y%m%d', local)}-{millis}"
