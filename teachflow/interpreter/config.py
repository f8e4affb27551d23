"""The resolved configuration of a run, as the interpreter reads it."""

from collections.abc import Collection, Mapping
from pathlib import Path

from teachflow.diagnostics import AbortError, Span
from teachflow.interpreter.settings import Settings, lookup
from teachflow.support.named_tuples import NamedTuple
from teachflow.values import Value, show


class Policy(NamedTuple):
    """How much of `nextflow run` applies to a run."""

    complete: bool = True  # it needs an entry workflow, every required param, and a process for each selector
    resumable: bool = True  # it is listed in the history, and its tasks are cached for `-resume`
    concludes: bool = True  # the configuration's reports, handlers and `cleanup` apply
    publishes: bool = True  # files reach their publish folders
    recorded_directives: tuple[str, ...] = ()  # kept with each task: `errorStrategy`, or `ext.args`


PIPELINE = Policy()
FRAGMENT = Policy(complete=False, resumable=False, concludes=False)  # a `%%channel` cell, or an example
RERUN = FRAGMENT._replace(publishes=False)  # the same code in another order


class RunConfig(NamedTuple):
    settings: Settings
    policy: Policy
    project_dir: Path
    environ: Mapping[str, str]  # teachflow's own, as the run began
    task_env: Mapping[str, str]  # the `env` scope
    stub: bool
    features: dict[str, Value]  # feature flags, to which each script adds its own as it is linked
    no_tools: bool = False
    given_params: Collection[str] = ()  # the names of those from flags or a params file

    def setting(self, dotted: str, default: Value = None) -> Value:
        return lookup(self.settings, dotted, default)

    def enable(self, flag: str, value: Value, span: Span | None = None) -> None:
        if flag == "nextflow.enable.dsl" and show(value) in ("1", "1.0"):
            message = (
                "Nextflow DSL1 is no longer supported — Update your script to DSL2,"
                " or use Nextflow 22.10.x or earlier"
            )
            raise AbortError("dsl1", message, span)
        self.features[flag] = value
