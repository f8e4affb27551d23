"""What a cell's run took from the disk, so that a change there makes its channels stale."""

from __future__ import annotations

import zlib
from collections.abc import Callable, Collection, Hashable, Iterator
from functools import partial
from pathlib import Path

from teachflow.cells.state.cell_runs import CellRun, outlets
from teachflow.cells.state.library import CONFIG, param_settings
from teachflow.diagnostics import Source
from teachflow.runtime.result import RunResult
from teachflow.support.text import read_text
from teachflow.values import files_in
from teachflow.values.model.events import SplitMethodCalled

# Each key starts with one of these, and ends with a path.
FILE, PARAMS_IN, FOLDER = "file ", "params in ", "folder "

_MOST_BYTES = 1 << 20  # a larger file counts by its size and time
_MOST_SHEETS = 10  # of each step, since every cell looks at them again

_Probe = Callable[[], Hashable]


class DiskWatch:
    def __init__(self) -> None:
        self._seen: dict[str, tuple[_Probe, Hashable]] = {}

    def add(self, cell_run: CellRun, run: RunResult, keys: Collection[str]) -> set[str]:
        """More keys for a cell run that depends on `keys`."""
        probes = dict(_probes(cell_run, run, keys))
        self._seen.update({key: (probe, probe()) for key, probe in probes.items() if key not in self._seen})
        return set(probes)

    def changed(self) -> list[str]:
        """Each key is given once, and then watched no longer."""
        keys = [key for key, (probe, seen) in self._seen.items() if probe() != seen]
        for key in keys:
            del self._seen[key]
        return keys


def _probes(cell_run: CellRun, run: RunResult, keys: Collection[str]) -> Iterator[tuple[str, _Probe]]:
    folder = run.options.launch_dir
    config = folder / "nextflow.config"
    files = [module.script.span.source.path for module in run.modules[1:]]
    files += dict.fromkeys(task.template for task in run.trace.tasks)
    files += _sheets(run)
    if CONFIG in keys:
        files.append(config)
    elif "params" in keys:
        yield f"{PARAMS_IN}{config}", partial(_params_in, config)
    yield from ((f"{FILE}{path}", partial(_contents, path)) for path in files if path)
    held = (
        outlet.values[0]
        for each in cell_run.variables.values()
        for outlet in outlets(each.value)
        if outlet.values
    )
    for path in (path for item in held for path in map(Path, files_in(item))):
        if maker := next(
            (parent for parent in path.parents if parent.parent.parent == run.trace.info.work_dir), None
        ):
            yield f"{FOLDER}{maker}", maker.exists


def _sheets(run: RunResult) -> Iterator[Path]:
    """The learner's own files whose rows became items."""
    steps = (node for node in run.trace.nodes if node.name == "splitCsv" and node.inputs)
    sources = [run.trace.values[item] for node in steps for item in node.inputs[0].items[:_MOST_SHEETS]]
    splits = run.trace.events(SplitMethodCalled)
    sources += [split.source for split in splits if split.name == "splitCsv"][:_MOST_SHEETS]
    paths = (run.options.launch_dir / path for source in sources for path in files_in(source))
    return (path for path in paths if not path.is_relative_to(run.trace.info.work_dir))


def _contents(path: Path) -> Hashable:
    try:
        status = path.stat()
        if status.st_size > _MOST_BYTES or not path.is_file():
            return status.st_size, status.st_mtime_ns
        return zlib.crc32(path.read_bytes())
    except OSError:
        return None


def _params_in(path: Path) -> Hashable:
    try:
        return param_settings(Source(path.name, read_text(path, strict=False)))
    except OSError:
        return ()
