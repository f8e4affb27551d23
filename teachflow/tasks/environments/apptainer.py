"""Apptainer and Singularity, which take the same command line, and run images that are files."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from pathlib import Path
from shlex import quote
from textwrap import indent

from teachflow.dataflow.task_record import Software
from teachflow.diagnostics import ScriptError
from teachflow.support.atomic import replacing
from teachflow.support.named_tuples import NamedTuple
from teachflow.tasks.environments.containers import TASK_FOLDER, Engine, command_line, mounts_for
from teachflow.tasks.environments.protocol import Installer, Place, ReadDirective, Wrapping
from teachflow.tasks.environments.settings import seconds_in, text_in
from teachflow.values import Value, show

_URL = re.compile(r"[^/:. ]+://(.*)")


class Apptainer(Engine):
    def environment_for(self, directive: ReadDirective) -> ApptainerContainer | None:
        if not directive("container"):
            return None
        wanted = show(directive("container"))
        path = self.context.launch_dir / wanted.removeprefix("file://")
        if wanted.startswith(("/", "file://")) or (not _URL.match(wanted) and os.path.exists(path)):
            image, url = str(path), ""
        else:
            url = wanted if _URL.match(wanted) else f"docker://{self.in_registry(wanted)}"
            runs_as_it_is = url.startswith("docker://") and (
                self.oci_mode or self.settings.get("ociAutoPull")
            )
            image, url = (url, "") if runs_as_it_is else (str(self._file_for(url)), url)
        options = command_line(*self.run_options(directive))
        return ApptainerContainer(Software(self.name, wanted, image), url, options, self)

    @property
    def oci_mode(self) -> Value:
        return self.settings.get("ociMode") if self.name == "singularity" else None

    @property
    def cache_dir(self) -> str:
        """Empty if none was chosen."""
        pull_folder = self.context.environ.get(f"{self.name.upper()}_PULLFOLDER", "")
        return text_in(self.settings, "cacheDir") or self.variable("CACHEDIR") or pull_folder

    def variable(self, name: str, default: str = "") -> str:
        return self.context.environ.get(f"NXF_{self.name.upper()}_{name}", default)

    def _file_for(self, url: str) -> Path:
        """Named as Nextflow names it, so that the two can share a cache."""
        name = url.partition("://")[2]
        suffix = ".sif" if ".sif:" in name or name.endswith(".sif") else ".img"
        name = re.sub("[:/]", "-", name.replace(".sif:", "-").removesuffix(".sif")) + suffix
        launch_dir, library = self.context.launch_dir, text_in(self.settings, "libraryDir")
        if (library := library or self.variable("LIBRARYDIR")) and (launch_dir / library / name).exists():
            return launch_dir / library / name
        if library and not (launch_dir / library).exists():
            raise ScriptError("software", f"Missing {self.name.capitalize()} library directory: {library}")
        return launch_dir / (self.cache_dir or self.context.work_dir / "singularity") / name


class ApptainerContainer(NamedTuple):
    software: Software
    url: str  # where to fetch the image from, if it must be fetched
    options: str
    engine: Apptainer

    def is_ready(self) -> bool:
        return not self.url or os.path.exists(self.software.location)

    def prepare(self, installer: Installer) -> None:
        engine, name, image = self.engine, self.engine.name, Path(self.software.location)
        timeout_s = seconds_in(engine.settings, "pullTimeout")
        with installer.turn(image, timeout_s):
            if self.is_ready():
                return
            if not engine.cache_dir:
                engine.context.warn(
                    f"{name.capitalize()} cache directory has not been defined -- Remote image will be stored"
                    f" in the path: {image.parent} -- Use the environment variable"
                    f" NXF_{name.upper()}_CACHEDIR to specify a different location"
                )
            installer.announce(f"Pulling {name.capitalize()} image {self.url} [cache {image}]")
            with replacing(image) as draft:
                plain = "--no-https" if engine.settings.get("noHttps") else ""
                pull = command_line(name, "pull", plain, "--name", draft.name, quote(self.url))
                command = f"unset {name.upper()}_PULLFOLDER; {pull}"
                status, output = installer.run(command, image.parent, timeout_s)
                if status:
                    report = f"command: {pull}\nstatus : {status}\nmessage:\n{indent(output, '  ')}"
                    slow = f"If it only needs longer, raise `{name}.pullTimeout`." if status == 143 else None
                    hint = self.explain(status) if status == 127 else slow
                    message = f"Failed to pull singularity image\n{indent(report, '  ')}"
                    raise ScriptError("software", message, None, hint)

    def wrapping(self, place: Place) -> Wrapping:
        engine, settings, oci_mode = self.engine, self.engine.settings, self.engine.oci_mode
        folders = [*map(quote, mounts_for(place)), *([TASK_FOLDER] if place.in_scratch else [])]
        has_mounts = settings.get("autoMounts", engine.variable("AUTO_MOUNTS", "true") == "true")
        run = command_line(
            'set +u; env - PATH="$PATH"',
            *self._variables(),
            engine.name,
            text_in(settings, "engineOptions"),
            quote(engine.variable("RUN_COMMAND", "exec")),
            "" if engine.variable("HOME_MOUNT") == "true" else "--no-home",
            "--pid" if engine.variable("NEW_PID_NAMESPACE", "true") == "true" and not oci_mode else "",
            "" if oci_mode is None else "--oci" if oci_mode else "--no-oci",
            *(f"-B {folder}" for folder in folders if has_mounts),
            self.options,
            quote(self.software.location),
            "/bin/bash",
        )
        return Wrapping(bash=run)

    def explain(self, status: int) -> str:
        return self.engine.explain(status, self.software.location, own_status=255)

    def _variables(self) -> Iterator[str]:
        """The engine hands on those that have its prefix."""
        engine = self.engine.name.upper()
        for_engine = ("XDG_RUNTIME_DIR", "DBUS_SESSION_BUS_ADDRESS") if self.engine.oci_mode else ()
        for variable in ("TMP", "TMPDIR", *for_engine, *self.engine.passed_variables):
            name, equals, value = variable.partition("=")
            is_own = name in for_engine or name.startswith((f"{engine}_", f"{engine}ENV_"))
            inside = name if is_own else f"{engine}ENV_{name}"
            if not equals:
                yield f'${{{name}:+{inside}="${name}"}}'
            else:
                yield f"{inside}={value}" if re.fullmatch("""(["']).*\\1""", value) else f'{inside}="{value}"'
