"""The program inside the sandbox: runs one answer on every set of inputs, and prints what it gave."""

from __future__ import annotations

import pickle
import sys

from teachflow.course.grading.outcome_json import to_json
from teachflow.course.marking.runs import ORDERS, LiveRuns
from teachflow.diagnostics import Source
from teachflow.support.workers import OutOfTime, time_limit

OUT_OF_TIME = 124  # its exit status then


def main() -> int:
    exercise, code, seconds = pickle.load(sys.stdin.buffer)
    runs = LiveRuns(exercise, Source("answer", code))
    try:
        with time_limit(seconds):
            by_case = [list(runs.on(case, ORDERS)) for case in range(len(exercise.cases))]
    except OutOfTime:
        return OUT_OF_TIME
    print(to_json(by_case))
    return 0


if __name__ == "__main__":
    sys.exit(main())
