"""Build or run one component."""

from __future__ import annotations

import tempfile
from collections.abc import Sequence
from pathlib import Path

from teachflow.interop.viash.component import Component
from teachflow.interop.viash.document import config_error, read_text
from teachflow.interop.viash.executable import config_file_name, executable_text
from teachflow.interop.viash.output_folder import install
from teachflow.interop.viash.package import Package
from teachflow.interop.viash.resources import File, read_extra_files
from teachflow.support.subprocesses import run_attached

_DEPRECATED_KEYS = {
    "functionality": "Move its keys to the top level of the config.",
    "platforms": "Use `engines` and `runners` instead.",
}


def deprecations(component: Component) -> list[str]:
    """A warning for each thing that the component uses and Viash 0.10 removes."""
    root, script = component.config.root, component.script
    found = [(root.where(key), key, advice) for key, advice in _DEPRECATED_KEYS.items() if key in root]
    if "functionality_name" in script.text:
        found.append((str(script.origin), "meta_functionality_name", "Use `meta_name` instead."))
    return [
        f"Warning: {where}: `{name}` is deprecated, and Viash 0.10 removes it. {advice}"
        for where, name, advice in found
    ]


def warnings(component: Component) -> list[str]:
    """What a build of the component should tell its user."""
    name = component.config.name
    found = deprecations(component) + [
        f"Warning: '{name}' was built for native only: teachflow does not build for {kind}."
        for kind in dict.fromkeys(component.platform.left_out)
    ]
    if component.config.status == "deprecated":
        found.append(f"Warning: The status of the component '{name}' is set to deprecated.")
    return found


def built_files(component: Component, package: Package, target: Path) -> dict[str, File]:
    config = component.config
    own = {
        config.name: File(executable_text(component).encode("utf-8"), executable=True),
        config_file_name(component): File(read_text(config.root.path).encode("utf-8")),
    }
    extra = read_extra_files(config.body, package, target)
    files = extra | own
    for name in extra:
        if name in own or any(str(parent) in files for parent in Path(name).parents):
            cause = f"the resource `{name}` clashes with the executable or another resource."
            raise config_error(config.root.path, cause, "Give it another name with `dest`.")
    return files


def build(component: Component, package: Package, folder: Path) -> Path:
    """Write the executable and its resources into `folder`, and return the executable."""
    install(component.config.full_name, built_files(component, package, folder), folder)
    return folder / component.config.name


def run(component: Component, package: Package, arguments: Sequence[str]) -> int:
    """Build into a temporary folder, run from the current one, and return the exit status."""
    with tempfile.TemporaryDirectory(prefix=f"viash_{component.config.name}_") as folder:
        executable = build(component, package, Path(folder))
        return run_attached(["bash", str(executable), *arguments])
