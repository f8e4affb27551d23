"""A component's main script, and the files that are copied beside its executable."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from teachflow.interop.viash.document import Section, config_error, read_text
from teachflow.interop.viash.package import Package

_LANGUAGES = {"bash_script": "bash", "python_script": "python"}
_OTHER_SCRIPTS = ("r_script", "javascript_script", "scala_script", "csharp_script", "nextflow_script")
_TYPES = ("file", *_LANGUAGES, *_OTHER_SCRIPTS, "executable")
_KEYS = ("type", "path", "text", "dest", "is_executable", "entrypoint")


class Script(NamedTuple):
    language: str
    text: str
    origin: str


class File(NamedTuple):
    content: bytes
    executable: bool = False


def read_script(config: Section, package: Package) -> Script:
    resources = config.sections("resources", "a resource")
    if not resources:
        raise config.error("no resources specified: the first must be a bash_script or a python_script.")
    main = resources[0]
    kind = _checked_type(main)
    if kind == "file":
        raise main.error("the first resource must have `type: bash_script` or `type: python_script`.")
    if kind not in _LANGUAGES:
        raise main.refusal(f"run a resource of type `{kind}`, only bash_script and python_script", "type")
    if "text" in main:
        return Script(_LANGUAGES[kind], main.text("text"), main.where("text"))
    source = _source(main, package)
    return Script(_LANGUAGES[kind], read_text(source), str(source))


def read_extra_files(config: Section, package: Package, target: Path) -> dict[str, File]:
    """Every resource after the first, by its path relative to the executable's folder."""
    files: dict[str, File] = {}
    for resource in config.sections("resources", "a resource")[1:]:
        for name, file in _files(resource, package, target):
            if files.setdefault(name, file) != file:
                raise resource.error(f"two resources would both be written to `{name}`.")
    return files


def _checked_type(resource: Section) -> str:
    kind = resource.choice("type", _TYPES, "file")
    resource.allow(_KEYS)
    if ("path" in resource) == ("text" in resource):
        raise resource.error("Resource: either 'path' or 'text' should be defined, the other undefined.")
    return kind


def _source(resource: Section, package: Package) -> Path:
    path = resource.required("path")
    if "://" in path:
        raise resource.refusal(f"download a resource ({path})", "path")
    if not path.startswith("/"):
        source = resource.path.parent / path
    elif package.root:
        source = package.root / path.lstrip("/")
    else:
        cause = (
            f"`{path}` is relative to the package root, but no package config file (_viash.yaml) was found."
        )
        raise resource.error(cause, "path")
    if not source.exists():
        raise resource.error(f"the resource `{path}` does not exist (looked for {source}).", "path")
    return source


def _files(resource: Section, package: Package, target: Path) -> Iterator[tuple[str, File]]:
    kind = _checked_type(resource)
    if kind == "executable":
        raise resource.refusal("use a resource of type `executable`", "type")
    if "text" in resource:
        executable = resource.flag("is_executable", kind != "file")
        yield _destination(resource, ""), File(resource.text("text").encode("utf-8"), executable)
        return
    source = _source(resource, package)
    destination = PurePosixPath(_destination(resource, os.path.basename(os.path.abspath(source))))
    try:
        for path in _walk(source, {target.resolve()}):
            executable = resource.flag("is_executable", kind != "file" or os.access(path, os.X_OK))
            yield str(destination / path.relative_to(source)), File(path.read_bytes(), executable)
    except OSError as error:
        raise config_error(error.filename, f"cannot be read: {error.strerror}.") from None


def _destination(resource: Section, default: str) -> str:
    destination = PurePosixPath(resource.text("dest") or default or resource.required("dest"))
    if destination.is_absolute() or ".." in destination.parts:
        raise resource.error(f"`dest` is `{destination}`, but must stay inside the output folder.", "dest")
    return str(destination)


def _walk(path: Path, skipped: set[Path]) -> Iterator[Path]:
    """The files under `path`, leaving out the build's own output and links that lead in a circle."""
    if not path.is_dir():
        yield path
        return
    skipped = skipped | {path.resolve()}
    for child in sorted(path.iterdir()):
        if child.resolve() not in skipped:
            yield from _walk(child, skipped)
