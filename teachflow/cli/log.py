"""`teachflow log`: lists this folder's runs, or the tasks of some of them."""

from __future__ import annotations

import argparse
from collections.abc import Sequence
from pathlib import Path

from teachflow.diagnostics import AbortError, Source, did_you_mean
from teachflow.interpreter.builtins import base_scope
from teachflow.interpreter.compiler import compile_expression
from teachflow.interpreter.scope import Scope
from teachflow.runtime.history.past_runs import History, PastRun
from teachflow.runtime.history.run_manifest import TASK_FIELDS, manifest_path, read_manifest
from teachflow.syntax import parse_expression
from teachflow.values import truthy

_FIELDS = sorted(TASK_FIELDS.split())
_HEADINGS = PastRun("TIMESTAMP", "DURATION", "RUN NAME", "STATUS", "REVISION ID", "SESSION ID", "COMMAND")


def main(argv: list[str]) -> int:
    args = _parser().parse_args(argv)
    if args.list_fields:
        print("\n".join(f"  {field}" for field in _FIELDS))
        return 0
    history = History(Path.cwd())
    runs = history.runs()
    if not runs:
        message = "It looks like no pipeline was executed in this folder (or execution history is empty)"
        raise AbortError("no-runs", message)
    chosen = chosen_runs(history, args)
    if chosen is not None:
        _print_tasks(history, chosen, args)
    elif args.quiet:
        print("\n".join(run.name for run in runs))
    else:
        _print_table([_HEADINGS, *(run._replace(revision=run.revision[:10]) for run in runs)])
    return 0


def add_run_choice(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("runs", nargs="*", metavar="RUN", help="a run's name or session id, or `last`")
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("-before", metavar="RUN", help="the runs before this one")
    choice.add_argument("-after", metavar="RUN", help="the runs after this one")
    choice.add_argument("-but", metavar="RUN", help="every run but this one")


def chosen_runs(history: History, args: argparse.Namespace) -> list[PastRun] | None:
    """None if the command line names no run."""
    pivot = args.before or args.after or args.but
    if pivot is None:
        return [history.find(key) for key in args.runs] or None
    if args.runs:
        raise AbortError("bad-flag", "Name runs, or use one of `-before`, `-after` and `-but`, but not both.")
    runs = history.runs()
    place = runs.index(history.find(pivot))
    return ([] if args.after else runs[:place]) + ([] if args.before else runs[place + 1 :])


def _print_tasks(history: History, runs: Sequence[PastRun], args: argparse.Namespace) -> None:
    fields = args.fields.replace(",", " ").split()
    for field in fields:
        if field not in _FIELDS:
            hint = did_you_mean(field, _FIELDS) or f"teachflow keeps: {', '.join(_FIELDS)}."
            raise AbortError("unknown-field", f"Not a known log field: {field}", None, hint)
    test, builtins = compile_expression(parse_expression(Source("filter", args.filter))), base_scope()
    for run in runs:
        for task in read_manifest(manifest_path(history.folder, run.name, run.session), Path.cwd()).tasks:
            if truthy(test(Scope(builtins, task))):
                print(args.s.join("-" if task[field] is None else str(task[field]) for field in fields))


def _print_table(rows: Sequence[PastRun]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("\t".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "teachflow log", description="List this folder's runs, or the tasks of some."
    )
    add_run_choice(parser)
    parser.add_argument("-q", "-quiet", dest="quiet", action="store_true", help="list only the runs' names")
    parser.add_argument("-f", "-fields", dest="fields", default="workdir", help="what to print of each task")
    parser.add_argument("-l", "-list-fields", dest="list_fields", action="store_true", help="list the fields")
    parser.add_argument("-F", "-filter", dest="filter", default="true", help="such as \"status == 'FAILED'\"")
    parser.add_argument("-s", default="\t", metavar="SEP", help="what separates the fields (default: a tab)")
    return parser
