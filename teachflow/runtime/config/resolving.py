"""Turns a run's options, config files and environment into one value."""

import os
from collections.abc import Callable, Iterator, Sequence
from hashlib import md5
from pathlib import Path

from teachflow.dataflow import RunInfo
from teachflow.dataflow.origins import Origin
from teachflow.diagnostics import Source
from teachflow.interpreter.config import RunConfig
from teachflow.interpreter.modules.provider import Plugin
from teachflow.interpreter.settings import lookup, merge
from teachflow.runtime.config.checks import check_environment, check_settings
from teachflow.runtime.config.loading import Configuration, folder_names, load_config
from teachflow.runtime.config.no_tools import NOTICE, without_tools
from teachflow.runtime.config.reports import wanted_reports
from teachflow.runtime.options import RunOptions
from teachflow.runtime.params.given import camel_case, given_params
from teachflow.support.named_tuples import NamedTuple
from teachflow.values import Value, as_list, as_path, from_python, show, truthy

_FEATURES_IN_CONFIG = ("nextflow.enable.dsl", "nextflow.enable.moduleBinaries")


class Resolved(NamedTuple):
    config: RunConfig
    options: RunOptions  # with what the files say in place of each flag that was not given
    loaded: Configuration
    given_params: dict[str, Value]  # from flags or a params file
    info: RunInfo  # without the name and the session, which the history gives
    warnings: list[str]
    plugins: Sequence[Plugin]  # those of the host that the configuration lists


def resolve_config(
    options: RunOptions,
    source: Source,
    project_dir: Path,
    plugins: Sequence[Plugin],
    warn: Callable[[str], None],
) -> Resolved:
    environ, policy = dict(os.environ), options.policy
    given = given_params(options, folder_names(options.launch_dir, project_dir), warn)
    loaded = load_config(options, project_dir, merge(from_python(options.preset_params), given))
    settings = loaded.settings
    for origin in _from_outside(options, given):
        loaded.origins.add(origin)
    if options.no_tools:
        without_tools(settings)
    listed = dict.fromkeys(show(each).partition("@")[0] for each in as_list(settings.get("plugins") or []))
    plugins = [each for each in plugins if each.id in listed]
    absent = [name for name in listed if name not in (each.id for each in plugins)]
    scopes = [scope for each in plugins for scope in each.config_scopes]
    warnings = [*check_settings(settings, scopes, absent), *check_environment(environ)]
    warnings += [NOTICE] * options.no_tools
    options = options._replace(
        stub=options.stub or options.no_tools or truthy(lookup(settings, "stubRun")),
        resume=options.resume or (policy.resumable and lookup(settings, "resume", False)),
    )
    reports = wanted_reports(settings) if policy.concludes else {}
    task_env = {name: show(value) for name, value in lookup(settings, "env", {}).items() if value is not None}
    config = RunConfig(
        settings, policy, project_dir, environ, task_env, options.stub, {}, options.no_tools, given
    )
    for flag in _FEATURES_IN_CONFIG:
        if (value := config.setting(flag)) is not None:
            config.enable(flag, value)
    info = RunInfo(
        script=source.name,
        script_id=md5(source.text.encode("utf-8", "replace"), usedforsecurity=False).hexdigest(),
        profile=",".join(options.profiles) or "standard",
        launch_dir=options.launch_dir,
        work_dir=_folder(options.work_dir or config.setting("workDir", environ.get("NXF_WORK") or "work")),
        output_dir=_folder(options.output_dir or config.setting("outputDir", "results")),
        seed=options.seed,
        config=settings,
        origins=loaded.origins,
        reports=reports,
    )
    return Resolved(config, options, loaded, given, info, warnings, plugins)


def _from_outside(options: RunOptions, given: dict[str, Value]) -> Iterator[Origin]:
    for name, value in options.preset_params.items():
        yield Origin(("params", name), from_python(value), given_by="the notebook's parameters")
    flags = {camel_case(name.partition(".")[0]): f"--{name}" for name in options.params}
    file = f"-params-file {options.params_file.name}" if options.params_file else "a flag"
    for name, value in given.items():
        yield Origin(("params", name), value, given_by=flags.get(name, file))


def _folder(name: Value) -> Path:
    return Path(as_path(show(name)).absolute())
