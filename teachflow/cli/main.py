"""The `teachflow` command: finds the subcommand, and shows its errors without a traceback."""

from __future__ import annotations

import io
import os
import sys
from importlib import import_module

from teachflow.cli.start_up import run_as_process
from teachflow.diagnostics import AbortError, ScriptError, Unsupported, did_you_mean

COMMANDS = {
    "lab": "Copy the course to a folder and open JupyterLab on it",
    "init": "Copy the course to a folder",
    "run": "Run a pipeline, as `nextflow run` does",
    "compare": "Run a pipeline on teachflow and on Nextflow, and list what differs",
    "lint": "Check scripts and config files without running them",
    "config": "Print a project's configuration",
    "log": "List this folder's runs, or the tasks of one",
    "clean": "Remove work folders",
    "export": "Write a notebook as a Nextflow project",
    "test": "Run nf-test files",
    "viash": "Run and build Viash components",
    "build": "Build notebooks from lessons",
    "check": "Prove that a course's lessons and exercises work",
    "grade": "Mark a class's notebooks",
    "install-kernel": "Register the kernel with a Jupyter in another environment",
}

# As in Nextflow, these may come before the command, which then gets them as its own.
_LEADING_SWITCHES = ("-q", "-quiet", "-bg")
_LEADING_OPTIONS = ("-c", "-config", "-C", "-log")
_TAKES_LEADING = {"run": (*_LEADING_SWITCHES, *_LEADING_OPTIONS), "config": ("-c", "-config", "-C")}
_ONLY_IN_NEXTFLOW = (
    "auth clone console drop fs info inspect kuberun launch lineage"
    " list module plugin pull secrets self-update view"
)
_NEEDS_WSL = (
    "teachflow runs tasks in bash, so on Windows it needs WSL.\n"
    "Run `wsl --install` in PowerShell, then install and start teachflow inside WSL."
)


def program() -> int:
    """`main` as a whole process."""
    return run_as_process(main)


def main(argv: list[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    status = 141  # the shell's status for a closed pipe, unless the command gets to its end
    try:
        status = _dispatch(sys.argv[1:] if argv is None else list(argv))
        sys.stdout.flush()
    except ScriptError as error:
        print(error.render(), file=sys.stderr)
        return 1
    except BrokenPipeError:
        # Python flushes once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        print(f"{error.filename}: {error.strerror}" if error.filename else error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return status


def _dispatch(words: list[str]) -> int:
    leading: list[list[str]] = []
    while words and words[0] in (*_LEADING_SWITCHES, *_LEADING_OPTIONS):
        count = 1 if words[0] in _LEADING_SWITCHES else 2
        leading.append(words[:count])
        words = words[count:]
    if words[:1] == ["help"] and words[1:]:
        words = [words[1], "--help"]
    name, *rest = words or ["help"]
    if name in ("help", "-h", "-help", "--help"):
        print(_usage())
        return 0
    if name in ("-v", "-version", "--version"):
        print(_version())
        return 0
    if sys.platform.startswith("win"):
        raise AbortError("windows", _NEEDS_WSL)
    if name not in COMMANDS and os.path.isfile(name):
        name, rest = "run", words
    if name in _ONLY_IN_NEXTFLOW.split():
        raise Unsupported(f"have the `{name}` command", None, "`teachflow --help` lists its commands.")
    if name not in COMMANDS:
        hint = did_you_mean(name, COMMANDS) or "`teachflow --help` lists the commands."
        raise AbortError("unknown-command", f"Unknown command or option: {name}", None, hint)
    passed_on = [word for flag in leading if flag[0] in _TAKES_LEADING.get(name, ()) for word in flag]
    status: int = import_module(f"teachflow.cli.{name.replace('-', '_')}").main([*passed_on, *rest])
    return status


def _usage() -> str:
    rows = "\n".join(f"  {name:16}{summary}" for name, summary in COMMANDS.items())
    return (
        "Learn Nextflow in Jupyter, with every channel in plain sight.\n\n"
        f"Usage: teachflow [-q] [-c FILE] [-C FILE] [-log FILE] COMMAND [ARG...]\n\nCommands:\n{rows}\n\n"
        "`teachflow COMMAND --help` says more, and `teachflow --version` gives the version."
    )


def _version() -> str:
    from importlib.metadata import version

    from teachflow.runtime.metadata import NEXTFLOW_VERSION

    return f"teachflow {version('teachflow')}, following Nextflow {NEXTFLOW_VERSION}"
