"""`teachflow clean`: removes work folders, and leaves the results that were published from them readable."""

from __future__ import annotations

import argparse
import os
import sys
from contextlib import suppress
from pathlib import Path

from teachflow.cli.log import add_run_choice, chosen_runs
from teachflow.diagnostics import AbortError
from teachflow.runtime.history.cleaning import Cleaning, keep_results, plan_cleaning, remove_folders
from teachflow.runtime.history.past_runs import History
from teachflow.support.wording import plural


def main(argv: list[str]) -> int:
    args = _parser().parse_args(argv)
    history = History(Path.cwd())
    runs = chosen_runs(history, args)
    cleaning = plan_cleaning(history, runs)
    if not cleaning.folders:
        print("There are no work folders to remove.")
        return 0
    with history.no_run_alive():
        _describe(cleaning, list_folders=args.dry_run)
    if args.dry_run:
        return 0
    folders = plural(len(cleaning.folders), "work folder")
    if not (args.force or _agrees(f"Remove {folders}?")):
        hint = f"To remove the {folders} without being asked, add `-f`."
        raise AbortError("not-confirmed", "Nothing was removed.", None, hint)
    with history.no_run_alive():
        if plan_cleaning(history, runs) != cleaning:
            raise AbortError("run-alive", "Another run has changed this folder since. Nothing was removed.")
        keep_results(cleaning)
        for folder in remove_folders(cleaning):
            if not args.quiet:
                print(f"Removed {folder}")
    return 0


def _describe(cleaning: Cleaning, *, list_folders: bool) -> None:
    if cleaning.links:
        print("These results are links into the work folders. Each is replaced by the file or folder itself:")
        print("".join(f"  {_short(link)}\n" for link in cleaning.links))
    for folder in cleaning.folders if list_folders else ():
        print(f"Would remove {folder}")
    sys.stdout.flush()


def _agrees(question: str) -> bool:
    if "JPY_PARENT_PID" not in os.environ:  # a command in a notebook cell would wait for ever
        with suppress(EOFError):
            return input(f"{question} [y/N] ").strip().lower() in ("y", "yes")
        print()
    return False


def _short(path: Path) -> Path:
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path


def _parser() -> argparse.ArgumentParser:
    description = "Remove the work folders of the runs named or, by default, of every run in this folder."
    parser = argparse.ArgumentParser("teachflow clean", description=description)
    add_run_choice(parser)
    parser.add_argument("-f", "-force", dest="force", action="store_true", help="do not ask first")
    parser.add_argument("-n", "-dry-run", dest="dry_run", action="store_true", help="only say what would go")
    parser.add_argument(
        "-q", "-quiet", dest="quiet", action="store_true", help="do not list what was removed"
    )
    return parser
