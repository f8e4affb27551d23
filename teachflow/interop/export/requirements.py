"""Finds the software that a project's scripts use, by reading them.

teachflow puts its own environment on every task's PATH and Nextflow does not, so a script can depend on
that Python and its packages without anyone having chosen to.
"""

from __future__ import annotations

import os
import platform
import re
import shutil
import sys
from collections.abc import Collection, Iterable, Iterator, Sequence
from importlib import metadata
from typing import NamedTuple

from teachflow.runtime.metadata import NEXTFLOW_VERSION
from teachflow.tasks.lifecycle.wrapper import own_tools

_ON_EVERY_SYSTEM = re.compile(
    "awk|base64|basename|bash|cat|chmod|cksum|cmp|comm|cp|cut|date|dd|df|diff|dirname|du|echo|env|expr|false"
    "|find|fold|[ef]?grep|gunzip|gzip|head|hostname|id|join|kill|ln|ls|md5sum|mkdir|mkfifo|mktemp|mv|nl|od"
    "|paste|printenv|printf|ps|pwd|readlink|realpath|rev|rm|rmdir|sed|seq|sh|sleep|sort|split|stat|tail|tar"
    "|tee|test|touch|tr|true|uname|uniq|wc|which|xargs|yes|zcat"
)
_SHEBANG = re.compile(r"\s*#!\s*(?:\S*/env\s+(?:-S\s+)?)?(\S+)")
_NOT_COMMANDS = re.compile(
    r"""<<-?\s*['"]?(?P<end>\w+).*?\n\s*(?P=end)$"""  # a here-document
    r"""|(?<!\S)\#[^\n]*|\\.|'[^']*'|"(?P<quoted>(?:[^"\\]|\\.)*)\"""",
    re.DOTALL | re.MULTILINE,
)
_COMMAND = re.compile(
    r"(?:^|[|;&(`{])[ \t]*"
    r"(?:(?:\w+=\S*|if|then|elif|else|while|until|do|!|time|exec|env|nohup|xargs)[ \t]+)*"
    r"([A-Za-z][\w.+-]*)(?=[\s|;&)`<>]|$)",
    re.MULTILINE,
)
_IMPORT = re.compile(
    r"""(?:^|[;"'])[ \t]*(?:import +([\w., ]+)|from +(\w+)[\w.]* +import\b)|\bpython[\d.]* +-m *(\w+)""",
    re.MULTILINE,
)
_PYTHON = re.compile(r"python[\d.]*")


class Script(NamedTuple):
    text: str
    is_shell: bool = True  # unless its `#!` line says otherwise


class Requirements(NamedTuple):
    python: Sequence[str]  # the commands that start it
    packages: Sequence[str]  # as pip takes them
    own_programs: Sequence[str]  # found in teachflow's environment
    other_programs: Sequence[str]

    def lines(self) -> Iterator[str]:
        yield f"Nextflow {NEXTFLOW_VERSION}"
        if self.python:
            yield f"Python {platform.python_version()}, as {' and '.join(self.python)}"
        if self.packages:
            yield f"Python packages: pip install {' '.join(self.packages)}"
        if programs := sorted([*self.own_programs, *self.other_programs]):
            yield f"Programs: {', '.join(programs)}"
        if self.python or self.own_programs:
            borrowed = ["Python"] * bool(self.python) + list(self.own_programs)
            yield f"The notebook used the {', '.join(borrowed)} installed with teachflow. Nextflow will not."


def find_requirements(scripts: Iterable[Script], own: Collection[str]) -> Requirements:
    """`own` are the names of the programs and Python modules that the project carries."""
    commands: set[str] = set()
    modules: set[str] = set()
    for script in scripts:
        commands.update(_commands(script))
        modules.update(_imported(script.text))
    commands = {name for name in commands if name not in own and not _ON_EVERY_SYSTEM.fullmatch(name)}
    python = sorted(filter(_PYTHON.fullmatch, commands))
    packages = _packages({name for name in modules if name not in own} - sys.stdlib_module_names)
    if not python and (packages or modules & sys.stdlib_module_names):
        python = ["python"]
    programs = sorted(commands.difference(python))
    borrowed = [name for name in programs if shutil.which(name, path=own_tools())]
    path = os.environ.get("PATH", os.defpath)
    others = [name for name in programs if name not in borrowed and shutil.which(name, path=path)]
    if "teachflow" in modules and "teachflow" not in borrowed:
        borrowed.append("teachflow")
    return Requirements(python, packages, borrowed, others)


def _commands(script: Script) -> Iterator[str]:
    """The interpreter on the `#!` line, and in a shell script each word that starts a command."""
    is_shell = script.is_shell
    if shebang := _SHEBANG.match(script.text):
        yield os.path.basename(shebang[1])
        is_shell = shebang[1].endswith("sh")

    def blanked(found: re.Match[str]) -> str:
        substitutions = re.findall(r"\$\([^)]*\)?", found["quoted"] or "")
        return " " if found[0] == "\\\n" else "_" + "".join(substitutions)

    if is_shell:
        yield from _COMMAND.findall(_NOT_COMMANDS.sub(blanked, script.text))


def _imported(script: str) -> Iterator[str]:
    for listed, *single in _IMPORT.findall(script):
        yield from filter(None, single)
        yield from re.findall(r"(?:^|,) *(\w+)", listed)


def _packages(modules: set[str]) -> list[str]:
    """The installed distributions that provide these modules. teachflow is not on an index."""
    providers = metadata.packages_distributions() if modules else {}
    names = {name for module in modules for name in providers.get(module, ())} - {"teachflow"}
    return sorted((f"{name}=={metadata.version(name)}" for name in names), key=str.casefold)
