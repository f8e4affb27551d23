#!/usr/bin/env python3
"""zipf_table.py COUNTS...: prints each book's name, its two highest word counts, and their ratio."""

import sys
from pathlib import Path

if len(sys.argv) < 2:
    sys.exit(__doc__)

sys.stdout.reconfigure(encoding="utf-8")
for path in sorted(map(Path, sys.argv[1:])):  # sorted, because the files come in any order
    try:
        lines = path.read_text(encoding="utf-8").splitlines()
    except OSError as error:
        sys.exit(f"Cannot read {path}: {error.strerror}.")
    if len(lines) < 2:
        sys.exit(f"{path.stem} has fewer than two different words, so it has no ratio.")
    first, second = (int(line.split()[1]) for line in lines[:2])
    print(path.stem, first, second, f"{first / second:.2f}")
