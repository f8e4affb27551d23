"""A component, read from a config in the older form (under `functionality`) or in today's."""

from __future__ import annotations

import re
from pathlib import Path

from teachflow.interop.viash.arguments import Argument, read_groups
from teachflow.interop.viash.document import Section, UnsupportedViash, load
from teachflow.interop.viash.package import Package
from teachflow.interop.viash.platforms import Wanted, choose_platform
from teachflow.interop.viash.resources import read_script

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


class Config:
    """Enough of a config to tell whether it is to be built."""

    def __init__(self, path: Path) -> None:
        if path.suffix.lower() in _SCRIPT_SUFFIXES:
            raise UnsupportedViash(path, "read a config from a script's header", "Use a config.vsh.yaml.")
        self.root = root = load(path)
        self.body = body = root.section("functionality") if "functionality" in root else root
        self.name, self.namespace = name, namespace = body.required("name"), body.text("namespace")
        if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_]*", name):
            rule = "must begin with a letter and consist only of alphanumeric characters or underscores."
            raise body.error(f"component name `{name}` {rule}", "name")
        if namespace.startswith("/") or ".." in namespace.split("/"):
            raise body.error(f"the namespace `{namespace}` would lead out of the target folder.", "namespace")
        self.full_name = f"{namespace}/{name}" if namespace else name
        self.status = body.choice("status", ("enabled", "disabled", "deprecated"), "enabled")


class Component:
    def __init__(self, config: Config, package: Package, wanted: Wanted) -> None:
        self.config, root, body = config, config.root, config.body
        if body is root:
            root.allow((*_KEYS, *_PLATFORM_KEYS), _REFUSED)
        else:
            root.allow(("functionality", *_PLATFORM_KEYS))
            body.allow(_KEYS, _REFUSED)
        self.cpus, self.memory = _requirements(body)
        self.title = f"{config.name} {body.text('version', package.version)}".strip()
        self.description = body.text("description")
        self.usage = body.text("usage")
        self.groups = read_groups(body)
        self.script = read_script(body, package)
        self.platform = choose_platform(root, wanted)
        self.scope_folder = _scope_folder(body)

    @property
    def parameters(self) -> list[Argument]:
        """The arguments that the executable takes: of the outputs, only files."""
        declared = (argument for group in self.groups for argument in group.arguments)
        return [argument for argument in declared if not argument.output or argument.type == "file"]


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
