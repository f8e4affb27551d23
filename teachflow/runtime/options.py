"""What a caller chooses for one run: the flags of `nextflow run`, and what a notebook adds."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from teachflow.diagnostics import Source
from teachflow.values import Value


class Stored(NamedTuple):
    """A finished channel that enters a run as its items: from an earlier cell, or from Python."""

    values: Sequence[Value]
    is_value: bool = False
    ordered: bool = True
    varies: bool = False  # whether what the items hold depends on an order that is not guaranteed
    sender: str = ""  # the process that sent the items to a topic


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
    publish: bool = True  # False leaves results alone, for a run that only tries another order
    givens: Mapping[str, Value] = {}  # names the entry workflow sees: values, Stored, or StoredBundle
    topics: Mapping[str, Sequence[Stored]] = {}  # what earlier cells sent to each topic


class StoredBundle(NamedTuple):
    """The outputs of a process, `branch` or `multiMap`, with None for an outlet that has no name."""

    outlets: Sequence[tuple[str | None, Stored]]
