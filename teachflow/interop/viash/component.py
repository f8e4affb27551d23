"""A component, read from a config in the older form (under `functionality`) or in today's."""

from __future__ import annotations

import re
from pathlib import Path
from typing import NamedTuple

from teachflow.interop.viash.arguments import Argument, Group, read_groups
from teachflow.interop.viash.document import Section, UnsupportedViash, load
from teachflow.interop.viash.package import Package
from teachflow.interop.viash.platforms import Platform, Wanted, choose_platform
from teachflow.interop.viash.resources import Script, read_script

_PLATFORM_KEYS = ("platforms", "engines", "runners")
_KEYS = (
    *("name", "namespace", "version", "description", "usage", "status", "scope"),
    *("arguments", "argument_groups", "resources", "requirements"),
    # The rest have no effect on a native executable.
    *("label", "summary", "authors", "info", "keywords", "license", "references", "links"),
    *("test_resources", "tests", "repositories"),
)
_REFUSED = (
    "dependencies",
    "set_wd_to_resources_dir",
    "add_resources_to_path",
    "inputs",
    "outputs",
    "enabled",
)
_SCOPE_FOLDERS = {"public": "", "private": "_private", "test": "_test"}
_SCRIPT_SUFFIXES = (".sh", ".py", ".r", ".js", ".nf", ".scala", ".csx")


class Config(NamedTuple):
    """Enough of a config to tell whether it is to be built."""

    root: Section
    body: Section
    name: str
    namespace: str
    status: str

    @property
    def full_name(self) -> str:
        return f"{self.namespace}/{self.name}" if self.namespace else self.name


class Component(NamedTuple):
    config: Config
    version: str
    description: str
    usage: str
    groups: list[Group]
    script: Script
    platform: Platform
    scope_folder: str
    cpus: str
    memory: str

    @property
    def title(self) -> str:
        return f"{self.config.name} {self.version}".strip()

    @property
    def parameters(self) -> list[Argument]:
        """The arguments that the executable takes: of the outputs, only files."""
        declared = (argument for group in self.groups for argument in group.arguments)
        return [argument for argument in declared if not argument.output or argument.type == "file"]


def open_config(path: Path) -> Config:
    if path.suffix.lower() in _SCRIPT_SUFFIXES:
        raise UnsupportedViash(path, "read a config from a script's header", "Use a config.vsh.yaml.")
    root = load(path)
    body = root.section("functionality") if "functionality" in root else root
    name, namespace = body.required("name"), body.text("namespace")
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_]*", name):
        rule = "must begin with a letter and consist only of alphanumeric characters or underscores."
        raise body.error(f"component name `{name}` {rule}", "name")
    if namespace.startswith("/") or ".." in namespace.split("/"):
        raise body.error(f"the namespace `{namespace}` would lead out of the target folder.", "namespace")
    status = body.choice("status", ("enabled", "disabled", "deprecated"), "enabled")
    return Config(root, body, name, namespace, status)


def read_component(config: Config, package: Package, wanted: Wanted) -> Component:
    root, body = config.root, config.body
    if body is root:
        root.allow((*_KEYS, *_PLATFORM_KEYS), _REFUSED)
    else:
        root.allow(("functionality", *_PLATFORM_KEYS))
        body.allow(_KEYS, _REFUSED)
    cpus, memory = _requirements(body)
    return Component(
        config=config,
        version=body.text("version", package.version),
        description=body.text("description"),
        usage=body.text("usage"),
        groups=read_groups(body),
        script=read_script(body, package),
        platform=choose_platform(root, wanted),
        scope_folder=_scope_folder(body),
        cpus=cpus,
        memory=memory,
    )


def _scope_folder(body: Section) -> str:
    section, key = (body.section("scope"), "target") if body.holds_section("scope") else (body, "scope")
    return _SCOPE_FOLDERS[section.choice(key, _SCOPE_FOLDERS, "public")]


def _requirements(body: Section) -> tuple[str, str]:
    if "requirements" not in body:
        return "", ""
    section = body.section("requirements")
    section.allow(("cpus", "memory", "commands"))  # Viash looks for `commands` only in a Docker image
    cpus, memory = section.text("cpus"), section.text("memory")
    if not re.fullmatch(r"[0-9]*", cpus):
        raise section.error(f"`cpus` is `{cpus}`, but must be a whole number.", "cpus")
    if memory and not re.fullmatch(r"(?i)[0-9]+ *([kmgtp]i?b?|b)", memory):
        raise section.error(f"`memory` is `{memory}`, but must be an amount such as 4GB or 3MiB.", "memory")
    return cpus, memory
