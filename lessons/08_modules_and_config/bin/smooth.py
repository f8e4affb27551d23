#!/usr/bin/env python3
"""Prints the average of each run of neighbouring readings in a file."""

import argparse
from pathlib import Path

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("curve", type=Path)
parser.add_argument("--window", type=int, default=3, help="how many readings to average")
parser.add_argument("--median", action="store_true", help="take the middle reading, not the mean")
args = parser.parse_args()

readings = [int(word) for word in args.curve.read_text(encoding="utf-8").split()]
for start in range(len(readings) - args.window + 1):
    run = sorted(readings[start : start + args.window])
    print(run[len(run) // 2] if args.median else round(sum(run) / len(run)))
