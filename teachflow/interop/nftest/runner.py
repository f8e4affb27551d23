"""Runs one test in a folder of its own under `.nf-test/`."""

from __future__ import annotations

import hashlib
import io
import shlex
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from teachflow.diagnostics import AbortError, ScriptError
from teachflow.interop.nftest.helpers import HELPERS, described
from teachflow.interop.nftest.inputs import Inputs
from teachflow.interop.nftest.results import outcome
from teachflow.interop.nftest.snapshots import Snapshot, SnapshotFile
from teachflow.interop.nftest.suite import Test
from teachflow.runtime.flags import parse_flags
from teachflow.runtime.host import Host
from teachflow.runtime.options import RunOptions
from teachflow.runtime.result import RunResult
from teachflow.runtime.run import run
from teachflow.values import Value
from teachflow.values.library.json_text import to_json
from teachflow.views.console import PlainLog


class Verdict(NamedTuple):
    problem: str | None
    log: str  # what the run printed
    run: RunResult | None


def identity(test: Test) -> str:
    key = f"{test.file}\n{test.suite}\n{test.name}"
    return hashlib.md5(key.encode("utf-8", "replace"), usedforsecurity=False).hexdigest()


def run_test(test: Test, snapshots: SnapshotFile, flags: Sequence[str] = ()) -> Verdict:
    """`flags` are those of `teachflow run`, and follow the test's own `options`."""
    folder = test.base_dir / test.setting("workDir", ".nf-test") / "tests" / identity(test)
    shutil.rmtree(folder, ignore_errors=True)  # so that an earlier run's files cannot pass this one
    for part in ("meta", "output"):
        (folder / part).mkdir(parents=True)
    stdout = io.StringIO()
    run = problem = None
    try:
        inputs = Inputs(test, _folder_names(test, folder), HELPERS)
        run = _execute(test, inputs, folder, flags, stdout)
        names = {**inputs.names, **outcome(test, run, stdout.getvalue())}
        helpers = {**HELPERS, "snapshot": lambda args, _span: Snapshot(snapshots, test.name, args)}
        try:
            for block in test.blocks_named("then", "expect"):
                block.within(dict(names), helpers)()
        finally:
            for block in test.blocks_named("cleanup"):
                block.within(dict(names), HELPERS)()
    except ScriptError as error:
        problem = described(error)
    return Verdict(problem, stdout.getvalue(), run)


def _folder_names(test: Test, folder: Path) -> dict[str, Value]:
    folders = {
        "baseDir": test.base_dir,
        "projectDir": test.base_dir,
        "moduleDir": test.locate(test.setting("script")).parent,
        "moduleTestDir": test.file.parent,
        "launchDir": folder,
        "metaDir": folder / "meta",
        "workDir": folder / "work",
        "outputDir": folder / "output",
    }
    return {name: str(path) for name, path in folders.items()}


def _execute(
    test: Test, inputs: Inputs, folder: Path, flags: Sequence[str], stdout: io.StringIO
) -> RunResult:
    if not (tested := test.locate(test.setting("script"))).is_file():
        raise AbortError("no-script", f"Script '{tested}' not found.")
    params_file = folder / "meta" / "params.json"
    params_file.write_text(to_json(inputs.params), "utf-8")
    script = inputs.script()
    shared = test.base_dir / "nextflow.config"
    elsewhere = script.path is not None and script.path.parent != test.base_dir
    options = RunOptions(
        folder,
        params_file=params_file,
        profiles=test.profiles,
        config_files=(shared, *test.configs) if elsewhere and shared.is_file() else test.configs,
        work_dir=folder / "work",
    )
    console = PlainLog(stdout, quiet=True)
    options = parse_flags(_words(test.setting("options")), options).options
    flagged = parse_flags(flags, options._replace(launch_dir=Path.cwd())).options  # where their paths start
    result = run(script, flagged._replace(launch_dir=folder, args=options.args), Host([console]))
    failure = result.trace.failure
    if result.trace.interrupted:
        raise KeyboardInterrupt
    if failure is not None:
        # What teachflow cannot run must not pass as the failure that a test expects.
        if failure.error.diagnostic.code in ("unsupported", "internal", "limit"):
            raise failure.error
        console.show_failure(failure.error, stdout)
    return result


def _words(options: str) -> list[str]:
    try:
        return shlex.split(options)
    except ValueError as error:
        raise AbortError("bad-arguments", f"Cannot read the options `{options}`: {error}") from None
