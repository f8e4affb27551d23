"""What stands in for a tool, and for what it would have made, under `-no-tools`."""

import os
import re
from collections.abc import Collection, Iterable
from pathlib import Path

from teachflow.tasks.lifecycle.output_patterns import Wanted, match
from teachflow.values.java import globs

PLACEHOLDER = "not-installed"


def with_placeholder_commands(script: str, *, succeed: bool) -> str:
    """A missing command prints the placeholder. Many scripts ask a tool for its version with `2>&1`."""
    first, _, rest = script.partition("\n")
    handler = f"command_not_found_handle() {{ echo {PLACEHOLDER}; return {0 if succeed else 127}; }}"
    if succeed:  # a command that pipes into the placeholder may be cut off, since that reads nothing
        handler += "; set +o pipefail"
    return f"{first}\n{handler}; export -f command_not_found_handle\n{rest}"


def make_placeholders(outputs: Iterable[Wanted], folder: Path, staged: Collection[str], stem: str) -> bool:
    """Makes an empty file for each required output that is missing, and says whether there was one."""
    made, stem = False, re.sub(r"[^\w.-]+", "_", stem)
    for wanted in outputs:
        if wanted.optional or match(wanted, str(folder), staged).names:
            continue
        name = _example(wanted.as_glob, stem)
        is_pair = _is_reads(name) and sum(map(_is_reads, staged)) == 2  # a pair in gives a pair out
        for each in {_example(wanted.as_glob, f"{stem}_{mate}") for mate in "12"} if is_pair else {name}:
            made |= _make(folder, each, is_folder=wanted.type == "dir")
    return made


def _is_reads(name: str) -> bool:
    return name.removesuffix(".gz").endswith((".fastq", ".fq"))


def _make(folder: Path, name: str, *, is_folder: bool) -> bool:
    path = folder / name
    # Never through a link, since that would write among the task's inputs.
    if os.path.lexists(path) or not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder)):
        return False
    path.parent.mkdir(parents=True, exist_ok=True)
    if is_folder or not path.suffix:
        path.mkdir()
    else:
        path.touch()
    return True


def _example(glob: str, stem: str) -> str:
    """A name that the glob matches."""

    def fill(found: re.Match[str]) -> str:
        choice, letters = found["choice"], found["letters"]
        if choice is not None:
            return _example(choice, stem)
        return letters[0] if letters else {"*": stem, "?": "1"}.get(found[0][0], found[0])

    wildcard = r"\\.|\*+|\?|\{(?P<choice>[^,}]*)[^}]*\}|\[(?P<letters>[^]]+)\]"
    return globs.unescape(re.sub(wildcard, fill, glob))
