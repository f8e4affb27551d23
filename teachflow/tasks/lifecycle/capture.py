"""`env` and `eval` outputs: the lines added to a script to record them, and the reader of that record."""

import os
from collections.abc import Iterable
from pathlib import Path
from shlex import quote

from teachflow.support.named_tuples import NamedTuple
from teachflow.tasks.lifecycle import folder

# The record is a run of fields that each end in NUL, the one character that no value can hold.
_OPEN = f"""
# Record the env and eval outputs.
set +eu
cd "$NXF_TASK_WORKDIR"
nxf_record() {{ printf '%s\\0' "$@" >> {folder.CAPTURED}; }}
nxf_eval() {{
    nxf_text=$(bash -c "$1" 2> {folder.CAPTURED}.err)
    nxf_status=$?
    [[ $nxf_status == 0 ]] || nxf_text=$(cat {folder.CAPTURED}.err)
    rm -f {folder.CAPTURED}.err
    nxf_record eval "$2" $nxf_status "$nxf_text"
}}
: > {folder.CAPTURED}
"""


class Captured(NamedTuple):
    status: int
    text: str


def capture_lines(variables: Iterable[str], commands: Iterable[str]) -> str:
    lines = [f'nxf_record env {name} 0 "${{{name}[*]}}"' for name in variables]
    for command in commands:
        # In double quotes, as in Nextflow, so that the command sees the script's variables.
        expanding = command.replace('"', '\\"')
        lines.append(f'nxf_eval "{expanding}" {quote(command)}')
    return _OPEN + "\n".join(lines) + "\n"


def abridged(script: str) -> str:
    """For a reader, with one comment in place of the added lines."""
    own, added, _ = script.partition(_OPEN)
    return own + "\n# ... then the lines that record the env and eval outputs" * bool(added)


def read_captured(work_dir: Path) -> dict[tuple[str, str], Captured]:
    """By kind ('env' or 'eval') and name or command. Empty if the script left before its last line."""
    try:
        fields = iter(os.fsdecode((work_dir / folder.CAPTURED).read_bytes()).split("\0"))
    except FileNotFoundError:
        return {}
    records = zip(fields, fields, fields, fields, strict=False)
    return {(kind, name): Captured(int(status), text) for kind, name, status, text in records}
