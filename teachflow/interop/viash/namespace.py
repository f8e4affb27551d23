"""Build every component under a source folder. One that fails does not stop the others."""

from __future__ import annotations

import re
from pathlib import Path
from typing import NamedTuple

from teachflow.diagnostics.errors import ScriptError
from teachflow.interop.viash.build import built_files
from teachflow.interop.viash.component import Component, Config
from teachflow.interop.viash.document import config_error
from teachflow.interop.viash.output_folder import install
from teachflow.interop.viash.package import Package
from teachflow.interop.viash.platforms import Wanted
from teachflow.interop.viash.resources import File
from teachflow.support.threads import map_at_once


class Query(NamedTuple):
    """Regular expressions that pick components. An empty one picks all."""

    full_name: str = ""
    namespace: str = ""
    name: str = ""

    def picks(self, config: Config) -> bool:
        texts = (config.full_name, config.namespace, config.name)
        return all(re.search(pattern, text) for pattern, text in zip(self, texts, strict=True))


class Built(NamedTuple):
    component: Component
    folder: Path
    files: dict[str, File]


class Report(NamedTuple):
    built: list[Built]
    failures: list[ScriptError]
    disabled: int


def build_namespace(
    package: Package, wanted: Wanted, query: Query, *, flatten: bool = False, parallel: bool = False
) -> Report:
    def prepare(path: Path) -> Built | ScriptError | None:
        try:
            config = Config(path)
            if config.status == "disabled" or not query.picks(config):
                return None
            component = Component(config, package, wanted)
            folder = package.target if flatten else _nested_folder(package.target, component)
            return Built(component, folder, built_files(component, package, package.target))
        except ScriptError as error:
            return error

    paths = _find_configs(package.source)
    outcomes = map_at_once(prepare, paths) if parallel else list(map(prepare, paths))
    ready = [outcome for outcome in outcomes if isinstance(outcome, Built)]
    failures = [outcome for outcome in outcomes if isinstance(outcome, ScriptError)]
    if not ready and not failures:
        raise config_error(package.source, "every component here is disabled or does not match the query.")
    _check_clashes(ready)
    built = []
    for plan in ready:
        try:
            install(plan.component.config.full_name, plan.files, plan.folder)
            built.append(plan)
        except ScriptError as error:
            failures.append(error)
    return Report(built, failures, outcomes.count(None))


def _find_configs(source: Path) -> list[Path]:
    if not source.is_dir():
        raise config_error(source, "no such folder.", "Name the folder that holds the components with `-s`.")
    # Hidden folders hold copies, such as those that Jupyter keeps in .ipynb_checkpoints.
    paths = [
        path
        for path in sorted(source.rglob("*.vsh.*"))
        if path.is_file()
        and not path.name.endswith(("~", ".bak", ".orig"))
        and not any(part.startswith(".") for part in path.relative_to(source).parts)
    ]
    if not paths:
        raise config_error(source, "holds no config.vsh.yaml.")
    return paths


def _nested_folder(target: Path, component: Component) -> Path:
    return target / component.scope_folder / component.platform.runner / component.config.full_name


def _check_clashes(plans: list[Built]) -> None:
    writers: dict[Path, tuple[Path, File]] = {}
    for component, folder, files in plans:
        config, name = component.config.root.path, component.config.name
        if folder / name in writers:
            cause = f"Duplicate component name found: {name} is also in {writers[folder / name][0]}."
            raise config_error(config, cause)
        for relative, file in files.items():
            other, theirs = writers.setdefault(folder / relative, (config, file))
            if theirs != file:
                hint = "Rename one with `dest`, or build without `-f`."
                raise config_error(
                    config, f"{other} also writes {folder / relative}, with other content.", hint
                )
