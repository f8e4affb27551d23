"""Short, bounded pieces of English for messages, notes and views."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import islice

_UNPRINTABLE = "[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff\ufffe\uffff]"


def plural(count: int, noun: str, many: str = "") -> str:
    """`1 item`, `2,000 items`. `many` is for a noun that does not just take an s."""
    return f"{count:,} {noun if count == 1 else many or noun + 's'}"


def listed(words: Iterable[str], total: int | None = None, most: int = 4) -> str:
    """`a, b and c`, or `a, b, c, d and 9 more`. With a `total`, only the words shown are read."""
    found = list(words if total is None else islice(words, most))
    more = (total or len(found)) - most
    *others, last = [*found[:most], f"{more:,} more"] if more > 0 else found or ["nothing"]
    return f"{', '.join(others)} and {last}" if others else last


def clip(text: str, length: int) -> str:
    """At most `length` characters, all of which XML and JSON can carry."""
    return re.sub(_UNPRINTABLE, "\ufffd", text if len(text) <= length else text[: length - 1] + "…")


def one_line(text: str, length: int = 70) -> str:
    """The first `length` characters, with line ends and whatever else cannot be seen written as escapes."""
    plain = "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text[: length + 1])
    return plain if len(text) <= length else f"{plain[:length]}..."


def nearest(name: str, known: Iterable[str], likeness: float = 0.75) -> str | None:
    """The known name that `name` most likely misspells."""
    from difflib import get_close_matches  # only a failing run pays for this import

    by_case = {each.lower(): each for each in known if each != name}
    return next((by_case[each] for each in get_close_matches(name.lower(), by_case, 1, likeness)), None)
