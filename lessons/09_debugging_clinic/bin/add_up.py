#!/usr/bin/env python3
"""Prints the sum of the second column of a CSV file."""

import sys
from pathlib import Path

total = 0
for number, line in enumerate(Path(sys.argv[1]).read_text(encoding="utf-8").splitlines(), 1):
    count = line.rpartition(",")[2]
    if not count.isdigit():
        sys.exit(f"add_up.py: line {number}: not a whole number")
    total += int(count)
print(total)
