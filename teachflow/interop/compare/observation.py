"""What one engine did, read from outside: its output, its log and its files."""

from __future__ import annotations

import hashlib
import os
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from teachflow.interop.compare.scratch import Scratch
from teachflow.support.subprocesses import Finished, run_command
from teachflow.support.text import decode

GRACE = 10  # seconds in which an engine can stop its tasks

_LOG = ".nextflow.log"
_LOG_ENTRY = re.compile(r"^\w+\.?-\d\d [\d:.]+ \[.*?\] (\w+) +\S+ - ", re.MULTILINE)
_ERROR_START = re.compile(r"^(?:ERROR ~ |\n?Error \S.*?:\d+:\d+: )", re.MULTILINE)
_ABORTED = "Session aborted -- Cause: "
_SUBMITTED = re.compile(r"\[\w\w/\w+\] (?:Re-s|S)ubmitted process > (\S+)")
_TASK_FOLDER = re.compile(r"/[0-9a-f]{2}/[0-9a-f]{30}\b")
# Where in the script, which task came first, and the numbers that Java gives to closures and objects.
_VARIES = re.compile(
    r" -- (Check|Did you mean).*|(?<=\w) \(.*\)(?=['`])"
    r"|(?<=_closure)\d+|[\w$]+(?=\$_closure)|(?<=\w)@[0-9a-f]+\b"
)
_CHUNK_INDEX = re.compile(r"\.chunks\b.*")  # each engine's own record of a split, for -resume
_LONGEST_TEXT = 5_000_000  # bytes. A longer file is compared by its digest.
_NOT_INHERITED = ("NXF_WORK", "NXF_LOG_FILE", "NXF_AGENT_MODE", "AGENT", "CLAUDECODE")
_QUIET = {"NXF_ANSI_LOG": "false", "NXF_DISABLE_CHECK_LATEST": "true"}


class Observation(NamedTuple):
    status: int | None  # None if it ran out of time
    printed: list[str]
    error: str  # the first line, and for a failed task also the cause
    tasks: Counter[str]  # by process
    files: dict[str, list[str]]  # the lines of each file that it wrote
    removed: list[str]
    version: str  # of Nextflow, if the log gives it


def observe(words: Sequence[str], scratch: Scratch, folders: Sequence[Path], seconds: float) -> Observation:
    """Run a command in the copy of the first folder. Paths are reported as if it had run in the original."""
    launch_dir = scratch.place_of(folders[0])
    environ = {name: value for name, value in os.environ.items() if name not in _NOT_INHERITED}
    environ |= _QUIET | {"PWD": str(launch_dir)}
    done = run_command(words, launch_dir, seconds=seconds, environ=environ, grace=GRACE)

    def plain(text: str) -> str:
        return _TASK_FOLDER.sub("/xx/xxxxxx", text.replace(str(scratch.root), ""))

    log = decode((launch_dir / _LOG).read_bytes()) if (launch_dir / _LOG).is_file() else ""
    printed, error = _split_output(done, log)
    version = re.search(r"N E X T F L O W +~ +version (\S+)", log)
    return Observation(
        done.status,
        plain(printed).splitlines(),
        _headline(plain(error)),
        Counter(_SUBMITTED.findall(log)),
        {
            os.path.relpath(original, folders[0]): plain(_text_of(path)).splitlines(keepends=True)
            for original, path in scratch.written(folders).items()
            if not _CHUNK_INDEX.fullmatch(path.name)
        },
        [os.path.relpath(original, folders[0]) for original in scratch.removed()],
        version[1] if version else "",
    )


def _split_output(done: Finished, log: str) -> tuple[str, str]:
    """What the script printed, and the error. Warnings and errors share stdout with it, so the log helps."""
    _, *parts = _LOG_ENTRY.split(log)
    entries = list(zip(parts[::2], parts[1::2], strict=True))
    text = decode(done.output)
    for level, message in entries:
        if level == "WARN":
            whole = f"WARN: {message}"
            text = text.replace(whole if whole in text else whole[: whole.find("\n") + 1], "", 1)
    reports = [message.removeprefix(_ABORTED) for level, message in entries if _reports(level, message)]
    if reports and (start := _ERROR_START.search(text)):
        return text[: start.start()], text[start.start() :]
    for report in reports if done.status else ():  # some errors are printed with no prefix
        if (index := text.rfind(report.strip().partition("\n")[0])) >= 0:
            return text[:index], text[index:]
    return text, done.errors if done.status else ""


def _reports(level: str, message: str) -> bool:
    return bool(message.strip()) and (level == "ERROR" or message.startswith(_ABORTED))


def _headline(error: str) -> str:
    first = error.strip().partition("\n")[0].removeprefix("ERROR ~ ")
    cause = re.search(r"^Caused by:\n +(.*)", error, re.MULTILINE)
    return ": ".join(_VARIES.sub("", line) for line in (first, *(cause.groups() if cause else ())))


def _text_of(path: Path) -> str:
    size = path.stat().st_size
    if size <= _LONGEST_TEXT and b"\0" not in (content := path.read_bytes()):
        return content.decode("utf-8", "backslashreplace")
    with path.open("rb") as file:
        return f"({size:,} bytes, SHA-256 {hashlib.file_digest(file, 'sha256').hexdigest()[:16]})"
