"""The `conda` directive: one cached environment for each list of packages or environment file."""

from __future__ import annotations

import os
import re
import shlex
import shutil
from pathlib import Path
from shlex import quote
from textwrap import indent

from teachflow.dataflow.task_record import Software
from teachflow.diagnostics import AbortError, ScriptError
from teachflow.support.named_tuples import NamedTuple
from teachflow.support.text import read_text
from teachflow.tasks.cache.store import digest
from teachflow.tasks.environments.protocol import (
    EnvironmentContext,
    Installer,
    Place,
    ReadDirective,
    Wrapping,
)
from teachflow.tasks.environments.settings import names_in, seconds_in, text_in
from teachflow.values import show

_COMPLETE = ".teachflow-complete"  # an environment cannot be built under one name and used under another
_SWITCHES = {"conda": "", "mamba": "useMamba", "micromamba": "useMicromamba"}
_HOOK = 'eval "$(micromamba shell hook --shell bash)" && micromamba activate'
_ACTIVATE = (
    """source $(conda info --json | awk '/conda_prefix/ { gsub(/"|,/, "", $2); print $2 }')/bin/activate"""
)


class Conda:
    def __init__(self, context: EnvironmentContext) -> None:
        self.context = context
        self.settings = settings = context.scope("conda")
        chosen = [program for program, switch in _SWITCHES.items() if settings.get(switch)]
        if len(chosen) > 1:
            message = "Both conda.useMamba and conda.useMicromamba were enabled -- Please choose only one"
            raise AbortError("software", message)
        self.program = chosen[0] if chosen else "conda"
        named = text_in(settings, "cacheDir") or context.environ.get("NXF_CONDA_CACHEDIR")
        self._cache = context.launch_dir / named if named else context.work_dir / "conda"
        self._known: dict[str, CondaEnvironment] = {}

    def environment_for(self, directive: ReadDirective) -> CondaEnvironment | None:
        if not directive("conda"):
            return None
        wanted = show(directive("conda"))
        if wanted not in self._known:
            prefix, create = self._plan(wanted)
            software = Software(self.program, wanted, os.path.normpath(prefix))
            self._known[wanted] = CondaEnvironment(software, create, self)
        return self._known[wanted]

    def missing(self, program: str) -> str:
        """Advice, if the program is not on PATH."""
        found = [name for name in _SWITCHES if shutil.which(name, path=self.context.environ.get("PATH"))]
        if program in found:
            return ""
        if "micromamba" in found:
            advice = "`micromamba` is, so set `conda.useMicromamba = true`."
        elif "conda" in found:
            advice = f"`conda` is, so leave out `conda.{_SWITCHES[program]}`."
        else:
            advice = "Install it, or pass `-without-conda` to use the tools of this machine."
        return f"`{program}` is not on PATH. {advice}"

    def _plan(self, wanted: str) -> tuple[Path, str]:
        """Where the environment is, and the command that makes it unless it is someone's own."""
        path = self.context.launch_dir / wanted
        options = text_in(self.settings, "createOptions")
        create = f"create {options + ' ' if options else ''}--yes"
        if "\n" in wanted:
            raise _invalid(f"Invalid Conda environment definition: {wanted}")
        if wanted.endswith((".yml", ".yaml")):
            is_remote = wanted.startswith(("http://", "https://"))
            if not (is_remote or path.is_file()):
                raise _invalid(f"Conda environment file does not exist: {wanted}")
            content = wanted if is_remote else _text_of(path)
            create = "env create" if self.program == "conda" else "env create --yes"
            source = f"--file {quote(wanted if is_remote else str(path))}"
        elif os.path.isfile(path) and "@EXPLICIT" in map(str.strip, _text_of(path).splitlines()[:20]):
            content, source = _text_of(path), f"--file {quote(str(path))}"
        elif "/" in wanted:
            if not os.path.isdir(path):
                raise _invalid(f"Conda prefix path does not exist or is not a directory: {wanted}")
            return path, ""
        else:
            channels = names_in(self.settings, "channels") or ["conda-forge", "bioconda"]
            words = [word for channel in channels for word in ("-c", channel)]
            content, source = wanted, shlex.join([*words, *self._packages(wanted)])
        prefix = self._cache / f"env-{digest(content)}"
        return prefix, f"{self.program} {create} --prefix {quote(str(prefix))} {source}"

    def _packages(self, wanted: str) -> list[str]:
        """Nextflow hands the list to bash as it is, and so loses a bound that is not in quotes."""
        bare = re.sub(r"""'[^']*'|"[^"]*"|\\.""", "", wanted)
        advice = """Put a package with a bound in quotes of its own, as in `conda "'python>=3.11'"`."""
        if re.search(r"""[<|;&()'"\\]""", bare):
            raise _invalid(f"Invalid Conda environment definition: {wanted}", advice)
        if ">" in bare:
            self.context.warn(f"Nextflow would ignore what follows `>` in `conda '{wanted}'` -- {advice}")
        return shlex.split(wanted)


class CondaEnvironment(NamedTuple):
    software: Software
    create: str  # the command, or nothing for an environment that the user made
    conda: Conda

    def is_ready(self) -> bool:
        return not self.create or os.path.exists(f"{self.software.location}/{_COMPLETE}")

    def prepare(self, installer: Installer) -> None:
        program, wanted, prefix = self.conda.program, self.software.name, Path(self.software.location)
        timeout_s = seconds_in(self.conda.settings, "createTimeout")
        with installer.turn(prefix, timeout_s):
            if self.is_ready():
                return
            installer.announce(f"Creating env using {program}: {wanted} [cache {prefix}]")
            shutil.rmtree(prefix, ignore_errors=True)  # what a run that was stopped left
            status, output = installer.run(self.create, self.conda.context.launch_dir, timeout_s)
            if not status:
                (prefix / _COMPLETE).touch()
                return
            shutil.rmtree(prefix, ignore_errors=True)
        slow = "If it only needs longer, raise `conda.createTimeout`." if status == 143 else None
        report = f"command: {self.create}\nstatus : {status}\nmessage:\n{indent(output, '  ')}"
        message = f"Failed to create Conda environment\n{indent(report, '  ')}"
        raise _invalid(message, self.conda.missing(program) or slow)

    def wrapping(self, place: Place) -> Wrapping:
        program, prefix = self._activator, quote(self.software.location)
        lines = [
            f"command -v {program} > /dev/null || {program}",  # for bash's own message and status
            f"{_HOOK if program == 'micromamba' else _ACTIVATE} {prefix}",
            # Activation can fail with status 0, and the task must not then run with the host's tools.
            f"[[ $CONDA_PREFIX -ef {prefix} ]] || {{ echo Cannot activate {prefix} >&2; exit 1; }}",
        ]
        return Wrapping(activate="\n".join(lines))

    def explain(self, status: int) -> str:
        return self.conda.missing(self._activator) if status == 127 else ""

    @property
    def _activator(self) -> str:
        return "micromamba" if self.conda.program == "micromamba" else "conda"


def _text_of(path: Path) -> str:
    try:
        return read_text(path, strict=False)
    except OSError as error:
        raise _invalid(f"Cannot read the Conda environment file {path}: {error.strerror}") from None


def _invalid(message: str, hint: str | None = None) -> ScriptError:
    return ScriptError("software", message, None, hint)
