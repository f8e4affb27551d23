"""What a caller chooses for one run: the flags of `nextflow run`, and what a notebook adds."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from teachflow.dataflow import Stored
from teachflow.diagnostics import Source
from teachflow.interpreter.config import PIPELINE, Policy
from teachflow.support.named_tuples import NamedTuple
from teachflow.values import Value


class RunOptions(NamedTuple):
    launch_dir: Path
    params: Mapping[str, str] = {}  # `--name value`, as typed
    params_file: Path | None = None
    config_files: Sequence[Path] = ()  # -c
    only_config: Sequence[Path] = ()  # -C
    config_flags: Mapping[tuple[str, ...], Value] = {}  # settings from flags: -process.cpus=2, -with-dag
    profiles: Sequence[str] = ()
    resume: bool | str = False  # or the name or id of an earlier run
    stub: bool = False
    no_tools: bool = False
    preview: bool = False
    entry: str | None = None
    name: str | None = None
    work_dir: Path | None = None
    output_dir: Path | None = None
    seed: int | None = None  # -shuffle
    command_line: str = ""
    args: Sequence[str] = ()  # what followed the script's name
    log_file: Path | None = None
    # From a notebook:
    config_cell: Source | None = None  # `%%config`, which outranks nextflow.config
    preset_params: Mapping[str, Value] = {}  # from papermill: above configuration, below flags
    policy: Policy = PIPELINE
    imported: Mapping[str, Value] = {}  # names the entry workflow sees: values, Stored, or StoredBundle
    topics: Mapping[str, Sequence[Stored]] = {}  # what earlier cells sent to each topic

    @property
    def log_path(self) -> Path:
        return self.launch_dir / (self.log_file or os.environ.get("NXF_LOG_FILE") or ".nextflow.log")

    def for_trial(self, work_dir: Path) -> RunOptions:
        """For a run that only tries out a fix, and so keeps no history, reports or results."""
        policy = self.policy._replace(resumable=False, concludes=False, publishes=False)
        return self._replace(policy=policy, resume=False, work_dir=work_dir)

    def logged_aside(self) -> RunOptions:
        """For a run that the learner did not start, which should not replace their `.nextflow.log`."""
        return self._replace(log_file=self.launch_dir / ".nextflow" / "aside.log")
