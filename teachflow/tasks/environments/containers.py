"""What the container engines have in common: the names of images, mounts, and what their failures mean."""

from __future__ import annotations

import os
import re
import shutil
from collections.abc import Mapping
from pathlib import Path

from teachflow.tasks.environments.protocol import EnvironmentContext, Place, ReadDirective
from teachflow.tasks.environments.settings import names_in, text_in
from teachflow.values import Value, show

TASK_FOLDER = '"$NXF_TASK_WORKDIR"'


class Engine:
    def __init__(self, name: str, context: EnvironmentContext) -> None:
        self.name, self.context = name, context
        self.settings: Mapping[str, Value] = context.scope(name)
        self.passed_variables = ["NXF_TASK_WORKDIR", *names_in(self.settings, "envWhitelist")]

    def in_registry(self, image: str) -> str:
        registry = text_in(self.settings, "registry")
        host = re.match(r"[^/]*[.:][^/]*/", image)
        if not registry or (host and not (self.name == "docker" and self.settings.get("registryOverride"))):
            return image
        return f"{registry.removesuffix('/')}/{image[host.end() if host else 0 :]}"

    def run_options(self, directive: ReadDirective) -> list[str]:
        """As bash, which expands them on the node, as in `-u $(id -u)`."""
        return [text_in(self.settings, "runOptions"), show(directive("containerOptions") or "")]

    def explain(self, status: int, image: str, own_status: int) -> str:
        """`own_status` is the one with which the engine reports a failure of its own."""
        if status == 127 and not shutil.which(self.name, path=self.context.environ.get("PATH")):
            return (
                f"`{self.name}.enabled` is set, but `{self.name}` is not on PATH. Install it, choose another"
                " profile, or turn it off to use the tools of this machine."
            )
        if status == own_status:
            return (
                f"{self.name} gives this status when it cannot start a container. Its message below says why."
                f" Check that it works on this machine, and that the image `{image}` exists."
            )
        return ""


def mounts_for(place: Place) -> list[str]:
    """As in Nextflow, all folders under one top-level folder share one mount: the deepest that holds them."""
    groups: dict[str, list[Path]] = {}
    for folder in (*place.also, place.folder):
        if len(folder.parts) > 1:
            groups.setdefault(folder.parts[1], []).append(folder)
    return [os.path.commonpath(group) for group in groups.values()]


def command_line(*parts: str) -> str:
    return " ".join(filter(None, parts))
