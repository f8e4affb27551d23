"""`teachflow compare`: runs a pipeline on teachflow and on Nextflow, and lists what differs."""

from __future__ import annotations

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from teachflow.diagnostics import AbortError
from teachflow.interop.compare.comparison import TIME_LIMIT, compare
from teachflow.interop.export import export_notebook


def main(argv: list[str]) -> int:
    options = _parser().parse_args(argv)
    script, flags, launch_dir = options.script, options.flags, Path.cwd()
    if options.keep and options.keep.exists() and any(options.keep.iterdir()):
        raise AbortError("not-empty", f"`--keep` needs a new or empty folder, and {options.keep} is not.")
    with TemporaryDirectory(prefix="teachflow-compare-", ignore_cleanup_errors=True) as temporary:
        scratch_dir = (options.keep or Path(temporary)).resolve()
        if script.suffix == ".ipynb":
            exported = export_notebook(script, scratch_dir / "export")
            script, flags, launch_dir = Path("main.nf"), [*exported.flags, *flags], exported.folder
        comparison = compare(script, flags, launch_dir, scratch_dir, options.timeout)
    print(comparison.render())
    if options.keep:
        for engine in ("teachflow", "nextflow"):
            print(f"The run on {engine} is in {options.keep / engine}{launch_dir}")
    return int(bool(comparison.differences))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="teachflow compare",
        description="Run a pipeline on teachflow and on the `nextflow` on PATH, each in a copy of this"
        " folder, and list what differs. The exit status is 0 if nothing does.",
    )
    parser.add_argument("--keep", type=Path, metavar="DIR", help="leave both runs in this new folder")
    parser.add_argument(
        "--timeout",
        type=float,
        default=TIME_LIMIT,
        metavar="SECONDS",
        help="for each run (default: %(default)s)",
    )
    parser.add_argument(
        "script",
        type=Path,
        metavar="SCRIPT_OR_NOTEBOOK",
        help="a script, a project folder, or a notebook, whose last workflow is exported and run",
    )
    parser.add_argument("flags", nargs=argparse.REMAINDER, metavar="FLAGS", help="as for `teachflow run`")
    return parser
