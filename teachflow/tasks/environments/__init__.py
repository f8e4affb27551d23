"""Where tasks find their software. A module is imported only if the configuration enables it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from teachflow.diagnostics import AbortError
from teachflow.values import Value

if TYPE_CHECKING:
    from teachflow.tasks.environments.protocol import EnvironmentContext, EnvironmentProvider, ProviderFactory

ENGINES = ("docker", "podman", "singularity", "apptainer")


def container_engine(config: Mapping[str, Value]) -> str | None:
    """The one that is enabled."""
    enabled = [name for name in ENGINES if isinstance(config.get(name), dict) and config[name].get("enabled")]
    if len(enabled) > 1:
        names = ", ".join(enabled)
        raise AbortError(
            "software", f"Cannot enable more than one container engine -- Choose either one of: {names}"
        )
    return enabled[0] if enabled else None


def _conda(context: EnvironmentContext) -> EnvironmentProvider | None:
    if not context.scope("conda").get("enabled", context.environ.get("NXF_CONDA_ENABLED") == "true"):
        return None
    from teachflow.tasks.environments.conda import Conda

    return Conda(context).environment_for


def _container(context: EnvironmentContext) -> EnvironmentProvider | None:
    engine = container_engine(context.config)
    if engine in ("docker", "podman"):
        from teachflow.tasks.environments.docker import Docker

        return Docker(engine, context).environment_for
    if engine:
        from teachflow.tasks.environments.apptainer import Apptainer

        return Apptainer(engine, context).environment_for
    return None


# From the outside in: a task that asks for both runs in its container, as it does in Nextflow.
ENVIRONMENTS: Sequence[ProviderFactory] = (_conda, _container)
