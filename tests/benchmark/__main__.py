"""Measures teachflow beside its peers, and prints the tables of docs/performance.md.

    python tests/benchmark [TABLE...]

`nextflow` must be on PATH, and the machine otherwise idle.
"""

import os
import shutil
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from benchmark import browser, commands, growth, notebooks, scaling

TABLES = {
    "nextflow": commands.against_nextflow,
    "closures": lambda: commands.closures("closures"),
    "held-out": lambda: commands.closures("closures/held_out"),
    "floor": lambda: [*commands.against_the_floor(), *notebooks.against_python()],
    "browser": browser.painted_views,
    "growth": lambda: [*growth.commands(), *notebooks.growth()],
    "sweep": scaling.sweep,
    "reruns": notebooks.reruns,
}
BESIDE_NEXTFLOW = {"nextflow", "closures", "held-out"}
HEADINGS = {
    **dict.fromkeys(BESIDE_NEXTFLOW, ("Work", "teachflow", "Nextflow", "teachflow is faster by")),
    "floor": ("Work", "teachflow", "Peer", "teachflow takes"),
    "browser": ("Work", "teachflow", "Peer", "teachflow takes"),
    "growth": ("Work", "CPU time", "Memory"),
    "sweep": ("What grows", "Cases", "Median", "Worst", "Above 12 times", "Of those, in instructions too"),
    "reruns": ("Cell", "Kernel's largest size", "And in as many runs again"),
}


def main(chosen):
    if unknown := set(chosen) - set(TABLES):
        sys.exit(f"Unknown: {', '.join(unknown)}. Choose from {', '.join(TABLES)}.")
    if BESIDE_NEXTFLOW & set(chosen) and not shutil.which("nextflow"):
        sys.exit("Put `nextflow` on PATH.")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode
    os.environ["NXF_OFFLINE"] = "true"
    for name in chosen:
        print(f"\n| {' | '.join(HEADINGS[name])} |\n|{'---|' * len(HEADINGS[name])}")
        for row in TABLES[name]():
            print(f"| {' | '.join(map(str, row))} |", flush=True)


main(sys.argv[1:] or list(TABLES))
