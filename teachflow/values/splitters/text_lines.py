"""Splits text into lines."""

from __future__ import annotations

from collections.abc import Iterator

from teachflow.values.model.objects import Value
from teachflow.values.ops.named_arguments import Option
from teachflow.values.splitters.splitter import READING, WRITING, SplitRequest, Splitter


def _lines(request: SplitRequest) -> Iterator[Value]:
    lines = (line + "\n" for line in request.lines())
    return request.in_texts(lines, next(lines, "") if request.options.get("keepHeader") else "")


TEXT = Splitter(
    "splitText",
    (
        Option("by", "Integer", "How many lines each piece holds. The default is 1."),
        Option(
            "keepHeader", "Boolean", "With `by` or `file`, repeat the first line at the top of each piece."
        ),
        *WRITING,
        *READING,
    ),
    _lines,
)
