"""`-no-tools`: the settings under which a pipeline can be read on a machine that lacks its software."""

from __future__ import annotations

from teachflow.interpreter.settings import Settings, descend, lookup
from teachflow.tasks.environments import ENGINES

NOTICE = (
    "-no-tools: stubs run on this machine, with no containers or Conda, and with capped requests.\n"
    "Placeholders stand in for a missing tool or `eval`, and the files are not real results."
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
            descend(settings, [scope])["enabled"] = False
    settings["executor"] = {"queueSize": lookup(settings, "executor.queueSize")}
