"""`teachflow export`: writes a notebook as a Nextflow project."""

from __future__ import annotations

import argparse
from pathlib import Path

from teachflow.interop.export import export_notebook


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="teachflow export",
        description="Write a notebook's last workflow and what it needs as a project. No cell is run.",
    )
    parser.add_argument("notebook", type=Path, metavar="NOTEBOOK")
    parser.add_argument(
        "-o", "--output", type=Path, metavar="DIR", required=True, help="the project's folder"
    )
    parser.add_argument(
        "--force", action="store_true", help="replace files that are there, keeping a copy of edited ones"
    )
    options = parser.parse_args(argv)
    print(export_notebook(options.notebook, options.output, force=options.force).render())
    return 0
