"""Finds a run's config files and merges them with its flags, in Nextflow's order."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from teachflow.dataflow.origins import Origin, Origins
from teachflow.diagnostics import AbortError, Span, Unsupported, did_you_mean
from teachflow.interpreter.builtins import base_scope
from teachflow.interpreter.scope import Scope
from teachflow.interpreter.settings import Settings, descend, merge
from teachflow.runtime.config.reader import ConfigReader, read_source
from teachflow.runtime.options import RunOptions
from teachflow.support.named_tuples import NamedTuple
from teachflow.values import FilePath, HostObject, Value


class Configuration(NamedTuple):
    settings: Settings
    declared_params: dict[str, tuple[Value, Span]]  # what the files gave each param, and where
    files: list[Path]
    scope: Scope  # what the files' closures see
    origins: Origins


class Secrets(HostObject):
    type_name = "secrets"

    def get(self, name: str) -> Value:
        raise Unsupported(f"keep secrets (`secrets.{name}`)")


def folder_names(launch_dir: Path, project_dir: Path) -> dict[str, Value]:
    """The folders that config files and params files may name."""
    return {
        "baseDir": FilePath(project_dir),
        "projectDir": FilePath(project_dir),
        "launchDir": FilePath(launch_dir),
        "outputDir": FilePath(launch_dir / "results"),
    }


def load_config(
    options: RunOptions, project_dir: Path, overrides: Settings, *, all_profiles: bool = False
) -> Configuration:
    """`overrides` are the params from outside, which the files can read but not change."""
    scope = Scope(base_scope(), {**folder_names(options.launch_dir, project_dir), "secrets": Secrets()})
    reader = ConfigReader(scope, overrides, None if all_profiles else options.profiles or ["standard"])
    settings: Settings = {}

    def add(files: Sequence[Path]) -> None:
        for path in files:
            missing = (
                f"The specified configuration file does not exist: {path}"
                " -- check the name or choose another file"
            )
            merge(settings, reader.read(read_source(path, path.name, missing), path.parent, overrides))

    usual = list(options.only_config or _usual_files(options.launch_dir, project_dir, os.environ))
    extra = [] if options.only_config else list(options.config_files)
    add(usual)
    if options.config_cell is not None:  # it continues nextflow.config, so it sees that file's params
        params = settings.get("params", overrides)
        merge(settings, reader.read(options.config_cell, options.launch_dir, params))
    add(extra)
    _check_profiles(options.profiles, reader.declared_profiles)
    for path, value in options.config_flags.items():
        descend(settings, path[:-1])[path[-1]] = value
        flag = f"-{'.'.join(path)}" if path[0] == "process" else "a flag"
        reader.origins.add(Origin(path, value, given_by=flag))
    merge(descend(settings, ["params"]), overrides)
    return Configuration(settings, reader.declared_params, usual + extra, scope, reader.origins)


def _usual_files(launch_dir: Path, project_dir: Path, environ: Mapping[str, str]) -> Iterator[Path]:
    home = Path(environ.get("NXF_HOME") or os.path.expanduser("~/.nextflow"))
    local = launch_dir / (environ.get("NXF_CONFIG_FILE") or "nextflow.config")
    project = [project_dir / "nextflow.config"] if project_dir != launch_dir else []
    return (path for path in (home / "config", *project, local) if os.path.exists(path))


def _check_profiles(wanted: Sequence[str], declared: Sequence[str]) -> None:
    for name in wanted if list(wanted) != ["standard"] else ():
        if name not in declared:
            listed = f"The profiles are: {', '.join(dict.fromkeys(declared))}." if declared else None
            message = f"Unknown configuration profile: '{name}'"
            raise AbortError("unknown-profile", message, None, did_you_mean(name, declared) or listed)
