"""`teachflow clean`: removes work folders, and says first which published links that would break."""

from __future__ import annotations

import argparse
import shutil
import sys
from contextlib import suppress
from pathlib import Path

from teachflow.cli.log import add_run_choice, chosen_runs
from teachflow.diagnostics import AbortError
from teachflow.runtime.history.cleaning import Cleaning, plan_cleaning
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
    if not (args.force or _agrees(len(cleaning.folders))):
        raise AbortError("not-confirmed", "Nothing was removed.", None, "Pass `-f` to remove without asking.")
    with history.no_run_alive():
        if plan_cleaning(history, runs) != cleaning:
            raise AbortError("run-alive", "Another run has changed this folder since. Nothing was removed.")
        _remove(cleaning, quiet=args.quiet)
    return 0


def _describe(cleaning: Cleaning, *, list_folders: bool) -> None:
    if cleaning.broken_links:
        print("These published files are links into the work folders, and would break:")
        print("".join(f"  {_short(link)}\n" for link in cleaning.broken_links), end="")
        print("To keep them, publish with `mode 'copy'`, or copy them first with `cp -RL`.\n")
    for folder in cleaning.folders if list_folders else ():
        print(f"Would remove {folder}")
    sys.stdout.flush()


def _agrees(count: int) -> bool:
    with suppress(EOFError):
        return input(f"Remove {plural(count, 'work folder')}? [y/N] ").strip().lower() in (
            "y",
            "yes",
        )
    print()
    return False


def _remove(cleaning: Cleaning, *, quiet: bool) -> None:
    for folder in cleaning.folders:
        shutil.rmtree(folder)
        with suppress(OSError):
            folder.parent.rmdir()  # only if that was the last one in it
        if not quiet:
            print(f"Removed {folder}")
    for manifest in cleaning.manifests:
        manifest.unlink()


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
