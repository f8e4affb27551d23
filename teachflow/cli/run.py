"""`teachflow run`: takes the place of `nextflow run`."""

from __future__ import annotations

import os
import shlex
import sys
from contextlib import suppress
from pathlib import Path

from teachflow.coach import review
from teachflow.dataflow import CancelToken
from teachflow.diagnostics import AbortError, Source
from teachflow.runtime.flags import FLAGS, Flags, parse_flags
from teachflow.runtime.host import Host
from teachflow.runtime.main_script import read_script
from teachflow.runtime.options import RunOptions
from teachflow.runtime.run import run
from teachflow.support.interrupts import stopping_on_signals
from teachflow.views.console import AgentLog, PlainLog
from teachflow.views.console.resume import why_tasks_ran
from teachflow.views.reports.wanted import WantedReports


def main(argv: list[str]) -> int:
    if _asks_for_help(argv):
        print(_usage())
        return 0
    base = RunOptions(Path.cwd(), command_line=shlex.join(["teachflow", "run", *argv]))
    if params_file := os.environ.get("NXF_PARAMS_FILE"):
        base = base._replace(params_file=base.launch_dir / params_file)
    flags = parse_flags(argv, base)
    if not flags.options.args:
        raise AbortError("no-script", "No project name was specified", None, "Try `teachflow run main.nf`.")
    name, *args = flags.options.args
    if name == "-":
        source = Source("stdin", sys.stdin.buffer.read().decode("utf-8-sig", "replace"))
    else:
        source = read_script(name, flags)
    if flags.background and _detach():
        return 0
    console, reports, cancel = _console_for(flags), WantedReports(), CancelToken()
    with stopping_on_signals(cancel.cancel) as received:
        result = run(source, flags.options._replace(args=args), Host([console, reports], cancel))
    if result.trace.failure is not None:
        console.show_failure(result.trace.failure.error, sys.stderr)
    console.close(result.exit_status == 0)
    notes = review(result)
    with suppress(OSError):  # a reader that has gone must not cost the notes and the reports
        sys.stdout.flush()
    if result.trace.info.resumed and not flags.quiet:
        print(why_tasks_ran(result.trace), end="", file=sys.stderr)
    for note in notes:
        print(f"\n{note.render()}", file=sys.stderr)
    if notes:  # a terminal cannot fold, so the rest of each note goes to the log
        with suppress(OSError), result.options.log_path.open("a", encoding="utf-8", errors="replace") as log:
            log.writelines(f"{note.render(more=True)}\n" for note in notes)
    reports.write(result, notes)
    if received:
        print(
            f"Execution interrupted by {received[0].name}; `-resume` reuses the finished tasks.",
            file=sys.stderr,
        )
        return 128 + received[0]
    return result.exit_status


def _asks_for_help(argv: list[str]) -> bool:
    """Once a script is named, `--help` is one of its params."""
    names_script = not all(word.startswith("-") for word in argv)
    return "-h" in argv or "-help" in argv or ("--help" in argv and not names_script)


def _console_for(flags: Flags) -> PlainLog:
    if os.environ.get("NXF_AGENT_MODE", "").lower() in ("1", "true"):
        return AgentLog(sys.stdout, quiet=flags.quiet)
    if _wants_progress(flags):
        from teachflow.views.console.live import LiveLog

        return LiveLog(sys.stdout, sys.stderr)
    return PlainLog(sys.stdout, quiet=flags.quiet)


def _wants_progress(flags: Flags) -> bool:
    if flags.ansi_log is not None:
        return flags.ansi_log
    if flags.quiet or flags.background:
        return False
    if chosen := os.environ.get("NXF_ANSI_LOG"):
        return chosen.lower() == "true"
    plain_terminal = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return not plain_terminal and sys.stdout.isatty() and sys.stderr.isatty()


def _detach() -> bool:
    """Go on in a child that outlives the terminal. True in the parent, which is then done."""
    if child := os.fork():
        Path(os.environ.get("NXF_PID_FILE") or ".nextflow.pid").write_text(f"{child}\n", encoding="utf-8")
        return True
    os.setsid()
    return False


def _usage() -> str:
    rows = {"--NAME VALUE": "Set a param", "-process.NAME VALUE": "Set a directive for every process"}
    rows |= {f"{name} {flag.value}": flag.help for name, flag in FLAGS.items()}
    listed = "\n".join(f"  {flag:26}{summary}" for flag, summary in rows.items())
    return (
        f"Run a pipeline, as `nextflow run` does.\n\nUsage: teachflow run SCRIPT|FOLDER [FLAG...]\n\n{listed}"
    )
