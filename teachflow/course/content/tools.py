"""The programs that a lesson needs, and how to get those that are missing."""

from __future__ import annotations

import os
import shutil
import sys
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from teachflow.course.content.instructions import fenced
from teachflow.course.content.tables import Table
from teachflow.support.wording import listed

_INSTALLERS = {
    "apt": ("On Debian, Ubuntu or WSL", "sudo apt install"),
    "brew": ("On a Mac with Homebrew", "brew install"),
    "conda": ("With Conda", "conda install -c conda-forge -c bioconda"),
}


class Tool(NamedTuple):
    programs: tuple[str, ...]  # any one of them will do
    packages: Mapping[str, str]  # by installer
    how: str  # Markdown

    @property
    def name(self) -> str:
        return " or ".join(f"`{program}`" for program in self.programs)

    def path(self) -> str | None:
        return next(filter(None, (shutil.which(each, path=program_path()) for each in self.programs)), None)


def program_path() -> str:
    """The PATH that tasks have in a notebook: the folder of teachflow's own Python comes first."""
    return os.pathsep.join([os.path.dirname(sys.executable), *os.get_exec_path()])


def read_tools(table: Table) -> list[Tool]:
    tools = []
    for name in table.data:
        ways = table.table(name, (*_INSTALLERS, "how"))
        packages = {
            installer: ways.required(installer) for installer in _INSTALLERS if installer in ways.data
        }
        if not packages and not ways.text("how"):
            raise ways.error(f"say how to get it, with {', '.join(_INSTALLERS)} or how")
        tools.append(Tool(tuple(each.strip() for each in str(name).split("|")), packages, ways.text("how")))
    return tools


def names_of(tools: Sequence[Tool]) -> str:
    return listed((tool.name for tool in tools), most=len(tools))


def how_to_get(tools: Sequence[Tool]) -> str:
    """As Markdown."""
    ways = [tool.how for tool in tools if tool.how]
    for installer, (where, command) in _INSTALLERS.items():
        offered = [tool for tool in tools if installer in tool.packages]
        packages = " ".join(dict.fromkeys(tool.packages[installer] for tool in offered))
        only = "" if len(offered) == len(tools) else f", for {names_of(offered)}"
        if offered:
            ways.append(f"{where}{only}:\n\n{fenced(f'{command} {packages}', 'bash')}")
    return "\n\n".join(dict.fromkeys(ways))
