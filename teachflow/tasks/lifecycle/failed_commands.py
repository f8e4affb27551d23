"""Which commands of a bash script failed. Bash's traps record that, so `.command.sh` stays Nextflow's."""

from __future__ import annotations

import os
import re
from pathlib import Path

from teachflow.support.named_tuples import NamedTuple
from teachflow.tasks.lifecycle import folder
from teachflow.tasks.lifecycle.job import Job

_WATCHER = os.path.join(os.path.dirname(__file__), "failed_commands.bash")
_PLAIN_BASH = re.compile(r"#!\S*(?:/env +|/)bash(?: +(?:-[ueoCE]+|pipefail))* *\n")
_WOULD_NOTICE = re.compile(r"\btrap\b|trace\b|\bset\b[^\n;]* -\w*[xT]|\$\{?_\b|PIPESTATUS|BASH_")


class Failed(NamedTuple):
    stopped: bool  # False for a part of a pipe, if the script went on
    line: int  # in `.command.sh`
    statuses: list[int]  # one for each part of the pipe


def watching(job: Job) -> dict[str, str]:
    """The variables that turn the traps on, or none for a script that could notice them."""
    if not _PLAIN_BASH.match(job.script) or _WOULD_NOTICE.search(job.script):
        return {}
    return {
        "BASH_ENV": _WATCHER,
        "NXF_WATCH_FILE": f"{job.folder}/{folder.FAILED}",
        "NXF_WATCH_PIPES": "1" * ("|" in job.script),
    }


def failed_commands(task_folder: Path) -> list[Failed]:
    lines = (line.split() for line in folder.tail(task_folder / folder.FAILED))
    return [
        Failed(words[0] == "stop", int(words[1]), list(map(int, words[2:])))
        for words in lines
        if len(words) > 2 and "".join(words[1:]).isdecimal()
    ]
