"""`-no-tools`: the settings under which a pipeline can be read on a machine that lacks its software."""

from __future__ import annotations

from teachflow.interpreter.settings import Settings, lookup
from teachflow.tasks.environments import ENGINES

NOTICE = (
    "-no-tools: each process runs its stub on this machine, with no container or Conda environment and with"
    " its requests capped, and an `eval` that fails gives a placeholder. The files are not real results."
)
_SOFTWARE = (
    *ENGINES,
    "appleContainer",
    "charliecloud",
    "conda",
    "fusion",
    "sarus",
    "shifter",
    "smolvm",
    "spack",
    "wave",
)


def without_tools(settings: Settings) -> None:
    """Changes `settings`. What belongs to one process is left to `Directives.fit_to_this_machine`."""
    for scope in _SOFTWARE:
        if scope == "conda" or lookup(settings, f"{scope}.enabled"):  # a variable can turn Conda on too
            settings[scope] = {**lookup(settings, scope, {}), "enabled": False}
    settings["executor"] = {"queueSize": lookup(settings, "executor.queueSize")}
