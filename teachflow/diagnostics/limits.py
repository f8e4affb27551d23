"""Limits that turn a runaway script into a clear refusal. An environment variable adjusts each."""

from __future__ import annotations

import os

from teachflow.diagnostics.errors import AbortError
from teachflow.diagnostics.source import Span


class Limit:
    def __init__(self, variable: str, default: int, what: str) -> None:
        self.variable, self.default, self.what = variable, default, what
        self.latest = default  # the value when it was last read: hot code compares with this first

    @property
    def value(self) -> int:
        """Read on use, so that `%env` works in a live kernel."""
        text = os.environ.get(self.variable, str(self.default))
        if not text.isdecimal():
            raise AbortError("bad-limit", f"{self.variable} must be a whole number, not '{text}'.")
        self.latest = int(text)
        return self.latest

    def check(self, amount: float, span: Span | None = None) -> None:
        if amount > self.latest and amount > self.value:
            raise self.exceeded(span)

    def exceeded(self, span: Span | None = None) -> AbortError:
        return AbortError(
            "limit",
            f"teachflow stops at {self.value:,} {self.what}.",
            span,
            f"This limit is teachflow's, not Nextflow's. If you mean to go further, raise {self.variable}.",
            name=self.variable,
        )


NESTING = Limit("TEACHFLOW_MAX_NESTING", 200, "levels of nesting")
RECURSION = Limit("TEACHFLOW_MAX_RECURSION", 1_000, "nested calls")
ITEMS = Limit("TEACHFLOW_MAX_ITEMS", 2_000_000, "items in one channel")
COLLECTION = Limit("TEACHFLOW_MAX_COLLECTION", 10_000_000, "elements in one list, set or map")
STRING = Limit("TEACHFLOW_MAX_STRING", 250_000_000, "characters in one string")
DIGITS = Limit("TEACHFLOW_MAX_DIGITS", 100_000, "digits in one number")
MATCH = Limit("TEACHFLOW_MAX_MATCH", 60, "seconds for one match of a regular expression")
DOWNLOAD_WAIT = Limit("TEACHFLOW_MAX_DOWNLOAD_WAIT", 30, "seconds without an answer from a server")
MEMORY = Limit("TEACHFLOW_MAX_MEMORY", 2_500, "MB of memory")
TASKS = Limit("TEACHFLOW_MAX_TASKS", 50_000, "tasks in one run")
SCRATCH_COPY = Limit("TEACHFLOW_MAX_COMPARE_COPY", 1_000, "MB of files to copy into a scratch folder")
CELL_LINES = Limit("TEACHFLOW_MAX_CELL_LINES", 2_000_000, "lines printed by one cell")
CELL_OUTPUT = Limit("TEACHFLOW_MAX_CELL_OUTPUT", 100_000, "characters of output in one cell")


def refresh() -> None:
    """At the start of a run: reads the limits that `check` enforces, in case they were lowered."""
    for limit in (RECURSION, COLLECTION, STRING, DIGITS):
        limit.latest = limit.value


def out_of_stack() -> AbortError:
    hint = "To go deeper, start teachflow or Jupyter with a larger stack: `ulimit -s 65536`."
    return AbortError("limit", "teachflow has no room for more nested calls.", None, hint)
