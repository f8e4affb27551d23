"""`teachflow lint`: compile errors, warnings and notes, without running anything."""

from __future__ import annotations

import argparse
import gc
import os
import re
import sys
from collections.abc import Iterator, Sequence
from fnmatch import translate
from pathlib import Path
from textwrap import fill, indent
from typing import NamedTuple

from teachflow.coach import manual
from teachflow.coach.linting import Report, lint
from teachflow.diagnostics import AbortError, Unsupported, did_you_mean
from teachflow.support.parallel import in_shares
from teachflow.support.safekeeping import FOLDER as SET_ASIDE
from teachflow.support.wording import plural

_SUFFIXES = (".nf", ".config")
_SMALLEST_SHARE = 50  # files that repay the start of another process
_EXCLUDED = (
    ".git",
    ".lineage",
    ".nextflow",
    ".nf-test",
    ".ipynb_checkpoints",
    "nf-test.config",
    "work",
    SET_ASIDE,
)
_ONLY_IN_NEXTFLOW = "-files-from -format -harshil-alignment -project-dir -sort-declarations -spaces -tabs"


class _Worded(NamedTuple):
    """A file's report as text and counts, which can pass between processes."""

    name: str
    findings: list[str]
    errors: int
    warnings: int
    notes: int


def main(argv: list[str]) -> int:
    if refused := set(_ONLY_IN_NEXTFLOW.split()).intersection(argv):
        raise Unsupported(f"have the `lint` option `{min(refused)}`", None, "Run `nextflow lint` for it.")
    parser = argparse.ArgumentParser(
        "teachflow lint",
        description="Check scripts and config files without running them. Only errors give exit status 1.",
        allow_abbrev=False,
    )
    parser.add_argument("paths", nargs="*", type=Path, metavar="PATH", help="a file, or a folder to search")
    parser.add_argument(
        "-exclude", action="append", default=[], metavar="PATTERN", help="skip these names too"
    )
    parser.add_argument(
        "-o", "-output", dest="mode", default="full", help="full, or concise for one line each"
    )
    parser.add_argument(
        "--explain", nargs="?", const="", metavar="CODE", help="explain a note, or list them all"
    )
    parser.add_argument("--fix", action="store_true", help="rewrite old syntax, where that keeps its meaning")
    parser.add_argument(
        "--diff", action="store_true", help="show what --fix would change, and change nothing"
    )
    options = parser.parse_intermixed_args(argv)
    if options.explain is not None:
        print(_explanation(options.explain))
        return 0
    if options.mode not in ("full", "concise"):
        raise Unsupported(f"have the `lint` output mode `{options.mode}`", None, "Use `full` or `concise`.")
    if not options.paths:
        raise AbortError("no-script", "Error: No input files were specified", None, "Try `teachflow lint .`.")
    excluded = [*_EXCLUDED, *options.exclude]
    files = [file for path in options.paths for file in _files(path, excluded)]
    if options.fix or options.diff:
        from teachflow.cli.lint_fix import fix, show_diff  # plain `lint` need not load the rewrites

        if options.diff:
            return show_diff(files)
        files += fix(files)
    # A file that several shares include is in each of them.
    by_name = {each.name: each for share in in_shares(_worded, files, _SMALLEST_SHARE) for each in share}
    reports = sorted(by_name.values())
    for text in (text for report in reports for text in report.findings):
        print(text.partition("\n")[0] if options.mode == "concise" else f"{text}\n")
    print("\n".join(_summary(reports)))
    has_errors = any(report.errors for report in reports)
    if has_errors and not options.fix:
        print("For code from an older Nextflow, try `teachflow lint --fix`.", file=sys.stderr)
    return int(has_errors)


def _files(path: Path, excluded: Sequence[str]) -> Iterator[Path]:
    by_name = re.compile("|".join(map(translate, excluded)))
    by_path = [each for each in excluded if "/" in each]

    def is_wanted(folder: str, name: str) -> bool:
        return not (by_name.match(name) or any(Path(folder, name).match(each) for each in by_path))

    if not path.is_dir():
        if path.exists() and not path.name.endswith(_SUFFIXES):
            hint = (
                "For a notebook, `teachflow export` writes the scripts." if path.suffix == ".ipynb" else None
            )
            raise AbortError("no-script", f"{path} is not a .nf or .config file", None, hint)
        yield path
    for folder, folders, names in os.walk(path):
        folders[:] = sorted(name for name in folders if is_wanted(folder, name))
        files = (
            Path(folder, name)
            for name in sorted(names)
            if name.endswith(_SUFFIXES) and is_wanted(folder, name)
        )
        yield from (file for file in files if file.is_file())


def _worded(files: Sequence[Path]) -> list[_Worded]:
    gc.disable()  # every tree is kept to the end, so collecting would only cost time
    try:
        reports = lint(files, Path.cwd())
    finally:
        gc.freeze()
        gc.enable()
    return [
        _Worded(each.name, [*_findings(each)], len(each.errors), len(each.warnings), len(each.notes))
        for each in reports
    ]


def _findings(report: Report) -> Iterator[str]:
    yield from (error.render() for error in report.errors)
    yield from (warning.render("Warn ") for warning in report.warnings)
    yield from (refusal._replace(hint=None).render("Info ") for refusal in report.refusals)
    yield from (
        note._replace(title=f"{note.span}: {note.title}").render(place=False) for note in report.notes
    )


def _summary(reports: Sequence[_Worded]) -> Iterator[str]:
    yield "Linting complete!"
    for noun in ("error", "warning", "note"):
        if sizes := [size for report in reports if (size := getattr(report, f"{noun}s"))]:
            yield f" {plural(len(sizes), 'file')} had {plural(sum(sizes), noun)}"
    if clean := sum(not report.errors for report in reports):
        yield f" {plural(clean, 'file')} had no errors"
    if not reports:
        yield " No files found to process"


def _explanation(code: str) -> str:
    entries = {entry.code: entry for entry in manual.entries()}
    if not code:
        return "\n".join(f"{entry.code:20}{entry.title}" for entry in entries.values())
    entry = entries.get(code.removeprefix("note[").removesuffix("]"))
    if entry is None:
        hint = did_you_mean(code, entries) or "`teachflow lint --explain` lists the codes."
        raise AbortError("unknown-note", f"There is no note `{code}`", None, hint)
    example = [f"For example:\n\n{indent(entry.example, '    ')}"] if entry.example else []
    return "\n\n".join(
        [f"note[{entry.code}] {entry.title}", *map(_wrapped, entry.paragraphs), *example, entry.silencing]
    )


def _wrapped(paragraph: str) -> str:
    return fill(paragraph, 100, break_on_hyphens=False)
